#include "render/forest/render_cache.hpp"

#include "gpu/transfer.hpp"
#include "render/common/camera_basis.hpp"
#include "render/common/daylight.hpp"
#include "render/forest/geometry.hpp"

#include <wildfire/forest/picture.hpp>

#include <algorithm>
#include <cmath>

namespace wildfire::render {
namespace {

constexpr const char* kDrawingForest = "drawing this forest";

constexpr float kVoxelsInTallestTree = 22;
constexpr float kPlumeSpacingRatio = 4;
constexpr float kVoxelsBesideAir = 18;
constexpr float kVoxelsAboveAir = 22;
constexpr float kMaxVoxels = 4e6;
constexpr float kMaxPlumeVoxels = 5e5;
constexpr float kMaxAlongSide = 1024;

/// Returns the finest spacing, from `desired` up, at which the box has at most `budget` voxels.
float chooseSpacing(vec3 extent, vec3 marginVoxels, float desired, float budget) {
    for (float spacing = desired;; spacing *= 1.1F) {
        const vec3 size = extent / spacing + marginVoxels;
        if (size.x * size.y * size.z <= budget &&
            std::max({size.x, size.y, size.z}) <= kMaxAlongSide)
            return spacing;
    }
}

VolumeGrid makeVolumeGrid(vec3 minCorner, vec3 maxCorner, vec2 margins, float desired,
                          float budget) {
    const vec3 before = {margins.x, margins.x, 1};
    const vec3 around = before + vec3(margins.x, margins.x, margins.y);
    const float spacing = chooseSpacing(maxCorner - minCorner, around, desired, budget);
    return {.origin = minCorner - before * spacing,
            .spacing = spacing,
            .size = glm::ceil((maxCorner - minCorner) / spacing + around)};
}

ForestFrame makeForestFrame(const Forest& forest, const Bounds& bounds, const ForestParams& air) {
    const float voxel = std::max(getMaxTreeHeight(forest) / kVoxelsInTallestTree, air.cellSize / 8);
    const VolumeGrid crowns =
        makeVolumeGrid(toGlm(bounds.minCorner), toGlm(bounds.maxCorner),
                       {kVoxelsBesideTrees, kVoxelsAboveTrees}, voxel, kMaxVoxels);
    const vec3 airSize = vec3(air.cellsX, air.cellsZ, air.cellsY) * air.cellSize;
    const vec3 airCorner = {air.originX, -air.originZ - airSize.y, air.originY};
    return {.crowns = crowns,
            .plume = makeVolumeGrid(glm::min(airCorner, toGlm(bounds.minCorner)),
                                    glm::max(airCorner + airSize, toGlm(bounds.maxCorner)),
                                    {kVoxelsBesideAir, kVoxelsAboveAir},
                                    kPlumeSpacingRatio * crowns.spacing, kMaxPlumeVoxels),
            .branchCount = static_cast<uint>(forest.edges().size()),
            .terrain = describeTerrain(forest.ground()),
            .params = air};
}

/// Depths along the camera's axis that enclose the trees.
vec2 getDepthRange(const Bounds& bounds, const RenderView& renderView) {
    const CameraBasis basis(renderView.camera, renderView.options.resolution);
    const vec3 half = (toGlm(bounds.maxCorner) - toGlm(bounds.minCorner)) / 2.0F;
    const float centre = glm::dot(toGlm(bounds.minCorner) + half - basis.eye, basis.forward);
    const float reach = glm::dot(half, glm::abs(basis.forward)) + 2;
    const float nearest =
        std::max(centre - reach, 0.05F * std::min(renderView.camera.distance, reach));
    return {nearest, std::max(centre + reach, 2 * nearest)};
}

VkExtent3D getGridExtent(const VolumeGrid& grid) {
    const glm::uvec3 size = grid.size;
    return {size.x, size.y, size.z};
}

gpu::Texture makeGridTexture(const gpu::Context& context, const VolumeGrid& grid) {
    return {context,
            {.size = getGridExtent(grid), .texel = gpu::TextureFormat::Rgba16f},
            kDrawingForest};
}

std::uint64_t getAccumulatorBytes(const VolumeGrid& grid) {
    const VkExtent3D size = getGridExtent(grid);
    return std::uint64_t{size.width} * size.height * size.depth * kAccumulatorWords * sizeof(uint);
}

} // namespace

VkExtent3D getDispatchExtent(std::uint32_t items) {
    constexpr std::uint32_t kGroupsInRow = 64; // As in work_list.glsl.
    constexpr std::uint32_t kWidth = kGroupsInRow * kGroupSide;
    return {kWidth, (items + kWidth - 1) / kWidth, 1};
}

// One extra texel rounds the size up and keeps it nonzero.
ForestRenderCache::TexelBuffer::TexelBuffer(const gpu::Context& context, std::uint64_t bytes)
    : buffer(makeWordBuffer(context, (bytes / 16 + 1) * 4, kDrawingForest)),
      view(gpu::makeTexelView(context, buffer)) {}

template <typename Item>
ForestRenderCache::TexelBuffer
ForestRenderCache::TexelBuffer::upload(gpu::Context& context, const std::vector<Item>& items) {
    TexelBuffer texels(context, items.size() * sizeof(Item));
    if (!items.empty())
        gpu::Transfer(context).upload(std::span(items), texels.buffer);
    return texels;
}

ForestRenderCache::ForestRenderCache(gpu::Context& context, const FrameResources& frameResources,
                                     const Forest& forest, forest::View view)
    : context_(context),
      frameResources_(frameResources),
      view_(std::move(view)),
      bounds_(getForestBounds(forest)),
      forestFrame_(makeForestFrame(forest, bounds_, view_.params)),
      branches_(TexelBuffer::upload(context, packBranches(forest))),
      modules_(TexelBuffer::upload(context, packModules(forest))),
      heights_(TexelBuffer::upload(context, packHeights(forest.ground().height))),
      accumulators_(context, getAccumulatorBytes(forestFrame_.crowns)),
      crowns_(makeGridTexture(context, forestFrame_.crowns)),
      plume_(makeGridTexture(context, forestFrame_.plume)),
      light_(makeGridTexture(context, forestFrame_.plume)),
      lightScratch_(makeGridTexture(context, forestFrame_.plume)),
      litter_(context,
              {.size = {view_.params.patchesX, view_.params.patchesZ, 1},
               .isVolume = false,
               .texel = gpu::TextureFormat::Rgba16f},
              kDrawingForest) {
    clearTexturesAndWait(context, {&crowns_, &plume_, &light_, &lightScratch_, &litter_});
}

double ForestRenderCache::getClockRate() const {
    return 10 / std::sqrt(getDetailSize());
}

Bindings ForestRenderCache::bindings() const {
    Bindings bindings = {.buffers = {uploadedFrame_.range(), accumulators_.buffer.whole()},
                         .sampled = frameResources_.noise(),
                         .texelViews = {view_.texelViews.begin(), view_.texelViews.end()}};
    for (const gpu::Texture* texture : {&crowns_, &plume_, &light_, &lightScratch_, &litter_})
        bindings.sampled.push_back(texture);
    for (const TexelBuffer* texels : {&branches_, &modules_, &heights_, &accumulators_})
        bindings.texelViews.push_back(texels->view.get());
    return bindings;
}

void ForestRenderCache::update(gpu::Commands& commands, const forest::View& view,
                               const RenderView& renderView, vec2 wind) {
    constexpr double kSmokeLag = 0.7; // Near the trees, the air is slower than the wind.
    const vec3 toSun = computeDaylight(renderView.options.sun).toSun;
    const bool isCurrent = areVolumesBuilt_ && view.params.tick == forestFrame_.params.tick &&
                           toSun == forestFrame_.toSun;
    view_ = view;
    forestFrame_.params = view.params;
    forestFrame_.toSun = toSun;
    forestFrame_.wind = wind;
    forestFrame_.drift = drift_.getOffset(renderView.clock, glm::dvec2(wind) * kSmokeLag /
                                                                (getDetailSize() * getClockRate()));
    forestFrame_.depths = getDepthRange(bounds_, renderView);
    uploadedFrame_.upload(context_, commands, std::as_bytes(std::span(&forestFrame_, 1)),
                          kDrawingForest);
    commands.barrier();
    if (!isCurrent)
        rebuildVolumes(commands);
    areVolumesBuilt_ = true;
}

void ForestRenderCache::rebuildVolumes(gpu::Commands& commands) {
    Bindings bound = bindings();
    commands.fill(accumulators_.buffer.whole(), 0);
    commands.barrier();
    accumulateModules_.run(commands, bound, ForestPassConstants{},
                           getDispatchExtent(forestFrame_.params.moduleCount));

    const auto fill = [&](ComputeKernel& kernel, const gpu::Texture& texture, uint axis = 0) {
        bound.stored = {&texture};
        kernel.run(commands, bound, ForestPassConstants{.axis = axis}, texture.size());
    };
    fill(copyLitter_, litter_);
    fill(buildPlume_, plume_);
    bound.stored = {&crowns_};
    buildCrownFlames_.run(commands, bound, ForestPassConstants{},
                          VkExtent3D{crowns_.size().width, crowns_.size().height, 1});
    fill(lightPlume_, lightScratch_);
    fill(blurFirelight_, light_, 0);
    fill(blurFirelight_, lightScratch_, 1);
    fill(blurFirelight_, light_, 2);
}

} // namespace wildfire::render
