#include "base/checks.hpp"
#include "cli/solvers.hpp"
#include "cli/subcommand.hpp"
#include "cli/value_parsers.hpp"
#include "formats/input_file.hpp"

#include <wildfire/world/scene_file.hpp>

#ifdef WILDFIRE_HAS_VIEWER
#include "viewer/viewer.hpp"
#endif

namespace wildfire::cli {
namespace {

struct ViewOptions {
    InputOptions input;
    bool startsPaused = false;
    std::optional<Resolution> windowSize;
    std::optional<Path> record;
    std::optional<int> benchmarkTicks;
    DeviceSettings device;
};

OptionTable listViewOptions(ViewOptions& options) {
    OptionTable table = {
        listInputOptions(options.input),
        {"Viewer",
         {
             {"--paused", "Start paused", storeFlag(options.startsPaused)},
             {"--resolution WxH", "Of the window (default 1280x720)",
              store(options.windowSize, parseResolution)},
             {"--record LOG", "All that is played, for 'wildfire replay'",
              store(options.record, parsePath)},
             {"--benchmark TICKS", "Quit after that many, and print the frame rate",
              store(options.benchmarkTicks, integerRange(1))},
         }},
        listDeviceOptions(options.device)};
    addSolverOptions(table, kForView, options.input.rawOptions);
    return table;
}

#ifdef WILDFIRE_HAS_VIEWER

void executeView(const ViewOptions& options, Console& console) {
    const auto load = [&](InputOptions arguments) -> viewer::LoadedScene {
        arguments.rawOptions.subcommand = kForView;
        Input input(arguments, console);
        auto scene = std::make_shared<const SceneDescription>(input.loadScene());
        input.files.addOutput("--record", options.record);
        input.files.prepareOutputs();
        return {std::move(scene), input.options.fire.colonyCommands, input.options.water.picture};
    };

    viewer::ViewerSettings settings = {.device = options.device,
                                       .startsPaused = options.startsPaused,
                                       .recordPath = options.record,
                                       .benchmarkTicks = options.benchmarkTicks};
    settings.window = options.windowSize.value_or(settings.window);
    settings.report = [&](const std::string& text, bool isFailure) {
        if (isFailure)
            console.warn(text);
        else
            console.note(text);
    };

    viewer::SceneCatalog& catalog = settings.catalog;
    catalog.extensions = listInputExtensions();
    for (const ScenarioEntry& scenario : listScenarios())
        catalog.scenarios.push_back({scenario.name, scenario.description});
    catalog.loadScenario = [&](const std::string& name) {
        return load({.scenario = name});
    };
    catalog.loadFile = [&](const Path& path) {
        return load({.file = path});
    };
    catalog.isSceneFile = [](const Path& path) {
        return getLowerCaseExtension(path) == ".toml" &&
               isScene({readInputFile(path), path.string()});
    };

    InputOptions first = options.input;
    if (!first.file && !first.scenario)
        first.scenario = "valley";
    // Loading comes first, so that bad input is reported before a window opens.
    if (viewer::runViewer(load(first), settings) == 0 && options.record)
        console.warn("no tick ran, so nothing was recorded");
}

#else

void executeView(const ViewOptions& /*options*/, Console& /*console*/) {
    fail(ErrorCode::InvalidArgument,
         "this build has no viewer; configure it with -DWILDFIRE_BUILD_VIEWER=ON, or make "
         "pictures with 'wildfire run'");
}

#endif

} // namespace

Subcommand makeViewCommand() {
    constexpr const char* kExamples = R"(Examples:
  wildfire view
  wildfire view map.timber --wind -1,0
  wildfire view --scenario sparse-forest --paused --record play.wfr

With no input it opens the valley. F1 in the window lists the controls.)";
    return makeSubcommand({"view", "Watch it in a window, and play with it", kExamples},
                          listViewOptions, executeView);
}

} // namespace wildfire::cli
