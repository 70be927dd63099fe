#include "render/water/render_pass.hpp"

#include <algorithm>

namespace wildfire::render {
namespace {

gpu::Texture makeSquare(const gpu::Context& context, std::uint32_t side, bool repeats) {
    return {context,
            {.size = {side, side, 1},
             .isVolume = false,
             .texel = gpu::TextureFormat::Rgba16f,
             .repeats = repeats},
            "drawing water"};
}

std::vector<float> makeLandKey(const WaterFrame& waterFrame) {
    std::vector<float> key = {waterFrame.constants.maxWaveHeight};
    for (const WaterMesh& mesh : waterFrame.meshes) {
        key.insert(key.end(), {mesh.centre.x, mesh.centre.y, mesh.axisX.x, mesh.axisX.y, mesh.halfX,
                               mesh.halfY, mesh.depth, static_cast<float>(mesh.isRound)});
    }
    return key;
}

/// Conservative, because only the device knows the wave heights.
bool mayContain(const WaterMesh& mesh, vec3 point) {
    constexpr float kMaxRippleHeight = 1;
    const vec3 local = (point - mesh.centre) * glm::mat3(mesh.perX, mesh.perY, mesh.perZ);
    const vec2 position = glm::abs(vec2(local)) / vec2(mesh.halfX, mesh.halfY);
    const float outward =
        mesh.isRound != 0 ? glm::length(position) : std::max(position.x, position.y);
    return outward < 1 && local.z > -mesh.depth && local.z < mesh.maxCrestHeight + kMaxRippleHeight;
}

} // namespace

WaterRenderPass::WaterRenderPass(gpu::Context& context, FrameResources& frameResources)
    : context_(context),
      frameResources_(frameResources),
      ripples_(makeSquare(context, kRippleSide, true)),
      land_(makeSquare(context, kLandSide, false)),
      query_(context, sizeof(WaterQuery), gpu::Memory::Coherent) {
    clearTexturesAndWait(context, {&ripples_, &land_});
}

void WaterRenderPass::setSolver(const WaterSim& sim, const WaterPicture& picture,
                                std::shared_ptr<const LandMap> land, const FlowingWater* gridFlow) {
    gridFlow_ = gridFlow;
    landMap_ = land ? std::move(land) : emptyLandMap_;
    sim_ = &sim;
    picture_ = picture;
}

void WaterRenderPass::appendWaterBindings(Bindings& bindings) const {
    bindings.buffers.insert(bindings.buffers.end(),
                            {meshData_.range(), chunkData_.range(), landMapData_.range()});
    bindings.sampled = frameResources_.noise();
    bindings.sampled.insert(bindings.sampled.end(), {&land_, &ripples_});
    bindings.texelViews.assign(view_.texelViews.begin(), view_.texelViews.end());
    bindings.texelViews.push_back(tree_.texels());
}

Bindings WaterRenderPass::getStandaloneBindings(gpu::BufferRange first) const {
    Bindings bindings = {.buffers = std::vector(kFirstWaterBinding, first)};
    appendWaterBindings(bindings);
    return bindings;
}

void WaterRenderPass::update(gpu::Commands& commands, const RenderView& renderView) {
    view_ = water::view(*sim_);
    waterFrame_ = makeWaterFrame(*sim_, view_, picture_, renderView.clock);
    waterFrame_.constants.sinceTick = (renderView.options.blend - 1) / kWaterTicksPerSecond;
    std::vector<WaterMesh> meshData = waterFrame_.meshes;
    updateFlows(commands, meshData);
    props_.update(*sim_, view_, waterFrame_);
    tree_.upload(context_, commands, props_);
    waterFrame_.constants.propNodesEnd = tree_.nodesEnd();
    waterFrame_.constants.hasOpenHulls = std::ranges::any_of(props_.props(), &Prop::isOpen);
    meshData_.upload(context_, commands, std::as_bytes(std::span(meshData)), "drawing water");
    if (sentLandMap_ != landMap_)
        landMapData_.upload(context_, commands, landMap_->bytes(), "drawing water");
    sentLandMap_ = landMap_;
    buildChunks(commands, renderView);
    commands.barrier();
    if (hasMesh() && waterFrame_.constants.surroundings == kLandscape)
        buildLand(commands);
}

/// A height map stands on the floor of a cutaway, since a landscape would bury it.
void WaterRenderPass::updateFlows(gpu::Commands& commands, std::vector<WaterMesh>& meshData) {
    WaterConstants& constants = waterFrame_.constants;
    if (constants.isPlanarView != 0) {
        flowPass_.reset();
        return;
    }
    flowPass_.update(commands, *sim_, view_, gridFlow_, meshData);
    if (!flowPass_.hasGround() || picture_.surroundings == Surroundings::None)
        return;
    constants.surroundings = kCutaway;
    const float base = flowPass_.getBaseHeight();
    constants.ground = hasMesh() ? std::min(constants.ground, base) : base;
    constants.shelf = std::max(constants.shelf, 1.0F);
}

void WaterRenderPass::buildLand(gpu::Commands& commands) {
    std::vector<float> key = makeLandKey(waterFrame_);
    if (key == landKey_)
        return;
    landKey_ = std::move(key);
    Bindings bindings = getStandaloneBindings(query_.whole());
    bindings.stored = {&land_};
    buildLandKernel_.run(commands, bindings, waterFrame_.constants, land_.size());
}

void WaterRenderPass::buildChunks(gpu::Commands& commands, const RenderView& renderView) {
    const CameraBasis basis(renderView.camera, renderView.options.resolution);
    chunks_.clear();
    meshesAtEye_.clear();
    for (std::uint32_t mesh = 0; hasMesh() && mesh < waterFrame_.meshes.size(); ++mesh) {
        const Outline& outline = waterFrame_.outlines[mesh];
        for (WaterChunk chunk : tessellate(outline, basis)) {
            chunk.mesh = mesh;
            if (mayBeVisible(chunk, outline, basis))
                chunks_.push_back(chunk);
        }
        if (mayContain(waterFrame_.meshes[mesh], basis.eye) &&
            !landMap_->contains(vec3(vec2(basis.eye), outline.centre.z)))
            meshesAtEye_.push_back(mesh);
    }
    std::ranges::stable_sort(chunks_, {}, [](const WaterChunk& chunk) {
        return std::pair(chunk.stride.x, chunk.stride.y);
    });
    chunkData_.upload(context_, commands, std::as_bytes(std::span(chunks_)), "drawing water");
}

void WaterRenderPass::prepare(gpu::Commands& commands, const RenderView& renderView) {
    update(commands, renderView);
    buildRipplesKernel_.start(commands, {.stored = {&ripples_}}, waterFrame_.constants,
                              ripples_.size());
    passIndex_ = renderView.passIndex;
    bindings_ = frameResources_.appendBindings({}, passIndex_);
    appendWaterBindings(bindings_);
    const auto reserve = [&](std::unique_ptr<Rasterizer>& rasterizer) {
        if (!rasterizer)
            rasterizer = std::make_unique<Rasterizer>(context_);
        rasterizer->resize(renderView.options.resolution);
    };
    if (hasMesh())
        reserve(bodyRasterizer_);
    if (flowPass_.hasWater() || flowPass_.hasGround())
        reserve(flowRasterizer_);
}

void WaterRenderPass::clearRasterTargets(gpu::Commands& commands) {
    if (hasMesh())
        bodyRasterizer_->clear(commands);
}

void WaterRenderPass::drawSurfaces(gpu::Commands& commands, const PassContext& passContext) {
    WaterConstants& constants = waterFrame_.constants;
    constants.sampleInfo = passContext.sampleInfo;
    constants.hasEarlierPass = !passContext.isFirst;
    ComputeKernel& kernel = constants.isPlanarView != 0 ? drawPlanarKernel_ : lightSolidsKernel_;
    frameResources_.traceRays(commands, kernel, bindings_, constants);
    if (flowPass_.hasGround() && passContext.sampleInfo.isReflected == 0)
        drawFlows(commands, true);
}

void WaterRenderPass::drawFlows(gpu::Commands& commands, bool drawsGround) {
    WaterConstants constants = waterFrame_.constants;
    constants.drawsGround = drawsGround;
    flowPass_.draw(commands, *flowRasterizer_,
                   getStandaloneBindings(frameResources_.frame(passIndex_)), bindings_, constants,
                   frameResources_.pixels());
}

void WaterRenderPass::startRasterizing(gpu::Commands& commands, SampleInfo sampleInfo) {
    if (!hasMesh())
        return;
    waterFrame_.constants.sampleInfo = sampleInfo;
    // One draw takes all the chunks with the same strides.
    std::vector<WaterConstants> constants;
    std::vector<Draw> draws;
    constants.reserve(chunks_.size());
    for (std::uint32_t index = 0; index < chunks_.size(); ++index) {
        const glm::uvec2 strips = getStripCounts(chunks_[index]);
        if (index == 0 || chunks_[index].stride != chunks_[index - 1].stride) {
            constants.emplace_back(waterFrame_.constants).item = index;
            draws.push_back({.shaders = {spirv::water_mesh_vert, spirv::water_mesh_frag,
                                         VK_PRIMITIVE_TOPOLOGY_TRIANGLE_STRIP},
                             .bindings = getStandaloneBindings(frameResources_.frame(passIndex_)),
                             .constants = std::as_bytes(std::span(&constants.back(), 1)),
                             .vertexCount = strips.x});
        }
        draws.back().instanceCount += strips.y;
    }
    bodyRasterizer_->draw(commands, draws);
}

void WaterRenderPass::drawWater(gpu::Commands& commands, const PassContext& /*passContext*/) {
    if (flowPass_.hasWater()) {
        drawFlows(commands, false);
        resolveKernel_.run(commands, bindings_, waterFrame_.constants, frameResources_.pixels());
    }
    if (hasMesh())
        drawBodies(commands);
}

void WaterRenderPass::drawBodies(gpu::Commands& commands) {
    bodyRasterizer_->waitForDraws(commands);

    WaterConstants constants = waterFrame_.constants;
    Bindings overMesh = bindings_;
    overMesh.sampled.push_back(&bodyRasterizer_->colour());
    shadeKernel_.run(commands, overMesh, constants, frameResources_.pixels());
    for (const std::uint32_t mesh : meshesAtEye_) {
        constants.item = mesh;
        underwaterKernel_.run(commands, overMesh, constants, frameResources_.pixels());
    }
    if (std::ranges::any_of(waterFrame_.meshes,
                            [](const WaterMesh& mesh) { return mesh.isDebugged != 0; }))
        debugKernel_.run(commands, overMesh, constants, frameResources_.pixels());
    resolveKernel_.run(commands, bindings_, constants, frameResources_.pixels());
}

void WaterRenderPass::drawVolumes(gpu::Commands& commands, const PassContext& passContext) {
    waterFrame_.constants.sampleInfo = passContext.sampleInfo;
    if (passContext.isLast)
        frameResources_.traceRays(commands, accumulateKernel_, bindings_, waterFrame_.constants);
}

void WaterRenderPass::pick(gpu::Commands& commands, const RenderView& renderView, const Ray& ray) {
    update(commands, renderView);
    flowHit_ = flowPass_.intersect(ray);
    query_.mapped<WaterQuery>().front() = {.origin = toGlm(ray.origin),
                                           .direction = toGlm(ray.direction)};
    pickKernel_.run(commands, getStandaloneBindings(query_.whole()), waterFrame_.constants,
                    VkExtent3D{1, 1, 1});
}

std::optional<WaterPick> WaterRenderPass::getPickResult() const {
    const WaterQuery& result = query_.mapped<WaterQuery>().front();
    if (flowHit_ && (result.distance < 0 || flowHit_->distance < result.distance))
        return WaterPick{
            .point = toWaterSpace(fromGlm(result.origin + result.direction * flowHit_->distance)),
            .normal = toWaterSpace(fromGlm(flowHit_->normal)),
            .body = flowHit_->flow.transform(toBodyIndex)};
    if (result.distance < 0)
        return std::nullopt;
    const Vector3 point = fromGlm(result.origin + result.direction * result.distance);
    const bool isPlanarView = waterFrame_.constants.isPlanarView != 0;
    WaterPick pick = {.point = isPlanarView ? Vector3{point.x, point.y, 0} : toWaterSpace(point),
                      .normal =
                          isPlanarView ? Vector3{0, 0, 1} : toWaterSpace(fromGlm(result.normal))};
    if (result.mesh != kNoMesh)
        pick.body = waterFrame_.meshes[result.mesh].body;
    if (result.prop != 0) {
        const auto& owner = props_.props()[tree_.getPropIndex(result.prop)].owner;
        if (const auto* floater = std::get_if<FloaterId>(&owner))
            pick.floater = *floater;
        if (const auto* solid = std::get_if<SolidId>(&owner))
            pick.solid = *solid;
    }
    return pick;
}

} // namespace wildfire::render
