// Saving and loading `valley` in mid-fire. A row's time is that of the whole call, not of a tick.
#include "base/format.hpp"
#include "workload.hpp"

#include <wildfire/fire.hpp>
#include <wildfire/fire/scenarios.hpp>
#include <wildfire/save.hpp>

#include <random>

namespace wildfire::bench {
namespace {

constexpr int kMidFireTick = 300;
constexpr int kRepeats = 5;

/// A valley in mid-fire and its save, in a temporary file.
class SavedValley {
public:
    SavedValley(const Device& device, Size size)
        : fire(device, makeFireScenario("valley", {size.width, size.height, size.depth})) {
        while (fire.tickCount() < kMidFireTick)
            fire.tick();
        save();
    }

    ~SavedValley() {
        std::error_code ignored;
        std::filesystem::remove(path, ignored);
    }

    void save() const { writeSave(path, {.fire = fire.snapshot()}); }

    Result result(const Case& row, const Samples& times) const {
        const double time = times.median().value_or(0);
        return {.row = row,
                .microseconds = time,
                .hostMicroseconds = time,
                .bytesPerCell = static_cast<double>(fire.memory().state) / fire.grid().cellCount(),
                .digest = fire.digest(),
                .fileBytes = std::filesystem::file_size(path)};
    }

    FireSim fire;
    const std::filesystem::path path =
        std::filesystem::temp_directory_path() /
        formatText("wildfire-bench-{:08x}.wfs", std::random_device()());
};

/// From the solver to the disk.
Result timeSaving(const Device& device, const Case& row, Pacing /*pacing*/) {
    const SavedValley valley(device, row.size);
    Samples times;
    for (int repeat = 0; repeat < kRepeats; ++repeat)
        times.add(measureMicroseconds([&] { valley.save(); }));
    return valley.result(row, times);
}

/// From the file to a new solver that replaces the old one. The digest is the loaded solver's.
Result timeLoading(const Device& device, const Case& row, Pacing /*pacing*/) {
    SavedValley valley(device, row.size);
    Samples times;
    for (int repeat = 0; repeat < kRepeats; ++repeat)
        times.add(
            measureMicroseconds([&] { valley.fire = FireSim(device, readFireSave(valley.path)); }));
    return valley.result(row, times);
}

} // namespace

std::vector<Workload> saveWorkloads() {
    const std::vector<Size> sizes = {{256, 256, 32}};
    return {{"fire", "save", sizes, sizes, timeSaving},
            {"fire", "load", sizes, sizes, timeLoading}};
}

} // namespace wildfire::bench
