// The interface of a back end of flowing water. A back end only runs the rule: every edit and read
// happens on the host's copy of the tiles.
#pragma once

#include "water/flow/scheme.hpp"
#include "water/flow/tiles.hpp"

#include <wildfire/device.hpp>

#include <memory>
#include <optional>
#include <span>

namespace wildfire::flow {

/// One tick. The lists are ascending.
struct StepWork {
    const Scheme& scheme;
    std::uint64_t tick = 0;
    std::span<const std::uint32_t> editedTiles; ///< By the host, since the previous step.
    std::span<const std::uint32_t> awakeTiles;
    std::span<const std::uint32_t> backupTiles; ///< To keep for fetchBackup(), after the edits.
    bool isTimed = false;
};

/// Steps the HostTiles that it was created for, which must outlive it.
class Stepper {
public:
    virtual ~Stepper() = default;

    /// The previous step must have been waited for. If it throws an Error, no tile has changed.
    virtual void start(const StepWork& work) = 0;

    /// Returns a result for each awake tile of the last step.
    virtual std::span<const TileResult> wait() = 0;

    /// Of the last step, if it was timed and has been waited for.
    virtual std::optional<double> getMicroseconds() const = 0;

    /// Whether the host's copy needs fetch().
    virtual bool isRemote() const { return false; }

    /// Makes the host's copy of these tiles current.
    virtual void fetch(std::span<const std::uint32_t> /*tiles*/) {}

    /// Overwrites the host's cells of these tiles with their last backup. The host must list them
    /// as edited in the next step.
    virtual void fetchBackup(std::span<const std::uint32_t> /*tiles*/) {}

    /// Like fetch, for tiles that the host is about to overwrite.
    virtual void discard(std::span<const std::uint32_t> /*tiles*/) {}

    /// Excludes the HostTiles.
    virtual std::uint64_t getMemoryBytes() const = 0;
};

std::unique_ptr<Stepper> createCpuStepper(const Device& device, HostTiles& tiles);

#if WILDFIRE_WITH_VULKAN
std::unique_ptr<Stepper> createGpuStepper(const Device& device, HostTiles& tiles);
void requireFitsGpu(const Device& device, const FlowingWater& flow);
#endif

} // namespace wildfire::flow
