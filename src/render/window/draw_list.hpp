// The contents of a window for one frame, as plain data: 2D triangles, back to front.
#pragma once

#include <wildfire/image.hpp>

#include <cstdint>
#include <vector>

namespace wildfire::window {

/// The textures that a triangle can be filled with.
enum class TextureId { Glyphs, Image };

/// As canvas.vert reads it.
struct Vertex {
    float x = 0; ///< In pixels from the top left corner.
    float y = 0;
    float u = 0; ///< Texture coordinates, 0 to 1.
    float v = 0;
    Pixel tint;
};

/// Triangles that share a texture and a scissor rectangle, in pixels.
struct Batch {
    TextureId texture = TextureId::Glyphs;
    std::uint32_t vertexCount = 0;
    int left = 0;
    int top = 0;
    int right = 0;
    int bottom = 0;
};

struct DrawList {
    Resolution size;
    std::vector<Vertex> vertices; ///< Three for each triangle, batch after batch.
    std::vector<Batch> batches;
};

} // namespace wildfire::window
