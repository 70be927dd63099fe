// A bounding volume hierarchy of the props on the device, as props.glsl reads it.
#pragma once

#include "gpu/commands.hpp"
#include "render/water/props.hpp"

namespace wildfire::render {

/// The texels hold the nodes, each before its descendants; then the props; then the planes.
class PropTree {
public:
    /// Rebuilds and uploads the tree. Commands that read the previous one must have finished.
    void upload(const gpu::Context& context, gpu::Commands& commands, const PropList& list);

    VkBufferView texels() const { return view_.get(); }
    std::uint32_t nodesEnd() const { return nodesEnd_; }

    /// Returns the index in the PropList of the prop that starts at `texel`.
    std::size_t getPropIndex(std::uint32_t texel) const {
        return (texel - nodesEnd_) / kPropTexels;
    }

private:
    struct Leaf {
        BoundingBox box;
        std::uint32_t texel = 0;
    };

    void buildSubtree(std::span<Leaf> leaves, std::uint32_t node, BoundingBox& bounds);
    void write(std::uint32_t texel, vec3 floats, std::uint32_t word);

    std::vector<Leaf> leaves_;
    std::uint32_t nodesEnd_ = 0;
    gpu::Buffer staging_;
    gpu::Buffer deviceBuffer_;
    gpu::UniqueHandle<VkBufferView> view_;
};

} // namespace wildfire::render
