// The ripples in device memory, and the submissions that step them.
#pragma once

#include "gpu/commands.hpp"
#include "gpu/transfer.hpp"
#include "water/gpu/gpu_ripple_checkpoint.hpp"

namespace wildfire::water {

/// One submission's command buffer, with its input and result buffers.
class GpuRippleFrame final : public RippleFrame {
public:
    GpuRippleFrame(gpu::Context& context, std::size_t bodyCount);

    bool isFinished() override { return commands_.finished(); }
    void wait() override { commands_.wait(); }

    std::span<const ProbeResult> getResults() const override;
    bool isAsleep(std::uint32_t group) const override {
        return results_.mapped<std::uint32_t>()[group] != 0;
    }
    std::optional<double> getDeviceMicroseconds() const override {
        return commands_.gpuMicroseconds();
    }

    std::uint64_t getMemoryBytes() const override {
        return staging_.size() + steps_.size() + inputs_.size() + results_.size();
    }

private:
    friend class GpuRippleSolver;

    InputSpans resizeInputs(std::size_t stampCount, std::size_t probeCount) override;

    /// The first page of the window bound on each buffer.
    struct Pages {
        std::uint64_t inputs = 0;
        std::uint64_t results = 0;

        bool operator==(const Pages&) const = default;
    };

    const gpu::Context& context_;
    gpu::Buffer staging_;
    gpu::Buffer steps_;
    gpu::Buffer inputs_;
    gpu::Buffer results_;
    std::uint32_t firstResultTexel_; ///< Where the probe results start in `results_`.
    std::size_t stampCount_ = 0;
    std::size_t probeCount_ = 0;
    Pages boundPages_;
    gpu::Commands commands_;
};

class GpuRippleSolver final : public RippleSolver {
public:
    GpuRippleSolver(const std::shared_ptr<gpu::Context>& context,
                    std::span<const WaterBody> bodies);

    std::unique_ptr<RippleFrame> createFrame() override;
    std::unique_ptr<RippleCheckpoint> createCheckpoint() override;
    void requireAcceptsWork() const override;
    bool canPlainSubmissionFail() const override { return true; }
    void start(RippleFrame& frame, const Work& work) override { record(frame, work).submit(); }
    void restoreUndoExtent() override;
    void copyBodies(RippleSolver& source, std::span<const CellCopy> copies) override;
    std::vector<Texel> readCells(CellSpan cells, std::uint64_t tick) override;
    std::vector<std::uint32_t> readLastActiveTicks() override;
    void writeLastActiveTicks(std::span<const std::uint32_t> ticks) override;
    View getView(std::uint64_t /*tick*/) override { return makeView(surface_); }
    std::uint64_t getMemoryBytes() const override;

    /// As start(), but the caller submits the commands.
    gpu::Commands& record(RippleFrame& frame, const Work& work);

    /// Records a copy of `cells`, as they are after `tick`, to the same cells of `target`.
    void recordCellCopy(gpu::Commands& commands, CellSpan cells, std::uint64_t tick,
                        const gpu::Buffer& target) const;

private:
    using Frame = GpuRippleFrame;

    /// A list of stamps or probes: its offsets in a frame's buffers and its strides, in texels.
    struct Items {
        std::uint32_t plane = 0;
        std::uint64_t count = 0;
        std::uint64_t firstInput = 0;
        std::uint32_t inputTexels = 0;
        std::uint64_t firstResult = 0;
        std::uint32_t resultTexels = 0;
    };

    gpu::Context& context() const { return *surface_->context; }
    std::uint32_t getPlaneOffset(std::uint64_t tick) const {
        return surface_->getPlaneOffset(tick);
    }
    VkBufferCopy getCellRegion(CellSpan cells, std::uint64_t tick) const;
    const gpu::Buffer& getTargetBuffer(Upload::Target target);
    void recordUploads(Frame& frame, const Work& work);
    void recordStepParams(Frame& frame, std::span<const Step> steps);
    void bind(Frame& frame, Frame::Pages pages) const;
    void recordItems(Frame& frame, const gpu::Kernel& kernel, const Items& items) const;
    void recordSweeps(gpu::Commands& commands, std::uint64_t tick) const;

    std::uint32_t bodyCount_;
    std::uint32_t cellCount_;
    std::shared_ptr<SurfaceBuffers> surface_;
    gpu::Buffer links_;      ///< Empty until there is a link.
    gpu::Buffer stepParams_; ///< Of the bodies that the latest tick steps.
    gpu::Buffer lastActiveTicks_;
    GpuRippleCheckpoint undoCheckpoint_;

    std::shared_ptr<const gpu::Kernel> stamp_;
    std::shared_ptr<const gpu::Kernel> step_;
    std::shared_ptr<const gpu::Kernel> linkedStep_;
    std::shared_ptr<const gpu::Kernel> probe_;
    gpu::Transfer transfer_;
    std::vector<Step> steps_; ///< Sorted by dispatch key.
};

} // namespace wildfire::water
