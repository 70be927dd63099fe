#include "base/integers.hpp"
#include "cli/fire/sweep.hpp"

#include "base/format.hpp"
#include "cli/text.hpp"

#include "render/common/legend_image.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <functional>

namespace wildfire::cli {
namespace {

constexpr int kTargetSide = 1024; ///< Pixels. A small map is enlarged by a whole factor.
constexpr int kMaxSide = 8192;    ///< A larger map is subsampled.
constexpr int kMargin = 12;
constexpr std::size_t kMaxLegendFuels = 10;

constexpr Pixel kBackground = {28, 29, 33};
constexpr Pixel kUnreachedFuel = {186, 196, 178};
constexpr Pixel kBareGround = {92, 92, 96};
constexpr Pixel kOpenWater = {128, 168, 200};

/// From low to high risk. Its luminance falls evenly, so it is also legible in greyscale.
constexpr std::array<Pixel, 8> kColourRamp = {{{253, 240, 170},
                                               {252, 208, 110},
                                               {249, 168, 66},
                                               {238, 122, 42},
                                               {213, 76, 40},
                                               {172, 42, 56},
                                               {122, 24, 72},
                                               {68, 14, 66}}};

struct Scale {
    std::string title;
    const char* unit;
    double factor;   ///< From the raster's values to those of the legend.
    bool isReversed; ///< Low values mean high risk.
};

/// The smallest round band width with which the bands cover `maxValue`.
double chooseBandWidth(double maxValue) {
    for (double decade = 1e-3;; decade *= 10) {
        for (const double digits : {1.0, 1.25, 1.5, 2.0, 2.5, 3.0, 4.0, 5.0, 6.0, 8.0}) {
            if (digits * decade * kColourRamp.size() >= maxValue * (1 - 1e-6))
                return digits * decade;
        }
    }
}

/// The rise to the south-east. It spans several columns, because heights are whole layers.
int measureRise(const SweepResult& result, int x, int y) {
    constexpr int kRadius = 3;
    const auto getHeight = [&](int east, int north) -> int {
        const std::size_t column = std::clamp(east, 0, result.width - 1);
        const std::size_t row = std::clamp(north, 0, result.height - 1);
        return result.columns[column + row * result.width].top;
    };
    int rise = 0;
    for (int east = 0; east <= kRadius; ++east) {
        for (int south = 0; south <= kRadius; ++south)
            rise += getHeight(x + east, y - south) - getHeight(x - east, y + south);
    }
    return rise;
}

/// The brightness of each column, lit from the north-west. The contrast follows the map's relief.
std::vector<float> computeHillshade(const SweepResult& result) {
    constexpr float kMinTypicalRise = 8;
    std::vector<float> shades;
    shades.reserve(result.columns.size());
    double totalRise = 0;
    double fuelCount = 0;
    for (int y = 0; y < result.height; ++y) {
        for (int x = 0; x < result.width; ++x) {
            const bool hasFuel = result.columns[shades.size()].hasFuel;
            shades.push_back(static_cast<float>(measureRise(result, x, y)));
            totalRise += hasFuel ? std::abs(shades.back()) : 0;
            fuelCount += hasFuel ? 1 : 0;
        }
    }
    const float typicalRise =
        std::max(static_cast<float>(totalRise / std::max(fuelCount, 1.0)), kMinTypicalRise);
    for (float& shade : shades)
        shade = 0.92F + std::clamp(0.07F * shade / typicalRise, -0.22F, 0.08F);
    return shades;
}

Pixel scaleBrightness(Pixel colour, float factor) {
    const auto scaleChannel = [&](std::uint8_t level) {
        return static_cast<std::uint8_t>(static_cast<float>(level) * factor);
    };
    return {scaleChannel(colour.red), scaleChannel(colour.green), scaleChannel(colour.blue)};
}

/// `getFill` returns the colour of a column's index, or nothing to draw it by its ground.
Image drawShadedMap(const SweepResult& result, const Legend& legend,
                    const std::function<std::optional<Pixel>(std::size_t)>& getFill) {
    const Image legendImage = render::drawLegend(legend, {2 * kTargetSide, kTargetSide * 2 / 3});
    const std::vector<float> shades = computeHillshade(result);
    const auto getColour = [&](int x, int y) {
        const std::size_t index = x + static_cast<std::size_t>(y) * result.width;
        const SweepColumn& column = result.columns[index];
        const std::optional<Pixel> fill = getFill(index);
        if (!fill && column.isWater)
            return kOpenWater;
        return scaleBrightness(fill.value_or(column.hasFuel ? kUnreachedFuel : kBareGround),
                               shades[index]);
    };

    const int side = std::max(result.width, result.height);
    const int zoom = std::max((kTargetSide + side / 2) / side, 1);
    const int stride = divideRoundingUp(side, kMaxSide);
    const Resolution map = {divideRoundingUp(result.width * zoom, stride),
                            divideRoundingUp(result.height * zoom, stride)};
    Image image({std::max(map.width, legendImage.width()) + 2 * kMargin,
                 map.height + legendImage.height() + 3 * kMargin});
    std::ranges::fill(image.pixels(), kBackground);
    const auto setPixel = [&](int column, int row, Pixel colour) {
        image.pixels()[kMargin + column + static_cast<std::size_t>(kMargin + row) * image.width()] =
            {colour.red, colour.green, colour.blue};
    };
    for (int row = 0; row < map.height; ++row) {
        for (int column = 0; column < map.width; ++column)
            setPixel(column, row,
                     getColour(column * stride / zoom, result.height - 1 - row * stride / zoom));
    }
    for (int row = 0; row < legendImage.height(); ++row) {
        for (int column = 0; column < legendImage.width(); ++column)
            setPixel(column, map.height + kMargin + row, legendImage.at(column, row));
    }
    return image;
}

Image drawBurnMap(const SweepResult& result, const Raster& raster, const Scale& scale) {
    double maxValue = 0;
    for (const float value : raster.values)
        maxValue = std::fmax(maxValue, value * scale.factor);
    const double band = chooseBandWidth(std::max(maxValue, 1.0));
    const auto getBandColour = [&](std::size_t index) {
        index = std::min(index, kColourRamp.size() - 1);
        return kColourRamp[scale.isReversed ? kColourRamp.size() - 1 - index : index];
    };
    Legend legend = {scale.title, {{"no fuel", kBareGround}, {"never", kUnreachedFuel}}};
    for (std::size_t index = 0; index < kColourRamp.size(); ++index)
        legend.entries.push_back(
            {formatText("{:g}{}", band * static_cast<double>(index + 1), scale.unit),
             getBandColour(index)});
    return drawShadedMap(result, legend, [&](std::size_t column) -> std::optional<Pixel> {
        if (result.columns[column].burns == 0)
            return std::nullopt;
        const double bands = std::ceil(raster.values[column] * scale.factor / band - 1e-6);
        return getBandColour(static_cast<std::size_t>(std::max(bands, 1.0)) - 1);
    });
}

/// Yellows for grass, oranges for brush, greens for trees and litter, and purples for the rest.
/// `rank` counts the earlier fuels of that family.
Pixel getFuelColour(std::size_t family, std::size_t rank) {
    constexpr std::array<std::array<int, kMaxLegendFuels>, 4> kFamilies = {
        {{0xfae15a, 0xfff5af, 0xd7b928, 0xe1f05a, 0xbeaa64, 0xffc83c, 0xa09628, 0xebdca0, 0xc8cd78,
          0x8c7d46},
         {0xeb8737, 0xb4552d, 0xfab482, 0xd74b4b, 0x916446, 0xff6e1e, 0x8c3228, 0xe69696, 0xc88c5a,
          0x6e4628},
         {0x6eaf69, 0x2d7d55, 0xafd778, 0x46b9af, 0x19553c, 0xb4e6c8, 0x6e8228, 0x3cc846, 0x237882,
          0x82a08c},
         {0xaa6ebe, 0x734696, 0xdca0d7, 0xc85096, 0x5a5aaa, 0x962d6e, 0xb4aaf0, 0x4b286e, 0xf078c8,
          0x8c78a0}}};
    const int colour = kFamilies.at(family).at(rank);
    return {static_cast<std::uint8_t>(colour >> 16), static_cast<std::uint8_t>(colour >> 8),
            static_cast<std::uint8_t>(colour)};
}

std::size_t getFuelFamily(MaterialKind kind) {
    if (kind == MaterialKind::Grass || kind == MaterialKind::Crop)
        return 0;
    if (kind == MaterialKind::Brush)
        return 1;
    return kind == MaterialKind::Foliage || kind == MaterialKind::Trunk ? 2 : 3;
}

} // namespace

Image drawProbability(const SweepResult& result) {
    const std::string title =
        formatText("Burn probability over {}: up to", formatCount(result.runs.size(), "run"));
    return drawBurnMap(result, burnProbability(result), {title, "%", 100, false});
}

Image drawArrival(const SweepResult& result) {
    return drawBurnMap(result, meanArrival(result),
                       {"Mean arrival of the fire: up to tick", "", 1, true});
}

Image drawFuels(const SweepResult& result) {
    std::vector<std::uint64_t> counts(result.fuels.size());
    for (std::size_t column = 0; column < result.columns.size(); ++column)
        counts[result.columnFuels[column]] += result.columns[column].hasFuel ? 1 : 0;

    Legend legend = {"Fuel, the commonest first", {{"none", kBareGround}}};
    std::vector<std::optional<Pixel>> colours(counts.size());
    std::array<std::size_t, 4> familySizes = {};
    for (std::size_t rank = 0; rank < kMaxLegendFuels && std::ranges::max(counts) > 0; ++rank) {
        const auto fuel = std::ranges::max_element(counts) - counts.begin();
        const std::size_t family = getFuelFamily(result.fuels[fuel].kind);
        const Pixel colour = getFuelColour(family, familySizes[family]++);
        legend.entries.push_back({escapeUnprintable(result.fuels[fuel].name), colour});
        colours[fuel] = colour;
        counts[fuel] = 0;
    }
    if (std::ranges::max(counts) > 0)
        legend.entries.push_back({"other", kUnreachedFuel});
    return drawShadedMap(result, legend, [&](std::size_t column) {
        return result.columns[column].hasFuel ? colours[result.columnFuels[column]] : std::nullopt;
    });
}

} // namespace wildfire::cli
