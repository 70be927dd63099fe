// The time to the end of a fire's first tick: from an open device, and from the start of a process.
#include "front.hpp"
#include "workload.hpp"

#include "base/checks.hpp"
#include "base/device_impl.hpp"
#include "cpu/context.hpp"
#include "platform/files.hpp"
#include "platform/subprocess.hpp"

#include <wildfire/fire.hpp>

#include <fstream>
#include <memory>
#include <sstream>

namespace wildfire::bench {
namespace {

constexpr int kCachedStarts = 5;

/// The baseline is the first start, which has no pipeline cache.
Result timeStartUp(const Device& device, const Case& row, Pacing /*pacing*/) {
    const std::vector<Cell> land = makeFrontCells(Grid(row.size));
    std::unique_ptr<FireSim> fire;
    const auto start = [&](const Device& opened) {
        fire = std::make_unique<FireSim>(opened, FireSettings{.size = row.size, .seed = kFireSeed},
                                         land);
        fire->tick();
    };

    // Only once, since a driver may remember what it has compiled.
    Result result = {.row = row,
                     .baselineMicroseconds = measureMicroseconds([&] { start(device); })};
    const std::vector<std::byte> cache = device.savePipelineCache();

    Samples times;
    for (int repeat = 0; repeat < kCachedStarts; ++repeat) {
        fire.reset();
        const Device fresh(Device::Impl::get(device).settings);
        times.add(measureMicroseconds([&] {
            if (!fresh.loadPipelineCache(cache))
                fail(ErrorCode::DeviceFailure, "the device rejected its own pipeline cache");
            start(fresh);
        }));
    }
    result.microseconds = times.median().value_or(0);
    result.hostMicroseconds = result.microseconds;
    result.bytesPerCell = static_cast<double>(fire->memory().state) / fire->grid().cellCount();
    result.digest = fire->digest();
    return result;
}

/// Times are those of the steady clock, which all processes share, in nanoseconds.
struct FirstTickReport {
    std::int64_t mainTime = 0;
    std::int64_t firstTickTime = 0;
    std::uint64_t peakResidentBytes = 0; ///< 0 if it is unknown.
    std::uint64_t gridBytes = 0;
    Digest digest;
};

constexpr const char* kFirstTickPrefix = "first tick:";

std::int64_t getSteadyNanoseconds() {
    return std::chrono::nanoseconds(std::chrono::steady_clock::now().time_since_epoch()).count();
}

/// Returns 0 without Linux's /proc. getrusage would include the peak of the parent process.
std::uint64_t readPeakResidentBytes() {
    std::ifstream status("/proc/self/status");
    std::uint64_t kibibytes = 0;
    for (std::string word; status >> word;) {
        if (word == "VmHWM:")
            status >> kibibytes;
    }
    return kibibytes * 1024;
}

FirstTickReport runFirstTickProcess(const Device& device, Size size,
                                    const std::filesystem::path& log) {
    const DeviceInfo& info = device.info();
    std::vector<std::string> arguments = {
        "first-tick", toString(size), formatText("--backend={}", toString(info.backend)),
        formatText("--threads={}", cpu::getContext(device)->threadPool().threadCount())};
    if (info.index >= 0)
        arguments.push_back(formatText("--device={}", info.index));
    const bool hasSucceeded =
        platform::Subprocess(platform::getProgramPath(), arguments, log).finish();

    const std::vector<std::byte> bytes = system::readFile(log);
    const std::string output(reinterpret_cast<const char*>(bytes.data()), bytes.size());
    const std::size_t start = output.find(kFirstTickPrefix);
    if (!hasSucceeded || start == std::string::npos)
        fail(ErrorCode::DeviceFailure, "the first-tick process failed: {}", output);
    FirstTickReport report;
    std::istringstream(output.substr(start + std::string_view(kFirstTickPrefix).size())) >>
        report.mainTime >> report.firstTickTime >> report.peakResidentBytes >> report.gridBytes >>
        report.digest.value;
    return report;
}

/// The floor is the time for the program to load and parse its arguments.
Result timeProcessStart(const Device& device, const Case& row, Pacing /*pacing*/) {
    constexpr int kProcessCount = 5;
    const Grid grid(row.size);
    const platform::TemporaryDirectory directory;
    Samples times;
    Samples floorTimes;
    FirstTickReport report;
    for (int repeat = 0; repeat < kProcessCount; ++repeat) {
        const std::int64_t spawnTime = getSteadyNanoseconds();
        report = runFirstTickProcess(device, row.size, directory / "first-tick.log");
        times.add(static_cast<double>(report.firstTickTime - spawnTime) / 1000);
        floorTimes.add(static_cast<double>(report.mainTime - spawnTime) / 1000);
    }
    const double microseconds = times.median().value_or(0);
    Result result = {.row = row,
                     .microseconds = microseconds,
                     .floorMicroseconds = floorTimes.median(),
                     .hostMicroseconds = microseconds,
                     .bytesPerCell = static_cast<double>(report.gridBytes) / grid.cellCount(),
                     .digest = report.digest};
    if (report.peakResidentBytes > 0) {
        result.memoryBytes = report.peakResidentBytes;
        result.floorMemoryBytes = report.gridBytes;
    }
    return result;
}

} // namespace

std::string reportFirstTick(const DeviceSettings& settings, Size size) {
    const std::int64_t mainTime = getSteadyNanoseconds();
    FireSim fire(Device(settings), {.size = size, .seed = kFireSeed}, makeFrontCells(Grid(size)));
    fire.tick();
    const std::int64_t firstTickTime = getSteadyNanoseconds();
    const std::uint64_t peakResidentBytes = readPeakResidentBytes();
    return formatText("{} {} {} {} {} {}\n", kFirstTickPrefix, mainTime, firstTickTime,
                      peakResidentBytes, fire.memory().state, fire.digest().value);
}

std::vector<Workload> startUpWorkloads() {
    const std::vector<Size> sizes = {{256, 256, 32}};
    return {{"fire", "start-up", sizes, sizes, timeStartUp},
            {"fire", kProcessStartWorkload, sizes, sizes, timeProcessStart}};
}

} // namespace wildfire::bench
