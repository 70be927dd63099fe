#include "render/water/flow_pass.hpp"

#include "render/common/camera_basis.hpp"

#include <algorithm>

namespace wildfire::render {

void FlowPass::update(gpu::Commands& commands, const WaterSim& sim, const water::View& view,
                      const FlowingWater* gridFlow, std::vector<WaterMesh>& meshData) {
    const std::vector<FlowingWater>& flows = sim.content().flows;
    const auto matches = [&](const FlowMesh& mesh, const FlowingWater& flow) {
        return mesh.matches(flow, &flow == gridFlow);
    };
    if (storage_.lock() != view.storage || !std::ranges::equal(meshes_, flows, matches)) {
        storage_ = view.storage;
        meshes_.clear();
        for (const FlowingWater& flow : flows)
            meshes_.emplace_back(flow, &flow == gridFlow);
    }

    waterItems_.clear();
    groundItems_.clear();
    bool hasChanged = false;
    std::uint32_t vertexCount = 0;
    for (std::size_t index = 0; index < flows.size(); ++index) {
        FlowMesh& flowMesh = meshes_[index];
        hasChanged |= flowMesh.update(sim);
        const WaterLook& look = flows[index].settings.look;
        Item item = {static_cast<std::uint32_t>(meshData.size()), makeFlowLook(look)};
        flowMesh.setGeometry(item.mesh);
        item.mesh.firstVertex = vertexCount;
        vertexCount += static_cast<std::uint32_t>(flowMesh.vertices().size());
        meshData.push_back(item.mesh);
        if (look.visible)
            waterItems_.push_back(item);
        if (flowMesh.hasGround())
            groundItems_.push_back(item);
    }
    if (!hasChanged)
        return;
    std::vector<FlowVertex> vertices;
    for (const FlowMesh& mesh : meshes_)
        vertices.insert(vertices.end(), mesh.vertices().begin(), mesh.vertices().end());
    vertexData_.upload(context_, commands, std::as_bytes(std::span(vertices)),
                       "drawing flowing water");
}

float FlowPass::getBaseHeight() const {
    float height = groundItems_.front().mesh.centre.z;
    for (const Item& item : groundItems_)
        height = std::min(height, item.mesh.centre.z);
    return height;
}

void FlowPass::draw(gpu::Commands& commands, Rasterizer& rasterizer, Bindings rasterBindings,
                    Bindings kernelBindings, WaterConstants constants, VkExtent3D pixels) {
    const bool drawsGround = constants.drawsGround != 0;
    const std::vector<Item>& items = drawsGround ? groundItems_ : waterItems_;
    rasterBindings.buffers.push_back(vertexData_.range());
    std::vector drawConstants(items.size(), constants);
    std::vector<Draw> draws;
    for (const auto& [index, mesh] : items) {
        WaterConstants& own = drawConstants[draws.size()];
        own.item = index;
        draws.push_back({.shaders = {spirv::flow_mesh_vert, spirv::flow_mesh_frag,
                                     VK_PRIMITIVE_TOPOLOGY_TRIANGLE_STRIP},
                         .bindings = rasterBindings,
                         .constants = std::as_bytes(std::span(&own, 1)),
                         .vertexCount = 2 * (mesh.vertexColumns + 2),
                         .instanceCount = mesh.vertexRows + 1});
    }
    rasterizer.clear(commands);
    rasterizer.draw(commands, draws);
    rasterizer.waitForDraws(commands);

    kernelBindings.buffers.push_back(vertexData_.range());
    kernelBindings.sampled.push_back(&rasterizer.colour());
    (drawsGround ? groundKernel_ : waterKernel_).run(commands, kernelBindings, constants, pixels);
}

std::optional<FlowHit> FlowPass::intersect(const Ray& ray) const {
    std::optional<FlowHit> nearest;
    for (const FlowMesh& mesh : meshes_) {
        const std::optional<FlowHit> hit = mesh.intersect(toGlm(ray.origin), toGlm(ray.direction));
        if (hit && (!nearest || hit->distance < nearest->distance))
            nearest = hit;
    }
    return nearest;
}

} // namespace wildfire::render
