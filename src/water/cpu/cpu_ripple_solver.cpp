#include "water/cpu/cpu_ripple_solver.hpp"

#include "runtime/capacity.hpp"

#if WILDFIRE_WITH_VULKAN
#include "gpu/context.hpp"
#include "water/gpu/ripple_mirror.hpp"
#endif

#include <bit>
#include <chrono>

namespace wildfire::water {
namespace {

/// A stamp or a probe takes about as long as this many cells of a substep.
constexpr std::size_t kCellsPerItem = 24;

/// A job of fewer cells takes less time than its hand-over to a worker.
constexpr std::size_t kMinBackgroundCellCount = 32768;

/// Never shrinks `items`, so that a varying `count` initialises no element twice.
template <typename Item>
std::span<Item> getFirstItems(std::vector<Item>& items, std::size_t count) {
    if (items.size() < count)
        items.resize(std::bit_ceil(count));
    return std::span(items).first(count);
}

} // namespace

class CpuRippleSolver::Frame final : public RippleFrame, private cpu::Job {
public:
    explicit Frame(CpuRippleSolver& solver)
        : solver_(solver),
          queue_(solver.state_->queue),
          isAsleep_(solver.state_->lastActiveTicks.size()) {
        steps_.reserve(isAsleep_.size());
    }

    ~Frame() override { queue_.wait(*this); }
    Frame(const Frame&) = delete;
    Frame& operator=(const Frame&) = delete;

    void start(const Work& work) {
        tick_ = work.tick;
        isTimed_ = work.isTimed;
        steps_.clear();
        std::size_t cellCount = kCellsPerItem * (inputs_.stamps.size() + inputs_.probes.size());
        for (const Step& step : work.steps) {
            const BodyGrid& grid = *step.grid;
            steps_.push_back({step.getParams(), static_cast<int>(grid.params.columns),
                              static_cast<int>(grid.params.rows), grid.substeps,
                              !grid.links.empty()});
            cellCount += std::size_t{grid.cellCount()} * grid.substeps;
        }
        std::ranges::sort(steps_, {}, [](const BodyStep& step) {
            return std::pair(~step.substepCount, step.params.firstCell);
        });
        using enum cpu::JobQueue::Start;
        queue_.push(*this, cellCount < kMinBackgroundCellCount ? Inline : OnWorker);
    }

    bool isFinished() override { return queue_.poll(*this); }
    void wait() override { queue_.wait(*this); }

    std::span<const ProbeResult> getResults() const override {
        return std::span(results_).first(inputs_.probes.size());
    }
    bool isAsleep(std::uint32_t group) const override { return isAsleep_[group] != 0; }
    std::optional<double> getDeviceMicroseconds() const override { return microseconds_; }

    std::uint64_t getMemoryBytes() const override {
        return getCapacityBytes(stamps_, probes_, results_, steps_, isAsleep_);
    }

private:
    InputSpans resizeInputs(std::size_t stampCount, std::size_t probeCount) override {
        inputs_ = {};
        getFirstItems(results_, probeCount);
        return inputs_ = {getFirstItems(stamps_, stampCount), getFirstItems(probes_, probeCount)};
    }

    void run() override {
        using Clock = std::chrono::steady_clock;
        const Clock::time_point startTime = isTimed_ ? Clock::now() : Clock::time_point();
        RippleStepper& stepper = solver_.stepper_;
        stepper.applyStamps(inputs_.stamps, tick_ - 1);
        stepper.stepBodies(steps_, tick_, isAsleep_);
        stepper.sampleProbes(inputs_.probes, tick_, results_.data());
        microseconds_.reset();
        if (isTimed_)
            microseconds_ =
                std::chrono::duration<double, std::micro>(Clock::now() - startTime).count();
    }

    CpuRippleSolver& solver_;
    cpu::JobQueue& queue_;
    std::uint64_t tick_ = 0;
    bool isTimed_ = false;
    std::vector<Stamp> stamps_;
    std::vector<Probe> probes_;
    InputSpans inputs_; ///< The used parts of `stamps_` and `probes_`.
    std::vector<BodyStep> steps_;
    std::vector<ProbeResult> results_;
    std::vector<char> isAsleep_;
    std::optional<double> microseconds_;
};

CpuRippleSolver::CpuRippleSolver(const Device& device, std::span<const WaterBody> bodies)
    : device_(device),
      state_(allocateOrFail([&] { return std::make_shared<CpuRippleState>(device, bodies); })),
      stepper_(*state_),
      undoCheckpoint_(*state_) {}

std::unique_ptr<RippleCheckpoint> CpuRippleSolver::createCheckpoint() {
    return allocateOrFail([&] { return std::make_unique<CpuRippleCheckpoint>(*state_); });
}

std::unique_ptr<RippleFrame> CpuRippleSolver::createFrame() {
    return allocateOrFail([&] { return std::make_unique<Frame>(*this); });
}

void CpuRippleSolver::allocateFor(const Work& work) {
    CpuRippleState& state = *state_;
    for (const Upload& upload : work.uploads) {
        if (upload.target == Upload::Target::Bodies)
            state.bodyTexels.reserve(upload.texels.size());
        if (upload.target == Upload::Target::Links && state.links.isEmpty())
            state.links = TexelArrays(state.cellCount);
    }
}

void CpuRippleSolver::applyUpload(const Upload& upload, std::uint64_t tick) {
    CpuRippleState& state = *state_;
    switch (upload.target) {
    case Upload::Target::Bodies:
        state.bodyTexels.assign(upload.texels.begin(), upload.texels.end());
        state.bodyRevision = state.revision;
        break;
    case Upload::Target::Terrain:
        state.terrain.write(upload.firstTexel, upload.texels);
        state.findBody(upload.firstTexel).terrainRevision = state.revision;
        break;
    case Upload::Target::Links:
        state.links.write(upload.firstTexel, upload.texels);
        break;
    case Upload::Target::Cells:
        state.getCells(tick).write(upload.firstTexel, upload.texels);
        state.findBody(upload.firstTexel).cellRevision = state.revision;
        break;
    }
}

void CpuRippleSolver::start(RippleFrame& frame, const Work& work) {
    CpuRippleState& state = *state_;
    ++state.revision;
    if (work.undoExtent != nullptr)
        undoCheckpoint_.save(*work.undoExtent);
    if (!work.uploads.empty()) {
        state.queue.waitForAll();
        allocateOrFail([&] { allocateFor(work); });
        for (const Upload& upload : work.uploads)
            applyUpload(upload, work.tick);
    }
    for (const Step& step : work.steps)
        state.findBody(step.grid->params.firstCell).cellRevision = state.revision;
    static_cast<Frame&>(frame).start(work);
}

void CpuRippleSolver::restoreUndoExtent() {
    undoCheckpoint_.restore(std::array{CellSpan{0, state_->cellCount}});
}

void CpuRippleSolver::copyBodies(RippleSolver& source, std::span<const CellCopy> copies) {
    CpuRippleState& old = *static_cast<CpuRippleSolver&>(source).state_;
    old.queue.waitForAll();
    for (const auto& [cells, firstTarget, isAwake] : copies) {
        state_->terrain.copy(old.terrain, cells, firstTarget);
        for (std::uint64_t tick = 0; isAwake && tick < 2; ++tick)
            state_->getCells(tick).copy(old.getCells(tick), cells, firstTarget);
    }
}

std::vector<Texel> CpuRippleSolver::readCells(CellSpan cells, std::uint64_t tick) {
    state_->queue.waitForAll();
    std::vector<Texel> texels(cells.count);
    state_->getCells(tick).read(cells.first, texels);
    return texels;
}

std::vector<std::uint32_t> CpuRippleSolver::readLastActiveTicks() {
    state_->queue.waitForAll();
    return state_->lastActiveTicks;
}

void CpuRippleSolver::writeLastActiveTicks(std::span<const std::uint32_t> ticks) {
    state_->queue.waitForAll();
    std::ranges::copy(ticks, state_->lastActiveTicks.begin());
}

#if WILDFIRE_WITH_VULKAN
View CpuRippleSolver::getView(std::uint64_t tick) {
    if (!mirror_)
        mirror_ = std::make_shared<RippleMirror>(gpu::getContext(device_), *state_);
    state_->queue.waitForAll();
    return mirror_->update(*state_, tick);
}
#endif

std::uint64_t CpuRippleSolver::getMemoryBytes() const {
    const CpuRippleState& state = *state_;
    std::uint64_t bytes = getCapacityBytes(state.bodies, state.bodyTexels, state.lastActiveTicks) +
                          2 * state.cells[0].getMemoryBytes() + state.terrain.getMemoryBytes() +
                          state.links.getMemoryBytes() + undoCheckpoint_.getMemoryBytes();
#if WILDFIRE_WITH_VULKAN
    bytes += mirror_ ? mirror_->getMemoryBytes() : 0;
#endif
    return bytes;
}

} // namespace wildfire::water
