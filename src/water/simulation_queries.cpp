// The calls that read a Simulation between ticks.
#include "water/simulation.hpp"
#include "water/validation.hpp"

#if WILDFIRE_WITH_VULKAN
#include "water/gpu/view.hpp"
#endif

namespace wildfire::water {

void Simulation::watch(std::span<const WaterProbe> probes) {
    validateProbes(probes);
    watchedRipples_.resize(probes.size());
    watched_.assign(probes.begin(), probes.end());
}

WaterSample Simulation::idleSample(const WaterProbe& probe) const {
    requireNotLost();
    validateProbes({&probe, 1});
    thread_local SurfacePoint surface;
    return makeWaterSample(probe, {}, bodySet_, surface);
}

std::uint64_t Simulation::query(std::span<const WaterProbe> probes,
                                std::vector<WaterSample>& samples) {
    prepareDevice();
    validateProbes(probes);
    rippleInputs_.clear(sleepStates_.size());
    isSampled_.assign(sleepStates_.size(), 1);
    addProbes(probes, bodySet_, isSampled_, rippleInputs_, surface_);
    RippleFrame& frame = *submissionPool_.emplace_back(acquireSubmission())->frame;
    frame.load(rippleInputs_);
    ripples_->start(frame, {.tick = tick_});
    frame.wait();

    queriedRipples_.resize(probes.size());
    resolveRippleSamples({rippleInputs_.requests, frame.getResults()}, tick_, bodySet_,
                         queriedRipples_);
    samples.resize(probes.size());
    for (std::size_t index = 0; index < probes.size(); ++index)
        samples[index] = makeWaterSample(probes[index], queriedRipples_[index], bodySet_, surface_);
    flows_.overlaySamples(probes, tick_, samples);
    return getSizeBytes(queriedRipples_, rippleInputs_.probes);
}

/// Empty if the body is asleep, when all its cells are zero.
std::vector<Texel> Simulation::readAwakeCells(std::uint32_t body) {
    return sleepStates_[body].isAwake
               ? ripples_->readCells(getCellSpan(bodySet_.grids()[body]), tick_)
               : std::vector<Texel>();
}

WaterField Simulation::field(std::uint32_t body) {
    prepareDevice();
    requireBody(body, objects_.content);
    const BodyGrid& grid = bodySet_.grids()[body];
    WaterField field = {static_cast<int>(grid.params.columns), static_cast<int>(grid.params.rows)};
    for (const Texel& cell : ripples_->readCells(getCellSpan(grid), tick_))
        field.heights.push_back(static_cast<std::int32_t>(cell[0]));
    return field;
}

Digest Simulation::digest() {
    constexpr std::uint32_t kHighSeed = 0x7f4a7c15;
    prepareDevice();
    Digest digest = {sleepStates_.size()};
    for (std::uint32_t body = 0; body < sleepStates_.size(); ++body) {
        // Flat cells add nothing, so a sleeping body need not be read.
        std::uint64_t sum = bodySet_.grids()[body].cellCount();
        std::uint32_t index = 0;
        for (const Texel& cell : readAwakeCells(body)) {
            std::uint32_t low = shared::scramble(++index);
            std::uint32_t high = low ^ kHighSeed;
            for (const std::uint32_t word : cell) {
                low = shared::scramble(low ^ word);
                high = shared::scramble(high + word);
            }
            sum += cell == Texel{} ? 0 : std::uint64_t{high} << 32U | low;
        }
        digest = combine(digest, {sum});
    }
    return flows_.appendDigest(digest);
}

State Simulation::state() {
    prepareDevice();
    State state = {settings_,
                   tick_,
                   objects_.content,
                   objects_.floaterRipples,
                   objects_.emitterAges,
                   overlaps_,
                   sleepStates_,
                   ripples_->readLastActiveTicks()};
    state.lastActiveTicks.resize(sleepStates_.size());
    for (std::uint32_t body = 0; body < sleepStates_.size(); ++body)
        state.cells.push_back(readAwakeCells(body));
    for (const SubmissionPointer& submission : pending_) {
        submission->waitForReadback();
        const auto [requests, results] = submission->getFloaterProbes();
        TickReadback& readback = state.readbacks.emplace_back(submission->readback);
        readback.requests.resize(requests.size());
        readback.results.assign(results.begin(), results.end());
    }
    state.flowCells = flows_.saveCells();
    return state;
}

WaterMemory Simulation::memory() const {
    WaterMemory memory = {.state = ripples_->getMemoryBytes()};
    memory.transfers = getCapacityBytes(
        rippleInputs_.stamps, rippleInputs_.probes, rippleInputs_.requests, watched_,
        watchedRipples_, queriedRipples_, overlaps_, nextOverlaps_, undo_.inverse.changes,
        undo_.floaters, undo_.overlaps, undo_.watchedRipples);
    for (const auto* submissions : {&pending_, &submissionPool_}) {
        for (const SubmissionPointer& submission : *submissions)
            memory.transfers += submission->frame->getMemoryBytes() +
                                getCapacityBytes(submission->readback.requests);
    }
    for (const auto& checkpoint : rippleCheckpointPool_)
        memory.checkpoints += checkpoint->getMemoryBytes();
    flows_.addMemory(memory);
    return memory;
}

#if WILDFIRE_WITH_VULKAN
View Simulation::view() {
    View view = getRipples().getView(tick_);
    view.params = {static_cast<uint>(tick_), static_cast<uint>(sleepStates_.size())};
    view.bodies = bodySet_.params();
    view.revision = revision_;
    return view;
}
#endif

} // namespace wildfire::water
