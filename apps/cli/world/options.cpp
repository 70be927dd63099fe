#include "cli/solvers.hpp"
#include "cli/value_parsers.hpp"

#include <algorithm>

namespace wildfire::cli {
namespace {

WorldWind parseWorldWind(std::string_view text) {
    const auto parts = parseNumbers<float>(
        text, {2}, "metres a second to the east and north as X,Y, such as 6,-2");
    const WorldWind wind = {parts[0], parts[1]};
    validate(WorldSettings{.wind = wind});
    return wind;
}

/// For a comma-separated list of link names, or "all".
OptionBinding storeLinks(WorldOptions& options, bool isEnabled) {
    const auto parse = [&options, isEnabled](std::string_view list) {
        for (std::size_t start = 0; start <= list.size();) {
            const std::string_view name = list.substr(start, list.find(',', start) - start);
            start += name.size() + 1;
            Names names = {"all"};
            for (const WorldLinkField& field : worldLinkFields()) {
                if (name == field.name || name == "all")
                    options.links.emplace_back(field.member, isEnabled);
                names.emplace_back(field.name);
            }
            if (!std::ranges::contains(names, name))
                failUnknownName("link", name, names);
        }
    };
    return {parse, true};
}

} // namespace

OptionTable listWorldOptions(SolverOptions& options) {
    constexpr unsigned kForWorldGrid = kForScene | kForSweep;
    const auto side = integerRange(1, Grid::kMaxSide);
    ScenarioSettings& size = options.scenario;
    FireOptions& fire = options.fire;
    OptionGroup group = {
        "World: fire, forest and water together",
        {
            {"--width N", "The scenario's cells from west to east", store(size.width, side),
             kForWorldGrid},
            {"--height N", "The scenario's cells from south to north", store(size.height, side),
             kForWorldGrid},
            {"--depth N", "The scenario's layers", store(size.depth, side), kForWorldGrid},
            {"--wind X,Y", "Metres a second to the east and to the north",
             store(options.world.wind, parseWorldWind), kForWorldGrid},
            // --link comes second, so that `--unlink all --link wind` leaves one link.
            {"--unlink NAMES", "Links off: all, or such as wind,debris",
             storeLinks(options.world, false), kForScene},
            {"--link NAMES", "Switch links on, after --unlink", storeLinks(options.world, true),
             kForScene},
            {"--rules NAME|FILE", "The grid's, as for fire", store(options.rules), kForWorldGrid},
            makeSecondsOption(options),
            {"--changes FILE.jsonl", "The grid's, as for fire, in its own ticks",
             store(options.changes, parsePath)},
            {"--dispatch MODE", "The grid's, as for fire", store(options.dispatch, parseDispatch)},
            {"--capture FILE", "Every delta of the grid's cells, and the final grid",
             store(options.capture, parsePath)},
            makeTraceOption(options),
            {"--overlay NAME", "Draw the grid alone, as for fire",
             store(fire.overlay, parseOverlay)},
            {"--layer Z", "Draw one layer of the grid alone", storeLayer(fire)},
            {"--layer Z|top", "From 0 up (default top)", storeLayer(fire), kForPreview},
            makeScaleOption(options),
            {"--export-fixture FILE", "Write the grid alone as JSON",
             store(options.exportFixture, parsePath), kForPreview},
        }};
    addIgnitionOptions(group, fire, "Light a column and its trees, or a cell");
    addConditionOptions(group, fire, kForWorldGrid);
    std::ranges::find(group.options, "--rain", &Option::name)->help =
        "Percent of a downpour; in a forest 1 is 5 mm/h";
    addNaturalFireOptions(group, fire, kForWorldGrid);
    addSandExportOptions(group, fire);
    return {group};
}

} // namespace wildfire::cli
