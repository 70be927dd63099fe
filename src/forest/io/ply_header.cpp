#include "forest/io/ply_header.hpp"

#include "base/format.hpp"
#include "formats/names.hpp"

#include <algorithm>
#include <array>

namespace wildfire::formats {
namespace {

/// In the order of PlyRole.
constexpr std::array<std::string_view, 9> kRoleNames = {
    "tree", "unit", "parent", "x", "y", "z", "thickness", "species", "leaves"};

bool hasRole(const PlyElement& element, PlyRole role) {
    return std::ranges::count(element.properties, role, &PlyProperty::role) > 0;
}

/// CloudCompare writes its scalar fields with this prefix. A property without it takes precedence.
constexpr std::string_view kScalarPrefix = "scalar_";

bool hasScalarPrefix(std::string_view name) {
    return name.starts_with(kScalarPrefix);
}

std::optional<std::size_t> findRole(std::string_view name) {
    return findName(name.substr(hasScalarPrefix(name) ? kScalarPrefix.size() : 0), kRoleNames);
}

void readElement(Tokenizer& tokens, PlyHeader& header) {
    PlyElement element = {.name = tokens.next()};
    element.isVertex = namesMatch(element.name, "vertex");
    if (element.isVertex && std::ranges::any_of(header.elements, &PlyElement::isVertex))
        tokens.fail("there is a second vertex element");
    element.rows = static_cast<std::uint32_t>(tokens.integer("the number of rows", 0, kMaxPlyRow));
    header.elements.push_back(std::move(element));
}

/// The type that the last token names. An ASCII file's are ignored, since its values are text.
PlyType parseType(const Tokenizer& tokens, const PlyHeader& header) {
    // Each PlyType in order, by its old name and then by its new one.
    constexpr std::array<std::string_view, 16> kTypeNames = {
        "char", "uchar", "short", "ushort", "int",   "uint",   "float",   "double",
        "int8", "uint8", "int16", "uint16", "int32", "uint32", "float32", "float64"};
    const std::optional<std::size_t> index = findName(tokens.token(), kTypeNames);
    if (!index && header.byteOrder)
        tokens.failExpecting("the type", "char, uchar, short, ushort, int, uint, float or double");
    return static_cast<PlyType>(index.value_or(0) % (kTypeNames.size() / 2));
}

void readFormat(Tokenizer& tokens, PlyHeader& header) {
    const std::string_view format = tokens.next();
    if (!header.elements.empty() && !namesMatch(format, "ascii"))
        tokens.fail("the format must precede the elements");
    if (format == "binary_little_endian")
        header.byteOrder = std::endian::little;
    else if (format == "binary_big_endian")
        header.byteOrder = std::endian::big;
    else if (!namesMatch(format, "ascii"))
        tokens.failExpecting("the format", "ascii, binary_little_endian or binary_big_endian");
}

void readProperty(Tokenizer& tokens, PlyHeader& header) {
    if (header.elements.empty())
        tokens.fail("a property must follow an element");
    PlyProperty property;
    const bool isList = tokens.next() == "list";
    if (isList) {
        tokens.next();
        property.countType = parseType(tokens, header);
        tokens.next();
    }
    property.type = parseType(tokens, header);
    property.name = tokens.next();
    if (property.name.empty())
        tokens.fail("a property needs a type and a name, as in \"property float x\"");

    PlyElement& element = header.elements.back();
    if (isList) {
        property.role = PlyRole::List;
    } else if (const std::optional<std::size_t> role = findRole(property.name)) {
        property.role = static_cast<PlyRole>(*role);
        const auto earlier =
            std::ranges::find(element.properties, property.role, &PlyProperty::role);
        if (earlier != element.properties.end()) {
            if (hasScalarPrefix(earlier->name) == hasScalarPrefix(property.name))
                tokens.fail(formatText("there is a second property {}", kRoleNames[*role]));
            (hasScalarPrefix(property.name) ? property : *earlier).role = PlyProperty().role;
        }
    }
    element.properties.push_back(property);
}

void requireForestProperties(const Tokenizer& tokens, const PlyHeader& header) {
    const auto vertices = std::ranges::find_if(header.elements, &PlyElement::isVertex);
    if (vertices == header.elements.end())
        tokens.fail("the header has no vertex element");
    const Names required = Names(kRoleNames).first(static_cast<std::size_t>(PlyRole::Species));
    for (std::size_t role = 0; role < required.size(); ++role) {
        if (!hasRole(*vertices, static_cast<PlyRole>(role)))
            tokens.fail(formatText("the vertices have no property {}; those of a forest need tree, "
                                   "unit, parent, x, y, z and thickness",
                                   required[role]));
    }
    header.metadata.requireCompleteMap(tokens);
}

} // namespace

std::optional<std::size_t> findBinaryPlyHeaderSize(std::string_view bytes) {
    const std::size_t lastLine = bytes.find("\nend_header");
    if (lastLine == std::string_view::npos ||
        !bytes.substr(0, lastLine).contains("\nformat binary"))
        return std::nullopt;
    return std::min(bytes.find('\n', lastLine + 1), bytes.size() - 1) + 1;
}

PlyHeader readPlyHeader(Tokenizer& tokens) {
    if (!tokens.nextLine() || !namesMatch(tokens.next(), "ply"))
        tokens.fail("it is no PLY file: its first word must be \"ply\"");
    PlyHeader header;
    while (tokens.nextLine()) {
        const std::string keyword = foldName(tokens.next());
        if (keyword == "endheader") {
            requireForestProperties(tokens, header);
            return header;
        }
        if (keyword == "comment")
            header.metadata.read(tokens);
        else if (keyword == "element")
            readElement(tokens, header);
        else if (keyword == "property")
            readProperty(tokens, header);
        else if (keyword == "format")
            readFormat(tokens, header);
        else if (keyword != "objinfo")
            tokens.failExpecting("the line's first word",
                                 "format, comment, element, property or end_header");
    }
    tokens.fail("the file is cut short: its header has no end_header");
}

} // namespace wildfire::formats
