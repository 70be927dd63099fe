#pragma once

#include "fire/view.hpp"
#include "render/common/frame_resources.hpp"
#include "render/fire/constants.h"
#include "render/water/land_map.hpp"

#include <wildfire/grid.hpp>

namespace wildfire::render {

/// The textures from which a fire grid is ray traced; see textures.glsl. An update recomputes only
/// what the ticks since the last one can have changed, and gives the same texels as a new cache.
class FireRenderCache {
public:
    /// Throws if the grid is too large for the device to draw.
    FireRenderCache(gpu::Context& context, const FrameResources& frameResources, Size size);

    Size size() const { return size_; }

    /// How much of an update a call records. A full rebuild is always recorded whole.
    enum class Portion {
        Whole,
        OneFrame, ///< See RenderOptions::amortizesUpdate.
        None,
    };

    struct Pacing {
        bool isIdle; ///< No tick is in flight.
        Portion portion;
    };

    /// Records the updates that `constants` requires.
    void update(gpu::Commands& commands, const fire::View& view, FireConstants constants,
                const std::vector<Flood>& floods, const std::shared_ptr<const LandMap>& land,
                Pacing pacing);

    /// True between the frames of an amortized update.
    bool isUpdating() const { return nextStage_ < kStages.size(); }

    /// The solver's buffers, and the textures of noise.glsl and textures.glsl.
    Bindings bindings(const fire::View& view) const;

    const gpu::Buffer& particleBricks() const { return particleBricks_; }

private:
    /// The inputs of the last update.
    struct Source {
        std::shared_ptr<const void> storage;
        FireConstants constants = {};
        std::vector<Flood> floods;
        std::shared_ptr<const LandMap> land;
        bool isIdle = false;
    };

    /// What every kernel of one update is recorded with.
    struct Recording {
        gpu::Commands& commands;
        Bindings bindings; ///< Those of bricks.glsl.
        FireConstants constants;

        /// Binds a kernel's own `buffers` and its `stored` images, and runs it over `extent`.
        void run(ComputeKernel& kernel, VkExtent3D extent,
                 std::initializer_list<gpu::BufferRange> buffers,
                 std::initializer_list<const gpu::Texture*> stored);

        /// The same over a work list, which is bound before `buffers`.
        void run(ComputeKernel& kernel, const gpu::Buffer& list,
                 std::initializer_list<gpu::BufferRange> buffers,
                 std::initializer_list<const gpu::Texture*> stored);
    };

    /// The stages of an update, in order. A frame can be drawn between any two.
    void updateShapes(Recording& recording);
    void updateSummaries(Recording& recording);
    void updatePaths(Recording& recording);
    void updateFlames(Recording& recording);
    void updateSmoke(Recording& recording);
    void updateFirelight(Recording& recording);
    void updateSunlight(Recording& recording);

    static constexpr std::array kStages = {
        &FireRenderCache::updateShapes,  &FireRenderCache::updateSummaries,
        &FireRenderCache::updatePaths,   &FireRenderCache::updateFlames,
        &FireRenderCache::updateSmoke,   &FireRenderCache::updateFirelight,
        &FireRenderCache::updateSunlight};

    /// Records the remaining stages whose index is below `endStage`.
    void runStages(Recording& recording, std::size_t endStage);

    /// Records the stages of an amortized update that are due in this frame, if any.
    void runDueStages(Recording& recording);

    gpu::Texture makeVolume(std::uint32_t headroom, std::uint32_t cellsInTexel,
                            gpu::TextureFormat texel = gpu::TextureFormat::Rgba8) const;
    std::uint64_t brickCount() const;
    std::uint64_t blockCount() const; ///< Of the per-cell textures.
    std::string describe() const;

    gpu::Context& context_;
    const FrameResources& frameResources_;
    Size size_;
    Source source_;
    std::size_t nextStage_ = kStages.size();
    std::size_t elapsedFrames_ = 0; ///< Of the current update.
    glm::vec3 tracedSun_ = {};      ///< The direction that `sun_` was last traced for.

    gpu::Texture shapes_;
    gpu::Texture sources_;
    gpu::Texture flames_;
    gpu::Texture ashes_;
    gpu::Texture bodies_;
    gpu::Texture rawGas_;
    gpu::Texture softGas_;
    gpu::Texture gas_;
    gpu::Texture light_;
    gpu::Texture sun_;
    gpu::Texture blocks_;
    gpu::Texture links_;
    gpu::Texture paths_;
    /// Ping-pong pairs for blur_bricks.comp. The result is in element 1.
    std::array<gpu::Texture, 2> gaps_;
    std::array<gpu::Texture, 2> glow_;

    gpu::Buffer progress_ = makeWordBuffer(context_, 2, describe());
    /// The length of `changedBricks_` in the last amortized update, for the host.
    gpu::Buffer changedBrickCount_{context_, sizeof(std::uint32_t), gpu::Memory::Coherent};
    gpu::Buffer marks_ = makeWordBuffer(context_, brickCount(), describe());
    gpu::Buffer shapeHashes_ = makeWordBuffer(context_, blockCount(), describe());
    gpu::Buffer changedBricks_ = makeWorkList(context_, brickCount(), describe());
    gpu::Buffer summaryBricks_ = makeWorkList(context_, brickCount(), describe());
    gpu::Buffer linkBricks_ = makeWorkList(context_, brickCount(), describe());
    gpu::Buffer flameBricks_ = makeWorkList(context_, brickCount(), describe());
    gpu::Buffer gasBricks_ = makeWorkList(context_, brickCount(), describe());
    gpu::Buffer litBricks_ = makeWorkList(context_, brickCount(), describe());
    gpu::Buffer particleBricks_ = makeWorkList(context_, brickCount(), describe());
    gpu::Buffer shapeBlocks_ = makeWorkList(context_, blockCount(), describe());
    gpu::Buffer flameBlocks_ = makeWorkList(context_, blockCount(), describe());
    UploadBuffer floods_;
    UploadBuffer land_;

    ComputeKernel findChanges_{context_, spirv::find_changes_comp};
    ComputeKernel classifyBlocks_{context_, spirv::classify_blocks_comp};
    ComputeKernel buildShapes_{context_, spirv::build_shapes_comp};
    ComputeKernel summariseBlocks_{context_, spirv::summarise_blocks_comp};
    ComputeKernel linkBlocks_{context_, spirv::link_blocks_comp};
    ComputeKernel measurePaths_{context_, spirv::measure_paths_comp};
    ComputeKernel markReach_{context_, spirv::mark_reach_comp};
    ComputeKernel listReachedBricks_{context_, spirv::list_reached_bricks_comp};
    ComputeKernel findFlameSources_{context_, spirv::find_flame_sources_comp};
    ComputeKernel buildFlames_{context_, spirv::build_flames_comp};
    ComputeKernel blurGas_{context_, spirv::blur_gas_comp};
    ComputeKernel buildPlumes_{context_, spirv::build_plumes_comp};
    ComputeKernel seedGaps_{context_, spirv::seed_gaps_comp};
    ComputeKernel blurBricks_{context_, spirv::blur_bricks_comp};
    ComputeKernel listLitBricks_{context_, spirv::list_lit_bricks_comp};
    ComputeKernel lightBlocks_{context_, spirv::light_blocks_comp};
    ComputeKernel traceSunlight_{context_, spirv::trace_sunlight_comp};
};

} // namespace wildfire::render
