// Burn maps: many fires on one map, each with its own seed, wind and ignition. Link
// wildfire::sweep.
//
//     Sweep sweep(device, map, {.ticks = 500});
//     sweep.runAll(numbers); // 0 to 999, say.
//     const Raster chance = burnProbability(sweep.result());
#pragma once

#include <wildfire/device.hpp>
#include <wildfire/digest.hpp>
#include <wildfire/fields.hpp>
#include <wildfire/fire/rules.hpp>
#include <wildfire/raster.hpp>

#include <functional>
#include <memory>
#include <span>

namespace wildfire {

struct SweepSettings {
    static constexpr std::uint32_t kMaxTicks = 1'000'000;

    std::uint32_t ticks = 300; ///< Of each run, unless its fire goes out sooner.
    FireRules rules = {};

    /// A run's wind lies within this distance of the map's, and is no stronger than 1.
    float windSpread = 0.5F;

    /// Each run lights one of these cells. Left empty, the top of any column whose fuel is dry.
    std::vector<std::uint32_t> ignitions = {};

    std::optional<Georeference> georeference = {}; ///< Copied to the result's rasters.

    /// The relative probability of each of `ignitions`. Left empty, they are equally probable.
    std::vector<std::uint32_t> ignitionWeights = {};

    /// Every run lights all of these cells, and no other if `ignitions` is empty.
    std::vector<std::uint32_t> commonIgnitions = {};
};

// clang-format off
WILDFIRE_FIELDS(SweepSettings,
    WILDFIRE_FIELD(ticks, {1, SweepSettings::kMaxTicks}, "ticks", "the length of each run"),
    WILDFIRE_FIELD(rules),
    WILDFIRE_FIELD(windSpread, {0, 2}, "", "the radius of the winds around the map's"))
// clang-format on

/// One fire. It depends on its number, the map and the settings alone.
struct SweepRun {
    std::uint32_t number = 0;
    std::uint32_t seed = 0;
    Wind wind = {};
    Position ignition = {}; ///< The cell that it drew, or else the first of `commonIgnitions`.
    std::uint64_t fuelLost = 0;
    std::uint32_t lastBurningTick = 0; ///< 0 if it never caught.

    bool operator==(const SweepRun&) const = default;
};

/// One column of the map, over all runs. Fire has reached it once any of its cells burns.
struct SweepColumn {
    std::uint32_t burns = 0;      ///< The runs that reached it.
    std::uint64_t arrivalSum = 0; ///< Of the ticks at which they did.
    std::uint16_t top = 0;        ///< This and the rest are of the unburnt map, for drawing.
    bool hasFuel = false;
    bool isWater = false;

    bool operator==(const SweepColumn&) const = default;
};

/// A fire material of the map, for drawing.
struct SweepFuel {
    std::string name;
    MaterialKind kind = MaterialKind::Grass;

    bool operator==(const SweepFuel&) const = default;
};

struct SweepResult {
    std::string name;
    Digest study = {}; ///< Of the map and the settings. Only results with the same one merge.
    int width = 0;
    int height = 0;
    std::uint64_t fuelStart = 0;
    std::optional<Georeference> georeference = {};
    std::vector<SweepRun> runs = {};       ///< By number.
    std::vector<SweepColumn> columns = {}; ///< At x + y * width.

    /// Both are empty unless the rules use fire materials.
    std::vector<SweepFuel> fuels = {};
    std::vector<std::uint8_t> columnFuels =
        {}; ///< In `fuels`, for each column's top burnable cell.

    bool operator==(const SweepResult&) const = default;
};

/// Runs the fire alone, without smoke, and adds the runs up on the device. Any heat that the map
/// has is taken away first. The result is the same on every device, in any order of runs.
class Sweep {
public:
    /// Throws if nothing on the map can be lit.
    Sweep(const Device& device, const FireMap& map, const SweepSettings& settings = {});
    ~Sweep();
    Sweep(Sweep&&) noexcept;
    Sweep& operator=(Sweep&&) noexcept;

    /// Blocks until the run has finished. Throws if `number` has been run.
    SweepRun run(std::uint32_t number);

    /// Returns whether to start more runs.
    using RunCallback = std::function<bool(const SweepRun&)>;

    /// Like run() for each of `numbers`, but faster: a GPU steps up to 1,024 runs together, and the
    /// CPU back end gives each thread a run of its own. Runs start in the order given, and those
    /// that have started finish. `onRun` is called after each, on any of the device's threads but
    /// never concurrently, and must not call the sweep.
    void runAll(std::span<const std::uint32_t> numbers, const RunCallback& onRun = {});

    SweepResult result();

private:
    class Impl;
    std::unique_ptr<Impl> impl_;
};

/// Throws InvalidArgument if they are of different studies, or have a run in common.
SweepResult merge(const SweepResult& first, const SweepResult& second);

/// From 0 to 1.
Raster burnProbability(const SweepResult& result);

/// The mean tick, over the runs that reached a column; no data where none did.
Raster meanArrival(const SweepResult& result);

/// A `.wfm` file, with the compatibility guarantees of save.hpp.
std::vector<std::byte> encodeSweep(const SweepResult& result);
SweepResult decodeSweep(const Source& source);

} // namespace wildfire
