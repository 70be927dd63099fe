#pragma once

#include "fire/packed_rules.hpp"
#include "gpu/kernel.hpp"

#include <wildfire/fire/settings.hpp>

#include <memory>

namespace wildfire::fire {

/// kernels/dense_step.comp, specialised to omit the rule features that the solver's initial rules
/// do not use, which makes it faster.
struct DenseStep {
    std::shared_ptr<const gpu::Kernel> kernel = {}; ///< Null if the solver has transport.
    std::uint32_t possibleFlags = 0;

    bool supports(const PackedRules& rules) const {
        return kernel && (getRuleFlags(rules) & ~possibleFlags) == 0;
    }
};

/// The kernels of FireRules::materialSpread. They take long to compile, so a solver that starts
/// without it compiles them when it first needs them.
struct NaturalKernels {
    NaturalKernels(gpu::Context& context, const FireSettings& settings);

    std::shared_ptr<const gpu::Kernel> step;
    std::shared_ptr<const gpu::Kernel> replaceMaterials; ///< Null without transport.
};

/// The solver's kernels, compiled up front so that no tick waits for the compiler.
struct GpuKernels {
    GpuKernels(gpu::Context& context, const FireSettings& settings);

    std::shared_ptr<const gpu::Kernel> apply;
    std::shared_ptr<const gpu::Kernel> step;
    DenseStep denseStep;
    std::shared_ptr<const gpu::Kernel> restore;
    std::shared_ptr<const gpu::Kernel> updateDigest; ///< Null without FireSettings::digests.
    std::shared_ptr<const gpu::Kernel> emit;
    std::shared_ptr<const gpu::Kernel> wakeBox;
    std::shared_ptr<const gpu::Kernel> writeBox;
    std::shared_ptr<const gpu::Kernel> readBox;
    std::shared_ptr<const gpu::Kernel> shift; ///< Null without a window.
    std::shared_ptr<const gpu::Kernel> copyTiles;
    std::shared_ptr<const gpu::Kernel> sample;
    std::shared_ptr<const gpu::Kernel> summary;
    std::optional<NaturalKernels> natural; ///< If the initial rules need them.
};

} // namespace wildfire::fire
