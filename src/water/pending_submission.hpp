#pragma once

#include "water/ripple_solver.hpp"
#include "water/state.hpp"

namespace wildfire::water {

/// The inputs and results of one tick, kept until the host collects it.
struct TickReport {
    TickChanges changes;
    WaterTick tick; ///< Its spans point into the vectors below.
    std::vector<FloaterForce> forces;
    std::vector<WaterEvent> events;
    std::vector<WaterSample> watched;
    std::optional<double> flowMicroseconds;
};

/// One tick's ripple step, from its submission until a later tick has consumed its readback.
struct PendingSubmission {
    explicit PendingSubmission(std::shared_ptr<RippleSolver> ripples)
        : solver(std::move(ripples)), frame(solver->createFrame()) {}

    /// Waits for the device, and fills in `readback.sleepingBodies`. Idempotent.
    void waitForReadback() {
        frame->wait();
        for (const auto [body, group] : steppedBodies) {
            if (frame->isAsleep(group))
                readback.sleepingBodies.push_back(body);
        }
        steppedBodies.clear();
        if (report != nullptr && isSubmitted)
            report->tick.gpuMicroseconds = frame->getDeviceMicroseconds();
    }

    /// Valid after waitForReadback().
    ProbeReadback getFloaterProbes() const { return getProbes(0, floaterProbeCount); }
    ProbeReadback getWatchProbes() const {
        return getProbes(floaterProbeCount, readback.requests.size());
    }

    struct SteppedBody {
        std::uint32_t body = 0;
        std::uint32_t group = 0;
    };

    /// The requests of the watched probes follow the floaters'. The results stay in `frame`, unless
    /// they were loaded from a snapshot.
    TickReadback readback;
    TickReport* report = nullptr; ///< Receives the GPU time. Null once the tick is collected.
    std::size_t floaterProbeCount = 0;
    std::size_t watchCount = 0;
    bool isSubmitted = false;
    bool isOversized = false; ///< It has the capacity of a past burst, and is not reused.
    std::vector<SteppedBody> steppedBodies;
    std::shared_ptr<RippleSolver> solver; ///< That of `frame`, which may since have been replaced.
    std::unique_ptr<RippleFrame> frame;

private:
    ProbeReadback getProbes(std::size_t first, std::size_t end) const {
        const std::span<const ProbeResult> results =
            isSubmitted ? frame->getResults() : readback.results;
        return {std::span(readback.requests).subspan(first, end - first),
                results.subspan(first, end - first)};
    }
};

} // namespace wildfire::water
