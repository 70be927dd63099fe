#include "render/common/frame_resources.hpp"

#include "base/checks.hpp"
#include "render/common/camera_basis.hpp"
#include "render/common/daylight.hpp"
#include "render/common/marker_bins.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

namespace wildfire::render {
namespace {

float getStepScale(Quality quality) {
    switch (quality) {
    case Quality::Draft:
        return 2;
    case Quality::Normal:
        return 1;
    default:
        return 1.25F; // Jittered samples hide the longer steps.
    }
}

Frame makeFrame(const RenderView& renderView, bool isComposite) {
    const RenderOptions& options = renderView.options;
    const CameraBasis basis(renderView.camera, options.resolution);
    const double periods = renderView.clock / kClockPeriod;
    Frame frame = {.eye = basis.eye,
                   .pixelAngle = basis.pixelAngle,
                   .forward = basis.forward,
                   .clock = static_cast<float>((periods - std::floor(periods)) * kClockPeriod),
                   .right = basis.right,
                   .sampleWeight = 1 / static_cast<float>(getSampleCount(options.quality)),
                   .up = basis.up,
                   .stride = getStepScale(options.quality),
                   .daylight = applyOvercast(computeDaylight(options.sun), renderView.rain),
                   .resolution = {options.resolution.width, options.resolution.height},
                   .reflects = options.quality != Quality::Draft && !isFalseColour(options),
                   .markerCount = static_cast<std::uint32_t>(options.markers.size()),
                   .passIndex = renderView.passIndex,
                   .isComposite = isComposite,
                   .unit = renderView.unit};
    frame.daylight.focus = renderView.camera.distance;
    const Legend legend = legendOf(options.overlay);
    for (std::size_t value = 0; value < legend.entries.size(); ++value)
        frame.key[value] = std::bit_cast<std::uint32_t>(legend.entries[value].colour);
    return frame;
}

gpu::Texture makeNoise(const gpu::Context& context) {
    return {context, {.size = {kNoiseSide, kNoiseSide, kNoiseSide}, .repeats = true}, "noise"};
}

} // namespace

void validate(const RenderOptions& options) {
    constexpr double kMaxClock = 1e15;
    validate(options.resolution);
    if (options.camera)
        validate(*options.camera);
    requireRange("the quality", static_cast<int>(options.quality), 0,
                 static_cast<int>(Quality::Best));
    if (options.overlay == Overlay::Temperature)
        fail(ErrorCode::InvalidArgument, "only a picture of sand has the temperature overlay");
    requireRange("the overlay", static_cast<int>(options.overlay), 0,
                 static_cast<int>(Overlay::ActiveTiles));
    requireRange("the sun's azimuth", options.sun.azimuth, -1e6, 1e6);
    requireRange("the sun's elevation", options.sun.elevation, -90, 90);
    requireRange("the exposure", options.exposure, -10, 10);
    requireRange("the blend between ticks", options.blend, 0, 1);
    requireRange("the clock", options.clock.value_or(0), -kMaxClock, kMaxClock);
    requireRange("the number of markers", std::ssize(options.markers), 0,
                 RenderOptions::kMaxMarkers);
    for (const Marker& marker : options.markers) {
        requirePosition("a marker's foot", marker.foot);
        for (const float side : {marker.size.x, marker.size.y, marker.size.z})
            requireRange("a marker's size", side, 0.001F, 1e6);
    }
}

std::uint32_t getSampleCount(Quality quality) {
    if (quality == Quality::Best)
        return 16;
    return quality == Quality::High ? 4 : 1;
}

SampleInfo getSampleInfo(Quality quality, std::uint32_t index) {
    // N-rooks pattern: no two samples share a row or a column.
    const std::uint32_t count = getSampleCount(quality);
    const auto side = static_cast<std::uint32_t>(std::lround(std::sqrt(count)));
    const std::uint32_t row = (index % side) * side + (side - 1 - index / side);
    return {.jitter = (vec2(index, row) + 0.5F) / static_cast<float>(count), .index = index};
}

std::string describeImage(Resolution resolution) {
    return formatText("a {}x{} picture", resolution.width, resolution.height);
}

gpu::Texture makeImageTexture(const gpu::Context& context, Resolution resolution,
                              gpu::TextureFormat texel) {
    return {context,
            {.size = toExtent(resolution), .isVolume = false, .texel = texel},
            describeImage(resolution)};
}

FrameResources::Targets::Targets(gpu::Context& context, Resolution size)
    : resolution(size),
      particles(makeWordBuffer(context, getPixelCount(size) * kParticleWords, describeImage(size))),
      reflectionPixels(makeWorkList(context, getPixelCount(size), describeImage(size))),
      compositeRecords(makeWordBuffer(context, kCompositeWords, describeImage(size))),
      surfaces(makeImageTexture(context, size, gpu::TextureFormat::Rgba32f)),
      reflectedSurfaces(makeImageTexture(context, size, gpu::TextureFormat::Rgba32f)),
      reflections(makeImageTexture(context, size, gpu::TextureFormat::Rgba16f)),
      radiance(makeImageTexture(context, size, gpu::TextureFormat::Rgba16f)) {
    clearTexturesAndWait(context, {&surfaces, &reflectedSurfaces, &reflections, &radiance});
}

FrameResources::FrameResources(gpu::Context& context)
    : context_(context), worleyNoise_(makeNoise(context)), perlinNoise_(makeNoise(context)) {
    clearTexturesAndWait(context, noise());
    ComputeKernel fill(context, spirv::generate_noise_comp);
    gpu::Commands commands(context);
    commands.begin();
    fill.run(commands, {.stored = noise()}, 0U, worleyNoise_.size());
    commands.submitAndWait();
}

void FrameResources::reserve(Resolution resolution) {
    if (targets_ && targets_->resolution == resolution)
        return;
    targets_.reset();
    targets_ = std::make_unique<Targets>(context_, resolution);
}

void FrameResources::beginFrame(gpu::Commands& commands, std::span<const RenderView> renderViews) {
    const RenderView& first = renderViews.front();
    const Resolution resolution = first.options.resolution;
    reserve(resolution);
    const bool isComposite = renderViews.size() > 1;
    const std::uint64_t recordWords = getPixelCount(resolution) * kCompositeWords;
    if (isComposite && targets_->compositeRecords.size() < recordWords * sizeof(uint))
        targets_->compositeRecords =
            makeWordBuffer(context_, recordWords, describeImage(resolution));

    frames_.resize(std::max(frames_.size(), renderViews.size()));
    for (const RenderView& renderView : renderViews) {
        const Frame frame = makeFrame(renderView, isComposite);
        reflects_ = frame.reflects != 0;
        frames_.at(renderView.passIndex)
            .upload(context_, commands, std::as_bytes(std::span(&frame, 1)), "a frame");
    }
    const MarkerBins bins = binMarkers(first.options.markers, first.camera, resolution);
    markers_.upload(context_, commands, std::as_bytes(std::span(bins.bodies)),
                    "drawing the markers");
    markerBins_.upload(context_, commands, std::as_bytes(std::span(bins.words)),
                       "drawing the markers");
    commands.fill(targets_->particles.whole(), 0);
    commands.barrier();
}

void FrameResources::listReflections(gpu::Commands& commands) {
    clearWorkList(commands, reflectionPixels());
    commands.barrier();
    listReflections_.run(commands, appendBindings({.sampled = noise()}, 0), 0U, pixels());
}

void FrameResources::endFrame(gpu::Commands& commands) {
    commands.barrier();
    addParticles_.run(commands, appendBindings({.sampled = noise()}, 0), 0U, pixels());
}

Bindings FrameResources::appendBindings(Bindings bindings, std::uint32_t passIndex) const {
    const Targets& targets = *targets_;
    bindings.buffers.insert(bindings.buffers.end(),
                            {frame(passIndex), markers_.range(), markerBins_.range(),
                             targets.particles.whole(), targets.reflectionPixels.whole(),
                             targets.compositeRecords.whole()});
    bindings.stored = {&targets.surfaces, &targets.reflectedSurfaces, &targets.reflections,
                       &targets.radiance};
    return bindings;
}

} // namespace wildfire::render
