// Writes entities into a map.
#include "consequences/io/timberborn/rasterize.hpp"

#include "base/positions.hpp"
#include "consequences/io/timberborn/entities.hpp"

#include <algorithm>
#include <cmath>
#include <functional>

namespace wildfire::timberborn {
namespace {

constexpr Cell kFoliage = cells::kBrush;

/// A tree's crown is one cell wide until this share of its growth.
constexpr double kSpreadingGrowth = 0.5;

/// The map position of a cell of the entity's footprint.
Position toMapPosition(const Entity& entity, Position offset) {
    if (entity.flipped)
        offset.x = entity.type.footprint.width - 1 - offset.x;
    offset = rotateOffset(offset, entity.quarterTurns);
    return {entity.origin.x + offset.x, entity.origin.y + offset.y, entity.origin.z + offset.z};
}

int getOwnerNumber(const Entity& entity) {
    return entity.number <= static_cast<int>(shared::kOwnerMax) ? entity.number : 0;
}

/// The material under an entity; air at the bottom of the map.
Material getGroundMaterial(const FireMap& map, Position position) {
    const auto [x, y, z] = position;
    return map.grid.contains(x, y, z - 1) ? map.materials[map.grid.index(x, y, z - 1)] : Material();
}

/// Fills a cell unless something solid is there, and returns whether it did. One under water stays
/// soaked.
bool fillCell(FireMap& map, const Entity& entity, Position position, Cell cell, MaterialKind kind) {
    if (!map.grid.contains(position.x, position.y, position.z))
        return false;
    const Cell present = map.cells[map.grid.index(position)];
    if (present.terrain())
        return false;
    map.set(position, cell.withWater(present.water()),
            {.kind = kind,
             .soilContamination = getGroundMaterial(map, entity.origin).soilContamination(),
             .owner = getOwnerNumber(entity)});
    return true;
}

/// The map positions of the cells that the finished entity fills, from the bottom layer up.
std::vector<Position> listBlockPositions(const Entity& entity) {
    const Template& type = entity.type;
    const Size size = type.footprint;
    std::vector<Position> positions;
    forEachPosition({{}, size}, [&](Position offset) {
        const auto [x, y, z] = offset;
        const bool isCentre = x == size.width / 2 && y == size.height / 2;
        if ((type.heights.empty() || z < type.heights[x + y * size.width]) &&
            (z >= type.mastHeight || isCentre))
            positions.push_back(toMapPosition(entity, offset));
    });
    return positions;
}

void rasterizeBlock(FireMap& map, const Entity& entity) {
    for (const Position position : listBlockPositions(entity))
        fillCell(map, entity, position, entity.type.cell, entity.type.kind);
}

/// Fills the footprint from the bottom until the fuel of the delivered goods is used up.
void rasterizeConstructionSite(FireMap& map, const Entity& site) {
    const Cell cell = site.type.cell;
    std::int64_t remainingFuel = computeFuelScore(site.goods.value_or(Goods()));
    for (const Position position : listBlockPositions(site)) {
        const auto fuel = static_cast<int>(std::min<std::int64_t>(remainingFuel, cell.fuel()));
        if (fuel > 0 && fillCell(map, site, position, cell.withFuel(fuel), site.type.kind))
            remainingFuel -= fuel;
    }
}

/// The trunk ends a cell below the top, in foliage. A dead tree has none, unless it is one cell
/// high.
void rasterizeTrunk(FireMap& map, const Entity& tree) {
    const auto [x, y, bottom] = tree.origin;
    const int top = bottom + getHeight(tree) - 1;
    for (int z = bottom; z < top; ++z)
        fillCell(map, tree, {x, y, z}, tree.type.cell, MaterialKind::Trunk);
    if (tree.stump)
        fillCell(map, tree, tree.origin, tree.type.cell, MaterialKind::Trunk);
    else if (!tree.dead || top == bottom)
        fillCell(map, tree, {x, y, top}, tree.type.cell.canBurn() ? kFoliage : tree.type.cell,
                 MaterialKind::Foliage);
}

/// Whether a crown `width` across and `layers` high holds a cell that is `x` and `y` from its axis.
bool isInsideCrown(Crown crown, int width, int layers, Position cell) {
    // Both sides are the square of a diameter times the square of `layers`, to stay in integers.
    const int distance = 4 * (cell.x * cell.x + cell.y * cell.y) * layers * layers;
    if (crown == Crown::Cone) {
        const int fromTip = layers - cell.z;
        return distance <= width * width * fromTip * fromTip;
    }
    const int fromMiddle = 2 * cell.z + 1 - layers;
    return distance <= width * width * (layers * layers - fromMiddle * fromMiddle);
}

void rasterizeCrown(FireMap& map, const Entity& tree) {
    if (tree.dead || tree.growth < kSpreadingGrowth || !tree.type.cell.canBurn())
        return;
    const int width = tree.type.footprint.width;
    const int height = getHeight(tree);
    const int clearTrunk = (2 * height + 2) / 5; // Two fifths, rounded.
    const int layers = height - clearTrunk;
    const Position base = {tree.origin.x, tree.origin.y, tree.origin.z + clearTrunk};
    const int radius = width / 2;
    const Box bounds = {{-radius, -radius, 0}, {2 * radius + 1, 2 * radius + 1, layers}};
    forEachPosition(bounds, [&](Position offset) {
        if (isInsideCrown(tree.type.crown, width, layers, offset))
            fillCell(map, tree, {base.x + offset.x, base.y + offset.y, base.z + offset.z}, kFoliage,
                     MaterialKind::Foliage);
    });
}

} // namespace

int getHeight(const Entity& entity) {
    const int grown = entity.type.footprint.depth;
    if (entity.type.entityClass != EntityClass::Tree)
        return grown;
    return entity.stump ? 1 : std::max(1, static_cast<int>(std::lround(grown * entity.growth)));
}

void rasterizePaths(std::span<const Entity> entities, FireMap& map) {
    for (const Entity& entity : entities) {
        if (entity.type.entityClass != EntityClass::Path || entity.unfinished)
            continue;
        for (int y = 0; y < entity.type.footprint.height; ++y) {
            for (int x = 0; x < entity.type.footprint.width; ++x) {
                const Position position = toMapPosition(entity, {x, y, 0});
                const Material ground = getGroundMaterial(map, position);
                if (ground.kind() == MaterialKind::Soil)
                    map.set({position.x, position.y, position.z - 1}, entity.type.cell,
                            {.kind = MaterialKind::Path,
                             .soilContamination = ground.soilContamination(),
                             .owner = getOwnerNumber(entity)});
            }
        }
    }
}

std::vector<Hydrology::Source> listWaterSources(const Population& population) {
    std::vector<Hydrology::Source> sources;
    for (const std::vector<Entity>* list : {&population.markers, &population.entities}) {
        for (const Entity& entity : *list) {
            if (entity.sourceStrength == 0)
                continue;
            const Size size = entity.type.footprint;
            const Position first = toMapPosition(entity, {});
            const Position last = toMapPosition(entity, {size.width - 1, size.height - 1, 0});
            const Box cells = {{std::min(first.x, last.x), std::min(first.y, last.y), first.z},
                               {std::abs(last.x - first.x) + 1, std::abs(last.y - first.y) + 1, 1}};
            // BadwaterSource, BadwaterSeep and BadtideDrain.
            const float contamination = entity.name.starts_with("Bad") ? 1 : 0;
            sources.push_back({cells, entity.sourceStrength, contamination});
        }
    }
    return sources;
}

std::vector<Hydrology::Weir> listWeirs(std::span<const Entity> entities) {
    constexpr float kSpillwayHeight = 0.65F;
    std::vector<Hydrology::Weir> weirs;
    for (const Entity& entity : entities) {
        if (entity.name.starts_with("Dam.") && !entity.unfinished)
            weirs.push_back({entity.origin, kSpillwayHeight});
    }
    return weirs;
}

void rasterizeEntities(std::span<const Entity> entities, FireMap& map) {
    // A footprint is a bounding box, and the game allows smaller entities in its unoccupied cells.
    std::vector<std::reference_wrapper<const Entity>> smallestFirst(entities.begin(),
                                                                    entities.end());
    std::ranges::stable_sort(smallestFirst, {}, [](const Entity& entity) {
        const Size size = entity.type.footprint;
        const bool isTree = entity.type.entityClass == EntityClass::Tree;
        return std::pair(isTree ? 1 : size.width * size.height, getHeight(entity));
    });
    for (const Entity& entity : smallestFirst) {
        if (entity.type.entityClass == EntityClass::Tree)
            rasterizeTrunk(map, entity);
        else if (entity.unfinished)
            rasterizeConstructionSite(map, entity);
        else if (entity.type.entityClass != EntityClass::Path)
            rasterizeBlock(map, entity);
    }
    // Crowns come last, so that none takes a cell from a neighbour's trunk or wall.
    for (const Entity& entity : entities) {
        if (entity.type.entityClass == EntityClass::Tree)
            rasterizeCrown(map, entity);
    }
}

} // namespace wildfire::timberborn
