#include "water/io/shapes.hpp"

#include "water/io/vertices.hpp"

#include <cmath>
#include <format>

namespace wildfire::formats::scn {
namespace {

enum class ShapeKind {
    Square,
    Round,
    Cylinder,
    Capsule,
    Cone,
    Prism,
    TriangularPyramid,
    SquarePyramid,
    Triangle,
    Points
};

/// The fields of a shape, with Perro's defaults.
struct ShapeDimensions {
    Vector3 size = {1, 1, 1}; ///< Its y is the height of every kind of shape.
    float radius = 0.5F;
    TriangleKind triangleKind = TriangleKind::Equilateral;
    std::vector<Vector3> points = {};
};

std::optional<Entry> findType(const Entry& shape) {
    if (!shape.is(TermKind::Object))
        return shape;
    const std::optional<Entry> type = shape.find("type");
    return type ? type : shape.find("kind");
}

Entry getType(const Entry& shape) {
    const std::optional<Entry> type = findType(shape);
    if (!type)
        shape.failExpecting("a shape with a type, as in { type = cube, size = (1, 1, 1) }");
    return *type;
}

/// Whether it is a mesh asset, such as "res://island.glb:mesh[0]" or the built-in "__cube__".
bool isMeshShape(const Entry& shape) {
    const std::optional<Entry> type = findType(shape);
    if (!type)
        return shape.find("source") || shape.find("path");
    const std::string text = abbreviate(shape.term().text);
    return type->isKeyword("trimesh") || text.find_first_of(".:/") != std::string::npos ||
           text.starts_with("__");
}

TriangleKind readTriangleKind(const Entry& entry) {
    using enum TriangleKind;
    return entry.choice<TriangleKind>(
        {{"equilateral", Equilateral}, {"right", Right}, {"isosceles", Isosceles}});
}

ShapeDimensions readDimensions(FieldReader& reader, const Entry& shape, ShapeKind kind,
                               bool isPlanar) {
    using enum ShapeKind;
    ShapeDimensions dimensions;
    std::optional<float> height;
    std::optional<float> halfHeight;
    const auto readSize = [&](const Entry& entry) {
        dimensions.size = entry.vector(isPlanar, kPositive);
        height = dimensions.size.y;
    };
    FieldRules rules = {{"type kind"}};
    if (kind == Points) {
        rules.push_back({"points vertices",
                         [&](const Entry& entry) { dimensions.points = entry.vectors(isPlanar); }});
    } else if (kind == Round || kind == Cylinder || kind == Capsule || kind == Cone) {
        rules.push_back(bindField("radius", dimensions.radius, kPositive));
    } else {
        rules.push_back({"size", readSize});
        rules.push_back(bindField("width", dimensions.size.x, kPositive));
        rules.push_back(bindField("depth", dimensions.size.z, kPositive));
    }
    if (kind != Round && kind != Points) {
        rules.push_back(bindField("height", height, kPositive));
        rules.push_back(bindField("half_height", halfHeight, kPositive));
    }
    if (kind == Triangle)
        rules.push_back({"triangle variant", [&](const Entry& entry) {
                             dimensions.triangleKind = readTriangleKind(entry);
                         }});
    if (shape.is(TermKind::Object))
        reader.apply(shape.members(), rules, "a " + abbreviate(getType(shape).term().text));

    dimensions.size.y =
        halfHeight ? 2 * *halfHeight : height.value_or(isPlanar ? dimensions.size.x : 1);
    if (isPlanar)
        dimensions.size.z = 1;
    return dimensions;
}

ShapeKind readHullKind(const Entry& type, bool isPlanar) {
    using enum ShapeKind;
    if (isPlanar)
        return type.choice<ShapeKind>({{"quad", Square},
                                       {"rect", Square},
                                       {"rectangle", Square},
                                       {"circle", Round},
                                       {"triangle", Triangle},
                                       {"tri", Triangle},
                                       {"polygon", Points},
                                       {"convex", Points}});
    return type.choice<ShapeKind>({{"cube", Square},
                                   {"box", Square},
                                   {"sphere", Round},
                                   {"cylinder", Cylinder},
                                   {"capsule", Capsule},
                                   {"cone", Cone},
                                   {"tri_prism", Prism},
                                   {"triangular_pyramid", TriangularPyramid},
                                   {"tri_pyr", TriangularPyramid},
                                   {"square_pyramid", SquarePyramid},
                                   {"sq_pyr", SquarePyramid},
                                   {"convex", Points}});
}

std::vector<Vector3> makeVertices(ShapeKind kind, const ShapeDimensions& dimensions) {
    const Vector3 size = dimensions.size;
    switch (kind) {
    case ShapeKind::Capsule:
        return makeCapsuleVertices(dimensions.radius, size.y);
    case ShapeKind::Cone:
        return makeConeVertices(dimensions.radius, size.y);
    case ShapeKind::Prism:
        return makePrismVertices(size);
    case ShapeKind::TriangularPyramid:
        return makeTriangularPyramidVertices(size);
    case ShapeKind::SquarePyramid:
        return makeSquarePyramidVertices(size);
    case ShapeKind::Triangle:
        return makeTriangleVertices(dimensions.triangleKind, size.x, size.y);
    default:
        return dimensions.points;
    }
}

/// A trimesh that lists its points and triangles, instead of naming an asset.
Hull readInlineMesh(FieldReader& reader, const Entry& shape) {
    constexpr std::size_t kMaxCount = Hull::kMaxMeshTriangles;
    Hull hull = {HullShape::Mesh};
    const auto readTriangles = [&](const Entry& entry) {
        constexpr std::string_view kExpected = "a list of whole indices, three for each triangle";
        hull.triangles.clear();
        for (const float index : entry.numbers(3, 3 * kMaxCount, kExpected, {0, kMaxCount})) {
            if (index != std::floor(index))
                entry.failExpecting(kExpected);
            hull.triangles.push_back(static_cast<std::uint32_t>(index));
        }
    };
    reader.apply(shape.members(),
                 {{"type kind"},
                  {"points vertices",
                   [&](const Entry& entry) { hull.points = entry.vectors(false, kMaxCount); }},
                  {"triangles indices", readTriangles}},
                 "a trimesh");
    if (hull.points.empty())
        shape.failExpecting("a trimesh with a list of points");
    return hull;
}

} // namespace

void readWaterShape(FieldReader& reader, const Entry& entry, WaterBody& body) {
    using enum ShapeKind;
    const bool planar = isPlanar(body.shape);
    const Entry type = getType(entry);
    const ShapeKind kind =
        planar
            ? type.choice<ShapeKind>(
                  {{"quad", Square}, {"rect", Square}, {"rectangle", Square}, {"circle", Round}})
            : type.choice<ShapeKind>(
                  {{"cube", Square}, {"box", Square}, {"cylinder", Cylinder}, {"sphere", Round}});
    const ShapeDimensions dimensions = readDimensions(reader, entry, kind, planar);

    const Vector3 size = dimensions.size;
    if (kind == Square) {
        body.shape = planar ? WaterShape::Quad : WaterShape::Box;
        body.size = {size.x, planar ? size.y : size.z};
    } else {
        body.shape = planar ? WaterShape::Circle : WaterShape::Cylinder;
        body.size = {2 * dimensions.radius, 2 * dimensions.radius};
    }
    if (!planar)
        body.depth = kind == Round ? body.size.x : size.y;
}

void warnAboutMeshShape(FieldReader& reader, const Entry& entry) {
    reader.warn(entry.offset(), "a trimesh asset is not loaded; write it as { type = trimesh, "
                                "points = [...], triangles = [...] }");
}

std::optional<Hull> readHull(FieldReader& reader, const Entry& entry, bool isPlanar) {
    if (isMeshShape(entry)) {
        if (!isPlanar && (entry.find("triangles") || entry.find("indices")))
            return readInlineMesh(reader, entry);
        warnAboutMeshShape(reader, entry);
        return std::nullopt;
    }
    const ShapeKind kind = readHullKind(getType(entry), isPlanar);
    const ShapeDimensions dimensions = readDimensions(reader, entry, kind, isPlanar);
    const float diameter = 2 * dimensions.radius;
    switch (kind) {
    case ShapeKind::Square:
        return Hull{isPlanar ? HullShape::Rectangle : HullShape::Box, dimensions.size};
    case ShapeKind::Round:
        return Hull{isPlanar ? HullShape::Circle : HullShape::Sphere,
                    {diameter, diameter, isPlanar ? 1 : diameter}};
    case ShapeKind::Cylinder:
        return Hull{HullShape::Cylinder, {diameter, dimensions.size.y, diameter}};
    default:
        if (kind == ShapeKind::Points && dimensions.points.empty())
            entry.failExpecting("a shape with a list of points");
        return Hull{.shape = isPlanar ? HullShape::Polygon : HullShape::Convex,
                    .points = makeVertices(kind, dimensions)};
    }
}

} // namespace wildfire::formats::scn
