#include "water/input_queue.hpp"

#include "runtime/archive.hpp"

namespace wildfire::water {
namespace {

std::uint8_t getGridBit(const WaterBody& body) {
    const unsigned bit = 2 * static_cast<unsigned>(body.quality) + (isPlanar(body.shape) ? 1 : 0);
    return static_cast<std::uint8_t>(1U << bit);
}

} // namespace

InputQueue::InputQueue(std::span<const WaterBody> bodies, std::uint64_t nextTick)
    : changes_(nextTick), moves_(nextTick) {
    for (std::size_t index = 0; index < bodies.size(); ++index)
        knownGrids_.at(index) = getGridBit(bodies[index]);
}

InputQueue::InputQueue(const State& state) : InputQueue(state.content.bodies, state.tick + 1) {
    rethrowAsBadFile([&] {
        for (const auto& [change, when] : state.changes)
            queue(change, when);
        for (const auto& [move, when] : state.moves)
            queue({&move, 1}, when);
    });
}

void InputQueue::requireKnownBody(std::uint32_t index, const WaterBody* body) const {
    if (index >= kMaxBodies || knownGrids_.at(index) == 0)
        fail(ErrorCode::InvalidArgument, "there is no water body {}; queueNewBody adds one", index);
    if (body == nullptr)
        return;
    validate(*body);
    if (body->removed || (knownGrids_.at(index) & getGridBit(*body)) == 0)
        fail(ErrorCode::InvalidArgument,
             "water \"{}\": queueBody cannot change its quality, whether it is 2D, or `removed`; "
             "use queueNewBody or queueBodyRemoval",
             body->name);
}

void InputQueue::addKnownBodies(const InputQueue& other) {
    for (std::size_t index = 0; index < kMaxBodies; ++index)
        knownGrids_.at(index) |= other.knownGrids_.at(index);
}

void InputQueue::queue(const Change& change, Schedule when) {
    std::visit(
        []<typename Alternative>(const Alternative& alternative) {
            if constexpr (std::is_same_v<Alternative, BodyChange> ||
                          std::is_same_v<Alternative, BodyAddition>)
                validateBodyAt(alternative.index, alternative.body);
            else if constexpr (std::is_same_v<Alternative, CameraChange>)
                validateCamera(alternative.position);
            else if constexpr (!std::is_enum_v<Alternative> &&
                               !std::is_same_v<Alternative, BodyRemoval>)
                validate(alternative);
        },
        change);
    changes_.push({&change, 1}, when);
    if (const auto* addition = std::get_if<BodyAddition>(&change))
        knownGrids_.at(addition->index) |= getGridBit(addition->body);
}

void InputQueue::queue(std::span<const FloaterMove> moves, Schedule when) {
    validateMoves(moves);
    moves_.push(moves, when);
}

void InputQueue::queue(std::span<const FloaterMove> moves, Schedule when,
                       const FloaterSystem& floaterSystem) {
    const auto write = [&](std::span<MoveQueue::Entry> entries, std::uint64_t key) {
        // Only this thread throws, so that the error is always that of the first bad move.
        if (!floaterSystem.copyMoves(moves, key, entries))
            validateMoves(moves);
    };
    moves_.push(moves.size(), BulkChanges<decltype(write)>{write}, when);
}

void InputQueue::take(TickChanges& tickChanges) {
    // In this order, a move that another thread queues cannot overtake the floater before it.
    moves_.take(tickChanges.moves);
    changes_.take(tickChanges.changes);
}

void InputQueue::putBack(TickChanges& tickChanges) {
    changes_.putBack(tickChanges.changes);
    moves_.putBack(tickChanges.moves);
}

void InputQueue::copyTo(State& state) const {
    moves_.forEach(
        [&](const FloaterMove& move, Schedule when) { state.moves.push_back({move, when}); });
    changes_.forEach(
        [&](const Change& change, Schedule when) { state.changes.push_back({change, when}); });
}

} // namespace wildfire::water
