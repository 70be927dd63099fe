#pragma once

#include "cli/output_options.hpp"
#include "cli/solver_outputs.hpp"

namespace wildfire::cli {

/// A validated run, which needs only a device.
struct RunPlan {
    /// `input` must outlive it. Throws for every error that the user can cause.
    RunPlan(Input& input, std::optional<std::uint32_t> requestedTicks, const ImageOptions& images);

    std::shared_ptr<const SceneDescription> scene;
    SolverOutputs solverOutputs;
    std::uint32_t tickCount = 0;
};

/// Warns of valid options that will have no effect on the run.
void warnBeforeRun(const Input& input, const RunPlan& plan, const OutputOptions& outputs);

} // namespace wildfire::cli
