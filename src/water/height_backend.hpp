#pragma once

#include "runtime/field_copy.hpp"

#include <wildfire/water/height_field.hpp>

#include <span>

namespace wildfire::water {

class GpuHeightField;

/// Enough for a host with three frames in flight to get an update into each.
inline constexpr std::size_t kMaxHeightUpdates = 4;

using HeightCopy = FieldCopy<HeightTexel, Size{16, 16, 1}>;

/// The storage and the updates of a HeightField, on one back end. An update occupies a `slot` below
/// kMaxHeightUpdates, which is reused only after poll() has returned true for it.
class HeightBackend {
public:
    virtual ~HeightBackend() = default;

    /// False while a host's CommandRecorder prevents submissions.
    virtual bool acceptsWork() const = 0;

    virtual void start(std::size_t slot, const WaterSim& sim, float seconds) = 0;

    /// Returns whether the update has finished, which it has if `shouldWait` is set.
    virtual bool poll(std::size_t slot, bool shouldWait) = 0;

    /// In the Host form: gives the result of a finished update to `copy`, which is always the same.
    virtual void updateCopy(std::size_t slot, HeightCopy& copy) = 0;

    /// Waits for the newest update, and returns its result.
    virtual std::vector<HeightTexel> read() = 0;

#if WILDFIRE_WITH_VULKAN
    /// The owner of the Vulkan objects that a host's renderer reads.
    virtual GpuHeightField& getGpuField() = 0;
#endif
};

} // namespace wildfire::water
