#include "fire/tick_plan.hpp"

#include "fire/model/change.hpp"
#include "fire/model/validation.hpp"
#include "runtime/ticks.hpp"

namespace wildfire::fire {
namespace {

/// Adds `offset` to the positions of the cells that stay where they are stored. Returns false, and
/// changes nothing, if `torus` lacks the phase for that.
bool rotatePlacement(Placement& placement, Position offset, const Torus& torus) {
    Placement rotated = placement;
    const auto rotateAxis = [&](uint Coordinates::* axis, uint tileSide, uint axisTileCount) {
        const uint cellCount = tileSide * axisTileCount;
        const uint firstCell = (placement.rotation.*axis * tileSide + placement.phase.*axis +
                                cellCount - toCoordinates(offset).*axis) %
                               cellCount;
        rotated.rotation.*axis = firstCell / tileSide;
        rotated.phase.*axis = firstCell % tileSide;
        return rotated.phase.*axis <= torus.maxPhase.*axis;
    };
    const bool fits = rotateAxis(&Coordinates::x, kTileWidth, torus.tiles.width) &&
                      rotateAxis(&Coordinates::y, kTileHeight, torus.tiles.height) &&
                      rotateAxis(&Coordinates::z, kTileDepth, torus.tiles.depth);
    if (fits)
        placement = rotated;
    return fits;
}

MovePlan planMove(Placement& placement, Position worldOrigin, Size size, const Torus& torus) {
    const Box window = {{}, size};
    const Position offset = getWindowOffset(placement.worldOrigin, worldOrigin);
    const std::optional<Box> keptBefore = intersect(window, translate(window, negate(offset)));
    const std::optional<Box> keptAfter = intersect(window, translate(window, offset));
    MovePlan move = {.departedBoxes = subtract({&window, 1}, translate(window, negate(offset))),
                     .enteredBoxes = subtract({&window, 1}, translate(window, offset))};
    move.clearedBoxes = move.departedBoxes;

    placement.worldOrigin = worldOrigin;
    if (!keptBefore || !keptAfter) {
        placement.phase = {};
    } else if (!rotatePlacement(placement, offset, torus)) {
        move.kept = {*keptBefore, *keptAfter};
        move.clearedBoxes = {window};
    }
    return move;
}

/// Adds a tick's inputs to its plan in order, converted to the window after the tick.
class InputConverter {
public:
    InputConverter(TickPlan& plan, bool hasTransport)
        : plan_(plan), grid_(plan.size), hasTransport_(hasTransport) {
        setOrigin(plan.previousPlacement.worldOrigin);
    }

    void add(const FireChange& change) {
        if (toFinal_ == Position()) {
            plan_.convertedChanges.push_back(change);
            return;
        }
        const Position queuedPosition = grid_.position(change.cell);
        const Position position = translate(queuedPosition, toFinal_);
        if (grid_.contains(position.x, position.y, position.z))
            plan_.convertedChanges.emplace_back(change).cell = grid_.index(position);
        else
            plan_.departures.inputs.emplace_back(
                std::pair(translate(queuedPosition, origin_), change));
    }

    void add(const std::shared_ptr<const BulkInput>& input) {
        if (const auto* move = std::get_if<WindowMove>(input.get())) {
            setOrigin(move->worldOrigin);
            return;
        }
        const auto& [values, deltas] = std::get<QueuedFireBox>(*input);
        const Box box = translate(values.box, toFinal_);
        const std::optional<Box> inside = intersect(box, {{}, grid_.size()});
        if (inside != box)
            addDepartingWrite({translate(values.box, origin_), values.content()});
        if (inside)
            plan_.boxes.push_back(
                {.box = *inside,
                 .content = inside == box ? values.content() : clip(values, box, *inside),
                 .deltas = deltas,
                 .precedingChangeCount = plan_.convertedChanges.size()});
    }

private:
    void setOrigin(std::optional<Position> origin) {
        toFinal_ = getWindowOffset(origin, plan_.placement.worldOrigin);
        origin_ = origin.value_or(Position());
    }

    void addDepartingWrite(const FireBoxWrite& write) {
        std::vector<Box> unreported = {write.box};
        for (const Placement* placement : {&plan_.previousPlacement, &plan_.placement})
            unreported =
                subtract(unreported, {placement->worldOrigin.value_or(Position()), grid_.size()});
        for (const FireBox& reported : plan_.departures.boxes)
            unreported = subtract(unreported, reported.box);
        for (const Box& box : unreported)
            plan_.departures.boxes.push_back(createFireBox(box, hasTransport_));
        plan_.departures.inputs.emplace_back(write);
    }

    /// The part of `values`, which lie at `box`, within `inside`. The plan owns it.
    FireContent clip(const FireBox& values, const Box& box, const Box& inside) {
        FireBox part = createFireBox(inside, true);
        part.cells.resize(values.cells.empty() ? 0 : part.cells.size());
        part.materials.resize(values.materials.empty() ? 0 : part.materials.size());
        part.transport.resize(values.transport.empty() ? 0 : part.transport.size());
        copyOverlap(box, values.content(), part);
        plan_.clippedBoxes.push_back(
            std::make_shared<const BulkInput>(QueuedFireBox{std::move(part)}));
        return std::get<QueuedFireBox>(*plan_.clippedBoxes.back()).values.content();
    }

    TickPlan& plan_;
    Grid grid_;
    bool hasTransport_;
    Position origin_; ///< Of the window that the next input refers to.
    Position toFinal_;
};

void applyChange(const FireChange& change, FireBox& values, std::size_t index) {
    values.cells[index] = applyToCell(change, values.cells[index]);
    if (values.transport.empty())
        return;
    values.transport[index] = applyToTransport(change, values.transport[index]);
    values.materials[index] = change.setMaterial.value_or(values.materials[index]);
}

std::uint64_t getInputValueBytes(const BulkInput& input) {
    const auto* write = std::get_if<QueuedFireBox>(&input);
    return write != nullptr ? getValueBytes(write->values) : 0;
}

std::uint64_t getBulkInputBytes(const TickPlan& plan) {
    std::uint64_t bytes = 0;
    for (const auto& [key, input] : plan.bulkInputs)
        bytes += getInputValueBytes(*input);
    return bytes;
}

/// Fresh pages for a slab cost more than reading it, so the last move's are reused.
void sizeDepartedBoxes(MovePlan& move, std::vector<FireBox>& spareBoxes, bool hasTransport) {
    if (move.departed.empty())
        move.departed.swap(spareBoxes);
    move.departed.resize(move.departedBoxes.size());
    for (std::size_t index = 0; index < move.departed.size(); ++index)
        resizeFireBox(move.departed[index], move.departedBoxes[index], hasTransport);
}

} // namespace

TickState makeInitialState(const FireSettings& settings, std::uint64_t tick) {
    validateTick(tick);
    validate(settings.rules);
    validate(settings.wind);
    if (settings.worldOrigin)
        validateWorldOrigin(*settings.worldOrigin);
    return {.tick = tick,
            .step = tick,
            .id = tick,
            .seed = settings.seed,
            .wind = settings.wind,
            .windField = settings.windField,
            .fireMaterials = settings.fireMaterials,
            .rules = settings.rules,
            .packedRules = packRules(settings.rules, settings.wind),
            .placement = {settings.worldOrigin},
            .isInitial = true};
}

void planTick(TickPlan& plan, const TickState& previous, const TickInputs& inputs,
              const FireSettings& settings, const Torus& torus) {
    static_cast<TickState&>(plan) = previous;
    ++plan.tick;
    plan.id = ++plan.step;
    if (!inputs.winds.empty())
        plan.wind = inputs.winds.back().change;
    if (!inputs.windFields.empty())
        plan.windField = inputs.windFields.back().change;
    if (!inputs.rules.empty())
        plan.rules = inputs.rules.back().change;
    if (!inputs.winds.empty() || !inputs.rules.empty())
        plan.packedRules = packRules(plan.rules, plan.wind);

    std::optional<Position> worldOrigin = previous.placement.worldOrigin;
    for (const auto& [key, input] : inputs.bulkInputs) {
        if (const auto* move = std::get_if<WindowMove>(input.get()))
            worldOrigin = move->worldOrigin;
    }
    plan.size = settings.size;
    plan.previousPlacement = previous.placement;
    plan.move.reset();
    if (worldOrigin && worldOrigin != previous.placement.worldOrigin)
        plan.move = planMove(plan.placement, *worldOrigin, settings.size, torus);

    if (plan.rules.materialSpread)
        packNaturalRules(plan);
    const auto hasBegun = [&](int FireRules::* weather) {
        return plan.rules.*weather > 0 && (previous.isInitial || previous.rules.*weather == 0);
    };
    plan.wakesEveryTile = hasBegun(&FireRules::rain) || hasBegun(&FireRules::drying);
    plan.isInitial = false;

    plan.bulkInputs = inputs.bulkInputs;
    plan.changes = {};
    plan.requestedChanges.clear();
    plan.inputBytes = inputs.changes.changes().size_bytes() +
                      getSizeBytes(inputs.winds, inputs.rules) + getBulkInputBytes(plan);
    for (const Box& box : plan.move ? std::span(plan.move->departedBoxes) : std::span<Box>())
        plan.inputBytes += countCells(box.size) * (sizeof(Cell) + sizeof(Material));
}

void resolveInputs(TickPlan& plan, bool hasTransport) {
    if (plan.spareBoxes.empty())
        plan.spareBoxes.swap(plan.departures.boxes);
    plan.departures = {};
    plan.boxes.clear();
    plan.clippedBoxes.clear();
    ChangeRuns& queued = plan.queuedChanges;
    plan.changes = queued.changes();
    if (queued.isInOrder() && plan.bulkInputs.empty() && plan.requestedChanges.empty())
        return;

    queued.sort();
    plan.convertedChanges.clear();
    reserveMore(plan.convertedChanges, plan.getChangeCount());
    InputConverter converter(plan, hasTransport);
    auto nextBulkInput = plan.bulkInputs.begin();
    queued.forEach([&](const FireChange& change, std::uint64_t /*key*/) {
        if (isBulkMarker(change))
            converter.add((nextBulkInput++)->second);
        else
            converter.add(change);
    });
    std::ranges::copy(plan.requestedChanges, std::back_inserter(plan.convertedChanges));
    plan.changes = plan.convertedChanges;
    if (!plan.move)
        return;
    sizeDepartedBoxes(*plan.move, plan.spareBoxes, hasTransport);
    // So that finishDepartures does not allocate.
    plan.departures.boxes.reserve(plan.departures.boxes.size() + plan.move->departed.size());
}

void finishDepartures(TickPlan& plan) {
    auto& [boxes, inputs] = plan.departures;
    if (plan.move) {
        for (FireBox& departed : plan.move->departed) {
            departed.box =
                translate(departed.box, plan.previousPlacement.worldOrigin.value_or(Position()));
            boxes.push_back(std::move(departed));
        }
    }
    for (FireBox& departed : boxes) {
        for (const auto& input : inputs) {
            if (const auto* write = std::get_if<FireBoxWrite>(&input))
                copyOverlap(write->box, write->content, departed);
            else if (const auto& [position, change] = std::get<0>(input);
                     contains(departed.box, position))
                applyChange(change, departed, getIndexInBox(departed.box, position));
        }
    }
}

std::uint64_t countWokenTiles(const TickPlan& plan, Shape shape) {
    constexpr std::uint64_t kMaxTilesPerEdit = 8; // At a tile's corner.
    std::uint64_t count = kMaxTilesPerEdit * plan.changes.size();
    const auto add = [&](const Box& box, const Placement& placement) {
        count += countCells(getTilesAround(box, shape, placement.phase).size);
    };
    if (plan.wakesEveryTile)
        add({{}, plan.size}, plan.placement);
    for (const FireBoxWrite& write : plan.boxes)
        add(write.box, plan.placement);
    if (plan.move) {
        for (const Box& box : plan.move->clearedBoxes)
            add(box, plan.previousPlacement);
        for (const Box& box : plan.move->enteredBoxes)
            add(box, plan.placement);
    }
    return count;
}

std::uint64_t getPlanBytes(const std::vector<TickPlan>& plans) {
    std::uint64_t bytes = getCapacityBytes(plans);
    for (const TickPlan& plan : plans) {
        bytes += plan.queuedChanges.getHeapBytes() + getBulkInputBytes(plan) +
                 getCapacityBytes(plan.requestedChanges, plan.convertedChanges, plan.boxes) +
                 getValueBytes(plan.departures.boxes) + getValueBytes(plan.spareBoxes) +
                 (plan.move ? getValueBytes(plan.move->departed) : 0);
        for (const auto& clipped : plan.clippedBoxes)
            bytes += getInputValueBytes(*clipped);
    }
    return bytes;
}

} // namespace wildfire::fire
