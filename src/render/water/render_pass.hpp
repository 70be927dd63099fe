#pragma once

#include "render/common/rasterizer.hpp"
#include "render/common/render_pass.hpp"
#include "render/water/flow_pass.hpp"
#include "render/water/land_map.hpp"
#include "render/water/prop_tree.hpp"

namespace wildfire::render {

/// Draws props and ground as surfaces, and then the water over the surfaces of all passes. Its
/// view's unit must be 1, because it reads the composite distances without conversion.
class WaterRenderPass final : public RenderPass {
public:
    WaterRenderPass(gpu::Context& context, FrameResources& frameResources);

    /// The solver must outlive the recording of the frame or the pick.
    /// No water is drawn over `land`, which may be null. `gridFlow` is as in FlowPass::update.
    void setSolver(const WaterSim& sim, const WaterPicture& picture,
                   std::shared_ptr<const LandMap> land = nullptr,
                   const FlowingWater* gridFlow = nullptr);

    std::shared_ptr<const LandMap> getLandMap(const Ensemble& ensemble) {
        return landMaps_.getMap(ensemble);
    }

    bool hasVolumes() const override { return false; }
    bool hasReflections() const override { return hasMesh() || flowPass_.hasWater(); }

    void prepare(gpu::Commands& commands, const RenderView& renderView) override;
    void clearRasterTargets(gpu::Commands& commands) override;
    void startRasterizing(gpu::Commands& commands, SampleInfo sampleInfo) override;
    void drawSurfaces(gpu::Commands& commands, const PassContext& passContext) override;
    void drawWater(gpu::Commands& commands, const PassContext& passContext) override;
    void drawVolumes(gpu::Commands& commands, const PassContext& passContext) override;
    void invalidate() override {
        landKey_.clear();
        sentLandMap_.reset();
        flowPass_.reset();
    }

    /// Records a ray cast, whose result getPickResult() returns after it has run.
    void pick(gpu::Commands& commands, const RenderView& renderView, const Ray& ray);
    std::optional<WaterPick> getPickResult() const;

private:
    /// Uploads the meshes and props, and rebuilds the land if the meshes have moved.
    void update(gpu::Commands& commands, const RenderView& renderView);
    void buildLand(gpu::Commands& commands);
    void buildChunks(gpu::Commands& commands, const RenderView& renderView);
    void drawBodies(gpu::Commands& commands);
    void drawFlows(gpu::Commands& commands, bool drawsGround);
    void updateFlows(gpu::Commands& commands, std::vector<WaterMesh>& meshData);

    /// For shaders that use at most one of the FrameResources buffers, which is `first`.
    Bindings getStandaloneBindings(gpu::BufferRange first) const;
    void appendWaterBindings(Bindings& bindings) const;

    bool hasMesh() const {
        return waterFrame_.constants.isPlanarView == 0 && !waterFrame_.meshes.empty();
    }

    gpu::Context& context_;
    FrameResources& frameResources_;
    /// Created on demand, since 2D needs no graphics queue.
    std::unique_ptr<Rasterizer> bodyRasterizer_;
    std::unique_ptr<Rasterizer> flowRasterizer_;
    gpu::Texture ripples_;
    gpu::Texture land_;
    gpu::Buffer query_;

    const WaterSim* sim_ = nullptr;
    WaterPicture picture_;
    std::uint32_t passIndex_ = 0;
    water::View view_;
    WaterFrame waterFrame_;
    PropList props_;
    PropTree tree_;
    UploadBuffer meshData_;
    UploadBuffer chunkData_;
    LandMapCache landMaps_;
    std::shared_ptr<const LandMap> emptyLandMap_ = std::make_shared<const LandMap>();
    std::shared_ptr<const LandMap> landMap_;
    std::shared_ptr<const LandMap> sentLandMap_; ///< The one in `landMapData_`.
    UploadBuffer landMapData_;
    std::vector<WaterChunk> chunks_;
    std::vector<float> landKey_; ///< The inputs that `land_` was built from.
    std::vector<std::uint32_t> meshesAtEye_;
    Bindings bindings_;
    const FlowingWater* gridFlow_ = nullptr;
    FlowPass flowPass_{context_};
    std::optional<FlowHit> flowHit_; ///< Of the last pick.

    ComputeKernel buildRipplesKernel_{context_, spirv::build_ripples_comp};
    ComputeKernel buildLandKernel_{context_, spirv::build_land_comp};
    ComputeKernel lightSolidsKernel_{context_, spirv::light_solids_comp};
    ComputeKernel shadeKernel_{context_, spirv::shade_water_comp};
    ComputeKernel underwaterKernel_{context_, spirv::shade_underwater_comp};
    ComputeKernel debugKernel_{context_, spirv::debug_water_comp};
    ComputeKernel resolveKernel_{context_, spirv::resolve_water_comp};
    ComputeKernel accumulateKernel_{context_, spirv::accumulate_water_comp};
    ComputeKernel drawPlanarKernel_{context_, spirv::draw_planar_comp};
    ComputeKernel pickKernel_{context_, spirv::pick_water_comp};
};

} // namespace wildfire::render
