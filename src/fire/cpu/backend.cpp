#include "fire/cpu/backend.hpp"

#include "fire/cpu/boxes.hpp"
#include "fire/cpu/delta_sorter.hpp"
#include "fire/edits.hpp"

#include <chrono>

namespace wildfire::fire {
namespace {

/// Fewer changes wake too few tiles for a search of the resting ones to pay.
constexpr std::size_t kMinBulkChangeCount = 128;

/// A growable array of deltas that does not initialise its unused capacity.
template <typename Delta>
class DeltaBuffer {
public:
    void clear() { size_ = 0; }

    /// Makes room for `count` more deltas, and returns it.
    std::span<Delta> reserveMore(std::size_t count) {
        if (size_ + count > deltas_.size()) {
            cpu::ZeroedArray<Delta> grown(2 * (size_ + count));
            std::copy_n(deltas_.data(), size_, grown.data());
            deltas_ = std::move(grown);
        }
        return deltas_.span().subspan(size_, count);
    }

    void commit(std::size_t count) { size_ += count; }

    std::span<const Delta> span() const { return deltas_.span().first(size_); }
    std::uint64_t getCapacityBytes() const { return deltas_.sizeBytes(); }

private:
    cpu::ZeroedArray<Delta> deltas_;
    std::size_t size_ = 0;
};

} // namespace

/// A batch of ticks as a job. The solver's thread accesses the job's outputs only once it is done.
class CpuSubmission final : public Submission, public cpu::Job {
public:
    explicit CpuSubmission(CpuBackend& backend)
        : Submission(backend.slots()),
          backend_(backend),
          editList_(&backend.context_->threadPool()) {}

    void prepare(const Batch& batch) {
        watched_.assign(batch.watched.indices.begin(), batch.watched.indices.end());
        samples_.resize(batch.plans.size() * watched_.size());
        totals_.clear();
        totals_.reserve(batch.plans.size());
        cellDeltas_.clear();
        transportDeltas_.clear();
        finishedCount_ = 0;
        duration_ = {};
        assignBatch(batch);
    }

    bool hasWrites() const { return std::ranges::any_of(plans_, &TickPlan::hasWrites); }

    void run() override {
        const Clock::time_point startTime =
            backend_.settings_.timing ? Clock::now() : Clock::time_point();
        if (totals_.empty())
            resolvePlans(backend_.settings_.transport);
        for (; finishedCount_ < plans_.size() && !backend_.isStopping_; ++finishedCount_) {
            // A tick whose deltas found no memory has already been stepped.
            if (totals_.size() == finishedCount_)
                stepTick(plans_[finishedCount_]);
            writeOutputs(finishedCount_);
        }
        if (backend_.settings_.timing)
            duration_ += Clock::now() - startTime;
        deltaBytes_ = cellDeltas_.getCapacityBytes() + transportDeltas_.getCapacityBytes() +
                      deltaSorter_.getHeapBytes();
        editBytes_ = editList_.getHeapBytes();
    }

    void readResults() {
        std::optional<double> microseconds;
        if (backend_.settings_.timing)
            microseconds = duration_.count() / static_cast<double>(plans_.size());
        std::span<const CellDelta> cellDeltas = cellDeltas_.span();
        std::span<const TransportDelta> transportDeltas = transportDeltas_.span();
        for (const TickTotals& totals : totals_) {
            const auto [cellCount, transportCount] = totals.deltaCounts;
            addResult({.cells = cellDeltas.first(cellCount),
                       .transport = transportDeltas.first(transportCount),
                       .watched = getSamples(results_.size()),
                       .burningCells = totals.burningCells,
                       .awakeTiles = totals.awakeTiles,
                       .digest = totals.digest,
                       .gpuMicroseconds = microseconds});
            cellDeltas = cellDeltas.subspan(cellCount);
            transportDeltas = transportDeltas.subspan(transportCount);
        }
    }

    std::uint64_t getDeltaBytes() const override { return deltaBytes_; }
    std::uint64_t getChangeBytes() const override {
        return Submission::getChangeBytes() + editBytes_ +
               getCapacityBytes(watched_, samples_, totals_);
    }

private:
    using Clock = std::chrono::steady_clock;

    std::span<FireSample> getSamples(std::size_t tickIndex) {
        return std::span(samples_).subspan(tickIndex * watched_.size(), watched_.size());
    }

    /// Takes enough slots for every tile that the tick can visit.
    void reserveSlots(const TickPlan& plan) {
        const CpuStorage& storage = backend_.storage_;
        const std::uint64_t maxTileCount =
            backend_.settings_.dispatch == Dispatch::Full
                ? storage.tiles.size()
                : storage.frontier.countAwakeTiles() + countWokenTiles(plan, storage.layout.shape);
        const std::size_t slotCount =
            std::min<std::uint64_t>(savedCount_ + maxTileCount, storage.tiles.size());
        if (slotCount > savedTiles_.size())
            slots_.allocate(slotCount - savedTiles_.size(), savedTiles_);
        backend_.tileSlots_.grow(slots_);
    }

    /// Wakes the tiles that the tick's move and boxes write, and applies its placement.
    void prepareWrites(const TickPlan& plan) {
        CpuStorage& storage = backend_.storage_;
        const auto step = static_cast<uint>(plan.step);
        if (plan.move) {
            for (const Box& box : plan.move->clearedBoxes)
                storage.markOverwritten(box, step);
            storage.setPlacement(plan.placement, step);
            for (const Box& box : plan.move->enteredBoxes)
                storage.markOverwritten(box, step);
        }
        if (plan.wakesEveryTile)
            storage.frontier.wakeAround({{}, plan.size});
        for (const FireBoxWrite& write : plan.boxes) {
            if (write.deltas == BoxDeltas::Omit)
                storage.markOverwritten(write.box, step);
            else
                storage.frontier.wakeAround(write.box);
        }
    }

    void writeBoxes(TickPlan& plan, FireBox& keptValues) const {
        const BoxAccess boxes = {backend_.storage_, backend_.context_->threadPool()};
        if (std::optional<MovePlan>& move = plan.move) {
            TileLayout previousLayout = boxes.layout;
            previousLayout.setPlacement(plan.previousPlacement);
            const BoxAccess previous = {boxes.storage, boxes.threadPool, previousLayout};
            for (std::size_t index = 0; index < move->departed.size(); ++index)
                previous.clear(plan.step - 1, move->departedBoxes[index], &move->departed[index]);
            if (move->kept) {
                previous.clear(plan.step - 1, move->kept->before, &keptValues);
                boxes.write(keptValues.box, keptValues.content());
            }
        }
        for (const FireBoxWrite& write : plan.boxes) {
            if (write.deltas == BoxDeltas::Omit)
                boxes.write(write.box, write.content);
        }
    }

    /// It allocates before it changes the storage, so it can be repeated after an exception.
    void stepTick(TickPlan& plan) {
        editList_.clear();
        editList_.addTick(plan.changes, plan.boxes, Grid(plan.size), EditOrder::Sequential);
        if (getEpoch() != 0)
            reserveSlots(plan);
        FireBox keptValues;
        if (plan.move && plan.move->kept)
            keptValues = createFireBox(plan.move->kept->after, backend_.storage_.hasTransport);

        prepareWrites(plan);
        const TickEdits edits = {editList_.edits(), editList_.hasDistinctCells()};
        const std::span<const uint> tiles = backend_.stepper_.startTick(edits);
        if (getEpoch() != 0) {
            const std::span<SavedTile> freeSlots = std::span(savedTiles_).subspan(savedCount_);
            const std::size_t count = backend_.tileSlots_.assign(tiles, getEpoch(), freeSlots);
            backend_.tileSlots_.save(freeSlots.first(count), plan.step - 1);
            savedCount_ += count;
        }
        writeBoxes(plan, keptValues);
        const bool hasBulkWrites =
            !plan.bulkInputs.empty() || plan.changes.size() >= kMinBulkChangeCount;
        totals_.push_back(backend_.stepper_.step(plan, edits, hasBulkWrites));
    }

    void writeOutputs(std::size_t tickIndex) {
        const auto [cellCount, transportCount] = totals_[tickIndex].deltaCounts;
        const std::span<CellDelta> cellDeltas = cellDeltas_.reserveMore(cellCount);
        const std::span<TransportDelta> transportDeltas =
            transportDeltas_.reserveMore(transportCount);
        backend_.stepper_.emitDeltas(cellDeltas, transportDeltas);
        if (const TileLayout& layout = backend_.storage_.layout; layout.hasPhase()) {
            deltaSorter_.sort(cellDeltas, layout.shape);
            deltaSorter_.sort(transportDeltas, layout.shape);
        }
        cellDeltas_.commit(cellCount);
        transportDeltas_.commit(transportCount);
        const Position offset = getWatchOffset(tickIndex);
        std::ranges::transform(watched_, getSamples(tickIndex).begin(), [&](std::uint32_t index) {
            return backend_.storage_.getSample(plans_[tickIndex].step, index, offset);
        });
    }

    CpuBackend& backend_;
    std::vector<std::uint32_t> watched_;
    EditList editList_;

    std::size_t finishedCount_ = 0;
    std::vector<TickTotals> totals_;
    std::vector<FireSample> samples_;
    DeltaBuffer<CellDelta> cellDeltas_;
    DeltaBuffer<TransportDelta> transportDeltas_;
    DeltaSorter deltaSorter_;
    std::chrono::duration<double, std::micro> duration_ = {};

    /// Copies for the solver's thread, which may ask while the job runs.
    std::atomic<std::uint64_t> deltaBytes_ = 0;
    std::atomic<std::uint64_t> editBytes_ = 0;
};

CpuBackend::CpuBackend(const Device& device, const FireSettings& settings,
                       const FireContent& content, const TickState& state)
    : SolverBackend(makeCpuTorus(toShape(Grid(settings.size)), settings.worldOrigin.has_value())),
      settings_(settings),
      context_(cpu::getContext(device)),
      storage_(context_->threadPool(), settings, content, state.step),
      stepper_(storage_, context_->threadPool(), getCpuKernels(context_->instructionSet()),
               settings, state),
      reader_(storage_, context_->threadPool(), getCpuKernels(context_->instructionSet())),
      tileSlots_(storage_, context_->threadPool()),
      jobQueue_(context_->threadPool()) {}

std::unique_ptr<Submission> CpuBackend::createSubmission() {
    return std::make_unique<CpuSubmission>(*this);
}

void CpuBackend::start(Submission& submission, const Batch& batch, ActiveSubmissions /*active*/) {
    auto& job = static_cast<CpuSubmission&>(submission);
    job.prepare(batch);
    const auto isIdle = [&] {
        return settings_.dispatch == Dispatch::Frontier && jobQueue_.isIdle() && !job.hasWrites() &&
               storage_.frontier.countAwakeTiles() == 0;
    };
    using enum cpu::JobQueue::Start;
    jobQueue_.push(job, batch.isBlocking || isIdle() ? Inline : OnWorker);
}

bool CpuBackend::advance(ActiveSubmissions active, std::size_t index, bool mayBlock) {
    auto& job = static_cast<CpuSubmission&>(*active[index]);
    if (mayBlock)
        jobQueue_.wait(job);
    else if (!jobQueue_.poll(job))
        return false;
    job.readResults();
    return true;
}

void CpuBackend::restore(const Restore& restore) {
    jobQueue_.waitForAll(); // For the scans of visual fields and region trackers.
    tileSlots_.grow(slots());
    const auto step = static_cast<uint>(restore.state.step);
    tileSlots_.save(restore.savedTiles, step);
    if (restore.hasMoved)
        storage_.setPlacement(restore.state.placement, step);
    tileSlots_.load(restore.loadedTiles, step);
    if (restore.content) {
        const Box whole = {{}, settings_.size};
        const BoxAccess boxes = {storage_, context_->threadPool()};
        boxes.clear(step, whole);
        boxes.write(whole, *restore.content);
        storage_.markOverwritten(whole, step);
    }
}

void CpuBackend::stop() noexcept {
    isStopping_ = true;
    jobQueue_.cancel();
}

std::unique_ptr<SolverBackend> createCpuBackend(const Device& device, const FireSettings& settings,
                                                const FireContent& content,
                                                const TickState& state) {
    return std::make_unique<CpuBackend>(device, settings, content, state);
}

} // namespace wildfire::fire
