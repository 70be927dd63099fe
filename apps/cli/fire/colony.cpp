
#include "base/checks.hpp"
#include "cli/fire/input.hpp"
#include "session/solver_factory.hpp"

namespace wildfire::cli {
namespace {

void requireColumnsInGrid(const colony::Command& command, const Grid& grid) {
    const auto require = [&](const char* option, std::initializer_list<colony::Column> columns) {
        for (const colony::Column column : columns) {
            if (!grid.contains(column.x, column.y, 0))
                fail(ErrorCode::InvalidArgument,
                     "{}: {},{} is outside the grid, where x is 0 to {} and y is 0 to {}", option,
                     column.x, column.y, grid.width() - 1, grid.height() - 1);
        }
    };
    if (const auto* berm = std::get_if<colony::RaiseBerm>(&command))
        require("--berm", {berm->from, berm->to});
    if (const auto* fan = std::get_if<colony::BuildFan>(&command))
        require("--fan", {fan->column});
    if (const auto* area = std::get_if<colony::Designate>(&command))
        require(area->designation == Designation::Crops ? "--fertilize-crops" : "--fertilize-trees",
                {area->from, area->to});
}

} // namespace

void configureColony(Input& input, SceneDescription& scene) {
    constexpr std::size_t kMaxGoodsListed = 12;
    const FireOptions& options = input.options.fire;
    const Names colonyOptions = {"--crews",           "--berm",    "--fan",    "--fertilize-crops",
                                 "--fertilize-trees", "--drought", "--regrow", "--consequences"};
    for (const std::string& option : colonyOptions)
        input.rejectCombination(option, "--no-colony");
    if (!scene.hasColony()) {
        input.rejectOptions(colonyOptions, "needs a colony: a .timber file, --scenario valley, a "
                                           "mesh with --entities, or a save of one");
        return;
    }
    if (options.isColonyDisabled) {
        input.files.forbidUpdate(kSaveRole, "--no-colony drops its colony");
        scene.removeColony();
        return;
    }
    for (const colony::Command& command : options.colonyCommands)
        requireColumnsInGrid(command, scene.fire().map.grid);
    if (scene.save) {
        input.rejectOptions({"--consequences"},
                            "is for a new colony; a save keeps the data that it began with");
        return;
    }

    scene.fire().consequences = loadConsequences(options.consequenceFiles, input.files);
    const colony::NewColony newColony = session::makeNewColony(scene);
    if (const Names goods = colony::listUnknownGoods(newColony); !goods.empty())
        input.console.warn(formatText("{}, which will burn like planks: {}; describe goods of your "
                                      "own with --consequences FILE",
                                      formatCount(goods.size(), "unknown good"),
                                      joinTruncated(goods, kMaxGoodsListed)));
    colony::removeFireproofFuel(newColony, scene.fire().map);
}

void warnOfIncompleteCommands(std::span<const colony::Command> commands,
                              std::span<const int> results, Console& console) {
    for (std::size_t index = 0; index < results.size(); ++index) {
        const colony::Command& command = commands[index];
        const int result = results[index];
        const auto* crews = std::get_if<colony::SetCrews>(&command);
        if (crews != nullptr && result < crews->total())
            console.warn(formatText("--crews asks for {}, and the colony has {}",
                                    formatCount(crews->total(), "firefighter"),
                                    formatCount(result, "adult")));
        const auto* berm = std::get_if<colony::RaiseBerm>(&command);
        if (berm != nullptr && result == 0)
            console.warn(formatText("--berm {},{},{},{} found no free ground", berm->from.x,
                                    berm->from.y, berm->to.x, berm->to.y));
        const auto* fan = std::get_if<colony::BuildFan>(&command);
        if (fan != nullptr && result == 0)
            console.warn(formatText("--fan found no free, level ground near {},{}", fan->column.x,
                                    fan->column.y));
    }
}

} // namespace wildfire::cli
