#include <wildfire/sand/files.hpp>

#include "formats/png.hpp"

#include <algorithm>

namespace wildfire {
namespace {

constexpr int kMinOpaqueAlpha = 128;
constexpr std::uint64_t kMaxPixels = std::uint64_t{1} << 28U;

int toByte(std::uint16_t level) {
    return level >> 8;
}

/// Ties go to the lower id.
SandId findNearestMaterial(formats::Rgba16Pixel pixel, const SandMaterials& set) {
    if (toByte(pixel.alpha) < kMinOpaqueAlpha)
        return kSandEmpty;
    const auto distance = [&](const SandMaterial& material) {
        const int red = toByte(pixel.red) - material.look.colour[0];
        const int green = toByte(pixel.green) - material.look.colour[1];
        const int blue = toByte(pixel.blue) - material.look.colour[2];
        return red * red + green * green + blue * blue;
    };
    return static_cast<SandId>(std::ranges::min_element(set.materials, {}, distance) -
                               set.materials.begin());
}

} // namespace

SandMap readSandPicture(const Source& source, const SandMaterials& materials) {
    materials.validate();
    std::vector<SandId> cells;
    const auto addRow = [&](const formats::Png& png, std::span<const formats::Rgba16Pixel> row) {
        cells.reserve(png.pixelCount());
        for (std::size_t x = 0; x < row.size(); ++x) {
            const bool repeats = x > 0 && row[x] == row[x - 1];
            cells.push_back(repeats ? cells.back() : findNearestMaterial(row[x], materials));
        }
    };
    const formats::Png png = formats::decodePng(source, kMaxPixels, addRow);
    return {.settings = {.width = png.width, .height = png.height, .materials = materials},
            .cells = std::move(cells)};
}

} // namespace wildfire
