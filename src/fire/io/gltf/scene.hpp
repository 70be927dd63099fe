// The default scene of a glTF file as plain data, with every index checked.
#pragma once

#include "fire/io/gltf/texture.hpp"

#include <wildfire/gltf.hpp>

namespace wildfire::gltf {

/// The keys of an object's `extras` that concern the fire.
struct Extras {
    std::optional<std::string> material = {};
    std::optional<std::string> entity = {}; ///< A template, or empty to use the node's name.
    std::optional<bool> isSolid = {};
    Goods stored = {};
};

struct TextureBinding {
    std::size_t image = 0;
    int texCoordSet = 0;
    meshes::Affine transform = {}; ///< Of (u, v, 0).
    std::array<WrapMode, 2> wrap = {};
    bool usesAlpha = false;
};

struct SurfaceMaterial {
    std::string name; ///< Its index, if it has none.
    Extras extras = {};
    meshes::Point colour = {1, 1, 1}; ///< Linear.
    std::optional<TextureBinding> texture = {};
};

struct Primitive {
    std::size_t material = 0;
    std::vector<Vector3> positions = {};
    std::vector<std::uint32_t> indices = {};
    std::vector<float> texCoords = {}; ///< Two for each position, or none.
    std::vector<float> colours = {};   ///< Three for each position, or none.
};

struct Mesh {
    std::string name;
    Extras extras = {};
    std::vector<Primitive> primitives = {};
};

struct Node {
    std::string name;
    Extras extras = {};
    std::optional<std::size_t> parent = {};
    std::optional<std::size_t> mesh = {};
    /// The mesh's transforms to the world: one, or those of EXT_mesh_gpu_instancing.
    std::vector<meshes::Affine> instances = {};
};

struct Scene {
    std::vector<Node> nodes; ///< Each follows its parent.
    std::vector<Mesh> meshes;
    std::vector<SurfaceMaterial> materials;
    std::vector<Image> images;
};

/// Throws BadFile with the name of the source.
Scene readScene(const Source& source, const GltfSettings& settings);

} // namespace wildfire::gltf
