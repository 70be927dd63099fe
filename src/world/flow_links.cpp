#include "world/flow_links.hpp"

#include "runtime/capacity.hpp"
#include "world/grid_flow.hpp"

namespace wildfire::world {
namespace {

constexpr std::int64_t kFlowUnits = FlowCell::kUnitsPerMetre;
constexpr std::int64_t kMinWettingDepth = kFlowUnits / 20; ///< Or a twentieth of a smaller cell.
constexpr std::int64_t kMinSpraySpeed = kFlowUnits / 2;
constexpr std::int64_t kTwiceGravity = 20 * kFlowUnits;

/// Burning timber with at most this much fuel breaks when water reaches it. Otherwise the first
/// leak of a dam would preserve the rest, however burnt.
constexpr int kMaxBrittleFuel = 2;

/// Water covers its bed, the solids that it touches, and the air whose centre is under it.
bool coversCell(WetLayers layers, int layer, Cell cell) {
    return cell.terrain() ? layer >= layers.begin - 1 && layer < layers.wetEnd
                          : layer >= layers.begin && layer < layers.submergedEnd;
}

/// Calls `visit(neighbour)` for the columns that share a side with `column`.
template <typename Visit>
void forEachSideColumn(const Ground& ground, std::uint32_t column, const Visit& visit) {
    ground.forEachNeighbour(column, [&](std::uint32_t neighbour) {
        if (neighbour < ground.columnCount())
            visit(neighbour);
    });
}

/// Calls `visit(cell)` for each cell that has a delta or a change, which may set only its material.
template <typename Visit>
void forEachTouchedCell(const FireTick& tick, const Visit& visit) {
    for (const CellDelta& delta : tick.cells)
        visit(delta.index);
    for (const FireChange& change : tick.changes)
        visit(change.cell);
}

} // namespace

std::int64_t getCellHeight(const GridPlacement& placement) {
    return std::llround(double{placement.cellSize} * FlowCell::kUnitsPerMetre);
}

/// Moving water runs up a wall by its velocity head, `speed^2 / (2 g)`.
WetLayers findWetLayers(const FlowCell& cell, std::int64_t cellHeight, int layerCount) {
    const std::int64_t minDepth = std::min(kMinWettingDepth, cellHeight / 20);
    if (cell.depth <= std::max<std::int64_t>(minDepth, FlowCell::kFilmDepth))
        return {};
    const auto countLayers = [&](std::int64_t height) {
        return static_cast<int>(std::clamp<std::int64_t>(height / cellHeight, 0, layerCount));
    };
    const std::int64_t level = std::int64_t{cell.ground} + cell.depth;
    const std::int64_t wetTop = level - minDepth + cellHeight - 1;
    const std::int64_t squaredSpeed = std::int64_t{cell.velocityX} * cell.velocityX +
                                      std::int64_t{cell.velocityZ} * cell.velocityZ;
    const bool isFast = squaredSpeed >= kMinSpraySpeed * kMinSpraySpeed;
    const int begin = countLayers(cell.ground + cellHeight / 2);
    return {.begin = begin,
            .submergedEnd = countLayers(level + cellHeight / 2),
            .wetEnd = std::max(countLayers(wetTop), begin),
            .sprayEnd = isFast ? countLayers(wetTop + squaredSpeed / kTwiceGravity) : 0};
}

FlowState makeFlowState(const FlowingWater& flow, Size size) {
    FlowState state = {.id = flow.id};
    state.columns.resize(static_cast<std::size_t>(size.width) * size.height);
    for (std::uint32_t column = 0; column < state.columns.size() && !flow.ground.empty();
         ++column) {
        const float height = flow.ground[flow.ground.size() == 1 ? 0 : flipRows(size, column)];
        state.columns[column].floor =
            std::clamp(static_cast<int>(std::lround(height / flow.cellSize)), 0, size.depth);
    }
    return state;
}

FlowLinks::FlowLinks(WaterSim& water, const FlowState& state)
    : water_(water), id_(state.id), rain_(state.rain), columns_(state.columns.size()) {
    for (std::size_t column = 0; column < columns_.size(); ++column)
        columns_.edit(column) = state.columns[column];
}

FlowState FlowLinks::getState() const {
    FlowState state = {id_, rain_, std::vector<FlowColumn>(columns_.size())};
    for (std::size_t column = 0; column < columns_.size(); ++column)
        state.columns[column] = columns_[column];
    return state;
}

void FlowLinks::restoreState(const SavedState& saved) {
    rain_ = saved.rain;
    reader_.revision = saved.revision;
}

const FlowingWater* FlowLinks::findFlow(const LinkContext& context) const {
    const std::vector<FlowingWater>& flows = water_.content().flows;
    const auto flow = std::ranges::find(flows, id_, &FlowingWater::id);
    const Ground& ground = context.ground;
    return flow != flows.end() && isOnGrid(*flow, ground.grid.size(), ground.placement) ? &*flow
                                                                                        : nullptr;
}

void FlowLinks::begin(const LinkContext& context) {
    // A dam that has always held its water is no wetter than one that stands alone.
    sampleWater(context, false);
    applyCandidates(context);
    releaseStorage(candidates_);
    if (const FlowingWater* flow = findFlow(context))
        sendRain(context, *flow);
}

void FlowLinks::wetAll(const LinkContext& context) {
    for (std::uint32_t column = 0; column < columns_.size(); ++column) {
        const WetLayers layers = columns_[column].layers;
        addCandidates(context.ground, column, layers.begin - 1, layers.wetEnd, Changed);
    }
    applyCandidates(context);
}

void FlowLinks::applyFireTick(const LinkContext& context, const FireTick& tick) {
    const FlowingWater* flow = findFlow(context);
    if (flow == nullptr)
        return;
    sampleWater(context, true);
    const Ground& ground = context.ground;
    const auto addIfReached = [&](std::uint32_t cell) {
        const std::uint32_t column = ground.getColumn(cell);
        const int layer = ground.getLayer(cell);
        const Cell value = context.mirror.cell(cell);
        if (layer < columns_[column].layers.wetEnd ||
            (value.terrain() && value.heat() > 0 && isSprayed(ground, column, layer)))
            candidates_.push_back({cell});
    };
    // A cell that was wetted and boiled dry in one tick has a change, but may have no delta.
    forEachTouchedCell(tick, addIfReached);
    for (const TransportDelta& delta : tick.transport) {
        if (delta.after.ash() > delta.before.ash())
            addIfReached(delta.index);
    }
    applyCandidates(context);
    updateFloors(context, tick);
    sendRain(context, *flow);
}

void FlowLinks::sampleWater(const LinkContext& context, bool wetsWalls) {
    const Size size = context.ground.grid.size();
    const std::int64_t cellHeight = getCellHeight(context.ground.placement);
    reader_.forEachChangedCell(water_, id_, [&](int x, int row, const FlowCell& cell) {
        const std::uint32_t column = context.ground.grid.index(x, size.height - 1 - row, 0);
        const WetLayers layers = findWetLayers(cell, cellHeight, size.depth);
        if (layers != columns_[column].layers)
            setLayers(context, column, layers, wetsWalls);
    });
}

void FlowLinks::setLayers(const LinkContext& context, std::uint32_t column, WetLayers layers,
                          bool wetsWalls) {
    const WetLayers before = std::exchange(columns_.edit(column).layers, layers);
    if (WetLayers{layers.begin, layers.submergedEnd, layers.wetEnd, before.sprayEnd} != before) {
        addCandidates(context.ground, column, before.begin, before.submergedEnd, Drained);
        addCandidates(context.ground, column, layers.begin - 1, layers.wetEnd, Changed);
    }
    if (wetsWalls)
        addWallCandidates(context, column, std::max(layers.begin, before.wetEnd), layers.wetEnd,
                          Reached);
    const int firstNewLayer = layers.begin < before.begin ? 0 : before.sprayEnd;
    addWallCandidates(context, column, std::max(layers.begin, firstNewLayer), layers.sprayEnd,
                      Changed);
}

void FlowLinks::addCandidates(const Ground& ground, std::uint32_t column, int begin, int end,
                              Cause cause) {
    for (int layer = std::max(begin, 0); layer < end; ++layer)
        candidates_.push_back({ground.getCell(column, layer), cause});
}

void FlowLinks::addWallCandidates(const LinkContext& context, std::uint32_t column, int begin,
                                  int end, Cause cause) {
    if (begin >= end)
        return;
    forEachSideColumn(context.ground, column, [&](std::uint32_t neighbour) {
        for (int layer = begin; layer < end; ++layer) {
            const std::uint32_t cell = context.ground.getCell(neighbour, layer);
            if (context.mirror.cell(cell).terrain())
                candidates_.push_back({cell, cause});
        }
    });
}

bool FlowLinks::isSprayed(const Ground& ground, std::uint32_t column, int layer) const {
    bool isReached = false;
    forEachSideColumn(ground, column, [&](std::uint32_t neighbour) {
        const WetLayers layers = columns_[neighbour].layers;
        isReached = isReached || (layer >= layers.begin && layer < layers.sprayEnd);
    });
    return isReached;
}

void FlowLinks::applyCandidate(const LinkContext& context, Candidate candidate) const {
    const WorldLinks& links = context.settings.links;
    const auto [index, causes] = candidate;
    const std::uint32_t column = context.ground.getColumn(index);
    const int layer = context.ground.getLayer(index);
    const WetLayers layers = columns_[column].layers;
    const Cell cell = context.mirror.cell(index);
    const bool isHot = cell.terrain() && cell.heat() > 0;
    const bool isCovered = coversCell(layers, layer, cell);

    FireChange change = {.cell = index};
    if (cell.water() < kSoaked &&
        ((links.waterWetsCells && (isCovered || (causes & Reached) != 0)) ||
         (links.wavesDouse && isHot && isSprayed(context.ground, column, layer)))) {
        change.setWater = kSoaked;
        if (cell.fuel() <= kMaxBrittleFuel && context.rules.isBurning(cell) &&
            context.mirror.isFlammableStructure(index))
            change.setFuel = 0;
        ++(isHot ? context.counters.cellsDoused : context.counters.cellsWetted);
    } else if (links.waterWetsCells && (causes & Drained) != 0 && !isCovered && !cell.terrain() &&
               cell.water() > 0 && context.mirror.kind(index) != MaterialKind::Water) {
        change.setWater = 0;
    }
    if (links.wavesWashAsh && layer >= layers.begin - 1 && layer < layers.wetEnd) {
        change.removeAsh = context.mirror.ash(index);
        context.counters.ashWashed += change.removeAsh;
    }
    if (change.setWater || change.removeAsh > 0)
        context.changes.push_back(change);
}

void FlowLinks::applyCandidates(const LinkContext& context) {
    std::ranges::sort(candidates_, {}, &Candidate::cell);
    for (auto next = candidates_.begin(); next != candidates_.end();) {
        Candidate merged = *next;
        for (; next != candidates_.end() && next->cell == merged.cell; ++next)
            merged.causes |= next->causes;
        applyCandidate(context, merged);
    }
    candidates_.clear();
}

void FlowLinks::findBuriedBarriers(const LinkContext& context, const FireTick& tick) {
    buriedBarriers_.clear();
    forEachTouchedCell(tick, [&](std::uint32_t cell) {
        if (context.mirror.isBarrier(cell) &&
            context.ground.getLayer(cell) < columns_[context.ground.getColumn(cell)].floor)
            buriedBarriers_.push_back(cell);
    });
}

/// A column has one floor, so a hole in a wall opens the wall from there up.
void FlowLinks::updateFloors(const LinkContext& context, const FireTick& tick) {
    const Ground& ground = context.ground;
    for (const std::uint32_t cell : buriedBarriers_) {
        const std::uint32_t column = ground.getColumn(cell);
        const int layer = ground.getLayer(cell);
        const FlowColumn& state = columns_[column];
        if (context.mirror.isBarrier(cell) || layer >= state.floor)
            continue;
        // A tunnel under a river must not drain it.
        const bool isTunnel = layer < ground.tops[column] && state.layers.wetEnd > 0;
        setFloor(context, column, isTunnel ? state.floor : layer);
    }
    forEachTouchedCell(tick, [&](std::uint32_t cell) {
        const std::uint32_t column = ground.getColumn(cell);
        if (const int floor = columns_[column].floor; ground.getLayer(cell) == floor)
            setFloor(context, column, floor);
    });
}

void FlowLinks::setFloor(const LinkContext& context, std::uint32_t column, int startLayer) {
    const int floor = context.mirror.findFloor(column, startLayer);
    if (floor == columns_[column].floor)
        return;
    columns_.edit(column).floor = floor;
    const Grid& grid = context.ground.grid;
    water_.queue(
        FlowEdit{.flow = id_,
                 .rect = toFlowRect(grid.size(), {grid.position(column), {1, 1, 1}}),
                 .ground = {static_cast<float>(floor) * context.ground.placement.cellSize}});
}

/// The fire's rain adds to the water's own.
void FlowLinks::sendRain(const LinkContext& context, const FlowingWater& flow) {
    const int change = context.rules.rain - std::exchange(rain_, context.rules.rain);
    if (change == 0 || context.settings.fullRain == 0)
        return;
    const float rate =
        flow.rain + static_cast<float>(change * context.settings.fullRain) / kFullRain;
    water_.queueRain(id_, std::clamp(rate, 0.0F, static_cast<float>(flow_limits::kRainRate.max)));
}

} // namespace wildfire::world
