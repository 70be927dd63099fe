
#include "base/fields.hpp"
#include "cli/solvers.hpp"
#include "cli/value_parsers.hpp"
#include "scene/ignition.hpp"

#include <algorithm>
#include <array>

namespace wildfire::cli {
namespace {

Wind parseWind(std::string_view text) {
    const auto parts = parseNumbers<float>(text, {2}, "two numbers X,Y, such as 0.5,-0.2");
    const Wind wind{parts[0], parts[1]};
    validate(wind);
    return wind;
}

/// `Command` starts with two columns: the ends of a line, or opposite corners of a rectangle.
template <typename Command>
Command parseColumnPair(std::string_view text) {
    const auto parts = parseNumbers<int>(text, {4}, "two columns X1,Y1,X2,Y2, such as 10,20,40,20");
    return {{parts[0], parts[1]}, {parts[2], parts[3]}};
}

auto makeAreaParser(Designation designation) {
    return [designation](std::string_view text) {
        auto area = parseColumnPair<colony::Designate>(text);
        area.designation = designation;
        return area;
    };
}

colony::BuildFan parseFan(std::string_view text) {
    using enum colony::Facing;
    const std::size_t comma = text.rfind(',');
    const std::vector<int> column = parseNumberList<int>(text.substr(0, comma), ",");
    if (column.size() != 2)
        failExpecting("a column and a direction as X,Y,WAY, such as 10,20,west");
    return {{column[0], column[1]},
            parseChoice<colony::Facing>(
                "direction", text.substr(comma + 1),
                {{"north", North}, {"east", East}, {"south", South}, {"west", West}})};
}

colony::SetCrews parseCrews(std::string_view text) {
    using colony::SetCrews;
    constexpr int kMaxCrewSize = 100'000;
    SetCrews crews;
    if (text == "none")
        return crews;
    for (bool hasMore = true; hasMore;) {
        const std::string_view part = text.substr(0, text.find(','));
        const std::size_t equals = part.find('=');
        if (equals == std::string_view::npos)
            failExpecting("none, or a list such as wardens=2,buckets=8,stampers=4");
        const auto kind = parseChoice<int SetCrews::*>("crew", part.substr(0, equals),
                                                       {{"wardens", &SetCrews::wardens},
                                                        {"buckets", &SetCrews::buckets},
                                                        {"stampers", &SetCrews::stampers}});
        crews.*kind += static_cast<int>(parseInteger(part.substr(equals + 1), 0, kMaxCrewSize));
        crews.*kind = std::min(crews.*kind, kMaxCrewSize);
        hasMore = part.size() < text.size();
        text.remove_prefix(part.size() + (hasMore ? 1 : 0));
    }
    return crews;
}

OptionGroup listGridOptions(SolverOptions& options) {
    const auto side = integerRange(1, Grid::kMaxSide);
    ScenarioSettings& size = options.scenario;
    FireOptions& fire = options.fire;
    OptionGroup group = {
        "Fire",
        {
            {"--width N", "The scenario's cells from west to east", store(size.width, side),
             kForGrid},
            {"--height N", "The scenario's cells from south to north", store(size.height, side),
             kForGrid},
            {"--depth N", "The scenario's layers", store(size.depth, side), kForGrid},
            {"--wind X,Y", "Where it blows to: x east, y north, length 0 to 1",
             store(fire.wind, parseWind), kForGrid},
            {"--rules NAME|FILE", "natural, wildfire, classic, outline or FILE.toml",
             store(options.rules), kForGrid},
            {"--changes FILE.jsonl", R"(Lines like {"tick":3,"cellIndex":12,"setWater":3})",
             store(options.changes, parsePath)},
            {"--dispatch MODE", "frontier (default) or full; same results",
             store(options.dispatch, parseDispatch), kForRun | kForReplay},
            {"--overlay NAME", "heat, fuel, water, ash, contamination or tiles",
             store(fire.overlay, parseOverlay)},
            {"--layer Z", "Draw one layer of cells alone", storeLayer(fire)},
            {"--capture FILE", "Every delta and the final grid, as JSON",
             store(options.capture, parsePath)},
            {"--layer Z|top", "From 0 up (default the one with most fire or fuel)",
             storeLayer(fire), kForPreview},
            makeScaleOption(options),
            {"--export-fixture FILE", "Write the whole grid as JSON",
             store(options.exportFixture, parsePath), kForPreview},
        }};
    addIgnitionOptions(group, fire, "Light it; cells east, north, up from 0");
    addConditionOptions(group, fire, kForGrid);
    addNaturalFireOptions(group, fire, kForGrid);
    addSandExportOptions(group, fire);
    group.options.push_back({"--flow", "Its water flows, in a world of 60 ticks a second",
                             storeFlag(fire.hasFlow), kForScene | kForInit});
    return group;
}

/// The rows are in the order in which the colony applies their commands.
OptionGroup listColonyOptions(FireOptions& options) {
    std::vector<colony::Command>& commands = options.colonyCommands;
    const auto addDrought = [&commands](const std::string& /*text*/) {
        commands.emplace_back(colony::SetDrought());
    };
    const auto addRegrowth = [&commands](const std::string& text) {
        commands.emplace_back(
            colony::SetRegrowth{integerRange(0, colony::SetRegrowth::kMaxTicks)(text)});
    };
    const auto addCrews = [&commands](const std::string& text) {
        commands.emplace_back(parseCrews(text));
    };
    return {
        "Fire: the colony of .timber files, valley and their saves",
        {
            {"--berm X1,Y1,X2,Y2", "Raise a berm along a line",
             storeEach(commands, parseColumnPair<colony::RaiseBerm>), kForSession},
            {"--fan X,Y,WAY", "Blow smoke north, east, south or west",
             storeEach(commands, parseFan), kForSession},
            {"--fertilize-crops AREA", "Spread ash on crops in X1,Y1,X2,Y2",
             storeEach(commands, makeAreaParser(Designation::Crops)), kForSession},
            {"--fertilize-trees AREA", "The same for trees and bushes",
             storeEach(commands, makeAreaParser(Designation::Forestry)), kForSession},
            {"--drought", "Dry every plant, so that it catches sooner", {addDrought}, kForSession},
            {"--regrow TICKS",
             "Burnt plants regrow (1200 with natural, else 0: off)",
             {addRegrowth},
             kForSession},
            {"--crews LIST",
             "none, or such as wardens=2,buckets=8,stampers=4",
             {addCrews},
             kForSession},
            {"--consequences FILE", "Goods, templates and thresholds",
             storeEach(options.consequenceFiles, parsePath), kForSession},
            {"--no-colony", "Burn the cells alone, which is faster",
             storeFlag(options.isColonyDisabled), kForSession},
        }};
}

} // namespace

std::optional<IgnitionPoint> tryParseIgnitionPoint(std::string_view text) {
    const std::vector<int> parts = parseNumberList<int>(text, ",");
    if (parts.size() != 2 && parts.size() != 3)
        return std::nullopt;
    IgnitionPoint point{parts[0], parts[1]};
    if (parts.size() == 3)
        point.z = parts[2];
    return point;
}

std::string parseIgnitionText(std::string_view text) {
    if (!tryParseIgnitionPoint(text) && !scenefile::isIgnitionFile(text))
        scenefile::parseShape(text);
    return std::string(text);
}

void addIgnitionOptions(OptionGroup& group, FireOptions& options, const std::string& help) {
    const std::string otherForms =
        "\nOr map:X,Y, a polygon X1,Y1,X2,Y2,X3,Y3...,\nFILE.geojson, or chances as .tif or .asc";
    const OptionBinding ignite = storeEach(options.ignitionTexts, parseIgnitionText);
    group.options.push_back({"--ignite X,Y[,Z]", help + otherForms, ignite, kForSession});
    group.options.push_back({"--ignite X,Y[,Z]",
                             "Where a run may start (default anywhere)" + otherForms, ignite,
                             kForSweep});
    group.options.push_back({"--ignite-all", "Each run lights every --ignite point, not one",
                             storeFlag(options.ignitesAll), kForSweep});
}

Dispatch parseDispatch(std::string_view text) {
    return parseChoice<Dispatch>("mode", text,
                                 {{"frontier", Dispatch::Frontier}, {"full", Dispatch::Full}});
}

Overlay parseOverlay(std::string_view text) {
    return parseChoice<Overlay>("overlay", text,
                                {{"heat", Overlay::Heat},
                                 {"fuel", Overlay::Fuel},
                                 {"water", Overlay::Water},
                                 {"ash", Overlay::Ash},
                                 {"contamination", Overlay::Contamination},
                                 {"tiles", Overlay::ActiveTiles}});
}

OptionBinding storeLayer(FireOptions& options) {
    return {[&options](const std::string& text) {
        options.isTopView = text == "top";
        if (!options.isTopView)
            options.layer = integerRange(0, Grid::kMaxSide - 1)(text);
    }};
}

void addConditionOptions(OptionGroup& group, FireOptions& options, unsigned subcommands) {
    constexpr auto kUsages = std::to_array({"--rain N", "--humidity N", "--spread-budget N"});
    std::size_t index = 0;
    forEachField(options.conditions, [&](const FieldInfo& field, std::optional<int>& value) {
        group.options.push_back({kUsages.at(index++), field.help,
                                 store(value, integerRange(0, static_cast<int>(field.range.max))),
                                 subcommands});
    });
}

void addNaturalFireOptions(OptionGroup& group, FireOptions& options, unsigned subcommands) {
    const auto parseSwitch = [](std::string_view text) {
        return parseChoice<bool>("value", text, {{"on", true}, {"off", false}});
    };
    group.options.push_back({"--fire-materials FILE",
                             "How fuels burn under --rules natural, as TOML",
                             store(options.materials, parsePath), subcommands});
    group.options.push_back({"--collapse on|off", "Unsupported cells fall (default with natural)",
                             store(options.collapse, parseSwitch), kForSession});
}

void addSandExportOptions(OptionGroup& group, FireOptions& options) {
    group.options.push_back({"--export-sand FILE", "Write a slice of the grid as a .sand world",
                             store(options.exportSand, parsePath), kForRun | kForPreview});
    // SandExport parses it, since its range depends on the grid.
    group.options.push_back({"--slice AXIS=N",
                             "x=N, y=N or the layer z=N (default the middle y)",
                             {},
                             kForRun | kForPreview});
}

OptionTable listFireOptions(SolverOptions& options) {
    using Type = scenefile::ImportSetting::Type;
    OptionGroup levels = {
        "Fire: your own level (.vox, .gltf, .glb, .tif, .asc, .png, .r16 or .raw)"};
    OptionGroup timberborn = {"Fire: Timberborn maps"};
    for (const scenefile::ImportSetting& setting : scenefile::listImportSettings()) {
        const bool isRepeatable =
            setting.type == Type::FileList || setting.type == Type::MaterialRules;
        OptionGroup& group = setting.extensions.front() == ".timber" ? timberborn : levels;
        group.options.push_back(
            {setting.usage, setting.help, {.isRepeatable = isRepeatable}, kForGrid});
    }
    levels.options.push_back(
        {"--unlit", "Do not light the level if no --ignite does", storeFlag(options.isUnlit)});
    return {listGridOptions(options), levels, listColonyOptions(options.fire), timberborn};
}

} // namespace wildfire::cli
