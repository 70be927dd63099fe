// A glTF 2.0 scene as a fire map. Link wildfire::import; docs/meshes.md is the guide. It needs no
// GPU.
//
//     GltfLevel village = readGltf({bytes, "levels/village.glb"}, {.cellSize = 0.25F});
#pragma once

#include <wildfire/level.hpp>
#include <wildfire/settlement.hpp>
#include <wildfire/world/placement.hpp>

#include <filesystem>
#include <functional>

namespace wildfire {

struct SurfaceRule {
    /// NAME or NAME:COLOUR. NAME is that of a glTF material, a mesh, or a node and so its
    /// descendants; it ignores case, and `*` matches any text. COLOUR is such as "brown" or
    /// "green-ground".
    std::string key;
    std::string material; ///< A fire material such as "thatch", or a kind such as "rock" or "air".

    bool operator==(const SurfaceRule&) const = default;
};

struct GltfSettings {
    /// In metres. Left out, it is 0.5, or less for a small model, or more to fit `maxCells`.
    std::optional<float> cellSize = {};
    std::vector<SurfaceRule> materials = {}; ///< A later rule overrides an earlier one.
    std::vector<std::string> entities = {};  ///< Names of nodes, matched as in SurfaceRule::key.
    std::uint64_t maxCells = kDefaultMaxCells;
    FireMaterials fireMaterials = {}; ///< Of the map; rules and extras can name any of them.

    /// Returns the bytes of a buffer or an image, or throws Error. The path is already joined to
    /// the directory in the source's name. Left empty, files come from the disk.
    std::function<std::vector<std::byte>(const std::filesystem::path&)> readFile = {};
};

// clang-format off
WILDFIRE_FIELDS(GltfSettings,
    WILDFIRE_FIELD(cellSize, {0.01F, 1000}, "m", "the side of a cell"),
    WILDFIRE_FIELD(maxCells, {4096, Grid::kMaxCells}, "cells", "the limit on the map's size"))
// clang-format on

/// What decided a surface's material, in order of precedence.
enum class SurfaceEvidence { Rule, Extras, Name, Colour };

/// The cells that got one material for one reason.
struct SurfaceUse {
    SurfaceRule rule; ///< Selects them, and names their material.
    SurfaceEvidence evidence = SurfaceEvidence::Colour;
    int colour = 0; ///< Their mean, as 0xRRGGBB.
    std::uint64_t cellCount = 0;
};

struct GltfLevel {
    FireMap map;
    GridPlacement placement = {};              ///< Of the map, in the file's own space.
    std::vector<SurfaceUse> surfaces = {};     ///< The commonest first.
    std::optional<Settlement> settlement = {}; ///< If any node is an entity.
    std::vector<std::string> notices = {};     ///< Warnings for the user, one sentence each.
};

/// Reads the default scene of a .gltf or .glb file. Each cell keeps its colour. Throws BadFile, or
/// InvalidArgument for a setting.
GltfLevel readGltf(const Source& source, const GltfSettings& settings = {});

} // namespace wildfire
