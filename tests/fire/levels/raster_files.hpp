// Builds rasters and PNG files, and inspects the maps made from them.
#pragma once

#include <wildfire/level.hpp>

#include "support/sources.hpp"

#include <spng.h>

#include <cstdlib>
#include <memory>

namespace wildfire::test {

/// `rows` are as the file stores them. A palette holds the greys 0, 100 and 200.
inline std::string encodeTestPng(std::uint32_t width, std::uint32_t height, std::uint8_t depth,
                                 spng_color_type type, const std::string& rows) {
    spng_ctx* encoder = spng_ctx_new(SPNG_CTX_ENCODER);
    spng_ihdr header = {width, height, depth, static_cast<std::uint8_t>(type)};
    spng_set_ihdr(encoder, &header);
    spng_plte greys = {3, {{0, 0, 0}, {100, 100, 100}, {200, 200, 200}}};
    if (type == SPNG_COLOR_TYPE_INDEXED)
        spng_set_plte(encoder, &greys);
    spng_set_option(encoder, SPNG_ENCODE_TO_BUFFER, 1);
    EXPECT_EQ(
        spng_encode_image(encoder, rows.data(), rows.size(), SPNG_FMT_RAW, SPNG_ENCODE_FINALIZE),
        0);
    std::size_t size = 0;
    int status = 0;
    const std::unique_ptr<void, decltype(&std::free)> file(
        spng_get_png_buffer(encoder, &size, &status), std::free);
    spng_ctx_free(encoder);
    return {static_cast<const char*>(file.get()), size};
}

inline int groundTop(const FireMap& map, int x, int y) {
    int z = map.grid.depth() - 1;
    while (z > 0 && map.cells[map.grid.index(x, y, z)] == cells::kAir)
        --z;
    return z;
}

inline MaterialKind topKind(const FireMap& map, int x, int y) {
    return map.materials[map.grid.index(x, y, groundTop(map, x, y))].kind();
}

/// A raster of 30 m squares with the values `getValue(x, y)`.
template <typename GetValue>
Raster makeRaster(int width, int height, const GetValue& getValue) {
    Raster raster = {"grid.asc", width, height, {}, Georeference{500'000, 4'000'000, 30, 30}};
    for (int square = 0; square < width * height; ++square)
        raster.values.push_back(static_cast<float>(getValue(square % width, square / width)));
    return raster;
}

} // namespace wildfire::test
