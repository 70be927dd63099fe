// A tick's pass over the floaters.
#pragma once

#include "water/flow/system.hpp"
#include "water/objects.hpp"

#include <algorithm>
#include <functional>

namespace wildfire::water {

/// A floater in a body: its id in the high half and the body in the low, so that they sort.
using Overlap = std::uint64_t;

inline FloaterId getOverlapFloater(Overlap overlap) {
    return static_cast<FloaterId>(overlap >> 32U);
}

/// The GPU's results for the probes of an earlier tick.
struct ProbeReadback {
    std::span<const ProbeRequest> requests; ///< Sorted by `ownerId`.
    std::span<const ProbeResult> results;
};

struct FloaterInputs {
    const BodySet& bodySet;
    float gravity = 0;
    std::span<const WaterEmitter* const> emitters; ///< Those that push floaters on this tick.
    std::optional<ProbeReadback> samples;          ///< Set if results arrived on this tick.
    std::span<const char> isSampled; ///< For each body: whether to probe it on this tick.
    std::optional<std::span<const Overlap>> previousOverlaps; ///< If not set, there are no events.
    const flow::FlowSystem* flows = nullptr;
};

/// std::lower_bound that tries the index `guess` first. Lists mostly have one item for each
/// floater, and a correct guess avoids a search through memory in another core's cache.
template <typename Item, typename Key, typename GetKey>
std::size_t lowerBoundNear(std::span<Item> items, std::size_t guess, Key key, GetKey getKey) {
    const auto isBelow = [&](const Item& item) {
        return std::invoke(getKey, item) < key;
    };
    if (guess < items.size() && !isBelow(items[guess]) && (guess == 0 || isBelow(items[guess - 1])))
        return guess;
    return std::ranges::partition_point(items, isBelow) - items.begin();
}

/// The output of one FloaterPass::run.
struct FloaterResults {
    std::vector<FloaterForce> forces;
    std::vector<Overlap> overlaps; ///< Ascending.
    std::vector<WaterEvent> events;
    RippleInputs rippleInputs;
    std::vector<flow::FlowWake> flowWakes;
};

/// Asks `flows` to fetch all that a pass reads or disturbs for a floater with this motion.
void requestSurroundings(const FloaterShape& shape, const Motion& motion, flow::FlowSystem& flows);

struct FloaterKernels;
struct FloaterLanes;
struct FloaterWorkState;

/// One thread's scratch storage. Passes over different floaters may run concurrently.
class FloaterPass {
public:
    explicit FloaterPass(InstructionSet instructionSet);
    ~FloaterPass();
    FloaterPass(FloaterPass&&) noexcept;
    FloaterPass& operator=(FloaterPass&&) noexcept;

    /// Processes `count` floaters from index `first`, and overwrites `results`.
    void run(WaterObjects& objects, std::size_t first, std::size_t count,
             const FloaterInputs& inputs, FloaterResults& results);

private:
    const FloaterKernels* kernels_;
    std::vector<FloaterLanes> lanes_;
    std::vector<FloaterWorkState> states_;
};

void appendOverlapEvents(std::span<const Overlap> previous, std::span<const Overlap> current,
                         std::vector<WaterEvent>& events);

} // namespace wildfire::water
