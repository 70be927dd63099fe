#pragma once

#include "fire/visual/scan_layout.h"
#include "fire/visual/tile_scan.hpp"
#include "gpu/commands.hpp"

namespace wildfire::fire {

/// A kernel that includes scan.glsl, and the buffer or texture that it writes.
struct TileKernel {
    const char* name = "";
    std::span<const std::uint32_t> code;
    uint tilesInGroup = 1;
    const gpu::Buffer* buffer = nullptr;
    const gpu::Texture* texture = nullptr;
    bool hasHostReaders = false; ///< A host's shaders may be reading its output.
    bool reportsTiles = false;   ///< Fills ScanResult::tileIndices.
    bool paintsEffects = false;
};

/// A run is a submission to the Vulkan queue of the solver's device.
class GpuTileScan final : public TileScan {
public:
    GpuTileScan(const FireSim& sim, const TileKernel& work, Callbacks callbacks);

private:
    bool isOnSameDevice(const Solver& solver) const override;
    bool canStartRun() const override;
    void startRun(const FireSim& sim, std::optional<std::uint64_t> sinceStep,
                  bool isBlocking) override;
    bool isRunFinished() override { return commands_.finished(); }
    void waitForRun() override { commands_.wait(); }
    std::optional<ScanResult> readRun() override;

    std::shared_ptr<gpu::Context> context_;
    TileKernel work_;
    std::shared_ptr<const gpu::Kernel> listKernel_;
    std::shared_ptr<const gpu::Kernel> workKernel_;
    gpu::Buffer list_;
    gpu::Buffer header_; ///< A readback copy of the list's header, or of the whole list.
    std::shared_ptr<const void> storageInUse_;
    gpu::Commands commands_;
};

} // namespace wildfire::fire
