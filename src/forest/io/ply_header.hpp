#pragma once

#include "forest/io/ply_metadata.hpp"

#include <bit>

namespace wildfire::formats {

/// The meaning of a vertex property. The first seven are required.
enum class PlyRole { Tree, Unit, Parent, X, Y, Z, Thickness, Species, Leaves, Other, List };

enum class PlyType { Int8, Uint8, Int16, Uint16, Int32, Uint32, Float32, Float64 };

inline constexpr std::int64_t kMaxPlyRow = std::numeric_limits<std::int32_t>::max();

struct PlyProperty {
    std::string_view name;
    PlyType type = {};      ///< Only a binary file's types are read.
    PlyType countType = {}; ///< Of a list.
    PlyRole role = PlyRole::Other;
};

struct PlyElement {
    std::string_view name;
    std::uint32_t rows = 0;
    std::vector<PlyProperty> properties = {};
    bool isVertex = false;
};

/// Its names point into the text.
struct PlyHeader {
    std::vector<PlyElement> elements; ///< Exactly one is the vertices.
    PlyMetadata metadata;
    std::optional<std::endian> byteOrder; ///< Empty for ASCII.
};

/// The size of a binary PLY file's header, or nothing for any other file.
std::optional<std::size_t> findBinaryPlyHeaderSize(std::string_view bytes);

/// Reads up to `end_header`.
PlyHeader readPlyHeader(Tokenizer& tokens);

} // namespace wildfire::formats
