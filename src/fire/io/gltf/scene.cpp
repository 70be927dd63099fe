#include "fire/io/gltf/scene.hpp"

#include "base/error_context.hpp"
#include "base/text.hpp"
#include "fire/io/gltf/document.hpp"
#include "formats/names.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <ranges>

namespace wildfire::gltf {
namespace {

using meshes::Affine;
using meshes::Point;

// After instancing.
constexpr std::uint64_t kMaxTriangleCount = 1U << 26U;
constexpr std::uint64_t kMaxVertexCount = 1U << 27U;
constexpr std::uint64_t kMaxPrimitiveCount = 1U << 20U;
constexpr std::uint64_t kMaxTotalPixelCount = std::uint64_t{1} << 32U;

void requireWithinLimit(std::uint64_t count, std::uint64_t limit, const char* noun) {
    if (count > limit)
        fail(ErrorCode::BadFile, "it has more than the limit of {} {}, counting instances", limit,
             noun);
}

/// Null if there is none.
const tinygltf::Value& getMember(const tinygltf::Value& object, const char* key) {
    static const tinygltf::Value kNull;
    return object.Has(key) ? object.Get(key) : kNull;
}

const tinygltf::Value* findExtension(const tinygltf::ExtensionMap& extensions, const char* name) {
    const auto found = extensions.find(name);
    return found != extensions.end() ? &found->second : nullptr;
}

int getInteger(const tinygltf::Value& value, int defaultValue) {
    return value.IsInt() ? value.GetNumberAsInt() : defaultValue;
}

/// Item `index` of an array of numbers.
double getNumber(const tinygltf::Value& array, int index, double defaultValue) {
    return std::cmp_less(index, array.ArrayLen()) ? array.Get(index).GetNumberAsDouble()
                                                  : defaultValue;
}

bool readFlag(const tinygltf::Value& value, const std::string& key) {
    if (!value.IsBool() && !value.IsNumber())
        fail(ErrorCode::BadFile, "its extras' {} must be true or false", key);
    return value.IsBool() ? value.Get<bool>() : value.GetNumberAsDouble() != 0;
}

Goods readGoods(const tinygltf::Value& value, const std::string& key) {
    constexpr int kMaxAmount = 1'000'000;
    Goods goods;
    for (const std::string& name : value.Keys())
        goods[name] = getInteger(value.Get(name), -1);
    const auto isInvalid = [](int amount) {
        return amount < 0 || amount > kMaxAmount;
    };
    if (!value.IsObject() || std::ranges::any_of(std::views::values(goods), isInvalid))
        fail(ErrorCode::BadFile, "its extras' {} must map goods to amounts from 0 to {}", key,
             kMaxAmount);
    return goods;
}

Extras readExtras(const tinygltf::Value& object) {
    Extras extras;
    for (const std::string& key : object.Keys()) {
        const tinygltf::Value& value = object.Get(key);
        if (formats::namesMatch(key, "fireMaterial")) {
            if (!value.IsString())
                fail(ErrorCode::BadFile, "its extras' {} must be a string", key);
            extras.material = value.Get<std::string>();
        } else if (formats::namesMatch(key, "fireEntity")) {
            if (value.IsString() || readFlag(value, key))
                extras.entity = value.IsString() ? value.Get<std::string>() : "";
        } else if (formats::namesMatch(key, "fireSolid")) {
            extras.isSolid = readFlag(value, key);
        } else if (formats::namesMatch(key, "fireStored")) {
            extras.stored = readGoods(value, key);
        }
    }
    return extras;
}

/// Scales, rotates by the quaternion (x, y, z, w), and translates.
Affine composeTransform(const Point& translation, const std::array<double, 4>& rotation,
                        const Point& scale) {
    const auto [x, y, z, w] = rotation;
    const double squaredLength = x * x + y * y + z * z + w * w;
    const double s = squaredLength > 0 ? 2 / squaredLength : 0;
    const Affine rigid = {{{{1 - s * (y * y + z * z), s * (x * y + z * w), s * (x * z - y * w)},
                            {s * (x * y - z * w), 1 - s * (x * x + z * z), s * (y * z + x * w)},
                            {s * (x * z + y * w), s * (y * z - x * w), 1 - s * (x * x + y * y)}}},
                          translation};
    return rigid * Affine{{{{scale[0], 0, 0}, {0, scale[1], 0}, {0, 0, scale[2]}}}};
}

/// `values` unchanged if `numbers` is empty.
template <std::size_t kCount, typename Numbers>
std::array<double, kCount> replaceValues(std::array<double, kCount> values, const Numbers& numbers,
                                         const char* name) {
    if (!numbers.empty() && numbers.size() != kCount)
        fail(ErrorCode::BadFile, "its {} has {} numbers, expected {}", name, numbers.size(),
             kCount);
    std::ranges::copy(numbers, values.begin());
    return values;
}

template <typename Numbers>
Affine readTransform(const Numbers& translation, const Numbers& rotation, const Numbers& scale) {
    return composeTransform(replaceValues<3>({}, translation, "translation"),
                            replaceValues<4>({0, 0, 0, 1}, rotation, "rotation"),
                            replaceValues<3>({1, 1, 1}, scale, "scale"));
}

Affine readLocalTransform(const tinygltf::Node& node) {
    if (node.matrix.empty())
        return readTransform(node.translation, node.rotation, node.scale);
    const auto matrix = replaceValues<16>({}, node.matrix, "matrix");
    const auto getColumn = [&](std::size_t column) {
        return Point{matrix[4 * column], matrix[4 * column + 1], matrix[4 * column + 2]};
    };
    return {{getColumn(0), getColumn(1), getColumn(2)}, getColumn(3)};
}

/// KHR_texture_transform. The rotation is anticlockwise in an image, whose v points down.
Affine readTextureTransform(const tinygltf::Value& transform) {
    const double angle = getMember(transform, "rotation").GetNumberAsDouble();
    const double width = getNumber(getMember(transform, "scale"), 0, 1);
    const double height = getNumber(getMember(transform, "scale"), 1, 1);
    const tinygltf::Value& offset = getMember(transform, "offset");
    return {{{{width * std::cos(angle), -width * std::sin(angle), 0},
              {height * std::sin(angle), height * std::cos(angle), 0},
              {}}},
            {getNumber(offset, 0, 0), getNumber(offset, 1, 0), 0}};
}

WrapMode toWrapMode(int wrap) {
    if (wrap == TINYGLTF_TEXTURE_WRAP_CLAMP_TO_EDGE)
        return WrapMode::Clamp;
    return wrap == TINYGLTF_TEXTURE_WRAP_MIRRORED_REPEAT ? WrapMode::Mirror : WrapMode::Repeat;
}

std::vector<std::uint32_t> convertToTriangleList(std::vector<std::uint32_t> indices, int mode) {
    if (mode == TINYGLTF_MODE_TRIANGLES) {
        indices.resize(indices.size() / 3 * 3);
        return indices;
    }
    std::vector<std::uint32_t> list;
    for (std::size_t last = 2; last < indices.size(); ++last) {
        if (mode == TINYGLTF_MODE_TRIANGLE_FAN)
            list.insert(list.end(), {indices[0], indices[last - 1], indices[last]});
        else
            list.insert(list.end(), {indices[last - 2 + last % 2], indices[last - 1 - last % 2],
                                     indices[last]});
    }
    return list;
}

class SceneBuilder {
public:
    SceneBuilder(const tinygltf::Model& model, const Source& source, const FileReader& readFile)
        : model_(model),
          source_(source),
          readFile_(readFile),
          meshIndices_(model.meshes.size()),
          materialIndices_(model.materials.size() + 1),
          imageIndices_(model.images.size() + 1) {}

    Scene build() && {
        struct PendingNode {
            int index;
            std::optional<std::size_t> parent;
            Affine parentTransform;
        };
        std::vector<PendingNode> stack;
        const std::vector<int> roots = listRoots();
        for (const int root : std::views::reverse(roots))
            stack.push_back({root, std::nullopt, {}});
        std::vector<bool> isVisited(model_.nodes.size());
        while (!stack.empty()) {
            const PendingNode pending = stack.back();
            stack.pop_back();
            const tinygltf::Node& node = getItem(model_.nodes, pending.index, "node");
            if (isVisited[pending.index])
                fail(ErrorCode::BadFile, "node {} is in a cycle or has two parents", pending.index);
            isVisited[pending.index] = true;
            const std::string name =
                node.name.empty() ? formatText("node{}", pending.index) : node.name;
            const Affine transform =
                callWithContext(formatText("node \"{}\"", escapeUnprintable(name)), [&] {
                    const Affine toWorld = pending.parentTransform * readLocalTransform(node);
                    scene_.nodes.push_back({name, readExtras(node.extras), pending.parent});
                    if (node.mesh >= 0)
                        addInstances(node, toWorld, scene_.nodes.back());
                    return toWorld;
                });
            for (const int child : std::views::reverse(node.children))
                stack.push_back({child, scene_.nodes.size() - 1, transform});
        }
        return std::move(scene_);
    }

private:
    /// Those of the default scene, or else of the first, or else the nodes without a parent.
    std::vector<int> listRoots() const {
        if (!model_.scenes.empty())
            return getItem(model_.scenes, std::max(model_.defaultScene, 0), "scene").nodes;
        std::vector<bool> isChild(model_.nodes.size());
        for (const tinygltf::Node& node : model_.nodes) {
            for (const int child : node.children) {
                getItem(model_.nodes, child, "node");
                isChild[child] = true;
            }
        }
        std::vector<int> roots;
        for (int index = 0; index < std::ssize(isChild); ++index) {
            if (!isChild[index])
                roots.push_back(index);
        }
        return roots;
    }

    void addInstances(const tinygltf::Node& source, const Affine& toWorld, Node& node) {
        const std::size_t mesh = loadMesh(source.mesh);
        node.mesh = mesh;
        const tinygltf::Value* instancing =
            findExtension(source.extensions, "EXT_mesh_gpu_instancing");
        node.instances = instancing != nullptr
                             ? readInstances(getMember(*instancing, "attributes"), toWorld)
                             : std::vector{toWorld};
        const std::vector<Primitive>& primitives = scene_.meshes[mesh].primitives;
        primitiveCount_ += node.instances.size() * std::max<std::size_t>(primitives.size(), 1);
        requireWithinLimit(primitiveCount_, kMaxPrimitiveCount, "primitives");
        for (const Primitive& primitive : primitives) {
            triangleCount_ += node.instances.size() * (primitive.indices.size() / 3);
            vertexCount_ += node.instances.size() * primitive.positions.size();
        }
        requireWithinLimit(triangleCount_, kMaxTriangleCount, "triangles");
        requireWithinLimit(vertexCount_, kMaxVertexCount, "vertices");
    }

    std::vector<Affine> readInstances(const tinygltf::Value& attributes,
                                      const Affine& toWorld) const {
        std::size_t count = 0;
        for (const std::string& key : attributes.Keys())
            count =
                getItem(model_.accessors, getInteger(attributes.Get(key), -1), "accessor").count;
        requireWithinLimit(count, kMaxPrimitiveCount, "primitives");
        const auto readAttribute = [&](const char* key, int componentCount) {
            const int accessor = getInteger(getMember(attributes, key), -1);
            return accessor >= 0 ? readFloats(model_, accessor, componentCount, 0, count)
                                 : std::vector<float>();
        };
        const std::vector<float> translations = readAttribute("TRANSLATION", 3);
        const std::vector<float> rotations = readAttribute("ROTATION", 4);
        const std::vector<float> scales = readAttribute("SCALE", 3);
        std::vector<Affine> instances;
        for (std::size_t index = 0; index < count; ++index) {
            const auto getElement = [&](std::span<const float> values) {
                return values.subspan(values.size() / count * index, values.size() / count);
            };
            instances.push_back(toWorld * readTransform(getElement(translations),
                                                        getElement(rotations), getElement(scales)));
        }
        return instances;
    }

    std::size_t loadMesh(int index) {
        const tinygltf::Mesh& source = getItem(model_.meshes, index, "mesh");
        if (const std::optional<std::size_t> loaded = meshIndices_[index])
            return *loaded;
        Mesh mesh = {source.name, readExtras(source.extras)};
        std::uint64_t elementCount = 0;
        for (const tinygltf::Primitive& primitive : source.primitives) {
            // Points and lines have no surface.
            if (primitive.mode < TINYGLTF_MODE_TRIANGLES ||
                primitive.mode > TINYGLTF_MODE_TRIANGLE_FAN ||
                !primitive.attributes.contains("POSITION"))
                continue;
            const Primitive& added = mesh.primitives.emplace_back(readPrimitive(primitive));
            elementCount += std::max(added.positions.size(), added.indices.size() / 3);
            requireWithinLimit(elementCount, kMaxVertexCount, "vertices");
        }
        meshIndices_[index] = scene_.meshes.size();
        scene_.meshes.push_back(std::move(mesh));
        return scene_.meshes.size() - 1;
    }

    Primitive readPrimitive(const tinygltf::Primitive& source) {
        Primitive primitive = {loadMaterial(source.material)};
        const int positionAccessor = source.attributes.at("POSITION");
        std::vector<std::uint32_t>& indices = primitive.indices;
        if (source.indices >= 0) {
            indices = readIndices(model_, source.indices);
        } else {
            const std::size_t count = getItem(model_.accessors, positionAccessor, "accessor").count;
            indices.resize(readFloats(model_, positionAccessor, 1, 0, count).size());
            std::iota(indices.begin(), indices.end(), 0U);
        }
        indices = convertToTriangleList(std::move(indices), source.mode);
        if (indices.empty())
            return primitive;

        // Primitives may share one large accessor, so only the range in use is read.
        const auto [first, last] = std::ranges::minmax(indices);
        const std::size_t count = std::size_t{last} - first + 1;
        for (std::uint32_t& index : indices)
            index -= first;
        const auto readAttribute = [&](const std::string& name, int componentCount) {
            const auto found = source.attributes.find(name);
            return found != source.attributes.end()
                       ? readFloats(model_, found->second, componentCount, first, count)
                       : std::vector<float>();
        };
        const std::vector<float> coordinates = readAttribute("POSITION", 3);
        primitive.positions.resize(count);
        for (std::size_t index = 0; index < count; ++index)
            primitive.positions[index] = {coordinates[3 * index], coordinates[3 * index + 1],
                                          coordinates[3 * index + 2]};
        primitive.colours = readAttribute("COLOR_0", 3);
        if (const auto& texture = scene_.materials[primitive.material].texture)
            primitive.texCoords = readAttribute(formatText("TEXCOORD_{}", texture->texCoordSet), 2);
        return primitive;
    }

    /// A negative index is the default material.
    std::size_t loadMaterial(int index) {
        const tinygltf::Material* source =
            index >= 0 ? &getItem(model_.materials, index, "material") : nullptr;
        std::optional<std::size_t>& loaded = materialIndices_[std::max(index, -1) + 1];
        if (loaded)
            return *loaded;
        SurfaceMaterial material = {"default"};
        if (source != nullptr) {
            material.name = source->name.empty() ? std::to_string(index) : source->name;
            callWithContext(formatText("material \"{}\"", escapeUnprintable(material.name)),
                            [&] { readMaterial(*source, material); });
        }
        loaded = scene_.materials.size();
        scene_.materials.push_back(std::move(material));
        return scene_.materials.size() - 1;
    }

    void readMaterial(const tinygltf::Material& source, SurfaceMaterial& material) {
        material.extras = readExtras(source.extras);
        const tinygltf::PbrMetallicRoughness& pbr = source.pbrMetallicRoughness;
        std::copy_n(pbr.baseColorFactor.begin(), 3, material.colour.begin());
        int texture = pbr.baseColorTexture.index;
        int texCoordSet = pbr.baseColorTexture.texCoord;
        const tinygltf::Value* transform =
            findExtension(pbr.baseColorTexture.extensions, "KHR_texture_transform");
        if (const tinygltf::Value* specular =
                findExtension(source.extensions, "KHR_materials_pbrSpecularGlossiness")) {
            for (int channel = 0; channel < 3; ++channel)
                material.colour[channel] =
                    getNumber(getMember(*specular, "diffuseFactor"), channel, 1);
            const tinygltf::Value& diffuse = getMember(*specular, "diffuseTexture");
            texture = getInteger(getMember(diffuse, "index"), -1);
            texCoordSet = getInteger(getMember(diffuse, "texCoord"), 0);
            transform = &getMember(getMember(diffuse, "extensions"), "KHR_texture_transform");
        }
        if (texture < 0)
            return;

        const tinygltf::Texture& info = getItem(model_.textures, texture, "texture");
        TextureBinding& binding = material.texture.emplace(loadImage(info.source), texCoordSet);
        binding.usesAlpha = source.alphaMode != "OPAQUE";
        if (transform != nullptr) {
            binding.transform = readTextureTransform(*transform);
            binding.texCoordSet = getInteger(getMember(*transform, "texCoord"), texCoordSet);
        }
        if (info.sampler >= 0) {
            const tinygltf::Sampler& sampler = getItem(model_.samplers, info.sampler, "sampler");
            binding.wrap = {toWrapMode(sampler.wrapS), toWrapMode(sampler.wrapT)};
        }
    }

    /// A failure is kept in Image::error, since it matters only if a colour decides a material. The
    /// index is negative for a texture whose only image belongs to an extension.
    std::size_t loadImage(int index) {
        const tinygltf::Image* source =
            index >= 0 ? &getItem(model_.images, index, "image") : nullptr;
        std::optional<std::size_t>& loaded = imageIndices_[std::max(index, -1) + 1];
        if (loaded)
            return *loaded;
        Image image = {.error = "it has no PNG or JPEG image"};
        try {
            if (source != nullptr)
                image = callWithContext(formatText("image {}", index),
                                        [&] { return readImage(*source); });
        } catch (const Error& error) {
            image.error = error.what();
        }
        loaded = scene_.images.size();
        scene_.images.push_back(std::move(image));
        return scene_.images.size() - 1;
    }

    Image readImage(const tinygltf::Image& image) {
        if (image.bufferView >= 0)
            return decodeImage(getViewBytes(model_, image.bufferView), remainingPixelCount_);
        if (image.uri.empty())
            return decodeImage(std::as_bytes(std::span(image.image)), remainingPixelCount_);
        const std::vector<std::byte> bytes = readUri(image.uri, source_, readFile_);
        return callWithContext(image.uri, [&] { return decodeImage(bytes, remainingPixelCount_); });
    }

    const tinygltf::Model& model_;
    const Source& source_;
    const FileReader& readFile_;
    Scene scene_;

    // From the file's indices to those of `scene_`. The last two start at -1.
    std::vector<std::optional<std::size_t>> meshIndices_;
    std::vector<std::optional<std::size_t>> materialIndices_;
    std::vector<std::optional<std::size_t>> imageIndices_;

    std::uint64_t primitiveCount_ = 0;
    std::uint64_t triangleCount_ = 0;
    std::uint64_t vertexCount_ = 0;
    std::uint64_t remainingPixelCount_ = kMaxTotalPixelCount;
};

} // namespace

Scene readScene(const Source& source, const GltfSettings& settings) {
    const tinygltf::Model model = parseDocument(source, settings.readFile);
    return callWithContext(source.name,
                           [&] { return SceneBuilder(model, source, settings.readFile).build(); });
}

} // namespace wildfire::gltf
