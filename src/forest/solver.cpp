#include "forest/solver.hpp"

#include "forest/substeps.hpp"
#include "gpu/context.hpp"

#include <algorithm>

namespace wildfire::forest {
namespace {

constexpr std::size_t kInitialEventCapacity = 4096;

static_assert(kLitEvent == static_cast<int>(ForestEventKind::Lit) &&
              kBurntOutEvent == static_cast<int>(ForestEventKind::BurntOut) &&
              kTreeDeadEvent == static_cast<int>(ForestEventKind::TreeDead) &&
              kFellEvent == static_cast<int>(ForestEventKind::Fell));

} // namespace

Solver::Solver(const Device& device, const State& saved)
    : forest_(saved.outline.forest),
      settings_(resolve(saved.outline.settings, forest_)),
      substepCount_(saved.substepCount.value_or(countSubsteps(settings_))),
      storage_(std::make_shared<Storage>(gpu::getContext(device), forest_, settings_)),
      kernels_(*gpu::getContext(device)),
      queue_(saved.outline.tick + 1),
      forcing_{saved.outline.tick, settings_.wind, saved.burners, saved.outline.weather},
      counters_(saved.counters),
      totals_(counters_.computeTotals(forest_,
                                      getElapsedSeconds(saved.outline.tick, settings_.timeStep))),
      transfer_(*gpu::getContext(device)),
      utilitySubmission_(resources()),
      pipeline_(*this, {.maxTicksInSubmission = ForestSim::kMaxTicksInSubmission}) {
    events_.reserve(kInitialEventCapacity);
    transfer_.upload<std::uint32_t>(counters_.encodeWorkBuffer(), storage_->work);
    if (saved.regions.empty())
        utilitySubmission_.runBlocking(&Passes::initializeFuelArea);
    else
        restore(saved);
    transfer_.trim();
}

void Solver::restore(const State& saved) {
    const std::vector<StateRegion> regions =
        listStateRegions(storage_->dimensions, countSubstepsDone());
    for (std::size_t region = 0; region < regions.size(); ++region) {
        transfer_.upload(std::as_bytes(std::span(saved.regions[region])),
                         storage_->getBuffer(regions[region].buffer), {&regions[region].extent, 1});
    }
    for (const ScheduledForestChange& entry : saved.outline.queued)
        queue_.push({&entry.change, 1}, entry.when);
}

void Solver::queue(std::span<const ForestChange> changes, Schedule when) {
    for (const ForestChange& change : changes)
        validate(change);
    queue_.push(changes, when);
}

std::unique_ptr<Submission> Solver::createSubmission() {
    return std::make_unique<Submission>(resources());
}

void Solver::shrinkToFit() {
    queue_.shrinkToFit();
    forcing_.burners.shrink_to_fit();
    releaseStorage(pendingForcing_.burners);
}

void Solver::startTicks(Submission& submission, std::span<TickInputs> inputs) {
    pendingForcing_ = forcing_;
    submission.start(inputs, pendingForcing_, *stages_);
    std::swap(forcing_, pendingForcing_);
    settings_.wind = forcing_.wind;
}

void Solver::readEvents(std::uint32_t end) {
    const auto words =
        storage_->events.mapped<const std::uint32_t>().subspan(eventsRead_, end - eventsRead_);
    const std::span<const ForestModule> modules = forest_.modules();
    events_.resize(words.size());
    std::ranges::transform(words, events_.begin(), [&](std::uint32_t word) {
        const std::uint32_t module = word / kEventKindCount;
        return ForestEvent{static_cast<ForestEventKind>(word % kEventKindCount), module,
                           modules[module].tree};
    });
    std::ranges::sort(events_, {}, [](const ForestEvent& event) {
        return event.module * kEventKindCount + static_cast<std::uint32_t>(event.kind);
    });
    eventsRead_ = end;
}

ForestTick Solver::readTick(const Submission& submission, std::size_t tickIndex) {
    const std::optional<double> microseconds = submission.microsecondsPerTick();
    const std::span<const std::uint32_t> report = submission.getReport(tickIndex);
    const std::uint64_t tick = submission.getTickNumber(tickIndex);
    readEvents(report[kEventCountOffset]);
    counters_ = counters_.applyReport(report, settings_.timeStep);
    totals_ = counters_.computeTotals(forest_, getElapsedSeconds(tick, settings_.timeStep));
    const Digest digest = {counters_.sums[kDigestCounter]};
    return {.tick = tick,
            .events = events_,
            .changes = submission.getChanges(tickIndex),
            .totals = totals_,
            .digest = settings_.digests ? std::optional(digest) : std::nullopt,
            .gpuMicroseconds = microseconds};
}

View Solver::view() const {
    View view = {
        .context = storage_->context, .storage = storage_, .params = storage_->dimensions.params};
    std::copy_n(storage_->views().begin(), kForestViews, view.texelViews.begin());
    view.params.tick = static_cast<std::uint32_t>(countSubstepsDone());
    view.params.time = static_cast<float>(getElapsedSeconds(tickCount(), settings_.timeStep));
    return view;
}

ForestMemory Solver::memory() const {
    return {.state = storage_->bytes(),
            .changes = pipeline_.sumOverSubmissions(&Submission::bytes) +
                       pipeline_.getInputBytes() + queue_.getHeapBytes() +
                       getCapacityBytes(forcing_.burners, pendingForcing_.burners)};
}

Digest Solver::digest() {
    utilitySubmission_.runBlocking(
        [&](Passes& passes) { passes.recordDigest(countSubstepsDone()); });
    return {counters_.applyReport(utilitySubmission_.getReport(0), settings_.timeStep)
                .sums[kDigestCounter]};
}

Counters Solver::readLatestCounters() {
    Counters counters = counters_;
    pipeline_.forEachTickInFlight([&](Submission& submission, std::size_t tickIndex) {
        submission.wait();
        counters = counters.applyReport(submission.getReport(tickIndex), settings_.timeStep);
    });
    return counters;
}

ForestSnapshot Solver::snapshot() {
    State saved(forest_, settings_);
    saved.outline.tick = tickCount();
    saved.substepCount = substepCount_;
    saved.burners = forcing_.burners;
    saved.outline.weather = forcing_.weather;
    saved.counters = readLatestCounters();
    queue_.forEach([&](const ForestChange& change, Schedule when) {
        saved.outline.queued.push_back({change, when});
    });
    for (const StateRegion& region : listStateRegions(storage_->dimensions, countSubstepsDone()))
        saved.regions.push_back(
            read<std::uint32_t>(storage_->getBuffer(region.buffer), region.extent));
    transfer_.trim();
    return encode(saved);
}

View view(const ForestSim& sim) {
    return getImpl(sim).view();
}

} // namespace wildfire::forest
