#include "water/state.hpp"

#include "runtime/ticks.hpp"
#include "water/validation.hpp"
#include "water/water_archive.hpp"

namespace wildfire {

// clang-format off
WILDFIRE_FIELDS(FloaterForce,
    WILDFIRE_FIELD(floater), WILDFIRE_FIELD(force), WILDFIRE_FIELD(torque),
    WILDFIRE_FIELD(submerged))
WILDFIRE_FIELDS(WaterEvent, WILDFIRE_FIELD(kind), WILDFIRE_FIELD(body), WILDFIRE_FIELD(floater))
// clang-format on

// A field that is appended to one of these tables goes into version 2.

void serialize(Archive& archive, Hull& hull) {
    water::WaterArchive::get(archive).transferFields(hull, 4, {});
}

void serialize(Archive& archive, Floater& floater) {
    static const Floater kVersion1Floater = {.drag = Vector3{1, 1, 1}};
    water::WaterArchive::get(archive).transferFields(floater, 8, kVersion1Floater);
}

void serialize(Archive& archive, WaterBody& body) {
    water::WaterArchive::get(archive).transferFields(body, 22, {});
}

void serialize(Archive& archive, WaterContent& content) {
    water::WaterArchive::get(archive).transferFields(content, 5, {});
}

namespace water {

// clang-format off
WILDFIRE_FIELDS(BodyChange, WILDFIRE_FIELD(index), WILDFIRE_FIELD(body))
WILDFIRE_FIELDS(BodyAddition, WILDFIRE_FIELD(index), WILDFIRE_FIELD(body))
WILDFIRE_FIELDS(BodyRemoval, WILDFIRE_FIELD(index))
WILDFIRE_FIELDS(CameraChange, WILDFIRE_FIELD(position))
WILDFIRE_FIELDS(Ripple,
    WILDFIRE_FIELD(height), WILDFIRE_FIELD(slopeX), WILDFIRE_FIELD(slopeZ), WILDFIRE_FIELD(flowX),
    WILDFIRE_FIELD(flowZ))
WILDFIRE_FIELDS(FilteredRippleSample, WILDFIRE_FIELD(sampled), WILDFIRE_FIELD(filtered))
WILDFIRE_FIELDS(SleepState, WILDFIRE_FIELD(isAwake), WILDFIRE_FIELD(lastStampTick))
WILDFIRE_FIELDS(ProbeRequest,
    WILDFIRE_FIELD(ownerId),
    WILDFIRE_FIELD(body),
    WILDFIRE_FIELD(weight, {0, 1}),
    WILDFIRE_FIELD(radius, {0, 1e12}))
WILDFIRE_FIELDS(ProbeResult,
    WILDFIRE_FIELD(height), WILDFIRE_FIELD(meanAround), WILDFIRE_FIELD(riseU),
    WILDFIRE_FIELD(riseV), WILDFIRE_FIELD(flowU), WILDFIRE_FIELD(flowV), WILDFIRE_FIELD(foam),
    WILDFIRE_FIELD(cavitation))
WILDFIRE_FIELDS(TickReadback,
    WILDFIRE_FIELD(tick), WILDFIRE_FIELD(isSampled), WILDFIRE_FIELD(requests),
    WILDFIRE_FIELD(results), WILDFIRE_FIELD(sleepingBodies))
// clang-format on

template <typename Queued>
void serialize(Archive& archive, ScheduledChange<Queued>& scheduled) {
    archive(scheduled.change, scheduled.when);
}

void serialize(Archive& archive, TickChanges& changes) {
    archive.transferList(changes.changes, [&](auto& entry) { archive(entry.change); });
    archive.transferList(changes.moves, [&](auto& entry) { archive(entry.change); });
}

void serialize(Archive& archive, State& state) {
    // Heights and flows are small signed numbers, which are shorter as zigzag varints.
    const auto transferCell = [&](Texel& cell) {
        for (std::uint32_t& word : cell)
            archive(reinterpret_cast<int&>(word));
    };
    archive(state.settings, state.tick, state.content, state.floaterRipples, state.emitterAges,
            state.overlaps, state.sleep, state.lastActiveTicks);
    archive.transferList(state.cells,
                         [&](auto& cells) { archive.transferList(cells, transferCell); });
    archive(state.readbacks, state.changes, state.moves);
    WaterArchive::get(archive).transferAdded(state.flowCells, !state.flowCells.empty());
    const auto hasCoveredCells = [](const flow::SavedCells& saved) {
        return !saved.coveredCells.empty();
    };
    // These end the added block, and are left out if no solid stands in a flow.
    if (archive.isReading() ? WaterArchive::get(archive).hasUnreadAddedValues()
                            : std::ranges::any_of(state.flowCells, hasCoveredCells)) {
        for (flow::SavedCells& saved : state.flowCells)
            WaterArchive::get(archive).transferAdded(saved.coveredCells, true);
    }
}

namespace {

/// Far above what a device can report, and far below what would overflow a force.
constexpr float kMaxRipple = 1e12F;

void requireSize(const char* name, std::size_t size, std::size_t expected) {
    if (size != expected)
        fail(ErrorCode::InvalidArgument, "water snapshot: {} has {} elements, expected {}", name,
             size, expected);
}

void requireValid(bool condition, const char* name) {
    if (!condition)
        fail(ErrorCode::InvalidArgument, "water snapshot: {} is out of range or out of order",
             name);
}

template <typename Items, typename Key = std::identity>
bool isAscending(const Items& items, Key key = {}) {
    return std::ranges::adjacent_find(items, std::greater_equal{}, key) == items.end();
}

bool isValidRipple(const Ripple& ripple) {
    return std::abs(ripple.height) + std::abs(ripple.slopeX) + std::abs(ripple.slopeZ) +
               std::abs(ripple.flowX) + std::abs(ripple.flowZ) <=
           kMaxRipple;
}

void validateObjectState(const State& state) {
    const WaterContent& content = state.content;
    requireValid(isAscending(content.solids, &WaterSolid::id), "a solid's id");
    requireValid(isAscending(content.floaters, &Floater::id), "a floater's id");
    requireValid(isAscending(content.emitters, &WaterEmitter::id), "an emitter's id");
    requireSize("the ripple list", state.floaterRipples.size(), content.floaters.size());
    requireSize("emitterAges", state.emitterAges.size(), content.emitters.size());
    for (const FilteredRippleSample& ripple : state.floaterRipples)
        requireValid(isValidRipple(ripple.sampled) && isValidRipple(ripple.filtered), "a ripple");
    requireValid(isAscending(state.overlaps), "an overlap");
    for (const Overlap overlap : state.overlaps) {
        if (const auto body = static_cast<std::uint32_t>(overlap); !flow::isFlowBody(body))
            requireBody(body, content.bodies.size());
    }
}

void validateGrids(const State& state) {
    const std::vector<WaterBody>& bodies = state.content.bodies;
    requireSize("sleep", state.sleep.size(), bodies.size());
    requireSize("lastActiveTicks", state.lastActiveTicks.size(), bodies.size());
    requireSize("cells", state.cells.size(), bodies.size());
    for (std::size_t body = 0; body < bodies.size(); ++body) {
        requireSize("a grid", state.cells[body].size(),
                    state.sleep[body].isAwake ? getBodyCellCount(bodies[body]) : 0);
        requireValid(state.sleep[body].lastStampTick <= state.tick, "lastStampTick");
        requireValid(!state.sleep[body].isAwake || !bodies[body].removed, "isAwake");
    }
}

void validateFlowCells(const State& state) {
    const std::vector<FlowingWater>& flows = state.content.flows;
    requireValid(isAscending(flows, &FlowingWater::id), "a flow's id");
    requireSize("flowCells", state.flowCells.size(), flows.size());
    for (std::size_t index = 0; index < flows.size(); ++index)
        flow::validate(state.flowCells[index], flows[index]);
}

void validateReadbacks(const State& state) {
    const std::size_t bodyCount = state.content.bodies.size();
    requireValid(isAscending(state.readbacks, &TickReadback::tick), "a readback's tick");
    for (const TickReadback& readback : state.readbacks) {
        validateFields(readback, "readback");
        requireValid(readback.tick <= state.tick, "a readback's tick");
        requireSize("results", readback.results.size(), readback.requests.size());
        requireValid(std::ranges::is_sorted(readback.requests, {}, &ProbeRequest::ownerId),
                     "ownerId");
        for (const ProbeRequest& request : readback.requests)
            requireBody(request.body, bodyCount);
        for (const std::uint32_t body : readback.sleepingBodies)
            requireBody(body, bodyCount);
    }
}

} // namespace

WaterSnapshot encodeState(const State& state) {
    return {encodeWater(state)};
}

std::vector<std::byte> encodeTickChanges(const TickChanges& changes) {
    return encodeWater(changes);
}

std::vector<std::byte> encodeResults(const WaterTick& tick) {
    return encodeValues(kWaterEncoding, std::vector(tick.forces.begin(), tick.forces.end()),
                        std::vector(tick.events.begin(), tick.events.end()));
}

State decodeState(const WaterSnapshot& snapshot) {
    auto state = decodeWater<State>(snapshot.bytes);
    rethrowAsBadFile([&] {
        validateTick(state.tick);
        validateSettings(state.settings);
        validateContent(state.content);
        validateObjectState(state);
        validateGrids(state);
        validateFlowCells(state);
        validateReadbacks(state);
    });
    return state;
}

TickChanges decodeTickChanges(std::span<const std::byte> bytes) {
    return decodeWater<TickChanges>(bytes);
}

} // namespace water
} // namespace wildfire
