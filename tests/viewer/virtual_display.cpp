#include "virtual_display.hpp"

#include "base/format.hpp"
#include "support/wait_until.hpp"

#include <sstream>

namespace wildfire::test {
namespace {

/// A field of the header of an X window dump, whose words are big-endian.
std::size_t readHeaderWord(const std::string& dump, std::size_t index) {
    std::size_t word = 0;
    for (const unsigned char byte : dump.substr(4 * index, 4))
        word = word << 8U | byte;
    return word;
}

} // namespace

// The server finds a free display and prints its number when it is ready. Keys do not repeat.
VirtualDisplay::VirtualDisplay()
    : server_({"sh", "-c",
               formatText("exec Xvfb -displayfd 3 -screen 0 {}x{}x24 -fbdir . -nolisten tcp "
                          "-noreset -r 3>number",
                          kScreen.width, kScreen.height)},
              directory_.path()) {
    std::string number;
    waitUntil([&] {
        server_.requireRunning();
        number =
            std::filesystem::exists(directory_ / "number") ? readText(directory_ / "number") : "";
        return number.ends_with('\n');
    });
    environmentEntry_ = formatText("DISPLAY=:{}", std::stoi(number));
}

std::string VirtualDisplay::xdotool(const std::string& arguments) const {
    Arguments command = {"xdotool"};
    std::istringstream stream(arguments);
    for (std::string word; stream >> word;)
        command.push_back(word);
    const ProcessResult outcome = Process(command, directory_.path(), {{environmentEntry_}}).wait();
    return outcome.status == 0 ? outcome.out : "";
}

Pixel VirtualDisplay::getPixel(int column, int row) const {
    constexpr std::size_t kBytesPerLine = 12;
    constexpr std::size_t kColourCount = 19;
    constexpr std::size_t kBytesPerColour = 12;
    const std::string dump = readText(directory_ / "Xvfb_screen0");
    const std::size_t start =
        readHeaderWord(dump, 0) + readHeaderWord(dump, kColourCount) * kBytesPerColour;
    const std::size_t blue =
        start + row * readHeaderWord(dump, kBytesPerLine) + column * sizeof(Pixel);
    const auto byte = [&](std::size_t offset) {
        return static_cast<std::uint8_t>(dump.at(offset));
    };
    return {byte(blue + 2), byte(blue + 1), byte(blue)};
}

} // namespace wildfire::test
