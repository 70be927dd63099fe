// The top-down map of a forest. Its arrays have one element per pixel, with the top row first.
#include <wildfire/forest/picture.hpp>

#include "forest/queries.hpp"
#include "forest/solver.hpp"
#include "render/forest/geometry.hpp"
#include "render/map/flames.hpp"
#include "render/map/layout.hpp"
#include "render/map/palette.hpp"

#include <wildfire/fire/picture.hpp>
#include <wildfire/forest.hpp>

namespace wildfire {
namespace render {
namespace {

constexpr Colour kMapCharcoal = Colour::hex(0x242020);

/// The topmost surface at a pixel.
struct MapPixel {
    Colour colour;
    float height = 0;
    float flame = 0;
};

Colour getCrownColour(const Forest& forest, const ForestModule& module, const ModuleState& state) {
    const bool isConifer = forest.trees()[module.tree].species == Species::Conifer;
    const Colour living =
        mix(Colour::hex(isConifer ? 0x2c5a38 : 0x5c8a34),
            Colour::hex(isConifer ? 0x54803c : 0xa0a840), getTreeTint(module.tree));
    const Colour dead =
        mix(Colour::hex(0x8a5628), kMapCharcoal, ramp(0.9F, 0.3F, state.foliageLeft));
    if (module.foliageMass == 0)
        return mix(Colour::hex(0x54392a), kMapCharcoal, ramp(1, 0.98F, state.radiusScale));
    return mix(living, dead, ramp(1, 0.9F, state.foliageLeft));
}

class ForestMapper {
public:
    ForestMapper(const ForestSim& sim, Resolution size)
        : sim_(sim),
          ground_(sim.forest().ground()),
          scale_(static_cast<float>(size.width) / ground_.width),
          tallest_(std::max(getMaxTreeHeight(sim.forest()), sim.settings().air.cellSize)),
          pixels_(size.width, size.height) {
        rasterizeGround();
        auto module = sim.forest().modules().begin();
        for (const ModuleState& state : sim.modules())
            rasterizeModule(*module++, state);
    }

    /// Draws the map centred in `image`.
    void material(Image& image, std::uint64_t frame) const {
        const Array2d<float> flames =
            pixels_.transform([&](int x, int y) { return pixels_.at(x, y).flame; });
        const Array2d<float> flame = blur(flames, toPixels(0.025F * tallest_));
        const Array2d<float> glow = blur(flames, toPixels(0.2F * tallest_));
        const float flameSize = 0.08F * tallest_ * scale_;
        const int left = (image.width() - pixels_.width()) / 2;
        const int top = (image.height() - pixels_.height()) / 2;
        for (int y = 0; y < pixels_.height(); ++y) {
            for (int x = 0; x < pixels_.width(); ++x) {
                const Colour surface = pixels_.at(x, y).colour;
                Colour colour = applyGlow(surface * getSunIntensity(x, y), surface, glow.at(x, y));
                if (flame.at(x, y) > 0.01F)
                    colour = applyFlame(colour, flame.at(x, y), static_cast<float>(x) / flameSize,
                                        static_cast<float>(y) / flameSize, frame);
                image.pixels()[static_cast<std::size_t>(top + y) * image.width() + left + x] =
                    colour.pixel();
            }
        }
    }

private:
    int toPixels(float metres) const {
        return std::clamp(static_cast<int>(metres * scale_), 1, pixels_.width());
    }

    /// The sun is high in the north-west.
    float getSunIntensity(int x, int y) const {
        float shadow = 0;
        for (const float fraction : {0.02F, 0.05F, 0.1F, 0.18F}) {
            const int away = toPixels(fraction * tallest_);
            const float rise =
                pixels_.atClamped(x - away, y - away).height - pixels_.at(x, y).height;
            shadow += ramp(0, 2.5F, rise * scale_ / static_cast<float>(away)) / 4;
        }
        return 1.25F - 0.95F * shadow;
    }

    void rasterizeGround() {
        std::vector<ForestPoint> positions;
        for (int y = 0; y < pixels_.height(); ++y) {
            for (int x = 0; x < pixels_.width(); ++x)
                positions.push_back({(static_cast<float>(x) + 0.5F) / scale_ - ground_.width / 2, 0,
                                     (static_cast<float>(y) + 0.5F) / scale_ - ground_.length / 2});
        }
        const std::vector<forest::LitterHistory> litter =
            forest::readLitterHistories(getImpl(sim_), positions);
        for (int index = 0; index < std::ssize(positions); ++index) {
            const auto [x, unused, z] = positions[index];
            const auto& [now, burnt, raked] = litter[index];
            const float first = raked ? 0 : ground_.at(ground_.litter, x, z);
            Colour colour = mix(Colour::hex(0x8c8850), Colour::hex(0x66492c), ramp(0, 0.5F, first));
            colour = mix(colour, Colour::hex(0x2c4a64), 0.6F * ramp(0.5F, 3, now.water));
            const float lost = burnt / (burnt + now.load + 0.1F);
            pixels_.at(index % pixels_.width(), index / pixels_.width()) = {
                mix(colour, kMapCharcoal, now.burning ? 1 : ramp(0.45F, 0.7F, lost)),
                ground_.heightAt(x, z), now.burning ? 0.6F * ramp(0.8F, 0.1F, lost) : 0};
        }
    }

    void rasterizeModule(const ForestModule& module, const ModuleState& state) {
        if (!state.standing)
            return;
        const bool isLeafy = module.foliageMass > 0 && state.foliageLeft > 0;
        const float wood = sim_.forest().nodes()[module.nodes.first].radius * state.radiusScale;
        const float tuft = std::min(0.6F * module.reach, 1.6F * std::sqrt(module.foliageMass));
        const float radius = std::max((isLeafy ? tuft : wood) * scale_, 0.5F);
        const Colour colour = getCrownColour(sim_.forest(), module, state);
        const float flame = state.burning ? (isLeafy ? 1.0F : 0.2F) : 0;
        const float centreX = (module.centre.x + ground_.width / 2) * scale_ - 0.5F;
        const float centreY = (module.centre.z + ground_.length / 2) * scale_ - 0.5F;
        const auto within = [](float position, int count) {
            return static_cast<int>(std::clamp(position, 0.0F, static_cast<float>(count)));
        };
        const int right = within(centreX + radius + 1, pixels_.width());
        const int bottom = within(centreY + radius + 1, pixels_.height());
        for (int y = within(centreY - radius, pixels_.height()); y < bottom; ++y) {
            for (int x = within(centreX - radius, pixels_.width()); x < right; ++x) {
                const float away =
                    std::hypot(static_cast<float>(x) - centreX, static_cast<float>(y) - centreY);
                if (away > radius)
                    continue;
                MapPixel& top = pixels_.at(x, y);
                top.flame = std::max(top.flame, flame);
                const float height = module.centre.y + (radius - away) / scale_;
                if (height > top.height)
                    top = {colour, height, top.flame};
            }
        }
    }

    const ForestSim& sim_;
    const ForestGround& ground_;
    float scale_; ///< Pixels in a metre.
    float tallest_;
    Array2d<MapPixel> pixels_;
};

} // namespace
} // namespace render

Image drawMap(const ForestSim& sim, const MapOptions& options) {
    const ForestGround& ground = sim.forest().ground();
    const auto fit = [&](Resolution maxSize) {
        return render::fitResolution(maxSize, ground.width, ground.length);
    };
    Image image(options.resolution.value_or(fit({1024, 1024})));
    std::ranges::fill(image.pixels(), render::kBackground.pixel());
    const Resolution size = fit(image.resolution());
    render::ForestMapper(sim, size).material(image, options.frame);

    const Bounds plot = {{-ground.width / 2, -ground.length / 2},
                         {ground.width / 2, ground.length / 2}};
    for (const Marker& marker : options.markers)
        render::drawMapMarker(marker, plot, size, image);
    return image;
}

} // namespace wildfire
