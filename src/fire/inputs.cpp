#include "fire/inputs.hpp"

#include "fire/edits.hpp"
#include "fire/model/validation.hpp"
#include "fire/placement.hpp"

namespace wildfire::fire {

InputQueues::InputQueues(const FireSettings& settings, std::uint64_t nextTick,
                         cpu::ThreadPool& threadPool)
    : threadPool_(threadPool),
      grid_(settings.size),
      hasTransport_(settings.transport),
      hasWindow_(settings.worldOrigin.has_value()),
      changes_(nextTick),
      winds_(nextTick),
      windFields_(nextTick),
      rules_(nextTick) {}

void InputQueues::validateChange(const FireChange& change) const {
    validate(change, grid_);
    if (!hasTransport_ && needsTransport(change))
        fail(ErrorCode::InvalidArgument,
             "a change to cell {} is to its smoke, ash or material, but "
             "FireSettings::transport is off",
             change.cell);
}

void InputQueues::queue(std::span<const FireChange> changes, Schedule when) {
    queue(changes.size(), [&](std::size_t index) -> auto& { return changes[index]; }, when);
}

void InputQueues::queue(Wind wind, Schedule when) {
    validate(wind);
    winds_.push({&wind, 1}, when);
}

void InputQueues::queue(const WindField& windField, Schedule when) {
    windFields_.push({&windField, 1}, when);
}

void InputQueues::queue(const FireRules& rules, Schedule when) {
    validate(rules);
    rules_.push({&rules, 1}, when);
}

void InputQueues::queue(const Box& box, const FireContent& content, BoxDeltas deltas,
                        Schedule when) {
    validateBoxWrite(box, content, grid_, hasTransport_);
    if (countCells(box.size) == 0)
        return;
    const auto copy = []<typename Value>(std::span<const Value> values) {
        return std::vector<Value>(values.begin(), values.end());
    };
    queueBulkInput(
        QueuedFireBox{{box, copy(content.cells), copy(content.materials), copy(content.transport)},
                      deltas},
        when);
}

void InputQueues::queue(WindowMove move, Schedule when) {
    validateWindowMove(move.worldOrigin, hasWindow_);
    queueBulkInput(move, when);
}

void InputQueues::queueBulkInput(BulkInput input, Schedule when) {
    auto shared = std::make_shared<const BulkInput>(std::move(input));
    const std::scoped_lock lock(bulkMutex_);
    BulkKey key = {when.tick != 0 ? when.tick : changes_.getNextTick(), when.key};
    const auto next = bulkInputs_.upper_bound({key.tick, key.key, kBulkMarkerBit});
    if (next != bulkInputs_.begin() && std::prev(next)->first >= key)
        key.index = std::prev(next)->first.index + 1;
    bulkInputs_.emplace_hint(next, key, std::move(shared));
    const FireChange marker = {.cell = key.index | kBulkMarkerBit};
    try {
        changes_.push({&marker, 1}, when);
    } catch (...) {
        bulkInputs_.erase(key);
        throw;
    }
}

void InputQueues::take(TickInputs& tickInputs) {
    const std::scoped_lock lock(bulkMutex_);
    const auto end = bulkInputs_.lower_bound({.tick = changes_.getNextTick() + 1});
    tickInputs.bulkInputs.assign(bulkInputs_.begin(), end);
    bulkInputs_.erase(bulkInputs_.begin(), end);
    changes_.take(tickInputs.changes);
    winds_.take(tickInputs.winds);
    windFields_.take(tickInputs.windFields);
    rules_.take(tickInputs.rules);
}

void InputQueues::restore(TickInputs& tickInputs) {
    const std::scoped_lock lock(bulkMutex_);
    bulkInputs_.insert(tickInputs.bulkInputs.begin(), tickInputs.bulkInputs.end());
    changes_.putBack(tickInputs.changes);
    winds_.putBack(tickInputs.winds);
    windFields_.putBack(tickInputs.windFields);
    rules_.putBack(tickInputs.rules);
}

void InputQueues::shrinkToFit() {
    changes_.shrinkToFit();
    winds_.shrinkToFit();
    windFields_.shrinkToFit();
    rules_.shrinkToFit();
}

std::uint64_t InputQueues::getHeapBytes() const {
    return changes_.getHeapBytes() + winds_.getHeapBytes() + windFields_.getHeapBytes() +
           rules_.getHeapBytes();
}

void InputQueues::copyFrom(const FireSnapshot& snapshot) {
    validateBulkOrder(snapshot);
    std::size_t queuedCount = 0;
    const auto queueChangesUpTo = [&](std::size_t count) {
        for (; queuedCount < count; ++queuedCount)
            queue({&snapshot.changes[queuedCount].change, 1}, snapshot.changes[queuedCount].when);
    };
    for (const auto& [input, when, precedingChangeCount] : snapshot.bulkInputs) {
        queueChangesUpTo(precedingChangeCount);
        if (const auto* write = std::get_if<QueuedFireBox>(&input))
            queue(write->values.box, write->values.content(), write->deltas, when);
        else
            queue(std::get<WindowMove>(input), when);
    }
    queueChangesUpTo(snapshot.changes.size());
    for (const auto& [wind, when] : snapshot.winds)
        queue(wind, when);
    for (const auto& [windField, when] : snapshot.windFields)
        queue(windField, when);
    for (const auto& [rules, when] : snapshot.rules)
        queue(rules, when);
}

void InputQueues::copyTo(FireSnapshot& snapshot) const {
    const std::scoped_lock lock(bulkMutex_);
    changes_.forEach([&](const FireChange& change, Schedule when) {
        if (isBulkMarker(change))
            snapshot.bulkInputs.push_back(
                {*bulkInputs_.at({when.tick, when.key, change.cell & ~kBulkMarkerBit}), when,
                 snapshot.changes.size()});
        else
            snapshot.changes.push_back({change, when});
    });
    winds_.forEach([&](Wind wind, Schedule when) { snapshot.winds.push_back({wind, when}); });
    windFields_.forEach([&](const WindField& windField, Schedule when) {
        snapshot.windFields.push_back({windField, when});
    });
    rules_.forEach(
        [&](const FireRules& rules, Schedule when) { snapshot.rules.push_back({rules, when}); });
}

void InputQueues::copyTo(Contents& contents) const {
    const std::scoped_lock lock(bulkMutex_);
    changes_.copyTo(contents.changes);
    winds_.copyTo(contents.winds);
    windFields_.copyTo(contents.windFields);
    rules_.copyTo(contents.rules);
    contents.bulkInputs = bulkInputs_;
}

void InputQueues::assign(const Contents& contents, std::uint64_t nextTick) {
    const std::scoped_lock lock(bulkMutex_);
    bulkInputs_ = contents.bulkInputs;
    changes_.assign(contents.changes, nextTick);
    winds_.assign(contents.winds, nextTick);
    windFields_.assign(contents.windFields, nextTick);
    rules_.assign(contents.rules, nextTick);
}

} // namespace wildfire::fire
