#pragma once

#include "cli/fire/capture_file.hpp"
#include "cli/fire/sand_export.hpp"
#include "cli/forest/mass_loss.hpp"
#include "session/session.hpp"

namespace wildfire::cli {

/// The outputs of `wildfire run` that need a particular solver, whether single or in a world.
class SolverOutputs {
public:
    /// Adds the files to `input`, which must outlive it, and reads --measured.
    SolverOutputs(Input& input, const SceneDescription& scene);

    const std::optional<LossCurve>& measuredCurve() const { return measuredCurve_; }

    /// Sets the session's listeners. Neither may be moved afterwards.
    void start(Session& session);
    void finish(const Session& session, const TotalsHistory& forestHistory);

private:
    /// A resumed run keeps the file's rows up to `tick`, which is the run's first.
    void startTrace(const Path& path, std::uint64_t tick, const rigid::State& state);

    const SolverOptions& options_;
    OutputReport& report_;
    SandExport sandExport_;
    std::unique_ptr<TableWriter> trace_; ///< Null without --trace, and once it has failed.
    CaptureOutput capture_;
    std::optional<LossCurve> measuredCurve_;
    std::unique_ptr<MassLossTable> massLoss_;
};

} // namespace wildfire::cli
