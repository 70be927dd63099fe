// The solver-independent resources of a frame: camera, daylight, noise, markers, and the images
// that kernels accumulate radiance in. frame_resources.glsl is the shader side.
#pragma once

#include "render/common/compute_kernel.hpp"
#include "render/common/frame.h"
#include "wildfire_render_spirv.hpp"

#include <wildfire/render_options.hpp>

#include <optional>

namespace wildfire::render {

/// The validated options of a frame, with the default camera and clock resolved.
struct RenderView {
    RenderOptions options;
    Camera camera;
    double clock = 0;

    /// In an image of several solvers, each render pass has a view in its own space.
    std::uint32_t passIndex = 0;
    float unit = 1; ///< As in Frame.

    float rain = 0; ///< 0 to 1. It overcasts the sky.
};

/// Throws InvalidArgument if an option is out of range. The caller checks `options.layer`.
void validate(const RenderOptions& options);

/// Returns the time, in ticks, at the fraction `blend` through a solver's last tick.
inline double getTickTime(std::uint64_t tickCount, float blend) {
    return static_cast<double>(tickCount) - 1 + blend;
}

/// Returns the clock that animates flames, smoke and ripples: `options.clock`, or the tick time.
inline double getAnimationClock(const RenderOptions& options, std::uint64_t tickCount) {
    return options.clock.value_or(getTickTime(tickCount, options.blend));
}

inline bool isFalseColour(const RenderOptions& options) {
    return options.overlay != Overlay::None;
}

/// Returns the number of rays per pixel.
std::uint32_t getSampleCount(Quality quality);
SampleInfo getSampleInfo(Quality quality, std::uint32_t index);

class FrameResources {
public:
    explicit FrameResources(gpu::Context& context);

    /// For both of these, the previous frame must have finished.
    void reserve(Resolution resolution);
    void beginFrame(gpu::Commands& commands, std::span<const RenderView> renderViews);

    /// Fills reflectionPixels(), after a sample's surfaces and water are drawn.
    void listReflections(gpu::Commands& commands);

    /// Composites the particles, after which radiance() holds the complete frame.
    void endFrame(gpu::Commands& commands);

    /// The textures of noise.glsl.
    std::vector<const gpu::Texture*> noise() const { return {&worleyNoise_, &perlinNoise_}; }

    /// Returns `bindings` followed by those of frame_resources.glsl.
    Bindings appendBindings(Bindings bindings, std::uint32_t passIndex) const;

    /// A Frame, for shaders that do not include frame_resources.glsl.
    gpu::BufferRange frame(std::uint32_t passIndex) const { return frames_.at(passIndex).range(); }

    VkExtent3D pixels() const { return targets_->radiance.size(); }
    const gpu::Buffer& reflectionPixels() const { return targets_->reflectionPixels; }

    /// Runs `kernel` once for each ray of a sample.
    template <typename Constants>
    void traceRays(gpu::Commands& commands, ComputeKernel& kernel, const Bindings& bindings,
                   const Constants& constants) const {
        if (constants.sampleInfo.isReflected != 0)
            kernel.run(commands, bindings, constants, reflectionPixels());
        else
            kernel.run(commands, bindings, constants, pixels());
    }

    const gpu::Texture& radiance() const { return targets_->radiance; }
    bool reflects() const { return reflects_; }

private:
    struct Targets {
        Targets(gpu::Context& context, Resolution size);

        Resolution resolution;
        gpu::Buffer particles;
        gpu::Buffer reflectionPixels;
        gpu::Buffer compositeRecords; ///< One record, until an image has several passes.
        gpu::Texture surfaces;
        gpu::Texture reflectedSurfaces;
        gpu::Texture reflections;
        gpu::Texture radiance;
    };

    gpu::Context& context_;
    ComputeKernel listReflections_{context_, spirv::list_reflections_comp};
    ComputeKernel addParticles_{context_, spirv::composite_particles_comp};
    gpu::Texture worleyNoise_;
    gpu::Texture perlinNoise_;
    std::vector<UploadBuffer> frames_;
    UploadBuffer markers_;
    UploadBuffer markerBins_;
    std::unique_ptr<Targets> targets_;
    bool reflects_ = false;
};

/// Returns the subject of an error message about an image's size.
std::string describeImage(Resolution resolution);

inline std::uint64_t getPixelCount(Resolution resolution) {
    return static_cast<std::uint64_t>(resolution.width) * resolution.height;
}

inline VkExtent3D toExtent(Resolution resolution) {
    return {static_cast<std::uint32_t>(resolution.width),
            static_cast<std::uint32_t>(resolution.height), 1};
}

gpu::Texture makeImageTexture(const gpu::Context& context, Resolution resolution,
                              gpu::TextureFormat texel);

} // namespace wildfire::render
