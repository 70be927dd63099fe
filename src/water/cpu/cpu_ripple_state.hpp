#pragma once

#include "base/checks.hpp"
#include "cpu/context.hpp"
#include "cpu/job_queue.hpp"
#include "water/cpu/texel_arrays.hpp"

namespace wildfire::water {

template <typename Allocate>
auto allocateOrFail(const Allocate& allocate) {
    try {
        return allocate();
    } catch (const std::bad_alloc&) {
        fail(ErrorCode::OutOfMemory, "there is not enough host memory for the water's ripples");
    }
}

/// The CPU back end's ripples, and the queue of the jobs that access them. A height field's pending
/// update shares its ownership.
struct CpuRippleState {
    CpuRippleState(const Device& device, std::span<const WaterBody> waterBodies);

    TexelArrays& getCells(std::uint64_t tick) { return cells[tick % 2]; }
    const TexelArrays& getCells(std::uint64_t tick) const { return cells[tick % 2]; }

    struct Body {
        CellSpan cells;
        std::uint64_t cellRevision = 1;
        std::uint64_t terrainRevision = 1;
    };

    /// The body whose cells start at `firstCell`.
    Body& findBody(std::uint32_t firstCell);

    /// Only the ticking thread accesses these. Each part holds the `revision` of its last change.
    std::vector<Body> bodies;
    std::uint64_t revision = 1;
    std::uint64_t bodyRevision = 1;

    std::shared_ptr<cpu::Context> context;
    std::uint32_t cellCount;

    /// Only jobs may access these while the queue is not idle.
    std::vector<Texel> bodyTexels;
    std::array<TexelArrays, 2> cells;
    TexelArrays terrain;
    TexelArrays links; ///< Empty until there is a link.
    std::vector<std::uint32_t> lastActiveTicks;

    cpu::JobQueue queue;
};

} // namespace wildfire::water
