#include "cli/solver_options.hpp"

#include "cli/value_parsers.hpp"

namespace wildfire::cli {

Option makeSecondsOption(SolverOptions& options) {
    return {"--seconds S", "How long to run, instead of --ticks",
            store(options.seconds, numberRange(0, 1e6))};
}

Option makeScaleOption(SolverOptions& options) {
    return {"--scale N", "NxN cells a character (default fits the terminal)",
            store(options.previewScale, integerRange(1, Grid::kMaxSide)), kForPreview};
}

Option makeTraceOption(SolverOptions& options) {
    return {"--trace FILE.csv", "Every rigid body's pose after every tick",
            store(options.water.trace, parsePath)};
}

} // namespace wildfire::cli
