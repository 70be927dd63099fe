#include "base/error_context.hpp"
#include "cli/fire/ignition.hpp"
#include "cli/fire/sweep.hpp"
#include "cli/json_output.hpp"
#include "cli/progress.hpp"
#include "cli/subcommand.hpp"
#include "cli/value_parsers.hpp"
#include "cli/world/grid_rasterizer.hpp"
#include "gpu/cache_file.hpp"
#include "platform/signals.hpp"
#include "world/scheduler.hpp"

#include <algorithm>

namespace wildfire::cli {
namespace {

constexpr std::uint32_t kDefaultRuns = 100;

struct SweepOptions {
    InputOptions input;
    std::optional<std::uint32_t> runs;
    std::optional<std::uint32_t> firstRun;
    std::optional<std::uint32_t> ticks;
    std::optional<float> windSpread;
    bool isGridOnly = false;
    std::vector<Path> parts; ///< Sweeps to merge, instead of an input.
    Path directory = "sweep";
    DeviceSettings device;
    bool isJson = false;
};

OptionTable listSweepOptions(SweepOptions& options) {
    constexpr std::uint32_t kMaxRuns = 1'000'000'000;
    constexpr std::uint32_t kMaxTicks = 1'000'000;
    OptionTable table = {
        listInputOptions(options.input, "A level, a fixture, or a scene with a grid"),
        {"Sweep",
         {
             {"--runs N", "How many fires (default 100)",
              store(options.runs, integerRange(1U, kMaxRuns))},
             {"--first-run N", "The number of the first (default 0)",
              store(options.firstRun, integerRange(0U, kMaxRuns))},
             {"--ticks N", "Of each run (default 300, more for slow fuel models)",
              store(options.ticks, integerRange(1U, kMaxTicks))},
             {"--wind-spread R", "How far winds stray from --wind, to 2 (default 0.5)",
              store(options.windSpread, numberRange(0, 2))},
             {"--grid-only", "Leave out a world's forest, waves, colony and events",
              storeFlag(options.isGridOnly)},
             {"--merge DIR", "Add up sweeps, instead of INPUT",
              storeEach(options.parts, parsePath)},
             {"--out DIR", "For the maps and the table (default sweep)",
              store(options.directory, parsePath)},
             makeJsonOption(options.isJson),
         }},
        listDeviceOptions(options.device)};
    addSolverOptions(table, kForSweep, options.input.rawOptions);
    return table;
}

SweepResult mergeParts(const SweepOptions& options) {
    const InputOptions& input = options.input;
    if (input.file || input.scenario || input.seed || !input.rawOptions.values.empty() ||
        options.runs || options.firstRun || options.ticks || options.windSpread ||
        options.isGridOnly)
        fail(ErrorCode::InvalidArgument, "--merge runs nothing, so it takes only --out and --json; "
                                         "give each part a --merge of its own");

    FilePlan files;
    std::vector<SweepResult> parts;
    SweepResult total;
    for (const Path& part : options.parts) {
        std::error_code ignored;
        const Path path =
            std::filesystem::is_directory(part, ignored) ? part / kSweepTotalsName : part;
        const SweepResult& next =
            parts.emplace_back(decodeSweep({files.read("--merge", path), path.string()}));
        callWithContext(path.string() + " cannot join the parts before it",
                        [&] { total = total.columns.empty() ? next : merge(total, next); });
    }
    prepareSweepDirectory(options.directory, files);
    return storeSweep(options.directory, parts);
}

/// A world is reduced to its grid, with its wind applied and its water bodies as cells.
SceneDescription loadSweepScene(Input& input, bool isGridOnly) {
    if (input.kind != SolverKind::Fire && input.kind != SolverKind::World)
        fail(ErrorCode::InvalidArgument, "a sweep needs a fire map, and {} is for the {} solver",
             input.source, toString(input.kind));
    SceneDescription scene = input.loadScene();
    if (!scene.plan.fire)
        fail(ErrorCode::InvalidArgument, "{} has no fire grid", input.source);
    if (const Names omittedParts = listOmittedParts(scene); !omittedParts.empty() && !isGridOnly)
        fail(ErrorCode::InvalidArgument,
             "a sweep burns only the fire grid, so its maps of {} would differ from 'wildfire "
             "run'; give --grid-only to leave out {}",
             input.source, formatJoined(omittedParts, ", "));
    if (scene.hasColony() && !isGridOnly)
        input.console.note(
            "a sweep burns as 'run --no-colony' does: no crews, stocks or explosions");

    const WorldSettings& settings = scene.plan.settings;
    rasterizeWater(scene);
    if (scene.kind == SolverKind::World && settings.links.wind)
        scene.fire().map.wind = world::getGridWind(settings);
    return scene;
}

/// For a landscape of fuel models, the ticks in which a breeze drives a fire in the median fuel
/// over a third of the map. 0 for another map.
std::uint32_t estimateLandscapeTicks(const SceneDescription& scene) {
    constexpr std::uint32_t kRounding = 100;
    constexpr std::uint32_t kMaxDefaultTicks = 5000;
    const FireMap& map = scene.fire().map;
    const FireRules& rules = scene.fire().rules;
    if (!scene.georeference || !rules.materialSpread)
        return 0;
    std::vector<int> speeds; // Cells in 1,000 ticks, at a third of full wind.
    for (const Material word : map.materials) {
        if (const std::optional<int> index = word.fireMaterial()) {
            const FireMaterial& fuel = map.fireMaterials.at(*index);
            speeds.push_back(fuel.spreadSpeed +
                             fuel.spreadSpeed * fuel.windResponse * rules.windSpeedup / 30'000);
        }
    }
    if (speeds.empty())
        return 0;
    const auto median = speeds.begin() + std::ssize(speeds) / 2;
    std::ranges::nth_element(speeds, median);
    const auto ticks = static_cast<std::uint32_t>(std::max(map.grid.width(), map.grid.height()) *
                                                  1000 / (3 * *median));
    return std::min(ticks / kRounding * kRounding, kMaxDefaultTicks);
}

/// Runs those of the `runCount` runs from `first` that `stored` lacks, until interrupted.
void runMissing(Sweep& sweep, const SweepResult& stored, std::uint32_t first,
                std::uint32_t runCount, Console& console) {
    constexpr std::size_t kMaxRunsInBatch = 65536;
    Progress progress(console, "run", runCount);
    std::uint32_t doneCount = 0;
    const auto shouldContinue = [&] {
        if (progress.isDue())
            progress.draw(doneCount);
        return doneCount == 0 || !platform::getInterruptSignal();
    };
    for (std::uint32_t offset = 0; offset < runCount && shouldContinue();) {
        std::vector<std::uint32_t> batch;
        for (; offset < runCount && batch.size() < kMaxRunsInBatch; ++offset) {
            if (containsRun(stored, first + offset))
                ++doneCount;
            else
                batch.push_back(first + offset);
        }
        sweep.runAll(batch, [&](const SweepRun&) {
            ++doneCount;
            return shouldContinue();
        });
    }
    if (doneCount < runCount)
        console.note(formatText("interrupted after {}; the same command runs the other {}",
                                formatCount(doneCount, "run"),
                                formatWithCommas(runCount - doneCount)));
}

SweepResult runSweep(const SweepOptions& options, Console& console) {
    Input input(options.input, console);
    const SceneDescription scene = loadSweepScene(input, options.isGridOnly);
    const FireMap& map = scene.fire().map;

    SweepSettings settings = {.rules = scene.fire().rules, .georeference = scene.georeference};
    if (const std::uint32_t ticks = options.ticks ? 0 : estimateLandscapeTicks(scene);
        ticks > settings.ticks) {
        settings.ticks = ticks;
        console.note(
            formatText("each run lasts {} ticks, as the fuel is slow; --ticks changes that",
                       formatWithCommas(ticks)));
    }
    settings.ticks = options.ticks.value_or(settings.ticks);
    settings.windSpread = options.windSpread.value_or(settings.windSpread);
    setSweepIgnitions(input, scene, settings);
    prepareSweepDirectory(options.directory, input.files);

    platform::installInterruptHandler();
    const Device device = openDevice(options.device, console);
    const gpu::CacheFile cache(device);
    Sweep sweep(device, map, settings);
    const std::uint32_t first = options.firstRun.value_or(0);
    const std::uint32_t runs = options.runs.value_or(kDefaultRuns);
    const SweepResult stored = readStoredSweep(options.directory, sweep.result());
    if (!stored.runs.empty())
        console.note(formatText("{} has {} of this sweep already; the maps include those",
                                options.directory.string(),
                                formatCount(stored.runs.size(), "run")));
    runMissing(sweep, stored, first, runs, console);
    return storeSweep(options.directory, std::vector{sweep.result()});
}

void executeSweep(const SweepOptions& options, Console& console) {
    const SweepResult result =
        options.parts.empty() ? runSweep(options, console) : mergeParts(options);
    if (result.georeference && !canWriteGeoTiff())
        console.note("GeoTIFF is not available here, so the grids are written only as .asc");
    const bool wasInterrupted = platform::getInterruptSignal().has_value();

    std::uint64_t totalFuelLost = 0;
    std::uint64_t maxFuelLost = 0;
    for (const SweepRun& run : result.runs) {
        totalFuelLost += run.fuelLost;
        maxFuelLost = std::max(maxFuelLost, run.fuelLost);
    }
    const std::uint64_t runs = result.runs.size();
    const std::uint64_t mean = totalFuelLost / std::max<std::uint64_t>(runs, 1);
    const JsonObject fields = {"",
                               {{"scenario", result.name},
                                {"runs", runs},
                                {"interrupted", wasInterrupted},
                                {"width", result.width},
                                {"height", result.height},
                                {"fuelStart", result.fuelStart},
                                {"meanFuelLost", mean},
                                {"mostFuelLost", maxFuelLost},
                                {"study", result.study.hex()},
                                {"folder", options.directory.string()}}};
    const SummarySection summary = {
        formatText("{}, {}x{}, {}", escapeUnprintable(result.name), result.width, result.height,
                   formatCount(runs, "run")),
        {{"Fuel", formatText("{} lost on average, and {} at worst, of {}", formatWithCommas(mean),
                             formatWithCommas(maxFuelLost), formatWithCommas(result.fuelStart))},
         {"Output", options.directory.string()},
         {"Files", formatJoined(listSweepFiles(result), ", ")}}};
    console.print(options.isJson ? toJson(fields) : toText(summary, console));
    if (wasInterrupted)
        throw Interrupted();
}

} // namespace

Subcommand makeSweepCommand() {
    constexpr const char* kExamples = R"(Examples:
  wildfire sweep --scenario valley --runs 200 --out valley
  wildfire sweep hills.tif --fuels fuels.tif --runs 500 --out a
  wildfire sweep hills.tif --fuels fuels.tif --runs 500 --first-run 500 --out b
  wildfire sweep --merge a --merge b --out maps)";
    return makeSubcommand({"sweep", "Map where a level burns, over many fires", kExamples},
                          listSweepOptions, executeSweep);
}

} // namespace wildfire::cli
