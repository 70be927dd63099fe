#pragma once

#include "fire/tick_plan.hpp"
#include "gpu/commands.hpp"

namespace wildfire::fire {

/// The fire materials and the wind field of some ticks on the device, as natural_tables.glsl lays
/// them out. They never change, so ticks in flight can share them.
class NaturalTables {
public:
    NaturalTables(const gpu::Context& context, const TickState& state);

    bool matches(const TickState& state) const {
        return materials_ == state.fireMaterials && windField_ == state.windField;
    }

    /// Records the upload and a barrier, unless finishUpload() has been called.
    void recordUpload(gpu::Commands& commands) const;

    /// Call it once commands with the upload have finished.
    void finishUpload() { staging_ = {}; }

    gpu::BufferRange getRange() const { return buffer_.whole(); }
    std::uint64_t getBytes() const { return buffer_.size() + staging_.size(); }

private:
    FireMaterials materials_;
    WindField windField_;
    gpu::Buffer staging_;
    gpu::Buffer buffer_;
};

} // namespace wildfire::fire
