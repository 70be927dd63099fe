// A MagicaVoxel file as it is stored: models, the nodes that place them, and a palette.
#pragma once

#include <wildfire/import.hpp>

#include <array>
#include <map>
#include <set>

namespace wildfire::vox {

using Int64x3 = std::array<std::int64_t, 3>;

inline constexpr int kPaletteSize = 256;
inline constexpr std::size_t kVoxelBytes = 4; ///< x, y, z and a palette index.

struct Model {
    Int64x3 size = {};
    std::span<const std::byte> voxels; ///< In the source. Each lies within the size.
};

/// Row `i` of the rotation takes the axis `axes[i]`, times `signs[i]`.
struct Transform {
    std::array<int, 3> axes = {0, 1, 2};
    std::array<int, 3> signs = {1, 1, 1};
    Int64x3 translation = {};

    Int64x3 rotate(const Int64x3& point) const {
        return {signs[0] * point[axes[0]], signs[1] * point[axes[1]], signs[2] * point[axes[2]]};
    }
};

/// A transform, group or shape node. The maps are keyed by frame.
struct Node {
    bool isHidden = false;
    int layer = -1;
    std::vector<int> children;
    std::map<int, Transform> transforms;
    std::map<int, int> models;
};

struct PaletteEntry {
    int colour = 0; ///< 0xRRGGBB.
    int number = 0; ///< As the editor shows it.
    bool isGlass = false;
};

struct File {
    std::vector<Model> models;
    std::map<int, Node> nodes; ///< None in old files.
    std::set<int> hiddenLayers;
    std::array<PaletteEntry, kPaletteSize> palette; ///< By a voxel's index; 0 is empty.
};

/// Throws BadFile, without the file's name.
File readChunks(std::span<const std::byte> bytes);

} // namespace wildfire::vox
