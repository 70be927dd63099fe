// Makes an entity of the consequences from each marked node and its descendants.
#include "base/format.hpp"
#include "base/text.hpp"
#include "fire/io/gltf/names.hpp"
#include "fire/io/gltf/voxel_scene.hpp"

#include <algorithm>
#include <map>

namespace wildfire::gltf {
namespace {

/// For each node, the nearest of itself and its ancestors that is an entity.
std::vector<std::optional<std::size_t>> findOwnerNodes(const Scene& scene,
                                                       std::span<const std::string> patterns,
                                                       std::vector<std::string>& notices) {
    std::vector<bool> isPatternUsed(patterns.size());
    std::vector<bool> hasMatch; // The node or an ancestor matches a pattern.
    std::vector<std::optional<std::size_t>> owners;
    for (const Node& node : scene.nodes) {
        bool isMatch = false;
        for (std::size_t index = 0; index < patterns.size(); ++index) {
            if (matchesPattern(node.name, patterns[index]))
                isPatternUsed[index] = isMatch = true;
        }
        // "House*" also matches its own part "House_Roof".
        const std::size_t parent = node.parent.value_or(0);
        const bool isPartOfMatch = node.parent && hasMatch[parent];
        hasMatch.push_back(isMatch || isPartOfMatch);
        if (node.extras.entity || (isMatch && !isPartOfMatch))
            owners.emplace_back(owners.size());
        else
            owners.push_back(node.parent ? owners[parent] : std::nullopt);
    }
    for (std::size_t index = 0; index < patterns.size(); ++index) {
        if (!isPatternUsed[index])
            notices.push_back(formatText("no node is named {}, so it makes no entity",
                                         escapeUnprintable(patterns[index])));
    }
    return owners;
}

/// A plant if a third of its fuel is that plant's.
Settlement::Kind inferEntityKind(const FireMap& map, std::span<const std::uint32_t> cells) {
    using Kind = Settlement::Kind;
    const auto fuelCount =
        std::ranges::count_if(cells, [&](std::uint32_t cell) { return map.cells[cell].canBurn(); });
    for (const auto& [material, kind] :
         {std::pair(MaterialKind::Foliage, Kind::Tree), std::pair(MaterialKind::Brush, Kind::Bush),
          std::pair(MaterialKind::Crop, Kind::Crop)}) {
        const auto count = std::ranges::count(
            cells, material, [&](std::uint32_t cell) { return map.materials[cell].kind(); });
        if (count > 0 && 3 * count >= fuelCount)
            return kind;
    }
    return Kind::Building;
}

bool isTerrain(Material material) {
    return std::ranges::contains(std::array{MaterialKind::Air, MaterialKind::Soil,
                                            MaterialKind::Water, MaterialKind::Grass,
                                            MaterialKind::Path},
                                 material.kind());
}

} // namespace

std::optional<Settlement> collectEntities(const Scene& scene, const VoxelScene& voxels,
                                          std::span<const std::string> patterns, GltfLevel& level) {
    const auto owners = findOwnerNodes(scene, patterns, level.notices);
    // By node and instance.
    std::map<std::pair<std::size_t, std::size_t>, std::vector<std::uint32_t>> footprints;
    std::vector<std::vector<std::uint32_t>*> partFootprints;
    for (const PartSource& source : voxels.sources) {
        const std::optional<std::size_t> owner = owners[source.node];
        partFootprints.push_back(
            owner ? &footprints[{*owner, *owner == source.node ? source.instance : 0}] : nullptr);
    }
    if (footprints.empty())
        return std::nullopt;
    for (std::uint32_t cell = 0; cell < voxels.coverage.grid.cellCount(); ++cell) {
        if (voxels.coverage.isEmpty(cell) || isTerrain(level.map.materials[cell]))
            continue;
        if (auto* footprint = partFootprints[voxels.coverage.getTriangle(cell).part])
            footprint->push_back(cell);
    }

    Settlement settlement;
    std::size_t emptyCount = 0;
    for (auto& [key, cells] : footprints) {
        const Node& node = scene.nodes[key.first];
        if (cells.empty()) {
            ++emptyCount;
            continue;
        }
        const std::string templateName = node.extras.entity.value_or("");
        const Settlement::Kind kind = inferEntityKind(level.map, cells);
        const Position position = level.map.grid.position(cells.front());
        settlement.entities.push_back({.name = templateName.empty() ? node.name : templateName,
                                       .kind = kind,
                                       .position = position,
                                       .cells = std::move(cells),
                                       .stored = node.extras.stored});
    }
    if (emptyCount > 0)
        level.notices.push_back(formatText(
            "{} of its entities cover only terrain or the cells of other nodes, and are omitted",
            emptyCount));
    return settlement;
}

} // namespace wildfire::gltf
