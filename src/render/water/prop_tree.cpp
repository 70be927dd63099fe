#include "render/water/prop_tree.hpp"

#include <algorithm>
#include <bit>

namespace wildfire::render {
namespace {

struct PropTexel {
    vec3 floats;
    std::uint32_t word;
};

std::uint32_t countTreeTexels(std::size_t leaves) {
    return leaves == 0 ? 0 : static_cast<std::uint32_t>(2 * leaves - 1) * kPropNodeTexels;
}

} // namespace

void PropTree::write(std::uint32_t texel, vec3 floats, std::uint32_t word) {
    staging_.mapped<PropTexel>()[texel] = {floats, word};
}

void PropTree::buildSubtree(std::span<Leaf> leaves, std::uint32_t node, BoundingBox& bounds) {
    BoundingBox box = leaves.front().box;
    if (leaves.size() > 1) {
        BoundingBox corners;
        for (const Leaf& leaf : leaves)
            corners.add({leaf.box.minCorner, leaf.box.minCorner});
        const vec3 size = corners.size();
        const int horizontalAxis = size.x > size.y ? 0 : 1;
        const int axis = size.z > size[horizontalAxis] ? 2 : horizontalAxis;
        const std::size_t half = leaves.size() / 2;
        std::ranges::nth_element(leaves, leaves.begin() + static_cast<std::ptrdiff_t>(half), {},
                                 [axis](const Leaf& leaf) { return leaf.box.minCorner[axis]; });
        buildSubtree(leaves.first(half), node + kPropNodeTexels, box);
        buildSubtree(leaves.subspan(half), node + kPropNodeTexels + countTreeTexels(half), box);
    }
    write(node, box.minCorner, node + countTreeTexels(leaves.size()));
    write(node + 1, box.maxCorner, leaves.size() == 1 ? leaves.front().texel : 0);
    bounds.add(box);
}

void PropTree::upload(const gpu::Context& context, gpu::Commands& commands, const PropList& list) {
    nodesEnd_ = countTreeTexels(list.props().size());
    const auto firstPlane =
        static_cast<std::uint32_t>(nodesEnd_ + list.props().size() * kPropTexels);
    const std::uint64_t bytes = (firstPlane + list.planes().size() + 1) * sizeof(PropTexel);
    if (deviceBuffer_.size() < bytes || view_.get() == VK_NULL_HANDLE) {
        view_ = {};
        gpu::reserve(context, staging_, bytes, gpu::Memory::Upload);
        gpu::reserve(context, deviceBuffer_, bytes, gpu::Memory::Device);
        view_ = gpu::makeTexelView(context, deviceBuffer_);
    }

    leaves_.clear();
    std::uint32_t texel = nodesEnd_;
    for (const Prop& prop : list.props()) {
        leaves_.push_back({prop.bounds(), texel});
        write(texel++, prop.placement.axes[0], prop.colour);
        write(texel++, prop.placement.axes[1], firstPlane + prop.firstPlane);
        write(texel++, prop.placement.axes[2], prop.planeCount);
        write(texel++, prop.placement.origin, prop.shape);
        write(texel++, prop.halfSize, prop.finish);
        write(texel++, prop.cavityScale, std::bit_cast<std::uint32_t>(prop.flooded));
    }
    for (const vec4& plane : list.planes())
        write(texel++, plane, std::bit_cast<std::uint32_t>(plane.w));
    BoundingBox all;
    if (!leaves_.empty())
        buildSubtree(leaves_, 0, all);

    const VkBufferCopy region = {.size = bytes};
    commands.copy(staging_, deviceBuffer_, {&region, 1});
}

} // namespace wildfire::render
