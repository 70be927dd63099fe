#include "world/tree_links.hpp"

#include "world/occlusion.hpp"

#include <algorithm>
#include <cmath>
#include <iterator>
#include <numeric>
#include <tuple>

namespace wildfire::world {
namespace {

constexpr float kHalfDiagonal = 0.7072F;
constexpr float kMaxFlameCells = 8;     ///< Bounds a link's work where cells are tiny.
constexpr float kFootClearance = 0.05F; ///< Cells above the ground at which a line of sight ends.
constexpr float kPointRadius = 0.002F;  ///< Metres; of an ignition that lights one module.

Vector3 toVector(ForestPoint point) {
    return {point.x, point.y, point.z};
}

bool isWithin(float reach, Vector3 one, Vector3 other) {
    const Vector3 gap = {one.x - other.x, one.y - other.y, one.z - other.z};
    return gap.x * gap.x + gap.y * gap.y + gap.z * gap.z <= reach * reach;
}

bool canIgnite(const LinkContext& context, std::uint32_t index) {
    const Cell cell = context.mirror.cell(index);
    return cell.canBurn() && !context.rules.isBurning(cell);
}

/// Where a module meets the grid: its centre, or the point at which its branch enters a wall on the
/// way from the trunk. Nothing if it is buried.
std::optional<Vector3> findOpenPoint(const LinkContext& context, ForestPoint foot,
                                     ForestPoint moduleCentre) {
    const Occlusion occlusion(context.ground, context.mirror);
    Vector3 centre = toVector(moduleCentre);
    centre.y = std::max(centre.y, foot.y + kFootClearance * context.ground.placement.cellSize);
    const std::optional<Vector3> point =
        occlusion.findLastOpenPoint({foot.x, centre.y, foot.z}, centre);
    return point ? point : occlusion.findLastOpenPoint(centre, centre);
}

/// It starts at the module, and the grid's own rule carries it down.
void dropAsh(const LinkContext& context, Vector3 point) {
    const Ground& ground = context.ground;
    const Position position = ground.placement.cellAt(point);
    const std::optional<std::uint32_t> column = ground.findColumn(position.x, position.y);
    if (!column || position.z < 0)
        return;
    const int layer = std::min(position.z, ground.grid.depth() - 1);
    context.changes.push_back({.cell = ground.getCell(*column, layer), .addAsh = 1});
    ++context.counters.ashFromTrees;
}

} // namespace

TreeLinks::TreeLinks(const Ground& ground, ForestSim& forest)
    : forest_(forest), columnStarts_(ground.columnCount() + 1), isLit_(ground.grid.cellCount()) {
    const std::span<const ForestModule> modules = forest.forest().modules();
    std::vector<std::tuple<std::uint32_t, float, std::uint32_t>> entries;
    for (std::uint32_t index = 0; index < modules.size(); ++index) {
        // A module beside the grid is listed in the nearest column.
        const Position position = ground.placement.cellAt(toVector(modules[index].centre));
        const std::uint32_t column =
            ground.grid.index(std::clamp(position.x, 0, ground.grid.width() - 1),
                              std::clamp(position.y, 0, ground.grid.height() - 1), 0);
        const float foot = forest.forest().trees()[modules[index].tree].foot.y;
        entries.emplace_back(column, modules[index].centre.y - foot, index);
        ++columnStarts_[column + 1];
    }
    std::ranges::sort(entries);
    std::partial_sum(columnStarts_.begin(), columnStarts_.end(), columnStarts_.begin());
    for (const auto& [column, height, index] : entries)
        branches_.push_back(
            {modules[index].centre, forest.forest().trees()[modules[index].tree].foot, height});
}

/// Queues `flame` if the cell is in line of sight of every module in it. Otherwise its radius stops
/// short of the nearest occluded module, and the visible ones beyond are lit one by one.
/// `tip` is the world's y of the flame's top.
void TreeLinks::addFlame(const LinkContext& context, std::uint32_t cell, ForestIgnition flame,
                         float tip) {
    const Ground& ground = context.ground;
    const Occlusion occlusion(ground, context.mirror);
    const float x = flame.area.x;
    const float z = flame.area.z;
    const float radius = flame.area.radius;
    const auto getDistance = [&](const Branch& branch) {
        const float east = branch.centre.x - x;
        const float south = branch.centre.z - z;
        return std::sqrt(east * east + south * south);
    };
    float clearRadius = radius;
    visible_.clear();
    const Box box =
        ground.getCellBounds({{x - radius, 0, z - radius}, {x + radius, 0, z + radius}});
    forEachPosition(getBaseLayer(box), [&](Position position) {
        const std::uint32_t column = ground.grid.index(position);
        for (std::uint32_t index = columnStarts_[column]; index < columnStarts_[column + 1];
             ++index) {
            const Branch& branch = branches_[index];
            if (branch.height >= flame.height)
                break;
            if (getDistance(branch) > radius)
                continue;
            const std::optional<Vector3> point = findOpenPoint(context, branch.foot, branch.centre);
            if (!point || !occlusion.reachesCell(*point, cell))
                clearRadius = std::min(clearRadius, getDistance(branch) - kPointRadius);
            else if (branch.centre.y <= tip)
                visible_.push_back(&branch);
        }
    });
    if (visible_.empty())
        return;

    ++context.counters.flamesInTrees;
    const auto isOutside = [&](const Branch* branch) {
        return getDistance(*branch) > clearRadius;
    };
    std::ranges::copy_if(visible_, std::back_inserter(singleBranches_), isOutside);
    flame.area.radius = clearRadius;
    if (!std::ranges::all_of(visible_, isOutside))
        ignitions_.emplace_back(flame);
}

void TreeLinks::lightTrees(const LinkContext& context, const FireTick& tick) {
    const WorldTuning& tuning = context.settings.tuning;
    const float cellSize = context.ground.placement.cellSize;
    const float radius =
        std::clamp(tuning.flameReach, kHalfDiagonal * cellSize, kMaxFlameCells * cellSize);
    ignitions_.clear();
    singleBranches_.clear();
    for (const CellDelta& delta : tick.cells) {
        // The first tick also shows the cells that were alight from the start.
        const bool wasBurning = tick.tick > 1 && tick.rules.isBurning(delta.before);
        if (wasBurning || !tick.rules.isBurning(delta.after))
            continue;
        const auto [x, y, z] = context.ground.getCellCentre(delta.index);
        const float tip = y + cellSize / 2 + tuning.flameHeight;
        const float height = tip - forest_.forest().ground().heightAt(x, z);
        if (height > 0 && std::max({std::abs(x), std::abs(z), height}) <= kMaxForestCoordinate)
            addFlame(context, delta.index, {{x, z, radius}, height}, tip);
    }
    std::ranges::sort(singleBranches_);
    singleBranches_.erase(std::unique(singleBranches_.begin(), singleBranches_.end()),
                          singleBranches_.end());
    for (const Branch* branch : singleBranches_)
        ignitions_.emplace_back(ForestIgnition{{branch->centre.x, branch->centre.z, kPointRadius},
                                               std::max(branch->height, 0.0F) + kPointRadius});
    forest_.queueAll(ignitions_);
}

void TreeLinks::markLit(std::uint32_t cell) {
    if (!isLit_[cell])
        lit_.push_back(cell);
    isLit_[cell] = true;
}

void TreeLinks::lightAround(const LinkContext& context, const ForestModule& module,
                            Vector3 origin) {
    const Ground& ground = context.ground;
    const Occlusion occlusion(ground, context.mirror);
    const float cellSize = ground.placement.cellSize;
    const float reach = std::min(module.reach + context.settings.tuning.flameReach + cellSize / 2,
                                 kMaxFlameCells * cellSize);
    const Vector3 centre = toVector(module.centre);
    const Bounds flame = {{centre.x - reach, centre.y - reach, centre.z - reach},
                          {centre.x + reach, centre.y + reach, centre.z + reach}};
    // Most modules hang far above any fuel, so this goes by columns and stops at their ceilings.
    const Box box = ground.getCellBounds(flame);
    forEachPosition(getBaseLayer(box), [&](Position position) {
        const std::uint32_t column = ground.grid.index(position);
        const int ceiling =
            std::min(box.origin.z + box.size.depth, context.mirror.fuelCeiling(column));
        for (position.z = box.origin.z; position.z < ceiling; ++position.z) {
            const std::uint32_t index = ground.getCell(column, position.z);
            if (!isLit_[index] && canIgnite(context, index) &&
                isWithin(reach, ground.placement.getCellCentre(position), centre) &&
                occlusion.reachesCell(origin, index))
                markLit(index);
        }
    });
}

void TreeLinks::dropEmber(const LinkContext& context, std::uint32_t module, Vector3 origin) {
    const Forest& forest = forest_.forest();
    const ForestPoint start = forest.modules()[module].centre;
    const float fall = std::max(start.y - forest.ground().heightAt(start.x, start.z), 0.0F);
    // Some fly twice the mean distance, and some drop at once.
    const float flight = 2 * context.getRandom(RandomStream::EmberFlight, module);
    const float drift = flight * fall * context.settings.tuning.emberDrift;
    const ForestWind wind = forest_.wind();
    const auto column =
        context.ground.findColumnUnder({start.x + drift * wind.x, 0, start.z + drift * wind.z});
    if (!column)
        return;
    const std::optional<std::uint32_t> struck = context.mirror.findTopCell(*column, &Cell::terrain);
    if (!struck)
        return;
    Vector3 landing = context.ground.getCellCentre(*struck);
    landing.y += (0.5F + kFootClearance) * context.ground.placement.cellSize;
    const std::uint32_t cell =
        Occlusion(context.ground, context.mirror).findObstacle(origin, landing).value_or(*struck);
    if (canIgnite(context, cell))
        markLit(cell);
}

void TreeLinks::runForestLinks(const LinkContext& context, std::span<const ForestEvent> events) {
    const WorldSettings& settings = context.settings;
    const std::span<const ForestModule> modules = forest_.forest().modules();
    const std::span<const ForestTree> trees = forest_.forest().trees();
    lit_.clear();
    for (const ForestEvent& event : events) {
        if (event.kind == ForestEventKind::TreeDead)
            continue;
        const bool dropsAsh =
            settings.links.treesDropAsh &&
            context.getRandom(RandomStream::Ash, event.module) < settings.tuning.ashChance;
        const bool lightsGrid = settings.links.treesLightGrid && event.kind == ForestEventKind::Lit;
        if (!dropsAsh && !lightsGrid)
            continue;
        const std::optional<Vector3> origin =
            findOpenPoint(context, trees[event.tree].foot, modules[event.module].centre);
        if (origin && dropsAsh)
            dropAsh(context, *origin);
        if (origin && lightsGrid) {
            lightAround(context, modules[event.module], *origin);
            if (context.getRandom(RandomStream::Ember, event.module) < settings.tuning.emberChance)
                dropEmber(context, event.module, *origin);
        }
    }
    std::ranges::sort(lit_);
    for (const std::uint32_t cell : lit_) {
        context.changes.push_back({.cell = cell, .addHeat = kFullHeat});
        isLit_[cell] = false;
    }
    context.counters.cellsLitByTrees += lit_.size();
}

} // namespace wildfire::world
