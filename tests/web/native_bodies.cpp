// Replays the page's calls on the native library. It prints the result of each update, and then the
// digest.
//
//     web_native_bodies START.sand SEED < CALLS
//
// Each line of CALLS is a name and its numbers, which are those of protocol.hpp for the bodies.
#include "protocol.hpp"

#include "formats/input_file.hpp"

#include <wildfire/sand/files.hpp>

#include <iostream>
#include <sstream>

namespace wildfire::web {
namespace {

/// The members of the page's Stroke in their order, with the excluded materials last.
SandStroke decodeStroke(std::span<const double> numbers) {
    const std::vector<int> values(numbers.begin(), numbers.end());
    SandStroke stroke = {.material = static_cast<SandId>(values.at(0)),
                         .from = {values.at(1), values.at(2)},
                         .to = SandPoint{values.at(3), values.at(4)},
                         .radius = values.at(5),
                         .percent = values.at(6),
                         .onlyEmpty = values.at(7) != 0};
    for (const int id : std::span(values).subspan(8))
        stroke.excluded.insert(static_cast<SandId>(id));
    return stroke;
}

void replayCall(SandSim& sim, const std::string& name, std::span<const double> numbers) {
    SandBodies bodies(sim);
    if (name == "step")
        sim.tick();
    else if (name == "paint")
        sim.queue(decodeStroke(numbers));
    else if (name == "configure")
        bodies.configure(decodeSettings(numbers));
    else if (name == "addBody")
        bodies.add({decodeShape(numbers)});
    else if (name == "removeBody")
        bodies.remove(static_cast<SandBodyId>(numbers.front()));
    else if (name == "updateBodies")
        std::cout << encodeUpdate(bodies.update(decodeMotions(numbers))) << '\n';
    else
        throw std::invalid_argument("unknown call " + name);
}

void replayCalls(const char* path, const char* seed) {
    SandMap map = readSand({readInputFile(path), path}).map;
    map.settings.seed = static_cast<std::uint32_t>(std::stoul(seed));
    SandSim sim(Device(), map);
    for (std::string line; std::getline(std::cin, line);) {
        std::istringstream words(line);
        std::string name;
        words >> name;
        std::vector<double> numbers;
        for (double number = 0; words >> number;)
            numbers.push_back(number);
        replayCall(sim, name, numbers);
    }
    std::cout << sim.digest().hex() << '\n';
}

} // namespace
} // namespace wildfire::web

int main(int count, char** arguments) {
    try {
        if (count != 3)
            throw std::invalid_argument("expected the arguments START.sand and SEED");
        wildfire::web::replayCalls(arguments[1], arguments[2]);
        return 0;
    } catch (const std::exception& error) {
        std::fprintf(stderr, "error: %s\n", error.what());
        return 1;
    }
}
