// A parsed glTF file with its buffers, and checked access to them.
#pragma once

#include "base/checks.hpp"
#include "fire/io/gltf/library.hpp"

#include <wildfire/import.hpp>

#include <filesystem>
#include <functional>

namespace wildfire::gltf {

using FileReader = std::function<std::vector<std::byte>(const std::filesystem::path&)>;

/// Reads the file at a URI that is relative to the glTF file.
std::vector<std::byte> readUri(std::string_view uri, const Source& source,
                               const FileReader& readFile);

/// Parses a .gltf or .glb file and loads its buffers. Each buffer view of the result is within its
/// buffer. An image with a data URI has its encoded bytes in `image`. Errors name the source.
tinygltf::Model parseDocument(const Source& source, const FileReader& readFile);

/// Throws BadFile if there is no such item. `noun` is such as "accessor".
template <typename Item>
const Item& getItem(const std::vector<Item>& items, int index, const char* noun) {
    if (index < 0 || index >= std::ssize(items))
        fail(ErrorCode::BadFile, "it refers to {} {}, but has only {}", noun, index, items.size());
    return items[index];
}

// accessors.cpp

std::span<const std::byte> getViewBytes(const tinygltf::Model& model, int view);

/// The first `componentCount` components of each of `count` elements from `first`, with
/// normalisation and sparse substitution applied. Throws BadFile unless they exist and are finite.
std::vector<float> readFloats(const tinygltf::Model& model, int accessor, int componentCount,
                              std::size_t first, std::size_t count);

std::vector<std::uint32_t> readIndices(const tinygltf::Model& model, int accessor);

} // namespace wildfire::gltf
