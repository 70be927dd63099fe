#include "render/map/palette.hpp"

#include <array>

namespace wildfire::render {
namespace {

/// The two ends of a material's colour range, unburnt and burnt, as 0xRRGGBB.
struct Swatch {
    std::uint32_t dark;
    std::uint32_t light;
    std::uint32_t burntDark = 0x433f3d;
    std::uint32_t burntLight = 0x6b655f;
    float grain = 0.14F; ///< How much neighbouring cells differ in brightness.
};

constexpr Colour kShallows = Colour::hex(0x5aa5ad);
constexpr Colour kDeeps = Colour::hex(0x1f5584);
constexpr Colour kContaminatedWater = Colour::hex(0x6b3a48);
constexpr Colour kContaminatedSoil = Colour::hex(0x6c5560);
constexpr Colour kScorch = Colour::hex(0x4a3520);
constexpr Colour kEmbers = Colour::hex(0x701c04);
constexpr Colour kSoot = Colour::hex(0x242120);
constexpr Colour kWetPerLevel = {0.70F, 0.84F, 0.78F}; ///< Darker, and a little greener.

constexpr std::array<std::uint32_t, 5> kRoofs = {0xa8573f, 0x96503f, 0xb06a48, 0x77787f, 0x8d6848};

constexpr float kDeepWater = 4;       ///< Cells; the colour is constant below this depth.
constexpr float kPatchSize = 22;      ///< Cells across a patch of lusher or drier growth.
constexpr float kSootPerLeaf = 0.06F; ///< Under a burnt crown.

enum Pattern : std::uint32_t { Grain = 1, Patches, Tufts, Owners, Embers };

constexpr Swatch getSwatch(MaterialKind kind) {
    switch (kind) {
    case MaterialKind::Grass:
        return {0x628741, 0x97a055};
    case MaterialKind::Brush:
        return {0x4f7139, 0x748243, 0x363231, 0x504b47, 0.3F};
    case MaterialKind::Crop:
        return {0xb5a04f, 0xd2b968, 0x3a342f, 0x5c544a};
    case MaterialKind::Trunk:
        return {0x5f452d, 0x7d5d3c, 0x221e1c, 0x35302c};
    case MaterialKind::Foliage:
        return {0x27573a, 0x5f8c3a, 0x1e1b1a, 0x2a2624, 0.28F};
    case MaterialKind::Building:
        return {kRoofs[0], kRoofs[2], 0x1d1715, 0x2c221e};
    case MaterialKind::Goods:
        return {0xa57f4b, 0xc49f63, 0x1d1715, 0x2c221e};
    case MaterialKind::Path:
        return {0xb7a580, 0xc6b590};
    case MaterialKind::Rock:
        return {0x7c7a70, 0xa09a89, 0x7c7a70, 0xa09a89, 0.3F};
    default:
        return {0x8f7a58, 0xa8946d};
    }
}

/// Returns 0 to 1: constant over one tree or house, and smooth noise elsewhere.
float getShade(const MapColumn& column, int x, int y) {
    if (isStanding(column.kind) && column.material.owner() != 0)
        return sampleWhiteNoise(column.material.owner(), 0, Owners);
    const float east = static_cast<float>(x) / kPatchSize;
    const float north = static_cast<float>(y) / kPatchSize;
    return mix(sampleValueNoise(east, north, Patches), sampleValueNoise(4 * east, 4 * north, Tufts),
               0.35F);
}

float getContaminationFraction(int contamination) {
    return static_cast<float>(contamination) / shared::kContaminationMax;
}

Colour getWaterColour(const Array2d<MapColumn>& columns, int x, int y) {
    // Averaging the neighbours' depths lightens the water near the shore.
    const int depths = 2 * columns.at(x, y).waterDepth + columns.atClamped(x - 1, y).waterDepth +
                       columns.atClamped(x + 1, y).waterDepth +
                       columns.atClamped(x, y - 1).waterDepth +
                       columns.atClamped(x, y + 1).waterDepth;
    const float depth = std::sqrt(ramp(0.5F, kDeepWater, static_cast<float>(depths) / 6));
    const Colour clean =
        mix(kShallows, kDeeps, depth) * mix(0.96F, 1.04F, sampleWhiteNoise(x, y, Grain));
    return mix(clean, kContaminatedWater,
               getContaminationFraction(columns.at(x, y).material.sourceContamination()));
}

Colour getUnburntColour(const MapColumn& column, const Swatch& swatch, float shade) {
    Colour colour = mix(Colour::hex(swatch.dark), Colour::hex(swatch.light), shade);
    if (column.kind == MaterialKind::Building && column.material.owner() != 0)
        colour =
            Colour::hex(kRoofs.at(cellHash(column.material.owner(), 0, Owners) % kRoofs.size()));
    if (const std::optional<int> paint = column.material.colour())
        colour = Colour::hex(*paint);
    if (!isStanding(column.kind))
        colour = mix(colour, kContaminatedSoil,
                     0.8F * getContaminationFraction(column.material.soilContamination()));
    if (!column.cell.canBurn())
        return colour;
    // A cold cell may have started with little fuel, so it looks scorched only when nearly empty.
    const float left = getFuelFraction(column.cell, column.kind);
    const float scorch = std::max(
        ramp(0.55F, 0, left), ramp(0, 0.7F, getHeatFraction(column.cell)) * mix(1.0F, 0.8F, left));
    return mix(colour, kScorch, scorch);
}

} // namespace

Colour getSurfaceColour(const Array2d<MapColumn>& columns, int x, int y) {
    const MapColumn& column = columns.at(x, y);
    if (column.kind == MaterialKind::Air)
        return kBackground;
    if (column.kind == MaterialKind::Water)
        return getWaterColour(columns, x, y);

    const Swatch swatch = getSwatch(column.kind);
    const float shade = getShade(column, x, y);
    Colour colour = isBurntOut(column.cell)
                        ? mix(Colour::hex(swatch.burntDark), Colour::hex(swatch.burntLight), shade)
                        : getUnburntColour(column, swatch, shade);
    if (!isStanding(column.kind))
        colour = mix(colour, kSoot,
                     std::min(kSootPerLeaf * static_cast<float>(column.burntLeaves), 0.8F));
    if (isBurntOut(column.cell))
        colour = colour + kEmbers * (getHeatFraction(column.cell) *
                                     ramp(0.5F, 1, sampleWhiteNoise(x, y, Embers)));
    for (int level = 0; level < column.cell.water(); ++level)
        colour = colour * kWetPerLevel;
    const bool isFurrow = column.kind == MaterialKind::Crop && y % 2 == 0;
    const float grain = 1 + swatch.grain * (sampleWhiteNoise(x, y, Grain) - 0.5F);
    return colour * (isFurrow ? 0.8F * grain : grain);
}

} // namespace wildfire::render
