#include "render/common/post_processor.hpp"

#include "base/format.hpp"
#include "render/common/frame_resources.hpp"
#include "render/common/legend_image.hpp"

#include <cmath>

namespace wildfire::render {
namespace {

/// Downsampling stops at about this many rows, so that the bloom width is resolution-independent.
constexpr int kMinBloomHeight = 12;
constexpr int kRowsPerLegendMargin = 45;

std::optional<Image> drawOverlayLegend(const RenderOptions& options) {
    Legend legend = legendOf(options.overlay);
    if (options.layer)
        legend.title +=
            formatText("{} {}", legend.title.empty() ? "Layer" : ", layer", *options.layer);
    if (!options.legend || legend.title.empty())
        return std::nullopt;
    return drawLegend(legend, options.resolution);
}

} // namespace

LegendPlacement uploadLegend(gpu::Context& context, gpu::Commands& commands,
                             const RenderOptions& options, UploadBuffer& buffer) {
    const std::optional<Image> legend = drawOverlayLegend(options);
    buffer.upload(context, commands,
                  legend ? std::as_bytes(legend->pixels()) : std::span<const std::byte>(),
                  "the legend");
    if (!legend)
        return {};
    const int height = options.resolution.height;
    const int margin = height / kRowsPerLegendMargin;
    return {{margin, height - margin - legend->height()}, {legend->width(), legend->height()}};
}

PostProcessor::Targets::Targets(gpu::Context& context, Resolution size)
    : resolution(size),
      pixels(makeWordBuffer(context, getPixelCount(size), describeImage(size))),
      tonemapped(makeImageTexture(context, size, gpu::TextureFormat::Rgba8)) {
    do {
        size = {(size.width + 1) / 2, (size.height + 1) / 2};
        blooms.push_back(makeImageTexture(context, size, gpu::TextureFormat::Rgba16f));
    } while (size.height > kMinBloomHeight);

    std::vector<const gpu::Texture*> textures = {&tonemapped};
    for (const gpu::Texture& bloom : blooms)
        textures.push_back(&bloom);
    clearTexturesAndWait(context, textures);
}

PostProcessor::PostProcessor(gpu::Context& context) : context_(context) {}

Output PostProcessor::record(gpu::Commands& commands, const gpu::Texture& radiance,
                             const RenderOptions& options) {
    const Resolution resolution = options.resolution;
    PostProcessConstants constants = {.resolution = {resolution.width, resolution.height},
                                      .exposure = std::exp2(options.exposure),
                                      .isFalseColour = isFalseColour(options),
                                      .smoothsEdges = getSampleCount(options.quality) == 1};
    const LegendPlacement legend = uploadLegend(context_, commands, options, legend_);
    constants.legendCorner = legend.corner;
    constants.legendSize = legend.size;
    if (!targets_ || targets_->resolution != resolution)
        targets_ = std::make_unique<Targets>(context_, resolution);

    const std::vector<gpu::Texture>& blooms = targets_->blooms;
    for (std::size_t level = 0; level < blooms.size(); ++level) {
        constants.isFirstLevel = level == 0;
        const gpu::Texture* larger = level == 0 ? &radiance : &blooms[level - 1];
        bloomDown_.run(commands, {.sampled = {larger}, .stored = {&blooms[level]}}, constants,
                       blooms[level].size());
    }
    for (std::size_t level = blooms.size() - 1; level > 0; --level) {
        const gpu::Texture& larger = blooms[level - 1];
        bloomUp_.run(commands, {.sampled = {&blooms[level]}, .stored = {&larger}}, constants,
                     larger.size());
    }
    tonemap_.run(commands,
                 {.sampled = {&radiance, &blooms.front()}, .stored = {&targets_->tonemapped}},
                 constants, radiance.size());
    writeOutput_.run(commands,
                     {.buffers = {targets_->pixels.whole(), legend_.range()},
                      .sampled = {&targets_->tonemapped}},
                     constants, radiance.size());
    return {&targets_->pixels, resolution};
}

} // namespace wildfire::render
