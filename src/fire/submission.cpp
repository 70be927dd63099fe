#include "fire/submission.hpp"

#include "runtime/capacity.hpp"

namespace wildfire::fire {

void Submission::resolvePlans(bool hasTransport) {
    for (TickPlan& plan : plans_)
        resolveInputs(plan, hasTransport);
    planBytes_ = getPlanBytes(plans_);
}

std::size_t Submission::countChanges() const {
    std::size_t count = 0;
    for (const TickPlan& plan : plans_)
        count += plan.getChangeCount();
    return count;
}

std::uint64_t Submission::getLoadBytes() const {
    std::uint64_t total = 0;
    for (const TickPlan& plan : plans_)
        total += plan.inputBytes;
    return total;
}

std::uint64_t Submission::getChangeBytes() const {
    return planBytes_ + getCapacityBytes(results_);
}

void Submission::releaseSlots() noexcept {
    if (!savedTiles_.empty())
        slots_.release(savedTiles_);
    savedTiles_.clear();
    savedCount_ = 0;
}

void Submission::assignBatch(const Batch& batch) {
    releaseSlots();
    epoch_ = batch.epoch;
    watchOrigin_ = batch.watched.worldOrigin;
    plans_.swap(batch.plans);
    planBytes_ = getPlanBytes(plans_);
    results_.clear();
    results_.reserve(plans_.size());
}

void Submission::addResult(FireTick outputs) {
    TickPlan& plan = plans_[results_.size()];
    outputs.tick = plan.tick;
    outputs.changes = plan.changes;
    outputs.wind = plan.wind;
    outputs.windField = plan.windField;
    outputs.rules = plan.rules;
    outputs.size = plan.size;
    outputs.boxes = plan.boxes;
    outputs.previousWorldOrigin = plan.previousPlacement.worldOrigin;
    outputs.worldOrigin = plan.placement.worldOrigin;
    finishDepartures(plan);
    outputs.departed = plan.departures.boxes;
    results_.push_back(outputs);
}

} // namespace wildfire::fire
