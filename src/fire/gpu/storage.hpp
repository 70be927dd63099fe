#pragma once

#include "fire/gpu/kernels.hpp"
#include "fire/gpu/tick_layout.h"
#include "fire/tick_plan.hpp"
#include "fire/view.hpp"
#include "gpu/transfer.hpp"

#include <wildfire/fire/settings.hpp>

#include <array>
#include <memory>
#include <vector>

namespace wildfire::fire {

/// A solver's state in device memory, as layout.h describes it.
struct GpuState {
    /// Allocates the buffers, whose contents are undefined.
    GpuState(std::shared_ptr<gpu::Context> device, const FireSettings& settings);

    /// The planes that hold the state after `step`.
    const gpu::Buffer& getCellPlane(std::uint64_t step) const { return cells[step % 2]; }
    const gpu::Buffer& getTransportPlane(std::uint64_t step) const { return transport[step % 2]; }

    std::array<gpu::BufferRange, kViewBuffers> getViewBuffers(std::uint64_t step) const;
    std::array<VkBufferView, kRunViewCount> runViews(std::uint64_t step) const;
    ViewParams getViewParams(const TickState& state) const;

    /// The bindings of kernels/grid.glsl, where `step` writes the new planes.
    std::array<gpu::BufferRange, kGridBufferCount> getGridBuffers(std::uint64_t step) const;

    /// For TickConstants::rotation.
    uint packRotation(const Placement& placement) const {
        return getLinearIndex({tilesAlongX(shape), tilesAlongY(shape), tilesAlongZ(shape)},
                              placement.rotation);
    }

    /// The cells in a row of a plane, padding included.
    std::size_t rowPitch() const {
        return std::size_t{runsInRow(getStoredShape(shape, hasWindow))} * kRunCells;
    }

    std::uint64_t bytes() const;

    std::shared_ptr<gpu::Context> context;
    Grid grid;
    Shape shape;
    bool hasTransport;
    bool hasWindow;

    std::array<gpu::Buffer, 2> cells;
    std::array<gpu::Buffer, 2> transport; ///< Like the materials, minimal without transport.
    gpu::Buffer materialLow;
    gpu::Buffer materialHigh;
    gpu::Buffer tiles;
    gpu::Buffer control;

    /// Texel views of the same planes, with one run per texel.
    std::array<gpu::UniqueHandle<VkBufferView>, 2> cellRuns;
    std::array<gpu::UniqueHandle<VkBufferView>, 2> transportRuns;
    gpu::UniqueHandle<VkBufferView> materialLowRuns;
    gpu::UniqueHandle<VkBufferView> materialHighRuns;
};

/// The state of a solver on the Vulkan back end, and the kernels that step and read it.
struct GpuStorage : GpuState {
    /// Uploads `content`, which is the grid after `state.tick`, and wakes the tiles that can
    /// change.
    GpuStorage(std::shared_ptr<gpu::Context> device, const FireSettings& settings,
               const FireContent& content, const TickState& state);

    GpuKernels kernels;
    std::uint32_t initialAwakeTileCount = 0;
};

/// The offset of a step's TickCounters in the control buffer.
inline std::uint64_t getCountersOffset(std::uint64_t step) {
    return offsetof(Control, counters) + step % kCounterSetCount * sizeof(TickCounters);
}

} // namespace wildfire::fire
