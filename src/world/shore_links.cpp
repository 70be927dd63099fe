#include "world/shore_links.hpp"

#include "water/query.hpp"
#include "world/clock.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace wildfire::world {
namespace {

constexpr float kSprayLoss = 0.5F;     ///< Metres of height that spray loses for a metre inland.
constexpr float kOffshoreCells = 2;    ///< Waves are sampled out here, before the coast damps them.
constexpr float kBlastDepth = 0.12F;   ///< Of a blast's push under the surface, over its radius.
constexpr float kMaxPushRadius = 1e4F; ///< Metres.
constexpr std::uint32_t kBlastIds = 0xffff;
constexpr int kBlastSamples = 32;  ///< Per radius, in the search for water that a blast reaches.
constexpr float kClearance = 0.1F; ///< Cells above a surface at which a line of sight starts.

constexpr int kCollapseCells = 8;
constexpr float kDebrisToss = 1.5F;              ///< Metres a second, upwards.
constexpr float kDebrisSpin = 3;                 ///< Radians a second, at most.
constexpr Vector3 kPlank = {1.3F, 0.25F, 0.45F}; ///< In cells, on average.
constexpr Rgba kCharred = {0.13F, 0.09F, 0.07F, 1};

bool canBeDoused(Cell cell) {
    return cell.terrain() && cell.heat() > 0 && cell.water() < kSoaked;
}

void wetCell(const LinkContext& context, std::uint32_t cell) {
    context.changes.push_back({.cell = cell, .setWater = kSoaked});
    ++context.counters.cellsWetted;
}

/// Solid cells that the water has left stay wet until heat dries them.
void updateWetCells(const LinkContext& context, const Flood& before, const Flood& after) {
    for (const std::uint32_t cell : before.coveredCells()) {
        if (!after.covers(cell) && !context.mirror.cell(cell).terrain())
            context.changes.push_back({.cell = cell, .setWater = 0});
    }
    for (const std::uint32_t cell : after.coveredCells()) {
        if (!before.covers(cell))
            wetCell(context, cell);
    }
}

bool isBuilt(MaterialKind kind) {
    return kind == MaterialKind::Building || kind == MaterialKind::Goods;
}

/// A plank that leaves a cell just fast enough to land on a point.
Debris makeDebris(const LinkContext& context, std::uint32_t cell, Vector3 landing, float gravity) {
    const Vector3 start = context.ground.getCellCentre(cell);
    const float fall = std::max(start.y - landing.y, 0.0F);
    const float seconds =
        (kDebrisToss + std::sqrt(kDebrisToss * kDebrisToss + 2 * gravity * fall)) /
        std::max(gravity, 1.0F);
    const float scale = context.ground.placement.cellSize *
                        (0.6F + 0.8F * context.getRandom(RandomStream::DebrisSize, cell));
    const float spin = 2 * context.getRandom(RandomStream::DebrisSpin, cell) - 1;
    return {.cell = cell,
            .size = {kPlank.x * scale, kPlank.y * scale, kPlank.z * scale},
            .motion = {.position = start,
                       .rotation = {0, spin, 0, 1},
                       .velocity = {(landing.x - start.x) / seconds, kDebrisToss,
                                    (landing.z - start.z) / seconds},
                       .angularVelocity = {kDebrisSpin * spin, 0, kDebrisSpin * (1 - spin) / 2}},
            .density = context.settings.tuning.debrisDensity,
            .colour = kCharred};
}

} // namespace

ShoreLinks::Shoreline::Shoreline(const LinkContext& context, const WaterSim& water)
    : layout(WaterLayout::fromContent(water.content())),
      coast(context.ground, layout, context.settings.tuning.shoreWidth) {}

ShoreLinks::ShoreLinks(const LinkContext& context, WaterSim& water)
    : water_(water),
      revision_(water::getRevision(water)),
      shoreline_(std::make_shared<const Shoreline>(context, water)),
      flood_(context.ground, context.mirror, shoreline_->layout) {
    findExposedCells(context);
}

void ShoreLinks::saveState(SavedState& saved) const {
    saved.shoreline = shoreline_;
    saved.exposed.assign(exposed_.begin(), exposed_.end());
}

void ShoreLinks::restoreState(const SavedState& saved) {
    revision_.reset();
    shoreline_ = saved.shoreline;
    exposed_.clear();
    exposed_.insert(saved.exposed.begin(), saved.exposed.end());
}

void ShoreLinks::wetAll(const LinkContext& context) const {
    for (const std::uint32_t cell : flood_.coveredCells()) {
        if (context.mirror.cell(cell).water() < kSoaked)
            wetCell(context, cell);
    }
}

void ShoreLinks::keepWet(const LinkContext& context, const FireTick& tick) const {
    for (const CellDelta& delta : tick.cells) {
        if (delta.after.water() < kSoaked && flood_.covers(delta.index))
            wetCell(context, delta.index);
    }
    // A cell that was wetted and boiled dry in one tick may show no delta.
    for (const FireChange& change : tick.changes) {
        if (change.setWater == kSoaked && flood_.covers(change.cell) &&
            context.mirror.cell(change.cell).water() == 0)
            wetCell(context, change.cell);
    }
}

void ShoreLinks::syncBodies(const LinkContext& context) {
    const std::uint64_t revision = water::getRevision(water_);
    if (std::exchange(revision_, revision) == revision ||
        shoreline_->layout.matches(water_.content()))
        return;
    shoreline_ = std::make_shared<const Shoreline>(context, water_);
    const Flood flood(context.ground, context.mirror, shoreline_->layout);
    if (context.settings.links.waterWetsCells)
        updateWetCells(context, flood_, flood);
    Flood::forEachArray([](auto& array, const auto& source) { array.assign(source); }, flood_,
                        flood);
    findExposedCells(context);
}

void ShoreLinks::findExposedCells(const LinkContext& context) {
    exposed_.clear();
    const Ground& ground = context.ground;
    for (std::uint32_t column = 0; column < ground.columnCount(); ++column) {
        if (!shoreline_->coast.findShore(column))
            continue;
        for (int layer = 0; layer < ground.grid.depth(); ++layer)
            updateExposure(context, ground.getCell(column, layer));
    }
}

std::uint32_t ShoreLinks::findOffshoreColumn(const Ground& ground, std::uint32_t column,
                                             const Coast::Shore& shore) const {
    if (shore.water == column)
        return column;
    const Vector3 land = ground.getCellCentre(column);
    const Vector3 edge = ground.getCellCentre(shore.water);
    const float beyond = kOffshoreCells * ground.placement.cellSize / shore.distance;
    const std::optional<std::uint32_t> farther = ground.findColumnUnder(
        {edge.x + beyond * (edge.x - land.x), 0, edge.z + beyond * (edge.z - land.z)});
    return farther && shoreline_->coast.isOpenWater(*farther) ? *farther : shore.water;
}

void ShoreLinks::updateExposure(const LinkContext& context, std::uint32_t cell) {
    const Ground& ground = context.ground;
    const std::uint32_t column = ground.getColumn(cell);
    const std::optional<Coast::Shore>& shore = shoreline_->coast.findShore(column);
    if (!shore)
        return;
    const int layer = ground.getLayer(cell);
    const float above = ground.getLayerTop(layer) - shore->level;
    if (above > context.settings.tuning.shoreWidth)
        return;
    const bool isHot = canBeDoused(context.mirror.cell(cell)) && !flood_.covers(cell);
    if (!isHot && context.mirror.ash(cell) == 0) {
        exposed_.erase(cell);
    } else if (!exposed_.contains(cell) && layer >= ground.getLowestExposedLayer(column)) {
        const float inland = std::max(shore->distance - ground.placement.cellSize, 0.0F);
        const float height = flood_.covers(cell) ? 0 : std::max(above, 0.0F) + kSprayLoss * inland;
        exposed_[cell] = {height, shore->level, findOffshoreColumn(ground, column, *shore)};
    }
}

void ShoreLinks::applyFireTick(const LinkContext& context, const FireTick& tick) {
    newlyCovered_.clear();
    for (const CellDelta& delta : tick.cells) {
        if (delta.before.terrain() && !delta.after.terrain())
            flood_.openCell(context.ground, context.mirror, delta.index, newlyCovered_);
        if (canBeDoused(delta.before) != canBeDoused(delta.after))
            updateExposure(context, delta.index);
    }
    for (const std::uint32_t cell : newlyCovered_) {
        exposed_.erase(cell);
        updateExposure(context, cell);
        if (context.settings.links.waterWetsCells)
            wetCell(context, cell);
    }
    for (const TransportDelta& delta : tick.transport) {
        if ((delta.before.ash() == 0) != (delta.after.ash() == 0))
            updateExposure(context, delta.index);
    }
}

void ShoreLinks::sampleWaves(const Ground& ground) {
    probes_.clear();
    probeOfColumn_.clear();
    for (const auto& [cell, exposure] : exposed_) {
        if (exposure.height > 0 &&
            probeOfColumn_.try_emplace(exposure.offshore, probes_.size()).second) {
            const Vector3 position = ground.getCellCentre(exposure.offshore);
            probes_.push_back({{position.x, exposure.level, position.z}});
        }
    }
    if (!probes_.empty())
        water::query(water_, probes_, samples_);
}

/// The point `height` metres over a column's open water, or under a lower ceiling. Nothing if the
/// column has no water at its surface.
std::optional<Vector3> ShoreLinks::findPointOverWater(const LinkContext& context,
                                                      std::uint32_t column, float height) const {
    const Ground& ground = context.ground;
    const std::optional<Coast::Shore>& shore = shoreline_->coast.findShore(column);
    if (!shore || shore->water != column)
        return std::nullopt;
    const float cellSize = ground.placement.cellSize;
    const auto [x, y, z] = ground.getCellCentre(column);
    const int layer = ground.placement.cellAt({x, shore->level - 0.501F * cellSize, z}).z;
    if (!flood_.covers(ground.getCell(column, std::clamp(layer, 0, ground.grid.depth() - 1))))
        return std::nullopt;
    return Occlusion(ground, context.mirror)
        .findLastOpenPoint({x, shore->level + kClearance * cellSize, z},
                           {x, shore->level + kClearance * cellSize + height, z});
}

bool ShoreLinks::isSprayed(const LinkContext& context, std::uint32_t cell,
                           const Exposure& exposure) const {
    if (flood_.covers(cell))
        return true;
    float height = 0;
    if (exposure.height > 0) {
        const WaterSample& sample = samples_[probeOfColumn_.at(exposure.offshore)];
        // A splash sprays as high as its trough is deep.
        const float crest = std::max(sample.height - exposure.level, std::abs(sample.ripple));
        height = context.settings.tuning.runUp * crest;
        if (!sample.body || height < exposure.height)
            return false;
    }

    const Ground& ground = context.ground;
    const std::uint32_t nearest =
        shoreline_->coast.findShore(ground.getColumn(cell)).value_or(Coast::Shore()).water;
    std::optional<Vector3> apex = findPointOverWater(context, nearest, height);
    // The nearest column of water may hold a pier.
    if (!apex) {
        ground.forEachNeighbour(nearest, [&](std::uint32_t column) {
            if (!apex && column < ground.columnCount())
                apex = findPointOverWater(context, column, height);
        });
    }
    return apex && Occlusion(ground, context.mirror).reachesCell(*apex, cell);
}

/// Whether any water within `radius` metres is in line of sight of the blast.
bool ShoreLinks::reachesWater(const LinkContext& context, const Blast& blast, float radius) const {
    if (flood_.covers(blast.cell))
        return true;
    const Ground& ground = context.ground;
    const Occlusion occlusion(ground, context.mirror,
                              Breach{ground.grid.position(blast.cell), blast.radius});
    const Vector3 centre = ground.getCellCentre(blast.cell);
    const float height = ground.placement.cellSize / 2;
    const float spacing = std::max(ground.placement.cellSize, radius / kBlastSamples);
    const auto count = static_cast<int>(radius / spacing);
    bool isReached = false;
    forEachPosition({{-count, -count, 0}, {2 * count + 1, 2 * count + 1, 1}}, [&](Position step) {
        const Vector3 sample = {centre.x + spacing * static_cast<float>(step.x), 0,
                                centre.z + spacing * static_cast<float>(step.y)};
        if (isReached || std::hypot(sample.x - centre.x, sample.z - centre.z) > radius)
            return;
        std::optional<Vector3> point;
        if (const std::optional<std::uint32_t> column = ground.findColumnUnder(sample))
            point = findPointOverWater(context, *column, height);
        else if (const std::optional<float> level =
                     findRestLevel(shoreline_->layout.bodies, sample))
            point = {sample.x, *level + height, sample.z};
        isReached = point && occlusion.reachesCell(*point, blast.cell);
    });
    return isReached;
}

void ShoreLinks::applySpray(const LinkContext& context) {
    const WorldLinks& links = context.settings.links;
    if (!links.wavesDouse && !links.wavesWashAsh)
        return;
    sampleWaves(context.ground);
    std::vector<std::uint32_t>& sprayed = context.sprayedCells;
    for (const auto& [cell, exposure] : exposed_) {
        if (std::ranges::binary_search(sprayed, cell) || !isSprayed(context, cell, exposure))
            continue;
        if (context.settings.fireRate < kMinSprayRate)
            sprayed.insert(std::ranges::lower_bound(sprayed, cell), cell);
        if (links.wavesDouse && canBeDoused(context.mirror.cell(cell)) && !flood_.covers(cell)) {
            context.changes.push_back({.cell = cell, .setWater = kSoaked});
            ++context.counters.cellsDoused;
        }
        if (const int ash = context.mirror.ash(cell); links.wavesWashAsh && ash > 0) {
            context.changes.push_back({.cell = cell, .removeAsh = ash});
            context.counters.ashWashed += ash;
        }
    }
}

void ShoreLinks::applyBlast(const LinkContext& context, const Blast& blast) {
    const WorldTuning& tuning = context.settings.tuning;
    const float cells = static_cast<float>(blast.radius) + 0.5F;
    WaterEmitter push = {
        .id = static_cast<EmitterId>(World::kFirstEmitterId + context.counters.blasts % kBlastIds),
        .profile = EmitterProfile::Explosion,
        .position = context.ground.getCellCentre(blast.cell),
        .radius = std::clamp(cells * context.ground.placement.cellSize * tuning.blastReach, 0.1F,
                             kMaxPushRadius),
        .strength = tuning.blastSpeed};
    if (!reachesWater(context, blast, push.radius))
        return;

    // From above, it would only press floaters down. So it acts from under the circle in which it
    // meets the surface, as the rebound of the water does.
    if (const auto& shore = shoreline_->coast.findShore(context.ground.getColumn(blast.cell))) {
        const float height = push.position.y - shore->level;
        if (height > 0 && height < 0.99F * push.radius) {
            push.radius = std::sqrt(push.radius * push.radius - height * height);
            push.position.y = shore->level - kBlastDepth * push.radius;
        }
    }
    water_.queue(push);
    ++context.counters.blasts;
}

void ShoreLinks::spawnDebris(const LinkContext& context, const FireTick& tick,
                             std::vector<Debris>& debris) const {
    const WorldSettings& settings = context.settings;
    for (const CellDelta& delta : tick.cells) {
        const bool hasBurntOut =
            delta.before.canBurn() && !delta.after.canBurn() && delta.before.heat() > 0;
        if (!hasBurntOut || !isBuilt(context.mirror.kind(delta.index)))
            continue;
        const std::uint32_t column = context.ground.getColumn(delta.index);
        const std::optional<Coast::Shore>& shore = shoreline_->coast.findShore(column);
        if (!shore || std::cmp_greater_equal(context.counters.debris, settings.maxDebris) ||
            context.getRandom(RandomStream::Debris, delta.index) >= settings.tuning.debrisChance)
            continue;
        Vector3 landing =
            context.ground.getCellCentre(findOffshoreColumn(context.ground, column, *shore));
        landing.y = shore->level;
        const Vector3 overLanding = {landing.x, landing.y + context.ground.placement.cellSize,
                                     landing.z};
        // It falls through the hot walls of its own building.
        const Breach collapse = {context.ground.grid.position(delta.index), kCollapseCells, 1};
        if (!Occlusion(context.ground, context.mirror, collapse)
                 .reachesCell(overLanding, delta.index))
            continue;
        debris.push_back(makeDebris(context, delta.index, landing, water_.settings().gravity));
        ++context.counters.debris;
    }
}

} // namespace wildfire::world
