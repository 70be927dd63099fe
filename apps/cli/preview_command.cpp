#include "cli/solvers.hpp"
#include "cli/subcommand.hpp"

namespace wildfire::cli {
namespace {

OptionTable listPreviewOptions(InputOptions& options) {
    OptionTable table = {listInputOptions(options)};
    addSolverOptions(table, kForPreview, options.rawOptions);
    return table;
}

void executePreview(const InputOptions& options, Console& console) {
    Input input(options, console);
    SceneDescription scene = input.loadScene();
    getSolver(scene.kind).preview(input, scene);
}

} // namespace

Subcommand makePreviewCommand() {
    constexpr const char* kExamples = R"(Examples:
  wildfire preview --scenario single-ignition --layer 0
  wildfire preview map.timber --layer top
  wildfire preview --scenario water-barrier --export-fixture grid.json)";
    return makeSubcommand({"preview", "Print an input without running it; needs no GPU", kExamples},
                          listPreviewOptions, executePreview);
}

} // namespace wildfire::cli
