// Builds MagicaVoxel files.
#pragma once

#include <wildfire/level.hpp>

#include "support/sources.hpp"

#include <array>
#include <map>

namespace wildfire::test {

using Pairs = std::map<std::string, std::string>;
using Int3 = std::array<int, 3>;
using Matrix = std::array<Int3, 3>;

struct Voxel {
    Int3 position;
    int index;
};

inline std::string word(std::int64_t value) {
    std::string bytes;
    for (int offset = 0; offset < 4; ++offset)
        bytes += static_cast<char>(value >> (8 * offset));
    return bytes;
}

inline std::string withLength(const std::string& text) {
    return word(std::ssize(text)) + text;
}

inline std::string dictionary(const Pairs& pairs) {
    std::string bytes = word(std::ssize(pairs));
    for (const auto& [key, value] : pairs)
        bytes += withLength(key) + withLength(value);
    return bytes;
}

inline std::string chunk(const std::string& tag, const std::string& content) {
    return tag + word(std::ssize(content)) + word(0) + content;
}

inline std::string voxFile(const std::string& chunks) {
    return "VOX " + word(150) + "MAIN" + word(0) + withLength(chunks);
}

inline std::string model(Int3 size, const std::vector<Voxel>& voxels) {
    std::string content = word(std::ssize(voxels));
    for (const auto& [position, index] : voxels)
        content +=
            word(position[0] | position[1] << 8 | position[2] << 16 | std::int64_t{index} << 24);
    return chunk("SIZE", word(size[0]) + word(size[1]) + word(size[2])) + chunk("XYZI", content);
}

inline std::string transformNode(int node, int child, const std::vector<Pairs>& frames,
                                 int layer = 0, const Pairs& own = {}) {
    std::string content = word(node) + dictionary(own) + word(child) + word(-1) + word(layer) +
                          word(std::ssize(frames));
    for (const Pairs& frame : frames)
        content += dictionary(frame);
    return chunk("nTRN", content);
}

inline std::string group(int node, const std::vector<int>& children) {
    std::string content = word(node) + dictionary({}) + word(std::ssize(children));
    for (const int child : children)
        content += word(child);
    return chunk("nGRP", content);
}

/// One model a frame.
inline std::string shape(int node, const std::vector<int>& models) {
    std::string content = word(node) + dictionary({}) + word(std::ssize(models));
    for (std::size_t frame = 0; frame < models.size(); ++frame)
        content += word(models[frame]) + dictionary({{"_f", std::to_string(frame)}});
    return chunk("nSHP", content);
}

/// From index 1 on.
inline std::string palette(std::vector<int> colours) {
    colours.resize(256);
    std::string content;
    for (const int colour : colours)
        content += word(colour >> 16 | (colour & 0xff00) | (colour & 0xff) << 16 | 0xff000000);
    return chunk("RGBA", content);
}

inline Level readChunksAsLevel(const std::string& chunks, const VoxSettings& settings = {}) {
    return readVox(makeSource(voxFile(chunks)), settings);
}

inline std::map<int, MaterialKind> getKinds(const Level& level) {
    std::map<int, MaterialKind> kinds;
    for (const MaterialUse& use : level.materials)
        kinds[use.number] = use.kind;
    return kinds;
}

} // namespace wildfire::test
