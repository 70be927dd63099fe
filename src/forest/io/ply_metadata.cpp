#include "forest/io/ply_metadata.hpp"

#include "base/format.hpp"
#include "forest/ground.hpp"
#include "forest/released_physics.hpp"

#include <algorithm>
#include <array>
#include <iterator>

namespace wildfire::formats {
namespace {

struct MapKey {
    std::string_view name;
    GroundMap ForestGround::* map;
    float min;
    float max;
};

constexpr std::array<MapKey, 3> kMapKeys = {{
    {"ground-height", &ForestGround::height, -kMaxForestCoordinate, kMaxForestCoordinate},
    {"ground-litter", &ForestGround::litter, 0, forest::kMaxLitterLoad},
    {"ground-moisture", &ForestGround::litterMoisture, 0, TreePlan::kMaxMoisture},
}};

constexpr std::size_t kValuesPerLine = 48; ///< Some readers reject lines over 1,024 bytes.

std::size_t countSamples(const GroundMap& map) {
    return static_cast<std::size_t>(map.columns) * map.rows;
}

/// Only release 0.1 began a file with this comment. It left out each constant that had its default.
bool isReleasedBanner(std::string_view firstWord, Tokenizer& tokens) {
    constexpr auto kRest = std::to_array<std::string_view>(
        {"forest,", "in", "metres", "with", "y", "up.", "A", "row"});
    return firstWord == "A" &&
           std::ranges::all_of(kRest, [&](std::string_view word) { return tokens.next() == word; });
}

} // namespace

void PlyMetadata::read(Tokenizer& tokens) {
    const std::string_view firstWord = tokens.next();
    if (isReleasedBanner(firstWord, tokens))
        scenario_.settings.physics = forest::kReleasedPhysics;
    if (firstWord != "wildfire")
        return;
    const std::string_view key = tokens.next();
    const auto* mapKey = std::ranges::find(kMapKeys, key, &MapKey::name);
    if (key == "plot-size") {
        ground_.width =
            tokens.number("the plot's width", forest::kMinPlotSize, 2 * kMaxForestCoordinate);
        ground_.length =
            tokens.number("the plot's length", forest::kMinPlotSize, 2 * kMaxForestCoordinate);
    } else if (key == "tree-fuel") {
        TreePlan& tree = trees_[tokens.integer("the tree", -kMaxPlyId, kMaxPlyId)];
        tree.moisture = tokens.number("the moisture", 0, TreePlan::kMaxMoisture);
        if (!tokens.atLineEnd())
            tree.foliageMass = tokens.number("the foliage's mass", 0, TreePlan::kMaxFoliageMass);
    } else if (mapKey != kMapKeys.end()) {
        requireCompleteMap(tokens);
        GroundMap& map = ground_.*mapKey->map;
        map = {};
        map.columns = static_cast<int>(tokens.integer("the columns", 1, forest::kMaxMapSamples));
        map.rows = static_cast<int>(tokens.integer("the rows", 1, forest::kMaxMapSamples));
        currentMap_ = mapKey - kMapKeys.begin();
    } else if (key == "ground-values") {
        readValues(tokens);
    } else {
        scenario_.read(key, tokens);
    }
}

void PlyMetadata::readValues(Tokenizer& tokens) {
    if (!currentMap_)
        tokens.fail("ground-values must follow ground-height, ground-litter or ground-moisture");
    const MapKey& mapKey = kMapKeys[*currentMap_];
    GroundMap& map = ground_.*mapKey.map;
    while (!tokens.atLineEnd()) {
        map.values.push_back(tokens.number(mapKey.name, mapKey.min, mapKey.max));
        if (map.values.size() > countSamples(map))
            tokens.fail(
                formatText("{} has more than its {} values", mapKey.name, countSamples(map)));
    }
}

void PlyMetadata::requireCompleteMap(const Tokenizer& tokens) const {
    if (!currentMap_)
        return;
    const MapKey& mapKey = kMapKeys[*currentMap_];
    const GroundMap& map = ground_.*mapKey.map;
    if (map.values.size() < countSamples(map))
        tokens.fail(formatText("{} has only {} of its {} values", mapKey.name, map.values.size(),
                               countSamples(map)));
}

TreePlan PlyMetadata::tree(std::int64_t id) const {
    const auto found = trees_.find(id);
    return found == trees_.end() ? TreePlan() : found->second;
}

std::string PlyMetadata::write(const Forest& forest) {
    const ForestGround& ground = forest.ground();
    std::string text =
        formatText("comment wildfire plot-size {} {}\n", ground.width, ground.length);
    std::size_t id = 0;
    for (const ForestTree& tree : forest.trees())
        text += formatText("comment wildfire tree-fuel {} {} {}\n", id++, tree.moisture,
                           tree.foliageMass);
    for (const MapKey& mapKey : kMapKeys) {
        const GroundMap& map = ground.*mapKey.map;
        text += formatText("comment wildfire {} {} {}", mapKey.name, map.columns, map.rows);
        for (std::size_t sample = 0; sample < map.values.size(); ++sample) {
            if (sample % kValuesPerLine == 0)
                text += "\ncomment wildfire ground-values";
            text += formatText(" {}", map.values[sample]);
        }
        text += '\n';
    }
    return text;
}

} // namespace wildfire::formats
