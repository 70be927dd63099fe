// The interface of a back end: the ripples of every body, and the submissions that step them.
#pragma once

#include "water/ripple_inputs.hpp"

#include <memory>

namespace wildfire::water {

struct View;

/// The inputs and results of one submission. Its destructor waits for the submission, and its
/// solver must outlive it.
class RippleFrame {
public:
    virtual ~RippleFrame() = default;

    /// Write-only: on a GPU they are in write-combined memory.
    struct InputSpans {
        std::span<Stamp> stamps;
        std::span<Probe> probes;
    };

    /// Sizes the buffers, and copies `inputs` after the reserved elements, which the caller then
    /// writes. The previous submission must have finished.
    InputSpans load(const RippleInputs& inputs, std::size_t reservedStampCount = 0,
                    std::size_t reservedProbeCount = 0) {
        const InputSpans spans = resizeInputs(reservedStampCount + inputs.stamps.size(),
                                              reservedProbeCount + inputs.probes.size());
        std::ranges::copy(inputs.stamps, spans.stamps.data() + reservedStampCount);
        std::ranges::copy(inputs.probes, spans.probes.data() + reservedProbeCount);
        return spans;
    }

    virtual bool isFinished() = 0;
    virtual void wait() = 0;

    /// These three are valid once the frame has finished.
    virtual std::span<const ProbeResult> getResults() const = 0;
    virtual bool isAsleep(std::uint32_t group) const = 0;
    virtual std::optional<double> getDeviceMicroseconds() const = 0;

    virtual std::uint64_t getMemoryBytes() const = 0;

private:
    virtual InputSpans resizeInputs(std::size_t stampCount, std::size_t probeCount) = 0;
};

/// A body to step.
struct Step {
    const BodyGrid* grid = nullptr;
    std::uint32_t ticksSinceStamp = 0;

    StepParams getParams() const {
        StepParams params = grid->step;
        params.ticksSinceStamp = ticksSinceStamp;
        return params;
    }
};

/// The cells of one body.
struct CellSpan {
    std::uint32_t first = 0;
    std::uint32_t count = 0;
};

/// A body whose cells go from one solver to another.
struct CellCopy {
    CellSpan source;
    std::uint32_t firstTarget = 0;
    bool isAwake = false; ///< If not, its ripples are zero.
};

/// What a checkpoint holds: the last active ticks, and these cells as they were after `tick`.
struct CheckpointExtent {
    std::uint64_t tick = 0;
    std::vector<CellSpan> cells;

    std::uint32_t countCells() const {
        std::uint32_t count = 0;
        for (const CellSpan span : cells)
            count += span.count;
        return count;
    }
};

/// Storage for one checkpoint of the ripples. Its calls run in order with the submissions, and each
/// waits only for its own previous call. So does its destructor, and its solver must outlive it.
class RippleCheckpoint {
public:
    virtual ~RippleCheckpoint() = default;

    /// If either throws an Error, nothing was submitted.
    virtual void save(const CheckpointExtent& extent) = 0;

    /// Zeroes `cleared` in both planes, and then writes back what was saved.
    virtual void restore(std::span<const CellSpan> cleared) = 0;

    virtual bool isFinished() = 0;
    virtual std::uint64_t getMemoryBytes() const = 0;
};

/// The contents of one submission. Every part is optional.
struct Work {
    std::uint64_t tick = 0;
    std::span<const Upload> uploads = {}; ///< Cells go to the plane of `tick`.
    std::span<const Step> steps = {};
    bool isTimed = false;
    const CheckpointExtent* undoExtent = nullptr; ///< Saved before anything else runs.
};

/// Submissions run in order. All cells start at zero.
class RippleSolver {
public:
    virtual ~RippleSolver() = default;

    virtual std::unique_ptr<RippleFrame> createFrame() = 0;
    virtual std::unique_ptr<RippleCheckpoint> createCheckpoint() = 0;

    /// Throws InvalidState while a host's CommandRecorder prevents submissions.
    virtual void requireAcceptsWork() const {}

    /// Whether a frame's load(), or start() without uploads or a checkpoint, can throw an Error.
    virtual bool canPlainSubmissionFail() const = 0;

    /// Submits `work` and the inputs of `frame`, which this solver created. If it throws an Error,
    /// nothing was submitted.
    virtual void start(RippleFrame& frame, const Work& work) = 0;

    /// Returns to the last Work::undoExtent, and zeroes the cells outside it.
    virtual void restoreUndoExtent() = 0;

    /// Copies terrain and ripples from `source`, a solver on the same device, and waits. It must
    /// precede every submission of this solver.
    virtual void copyBodies(RippleSolver& source, std::span<const CellCopy> copies) = 0;

    /// These three wait for every submission.
    virtual std::vector<Texel> readCells(CellSpan cells, std::uint64_t tick) = 0;
    virtual std::vector<std::uint32_t> readLastActiveTicks() = 0;
    virtual void writeLastActiveTicks(std::span<const std::uint32_t> ticks) = 0;

#if WILDFIRE_WITH_VULKAN
    /// Sets only the context, the storage and the texel views.
    virtual View getView(std::uint64_t tick) = 0;
#endif

    virtual std::uint64_t getMemoryBytes() const = 0;
};

inline CellSpan getCellSpan(const BodyGrid& grid) {
    return {grid.params.firstCell, grid.cellCount()};
}

/// At least 1, so that no buffer is empty.
std::uint32_t countCells(std::span<const WaterBody> bodies);

/// The solver of the device's back end.
std::unique_ptr<RippleSolver> createRippleSolver(const Device& device,
                                                 std::span<const WaterBody> bodies);

} // namespace wildfire::water
