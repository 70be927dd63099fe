// Usage: print_digests INPUT...
//
// Runs each replay log (.wfr) or fire scenario on every variant of the CPU back end, and prints a
// tab-separated line for each run: the input, the device and the digest. Fails at the first tick
// whose deltas, forces or digest differ from its log.
#include "../support/cpu_variants.hpp"
#include "base/checks.hpp"

#include <wildfire/fire/replay.hpp>
#include <wildfire/fire/scenarios.hpp>
#include <wildfire/sand/replay.hpp>
#include <wildfire/water/replay.hpp>

#include <cstdio>
#include <future>

namespace wildfire::test {
namespace {

constexpr int kScenarioTickCount = 60;

Digest runFireScenario(const Device& device, const std::string& name) {
    FireSim fire(device, makeFireScenario(name));
    for (int tick = 0; tick < kScenarioTickCount; ++tick)
        fire.tick();
    return fire.digest();
}

Digest replayLog(const Device& device, const std::string& path) {
    const ReplayLog log = readLog(path);
    const ReplayResult result = log.start.fire   ? replayFire(device, log)
                                : log.start.sand ? replaySand(device, log)
                                                 : replayWater(device, log);
    if (result.difference)
        fail(ErrorCode::BadFile, "{}: tick {} differs on {}", path, result.tick,
             device.info().name);
    return result.digest;
}

void printDigests(const std::string& input) {
    for (const Device& device : createCpuVariants()) {
        // On a thread that exits, so that its thread-local objects are destroyed.
        const Digest digest =
            std::async(std::launch::async, input.ends_with(".wfr") ? replayLog : runFireScenario,
                       device, input)
                .get();
        std::printf("%s\t%s\t%s\n", input.c_str(), device.info().name.c_str(),
                    digest.hex().c_str());
    }
}

} // namespace
} // namespace wildfire::test

int main(int argc, char** argv) {
    try {
        for (int index = 1; index < argc; ++index)
            wildfire::test::printDigests(argv[index]);
    } catch (const std::exception& error) {
        std::fprintf(stderr, "%s\n", error.what());
        return 1;
    }
}
