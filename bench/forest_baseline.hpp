#pragma once

#include "forest/passes.hpp"

#include <wildfire/forest.hpp>

namespace wildfire::bench {

/// A thread a module that visits its branches (forest_baseline.comp), and plain Jacobi sweeps.
class ForestBaseline final : public forest::SubstepStages {
public:
    ForestBaseline(const Device& device, const Forest& forest);

    void stepModules(forest::Passes& passes) const override;
    void projectVelocity(forest::Passes& passes) const override;
    long version() const override { return sweepPairs(); }

    /// Adjusts the sweep count, given the ratio of its residual divergence to the solver's.
    void matchResidual(double ratio);

private:
    long sweepPairs() const;

    Device device_;
    std::uint32_t moduleCount_;
    std::shared_ptr<const gpu::Kernel> list_;
    std::shared_ptr<const gpu::Kernel> step_;
    gpu::Buffer branches_;
    double sweeps_ = 100;
};

} // namespace wildfire::bench
