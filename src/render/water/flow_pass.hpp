// The part of the water's render pass that draws flowing water and its height maps.
#pragma once

#include "render/common/rasterizer.hpp"
#include "render/water/flow_mesh.hpp"
#include "render/water/water_frame.hpp"
#include "wildfire_render_spirv.hpp"

namespace wildfire::render {

class FlowPass {
public:
    explicit FlowPass(gpu::Context& context) : context_(context) {}

    /// Uploads the vertices, and appends the meshes to `meshData`. `gridFlow` is the water whose
    /// ground a fire grid draws, or null. It waits for a solver that has flowing water.
    void update(gpu::Commands& commands, const WaterSim& sim, const water::View& view,
                const FlowingWater* gridFlow, std::vector<WaterMesh>& meshData);

    /// Discards the meshes.
    void reset() {
        meshes_.clear();
        waterItems_.clear();
        groundItems_.clear();
    }

    bool hasWater() const { return !waterItems_.empty(); }
    bool hasGround() const { return !groundItems_.empty(); }

    /// The lowest base of the height maps, if hasGround().
    float getBaseHeight() const;

    /// Rasterises the ground or the water, and shades it. `rasterBindings` and `kernelBindings`
    /// lack only the vertices and the G-buffer.
    void draw(gpu::Commands& commands, Rasterizer& rasterizer, Bindings rasterBindings,
              Bindings kernelBindings, WaterConstants constants, VkExtent3D pixels);

    std::optional<FlowHit> intersect(const Ray& ray) const;

private:
    struct Item {
        std::uint32_t index; ///< In the buffer of meshes.
        WaterMesh mesh;
    };

    gpu::Context& context_;
    std::weak_ptr<const void> storage_; ///< Identifies the solver of `meshes_`.
    std::vector<FlowMesh> meshes_;
    std::vector<Item> waterItems_;
    std::vector<Item> groundItems_;
    UploadBuffer vertexData_;

    ComputeKernel waterKernel_{context_, spirv::shade_flow_comp};
    ComputeKernel groundKernel_{context_, spirv::shade_flow_ground_comp};
};

} // namespace wildfire::render
