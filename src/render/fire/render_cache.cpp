#include "render/fire/render_cache.hpp"

#include "base/format.hpp"

#include <algorithm>

namespace wildfire::render {
namespace {

constexpr std::uint32_t kBlockSide = 2;

// An amortized update takes one more frame for each kBricksPerFrame changed bricks. On lavapipe,
// that many cost about half as much as drawing a small draft.
constexpr std::size_t kBricksPerFrame = 512;
constexpr std::size_t kMinAmortizedFrames = 3;
constexpr std::size_t kMaxAmortizedFrames = 14;

} // namespace

FireRenderCache::FireRenderCache(gpu::Context& context, const FrameResources& frameResources,
                                 Size size)
    : context_(context),
      frameResources_(frameResources),
      size_(size),
      shapes_(makeVolume(1, 1, gpu::TextureFormat::Rgba16ui)),
      sources_(makeVolume(kFlameHeadroom, 1)),
      flames_(makeVolume(kFlameHeadroom, 1)),
      ashes_(makeVolume(kFlameHeadroom, 1)),
      bodies_(makeVolume(kSmokeHeadroom, kBlockSide)),
      rawGas_(makeVolume(kSmokeHeadroom, kBlockSide)),
      softGas_(makeVolume(kSmokeHeadroom, kBlockSide)),
      gas_(makeVolume(kSmokeHeadroom, kBlockSide)),
      light_(makeVolume(kSmokeHeadroom, kBlockSide)),
      sun_(makeVolume(kSmokeHeadroom, kBrickSide)),
      blocks_(makeVolume(kSmokeHeadroom, kBlockSide, gpu::TextureFormat::Rgba16ui)),
      links_(makeVolume(kSmokeHeadroom, kBlockSide, gpu::TextureFormat::Rgba16ui)),
      paths_(makeVolume(kSmokeHeadroom, kBlockSide, gpu::TextureFormat::Rgba8ui)),
      gaps_{makeVolume(kSmokeHeadroom, kBrickSide, gpu::TextureFormat::Rgba8ui),
            makeVolume(kSmokeHeadroom, kBrickSide, gpu::TextureFormat::Rgba8ui)},
      glow_{makeVolume(kSmokeHeadroom, kBrickSide, gpu::TextureFormat::Rgba16f),
            makeVolume(kSmokeHeadroom, kBrickSide, gpu::TextureFormat::Rgba16f)} {
    clearTexturesAndWait(context, {&shapes_, &sources_, &flames_, &ashes_, &bodies_, &rawGas_,
                                   &softGas_, &gas_, &light_, &sun_, &blocks_, &links_, &paths_,
                                   &gaps_[0], &gaps_[1], &glow_[0], &glow_[1]});
}

std::string FireRenderCache::describe() const {
    return formatText("drawing a {} grid in 3D", toString(size_));
}

gpu::Texture FireRenderCache::makeVolume(std::uint32_t headroom, std::uint32_t cellsInTexel,
                                         gpu::TextureFormat texel) const {
    const auto countTexels = [&](std::uint32_t cells) {
        return countBricks(cells) * kBrickSide / cellsInTexel;
    };
    const VkExtent3D size = {countTexels(size_.width), countTexels(size_.height),
                             countTexels(size_.depth + headroom)};
    return {context_, {.size = size, .texel = texel}, describe()};
}

std::uint64_t FireRenderCache::brickCount() const {
    const VkExtent3D bricks = gaps_[0].size();
    return std::uint64_t{bricks.width} * bricks.height * bricks.depth;
}

std::uint64_t FireRenderCache::blockCount() const {
    const VkExtent3D blocks = bodies_.size();
    return std::uint64_t{blocks.width} * blocks.height * (shapes_.size().depth / kBlockSide);
}

Bindings FireRenderCache::bindings(const fire::View& view) const {
    Bindings result = {.buffers = {view.buffers.begin(), view.buffers.end()},
                       .sampled = frameResources_.noise()};
    result.sampled.insert(result.sampled.end(),
                          {&shapes_, &sources_, &flames_, &bodies_, &rawGas_, &softGas_, &gas_,
                           &light_, &gaps_[1], &glow_[1], &ashes_, &blocks_, &links_, &sun_});
    return result;
}

void FireRenderCache::Recording::run(ComputeKernel& kernel, VkExtent3D extent,
                                     std::initializer_list<gpu::BufferRange> buffers,
                                     std::initializer_list<const gpu::Texture*> stored) {
    bindings.buffers.resize(kFirstOwnBinding);
    bindings.buffers.insert(bindings.buffers.end(), buffers);
    bindings.stored = stored;
    kernel.run(commands, bindings, constants, extent);
}

void FireRenderCache::Recording::run(ComputeKernel& kernel, const gpu::Buffer& list,
                                     std::initializer_list<gpu::BufferRange> buffers,
                                     std::initializer_list<const gpu::Texture*> stored) {
    bindings.buffers.resize(kFirstOwnBinding);
    bindings.buffers.push_back(list.whole());
    bindings.buffers.insert(bindings.buffers.end(), buffers);
    bindings.stored = stored;
    kernel.run(commands, bindings, constants, list);
}

void FireRenderCache::update(gpu::Commands& commands, const fire::View& view,
                             FireConstants constants, const std::vector<Flood>& floods,
                             const std::shared_ptr<const LandMap>& land, Pacing pacing) {
    const FireConstants& last = source_.constants;
    constants.rebuildsAll = source_.storage != view.storage || last.layer != constants.layer ||
                            (last.overlay == kNoOverlay) != (constants.overlay == kNoOverlay) ||
                            last.params.ignition != view.params.ignition ||
                            last.params.wetIgnition != view.params.wetIgnition ||
                            last.ruleFlags != constants.ruleFlags || source_.floods != floods ||
                            source_.land != land;
    constants.floodCount = static_cast<std::uint32_t>(floods.size());
    if (constants.rebuildsAll != 0) {
        floods_.upload(context_, commands, std::as_bytes(std::span(floods)), describe());
        land_.upload(context_, commands, land ? land->bytes() : LandMap().bytes(), describe());
    }
    // Ticks in flight can be deferred, so textures that were built behind them may be stale.
    const bool isStale =
        constants.rebuildsAll != 0 || !source_.isIdle || last.params.step != view.params.step;
    Recording recording = {commands, bindings(view), constants};
    recording.bindings.buffers.push_back(marks_.whole());
    const Portion portion = constants.rebuildsAll != 0 ? Portion::Whole : pacing.portion;
    if (portion == Portion::None)
        return;
    if (portion == Portion::Whole)
        runStages(recording, kStages.size());
    if (isStale && !isUpdating()) {
        nextStage_ = 0;
        elapsedFrames_ = 0;
        runStages(recording, 1);
        source_ = {view.storage, constants, floods, land, pacing.isIdle};
    }
    if (portion == Portion::Whole)
        runStages(recording, kStages.size());
    else if (isUpdating())
        runDueStages(recording);
    if (!isUpdating() && tracedSun_ != constants.toSun)
        updateSunlight(recording);
}

void FireRenderCache::runStages(Recording& recording, std::size_t endStage) {
    for (; nextStage_ < std::min(endStage, kStages.size()); ++nextStage_)
        (this->*kStages.at(nextStage_))(recording);
}

void FireRenderCache::runDueStages(Recording& recording) {
    if (elapsedFrames_++ == 0) {
        // The first stage has filled the list. The later frames are paced by its length.
        const VkBufferCopy region = {.srcOffset = (kListHeaderWords - 1) * sizeof(std::uint32_t),
                                     .size = sizeof(std::uint32_t)};
        recording.commands.copy(changedBricks_, changedBrickCount_, {&region, 1});
        recording.commands.barrier();
        return;
    }
    const std::size_t brickCount = changedBrickCount_.mapped<std::uint32_t>().front();
    const std::size_t frameCount =
        std::min(kMinAmortizedFrames + brickCount / kBricksPerFrame, kMaxAmortizedFrames);
    runStages(recording, elapsedFrames_ * kStages.size() / frameCount);
}

/// Updates the cells' kinds and voxels. They share a stage, so that they are of the same tick.
void FireRenderCache::updateShapes(Recording& recording) {
    if (!source_.storage)
        recording.commands.fill(marks_.whole(), 0);
    for (const gpu::Buffer* list : {&changedBricks_, &summaryBricks_, &linkBricks_, &flameBricks_,
                                    &gasBricks_, &litBricks_, &shapeBlocks_, &flameBlocks_})
        clearWorkList(recording.commands, *list);
    recording.commands.barrier();

    recording.run(findChanges_, gaps_[0].size(),
                  {changedBricks_.whole(), summaryBricks_.whole(), progress_.whole()}, {});
    recording.run(
        classifyBlocks_, changedBricks_,
        {summaryBricks_.whole(), linkBricks_.whole(), shapeBlocks_.whole(), shapeHashes_.whole()},
        {&blocks_});
    recording.run(buildShapes_, shapeBlocks_, {floods_.range(), land_.range()}, {&shapes_});
}

/// Updates the other textures that depend only on adjacent cells.
void FireRenderCache::updateSummaries(Recording& recording) {
    clearWorkList(recording.commands, particleBricks_);
    recording.run(summariseBlocks_, summaryBricks_, {}, {&sources_, &ashes_, &bodies_, &rawGas_});
    recording.run(linkBlocks_, linkBricks_, {}, {&links_});
    recording.run(markReach_, gaps_[0].size(), {particleBricks_.whole(), progress_.whole()},
                  {&glow_[0]});
}

/// Sweeps z, x, y, x and z, which is enough for paths over hills and through doorways.
void FireRenderCache::updatePaths(Recording& recording) {
    const VkExtent3D size = paths_.size();
    recording.constants.sweep = 0;
    for (const std::uint32_t axis : {2U, 0U, 1U, 0U, 2U}) {
        recording.constants.axis = axis;
        const VkExtent3D lines = {axis == 0 ? size.height : size.width,
                                  axis == 2 ? size.height : size.depth, 1};
        recording.run(measurePaths_, lines, {}, {&paths_});
        ++recording.constants.sweep;
    }
}

/// Flames and smoke are rebuilt in the bricks that they can reach.
void FireRenderCache::updateFlames(Recording& recording) {
    recording.run(listReachedBricks_, gaps_[0].size(), {flameBricks_.whole(), gasBricks_.whole()},
                  {&flames_, &softGas_, &gas_});
    recording.run(findFlameSources_, flameBricks_, {flameBlocks_.whole()}, {&flames_, &paths_});
    recording.run(buildFlames_, flameBlocks_, {}, {&flames_});
}

void FireRenderCache::updateSmoke(Recording& recording) {
    recording.run(blurGas_, gasBricks_, {}, {&softGas_, &rawGas_});
    recording.run(buildPlumes_, gasBricks_, {}, {&gas_});
}

/// Also computes the gaps, which share the glow's blur.
void FireRenderCache::updateFirelight(Recording& recording) {
    const VkExtent3D bricks = gaps_[0].size();
    recording.run(seedGaps_, bricks, {}, {&gaps_[0]});
    for (std::uint32_t axis = 0; axis < 3; ++axis) {
        const std::uint32_t from = axis % 2;
        std::array extent = {bricks.width, bricks.height, bricks.depth};
        extent.at(axis) = divideUp(extent.at(axis), kBlurredBricks);
        recording.constants.axis = axis;
        recording.run(blurBricks_, VkExtent3D{extent[0], extent[1], extent[2]}, {},
                      {&gaps_.at(1 - from), &glow_.at(1 - from), &gaps_.at(from), &glow_.at(from)});
    }
    recording.run(listLitBricks_, bricks, {litBricks_.whole()}, {&light_});
    recording.run(lightBlocks_, litBricks_, {}, {&light_, &paths_});
}

void FireRenderCache::updateSunlight(Recording& recording) {
    recording.run(traceSunlight_, sun_.size(), {}, {&sun_, &paths_});
    tracedSun_ = recording.constants.toSun;
}

} // namespace wildfire::render
