// An engine with a Vulkan device of its own. It shares that with Wildfire, records the ticks into
// its own command buffers, and draws straight from the fields: nothing goes through the CPU.
#include "gpu.hpp"
#include "level.hpp"
#include "view.hpp"

#include <wildfire/vulkan_recorder.hpp>

#include <cstdlib>
#include <fstream>
#include <iostream>
#include <stdexcept>
#include <string>
#include <vector>

namespace {

struct Options {
    int frames = 120;
    int width = 640;
    std::string picture;
    bool validation = false;
};

Options parse(const std::vector<std::string>& words) {
    Options options;
    for (std::size_t next = 0; next < words.size();) {
        const std::string& word = words[next++];
        const bool hasValue = next < words.size();
        if (word == "--validate")
            options.validation = true;
        else if (word == "--frames" && hasValue)
            options.frames = std::stoi(words[next++]);
        else if (word == "--width" && hasValue)
            options.width = std::stoi(words[next++]);
        else if (word == "--picture" && hasValue)
            options.picture = words[next++];
        else
            throw std::runtime_error(
                "usage: engine [--frames N] [--width N] [--picture FILE.ppm] [--validate]");
    }
    if (options.frames < 1 || options.width < 16 || options.width > 4096)
        throw std::runtime_error("--frames must be 1 or more, and --width from 16 to 4096");
    return options;
}

void writePpm(const std::string& path, VkExtent2D size, const std::vector<engine::Colour>& pixels) {
    std::ofstream file(path, std::ios::binary);
    file << "P6\n" << size.width << ' ' << size.height << "\n255\n";
    for (const engine::Colour& pixel : pixels)
        file.write(reinterpret_cast<const char*>(pixel.data()), 3);
    if (!file.flush())
        throw std::runtime_error("cannot write " + path);
}

void play(engine::Gpu& gpu, const Options& options) {
    const auto width = static_cast<std::uint32_t>(options.width);
    const VkExtent2D size = {width, width * 9 / 16};

    const wildfire::Device device = wildfire::borrowDevice(gpu.handles());
    engine::Level level(device);
    engine::View view(gpu, size, vulkanHandles(level.flames), vulkanHandles(level.waves));
    wildfire::CommandRecorder recorder(device);

    for (int frame = 0; frame < options.frames; ++frame) {
        VkCommandBuffer commands = gpu.beginFrame();
        recorder.begin();
        level.advance();
        recorder.record(commands, VK_PIPELINE_STAGE_FRAGMENT_SHADER_BIT);
        view.draw(commands);
        gpu.submitFrame();
        recorder.submitted();
    }

    if (!options.picture.empty())
        writePpm(options.picture, size, view.screenshot());
    std::cout << device.info().name << ": " << level.burntCells << " cells have burnt out\n"
              << "fire " << level.fire.digest().hex() << ", water " << level.water.digest().hex()
              << '\n';
}

} // namespace

int main(int count, char** words) {
    try {
        const Options options = parse({words + 1, words + count});
        engine::Gpu gpu(options.validation);
        play(gpu, options);
        for (const std::string& message : gpu.validationMessages())
            std::cerr << message << '\n';
        return gpu.validationMessages().empty() ? EXIT_SUCCESS : EXIT_FAILURE;
    } catch (const std::exception& error) {
        std::cerr << error.what() << '\n';
        return EXIT_FAILURE;
    }
}
