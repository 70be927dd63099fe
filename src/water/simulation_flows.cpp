// The stages of a Simulation's tick that concern flowing water.
#include "water/simulation.hpp"

namespace wildfire::water {

/// The pass applies the moves itself, so this covers each floater before and after them.
void Simulation::fetchFlowsUnderFloaters(Moves moves) {
    if (!flows_.needsFetch())
        return;
    const std::span<const Floater> floaters = objects_.content.floaters;
    for (std::size_t index = 0; index < floaters.size(); ++index)
        requestSurroundings(objects_.shapes[index], floaters[index].motion, flows_);
    for (std::size_t guess = 0; const auto& entry : moves) {
        const std::size_t index = lowerBoundNear(floaters, guess++, entry.change.id, &Floater::id);
        if (index < floaters.size())
            requestSurroundings(objects_.shapes[index], entry.change.motion, flows_);
    }
    flows_.fetchRequested();
}

void Simulation::stepFlows(const TickChanges& changes, TickReport& report) {
    floaterSystem_.appendFlowWakes(flows_.wakes());
    flows_.applyWakes();
    if (!changedSolidIds_.empty())
        flows_.applySolidChanges(objects_.content.solids, changedSolidIds_);
    bool hasChanges = false;
    for (const auto& entry : changes.changes) {
        const auto* change = std::get_if<flow::FlowChange>(&entry.change);
        if (change == nullptr)
            continue;
        hasChanges = true;
        report.tick.ignoredChanges += flows_.applyChange(*change, objects_.content.solids) ? 0 : 1;
        revision_ += change->changesAppearance() ? 1 : 0;
    }
    if (hasChanges)
        flows_.describe(objects_.content.flows);
    flows_.startSteps(tick_, settings_.timing, undo_.canFailAfterFlows, report.tick);
    report.flowMicroseconds = flows_.microseconds();
}

} // namespace wildfire::water
