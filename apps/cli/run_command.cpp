#include "cli/fire/ignition.hpp"
#include "cli/fire/input.hpp"
#include "cli/forest/summary.hpp"
#include "cli/image_outputs.hpp"
#include "cli/json_output.hpp"
#include "cli/progress.hpp"
#include "cli/run_plan.hpp"
#include "cli/run_statistics.hpp"
#include "cli/subcommand.hpp"
#include "cli/value_parsers.hpp"
#include "cpu/context.hpp"
#include "gpu/cache_file.hpp"
#include "platform/signals.hpp"

#include <algorithm>

namespace wildfire::cli {
namespace {

bool hasOnlyForest(const SceneDescription& scene) {
    return scene.plan.forest && !scene.plan.fire && !scene.plan.water;
}

struct RunOptions {
    InputOptions input;
    std::optional<std::uint32_t> ticks;
    OutputOptions outputs;
    DeviceSettings device;
    bool isJson = false;
};

OptionGroup listImageOptions(OutputOptions& outputs) {
    const auto frameCount = integerRange(1, 120);
    ImageOptions& images = outputs.images;
    const auto parseCamera = [&images](const std::string& text) {
        images.isMap = text == "map";
        if (!images.isMap)
            images.viewpoint = parseViewpoint(text);
    };
    return {
        "Images and video",
        {
            {"--image FILE.png", "An image of the last tick",
             store(outputs.image, makePathParser(".png", "the format of pictures"))},
            {"--frames DIR", "An image a tick, as DIR/frame-00001.png...",
             store(outputs.frames, parsePath)},
            {"--video FILE", "The same as .mp4 or .gif; needs ffmpeg",
             store(outputs.video, parseVideoPath)},
            {"--frame-every N", "Draw only every Nth tick, and the last",
             store(outputs.ticksPerFrame, integerRange(1U))},
            {"--frames-per-tick N", "Slow motion: draw between the ticks too",
             store(outputs.framesPerTick, frameCount)},
            {"--fps N",
             formatText("The video's frames a second (default {})", outputs.getFrameRate()),
             store(outputs.frameRate, frameCount)},
            {"--resolution WxH", "In pixels (default 1280x720)",
             store(images.resolution, parseResolution)},
            {"--camera AZ,EL[,ZOOM]",
             "Degrees around the action; or map, from above",
             {parseCamera}},
            {"--look-at X,Y,Z", "Hold the camera on a point", store(images.target, parsePoint)},
            {"--sun AZ,EL", "Degrees; below the horizon is night", store(images.sun, parseSun)},
            {"--quality NAME", "draft, normal, high or best", store(images.quality, parseQuality)},
        }};
}

OptionTable listRunOptions(RunOptions& options) {
    OutputOptions& outputs = options.outputs;
    OptionTable table = {
        listInputOptions(options.input),
        {"Simulation",
         {
             {"--ticks N", "How many to run (default depends on the solver)",
              store(options.ticks, integerRange(0U))},
         }},
        listDeviceOptions(options.device),
        listImageOptions(outputs),
        {"Output",
         {
             {"--save FILE.wfs", "The final state, to resume from",
              store(outputs.save,
                    makePathParser(".wfs", "by which a save is known when it is loaded"))},
             {"--record LOG", "Inputs and digests, for 'wildfire replay'",
              store(outputs.record, parsePath)},
             makeJsonOption(options.isJson),
         }}};
    addSolverOptions(table, kForRun, options.input.rawOptions);
    return table;
}

/// Returns the elapsed microseconds. Stops early on an interrupt, or once every output has failed.
double runTicks(Session& session, std::uint64_t tickCount, ImageOutputs& images,
                const RunStatistics& statistics, const Input& input) {
    // Large batches keep the GPU busy, but the progress bar must keep moving.
    constexpr double kTargetBatchMicroseconds = 100'000;
    const std::uint64_t maxBatchSize = session.maxBatchTicks();
    std::uint64_t batchSize = 1; // The first tick runs alone, for warnIfTooWet.

    Progress progress(input.console, "tick", tickCount);
    for (std::uint64_t done = 0; done < tickCount && !platform::getInterruptSignal();) {
        const auto count =
            static_cast<int>(std::min({batchSize, tickCount - done, images.getTicksUntilFrame()}));
        const double start = progress.elapsedMicroseconds();
        session.advance(count);
        if (done == 0 && session.scene().kind == SolverKind::Fire)
            warnIfTooWet(session.scene().fire().map, input.options.fire.ignitions, *session.fire(),
                         input.console);
        images.addTicks(count);

        const bool isFast = progress.elapsedMicroseconds() - start < kTargetBatchMicroseconds;
        batchSize =
            std::clamp<std::uint64_t>(isFast ? 2 * batchSize : batchSize / 2, 1, maxBatchSize);
        done += count;
        if (progress.isDue())
            progress.draw(done, statistics.formatStatus());
        const std::size_t failureCount = input.report.failureCount();
        if (failureCount > 0 && failureCount == input.files.countOutputs())
            break;
    }
    return progress.elapsedMicroseconds();
}

void warnIfNothingCaught(const Input& input, const TotalsHistory& history) {
    if (history.size() <= 1 || input.options.forest.ignitions.empty())
        return;
    const ForestTotals& end = history.back();
    if (end.burnt + end.litterBurnt + end.burningModules + end.burningPatches <= 0)
        input.console.warn(
            "--ignite found nothing to burn; 'wildfire preview' shows where the trees are");
}

void executeRun(const RunOptions& options, Console& console) {
    // All usage and input errors are found before the device is opened.
    const OutputOptions& outputs = options.outputs;
    Input input(options.input, console);
    input.files.addUpdate("--save", outputs.save, kSaveRole);
    input.files.addOutput("--record", outputs.record);
    ImageOutputs images(outputs, input);
    RunPlan plan(input, options.ticks, outputs.images);
    input.files.prepareOutputs();
    warnBeforeRun(input, plan, outputs);

    platform::installInterruptHandler();
    const Device device = openDevice(options.device, console);
    const gpu::CacheFile cache(device);
    console.showStatus("Preparing the solvers");
    const std::vector<colony::Command>& commands = input.options.fire.colonyCommands;
    const bool hasCapture = input.options.capture.has_value();
    Session session(device, plan.scene,
                    {.isRecording = outputs.record.has_value(),
                     .colonyCommands = commands,
                     .cellDeltas = hasCapture,
                     .allTransportDeltas = hasCapture});
    plan.solverOutputs.start(session);
    const std::unique_ptr<FrameRenderer> renderer =
        outputs.hasImages()
            ? std::make_unique<FrameRenderer>(session, outputs.images, input.options)
            : nullptr;
    images.start(*plan.scene, renderer.get(), cpu::getContext(device)->threadPool().threadCount());
    warnOfIncompleteCommands(commands, session.initialCommandResults(), console);
    RunStatistics statistics(session);

    RunSummary summary = {.device = getExecutingDevice(device, hasOnlyForest(*plan.scene)
                                                                   ? SolverKind::Forest
                                                                   : plan.scene->kind),
                          .startTick = session.tickCount()};
    summary.microseconds = runTicks(session, plan.tickCount, images, statistics, input);
    summary.tick = session.tickCount();
    summary.wasInterrupted = platform::getInterruptSignal().has_value();
    if (summary.wasInterrupted)
        console.note(formatText("interrupted at tick {}; writing the results, unless Ctrl-C "
                                "comes again",
                                formatWithCommas(summary.tick)));
    warnIfNothingCaught(input, statistics.forestHistory());
    summary.scene = statistics.summarize();
    if (const std::optional<LossCurve>& measured = plan.solverOutputs.measuredCurve())
        summary.scene.lines.push_back({"Measured", describeLossCurve(*measured)});

    // The save is written first, as it is the most important output if the disk fills.
    console.showStatus("Writing the results");
    OutputReport& report = input.report;
    report.writeFile("--save", "Save", outputs.save,
                     [&](const Path& path) { session.writeSave(path); });
    report.writeFile("--record", "Log", outputs.record, [&](const Path& path) {
        writeLog(path, session.log().value_or(ReplayLog()));
    });
    images.finish();
    plan.solverOutputs.finish(session, statistics.forestHistory());
    report.throwIfFailed();

    summary.written = report.lines();
    console.print(options.isJson ? toJson(summary) : toText(summary, console));
    if (summary.wasInterrupted)
        throw Interrupted();
}

} // namespace

Subcommand makeRunCommand() {
    constexpr const char* kExamples = R"(Examples:
  wildfire run --scenario valley --image valley.png
  wildfire run map.timber --ignite 60,60 --wind -1,0 --video burn.mp4
  wildfire run grid.json --rules classic --ticks 4 --capture capture.json
  wildfire run --scenario sparse-forest --changes rain.jsonl --json
  wildfire run harbour.scn --ticks 600 --trace poses.csv
  wildfire run --scenario valley --ticks 100 --save noon.wfs
  wildfire run noon.wfs --ticks 200 --record afternoon.wfr)";
    return makeSubcommand({"run", "Run a file or a scenario, without a window", kExamples},
                          listRunOptions, executeRun);
}

} // namespace wildfire::cli
