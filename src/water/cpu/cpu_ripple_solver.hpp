#pragma once

#include "water/cpu/cpu_ripple_checkpoint.hpp"
#include "water/cpu/ripple_stepper.hpp"

namespace wildfire::water {

class RippleMirror;

/// Runs each submission as a job, and allocates only on the submitting thread. A failure to
/// allocate a frame or a grid is OutOfMemory, so that the ticks are rolled back. A frame's lists
/// throw std::bad_alloc, like the host's other lists.
class CpuRippleSolver : public RippleSolver {
public:
    CpuRippleSolver(const Device& device, std::span<const WaterBody> bodies);

    std::unique_ptr<RippleFrame> createFrame() override;
    bool canPlainSubmissionFail() const override { return false; }
    std::unique_ptr<RippleCheckpoint> createCheckpoint() override;
    void start(RippleFrame& frame, const Work& work) override;
    void restoreUndoExtent() override;
    void copyBodies(RippleSolver& source, std::span<const CellCopy> copies) override;
    std::vector<Texel> readCells(CellSpan cells, std::uint64_t tick) override;
    std::vector<std::uint32_t> readLastActiveTicks() override;
    void writeLastActiveTicks(std::span<const std::uint32_t> ticks) override;
#if WILDFIRE_WITH_VULKAN
    View getView(std::uint64_t tick) override;
#endif
    std::uint64_t getMemoryBytes() const override;

    const std::shared_ptr<CpuRippleState>& getState() const { return state_; }

private:
    class Frame;

    void allocateFor(const Work& work);
    void applyUpload(const Upload& upload, std::uint64_t tick);

    Device device_;
    std::shared_ptr<CpuRippleState> state_;
    RippleStepper stepper_;
    CpuRippleCheckpoint undoCheckpoint_;

    std::shared_ptr<RippleMirror> mirror_; ///< Null until the first getView.
};

} // namespace wildfire::water
