#pragma once

#include "call.hpp"
#include "runtime/capacity.hpp"

#include <mutex>

namespace wildfire::c {

/// A buffer for converting lists of changes. It is reused, so that steady queueing allocates
/// nothing, and freed after a burst. Thread-safe.
template <typename Change>
class Staging {
public:
    template <typename Sim, typename InC, typename Convert>
    void queueAll(Sim& sim, std::span<const InC> input, Convert convert, Schedule when) {
        const std::scoped_lock lock(mutex_);
        shrinkPolicy_.recordLoad(input.size() * sizeof(Change));
        convertInto(changes_, input, convert);
        sim.queueAll(changes_, when);
    }

    void advanceTicks(int tickCount) {
        const std::scoped_lock lock(mutex_);
        if (shrinkPolicy_.advanceTicks(tickCount))
            releaseStorage(changes_);
    }

private:
    std::mutex mutex_;
    std::vector<Change> changes_;
    ShrinkPolicy shrinkPolicy_;
};

/// The C form of a tick's list, converted on request. It is reused, and freed after a burst.
template <typename Value>
class ConvertedList {
public:
    /// The result is valid until the next call.
    template <typename Values, typename Convert>
    std::span<const Value> convert(const Values& values, Convert convertValue) {
        shrinkPolicy_.recordLoad(values.size() * sizeof(Value));
        if (shrinkPolicy_.advanceTicks(1))
            releaseStorage(values_);
        return {convertInto(values_, values, convertValue), values.size()};
    }

private:
    std::vector<Value> values_;
    ShrinkPolicy shrinkPolicy_;
};

} // namespace wildfire::c
