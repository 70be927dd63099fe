#include "water/floater_shape.hpp"

#include "water/cavity.hpp"
#include "water/hull_drag.hpp"

#include <numbers>

namespace wildfire::water {
namespace {

constexpr float kWaterDensity = 1000; // Kilograms a cubic metre.
constexpr float kPi = std::numbers::pi_v<float>;

/// A mesh that fills less than this fraction of its bounds is degenerate.
constexpr float kMinMeshFill = 1e-5F;

float getVolumeScale(const Matrix& axes) {
    return std::abs(dot(axes.x, cross(axes.y, axes.z)));
}

/// Calls `visit(a, b, c, volume)` for the tetrahedron from the origin to each triangle.
template <typename Visit>
void forEachTetrahedron(const ConvexMesh& mesh, const Visit& visit) {
    for (const ConvexMesh::Triangle triangle : mesh.triangles) {
        const Vector3 a = mesh.vertices[triangle[0]];
        const Vector3 b = mesh.vertices[triangle[1]];
        const Vector3 c = mesh.vertices[triangle[2]];
        visit(a, b, c, dot(a, cross(b, c)) / 6);
    }
}

void moveOriginTo(ConvexMesh& mesh, Vector3 origin) {
    for (Vector3& vertex : mesh.vertices)
        vertex = vertex - origin;
}

Part makeMeshPart(const Hull& hull, const Matrix& axes, Vector3 position) {
    ConvexMesh mesh = makeConvexMesh(hull);
    if (mesh.vertices.empty())
        return {.kind = PartKind::Mesh};
    const Vector3 corner = mesh.vertices.front();
    moveOriginTo(mesh, corner);

    float volume = 0;
    Vector3 moment;
    Bounds bounds = makeEmptyBounds();
    forEachTetrahedron(mesh, [&](Vector3 a, Vector3 b, Vector3 c, float signedVolume) {
        volume += signedVolume;
        moment += (a + b + c) * (signedVolume / 4);
        extend(bounds, a);
    });
    const Vector3 size = bounds.maxCorner - bounds.minCorner;
    if (volume <= kMinMeshFill * size.x * size.y * size.z)
        return {.kind = PartKind::Mesh};
    const Vector3 centroid = moment * (1 / volume);
    moveOriginTo(mesh, centroid);
    return {.kind = PartKind::Mesh,
            .volume = volume * getVolumeScale(axes),
            .centre = position + axes * (corner + centroid),
            .axes = axes,
            .mesh = std::make_shared<ConvexMesh>(std::move(mesh))};
}

/// Adds the integral of r * transpose(r) over the part, with r measured from `origin`.
void addSecondMoment(Matrix& sum, const Part& part, Vector3 origin) {
    addOuterProduct(sum, part.centre - origin, part.volume);
    if (part.kind == PartKind::Mesh) {
        const float scale = getVolumeScale(part.axes);
        forEachTetrahedron(*part.mesh, [&](Vector3 a, Vector3 b, Vector3 c, float signedVolume) {
            for (const Vector3 corner : {a, b, c, a + b + c})
                addOuterProduct(sum, part.axes * corner, signedVolume * scale / 20);
        });
        return;
    }
    const float along = part.kind == PartKind::Sphere ? 1.0F / 5 : 1.0F / 3;
    const float across = part.kind == PartKind::Cylinder ? 1.0F / 4 : along;
    addOuterProduct(sum, part.axes.x, part.volume * across);
    addOuterProduct(sum, part.axes.y, part.volume * along);
    addOuterProduct(sum, part.axes.z, part.volume * across);
}

Vector3 getFirstMoment(std::span<const Part> parts) {
    Vector3 sum;
    for (const Part& part : parts)
        sum += part.centre * part.volume;
    return sum;
}

Matrix getSecondMoment(std::span<const Part> parts, Vector3 origin) {
    Matrix sum;
    for (const Part& part : parts)
        addSecondMoment(sum, part, origin);
    return sum;
}

/// The material is `parts` without `cavity`. Needs `shape.planarFlag` and `shape.volume`.
void setMassProperties(FloaterShape& shape, const Floater& floater, std::span<const Part> parts,
                       const Cavity& cavity) {
    const float volume = shape.volume - cavity.volume;
    const Vector3 centroid = (getFirstMoment(parts) - getFirstMoment(cavity.parts)) * (1 / volume);
    shape.centre = flatten(floater.centreOfMass.value_or(centroid), shape.isPlanar());
    shape.mass = floater.mass.value_or(floater.density * kWaterDensity * volume);
    shape.perDensity = shape.volume / volume / floater.density;

    // Ballast moves the centre of mass. The mass is assumed to be distributed around it as the
    // material is around its centroid.
    const Matrix outer = getSecondMoment(parts, centroid);
    const Matrix inner = getSecondMoment(cavity.parts, centroid);
    const auto [x, y, z] = Matrix{outer.x - inner.x, outer.y - inner.y, outer.z - inner.z};
    const float perVolume = shape.mass / volume;
    shape.inertia = {Vector3{y.y + z.z, -x.y, -x.z} * perVolume,
                     Vector3{-y.x, x.x + z.z, -y.z} * perVolume,
                     Vector3{-z.x, -z.y, x.x + y.y} * perVolume};
}

/// The sides of the box with the same second moment, ascending. In 2D the longer one is repeated.
std::array<float, 3> getEquivalentBoxSides(const Matrix& secondMoment, float volume, bool planar) {
    const auto side = [&](float square) {
        return std::sqrt(12 * std::abs(square) / volume);
    };
    std::array sides = {side(secondMoment.x.x), side(secondMoment.y.y), side(secondMoment.z.z)};
    if (planar)
        sides[2] = std::max(sides[0], sides[1]);
    std::ranges::sort(sides);
    return sides;
}

} // namespace

Part makeHullPart(const Hull& hull) {
    const bool planar = isPlanar(hull.shape);
    const Matrix transform = toMatrix(hull.transform, planar);
    const Vector3 centre = flatten(hull.transform.position, planar);
    const Matrix axes =
        scaleColumns(transform, Vector3{hull.size.x, hull.size.y, planar ? 1 : hull.size.z} * 0.5F);
    const float scale = getVolumeScale(axes);
    switch (hull.shape) {
    case HullShape::Box:
    case HullShape::Rectangle:
        return {PartKind::Cube, 8 * scale, centre, axes};
    case HullShape::Sphere:
        return {PartKind::Sphere, 4 * kPi / 3 * scale, centre, axes};
    case HullShape::Cylinder:
        return {PartKind::Cylinder, 2 * kPi * scale, centre, axes};
    case HullShape::Circle:
        return {PartKind::Cylinder, 2 * kPi * scale, centre, {axes.x, axes.z, axes.y}};
    default:
        return makeMeshPart(hull, transform, centre);
    }
}

float getSupportDistance(const Part& part, Vector3 direction) {
    const Vector3 along = multiplyTransposed(part.axes, direction);
    switch (part.kind) {
    case PartKind::Cube:
        return std::abs(along.x) + std::abs(along.y) + std::abs(along.z);
    case PartKind::Sphere:
        return length(along);
    case PartKind::Cylinder:
        return length({along.x, 0, along.z}) + std::abs(along.y);
    default:
        float reach = 0;
        for (const Vector3 vertex : part.mesh->vertices)
            reach = std::max(reach, dot(vertex, along));
        return reach;
    }
}

Bounds getPartBounds(const Part& part) {
    const auto reach = [&](float sign) {
        return Vector3{getSupportDistance(part, {sign, 0, 0}),
                       getSupportDistance(part, {0, sign, 0}),
                       getSupportDistance(part, {0, 0, sign})};
    };
    return {part.centre - reach(-1), part.centre + reach(1)};
}

FloaterShape makeFloaterShape(const Floater& floater) {
    FloaterShape shape;
    shape.planarFlag = isPlanar(floater.hulls.front().shape) ? 1 : 0;
    shape.angularDrag = floater.angularDrag;
    std::vector<Part> parts;
    for (const Hull& hull : floater.hulls)
        shape.volume += parts.emplace_back(makeHullPart(hull)).volume;
    Cavity cavity = makeCavity(floater);
    setMassProperties(shape, floater, parts, cavity);

    const Vector3 centroid = getFirstMoment(parts) * (1 / shape.volume);
    const Matrix secondMoment = getSecondMoment(parts, centroid);
    const auto [shortest, middle, longest] =
        getEquivalentBoxSides(secondMoment, shape.volume, shape.isPlanar());
    shape.breadth = (middle + longest) / 4;
    shape.thickness = 3 / (1 / shortest + 1 / middle + 1 / longest);
    shape.ballastFactor =
        length(shape.centre - centroid) * 12 / (shortest * shortest + middle * middle);
    if (const std::optional<Vector3> drag = floater.drag)
        shape.dragAnisotropy = {{drag->x - 1, 0, 0}, {0, drag->y - 1, 0}, {0, 0, drag->z - 1}};
    else
        shape.dragAnisotropy = computeDragAnisotropy(secondMoment, shape.isPlanar());

    Bounds bounds = makeEmptyBounds();
    for (Part& part : parts) {
        part.centre = part.centre - shape.centre;
        const auto [min, max] = getPartBounds(part);
        extend(bounds, absolute(min));
        extend(bounds, absolute(max));
    }
    shape.radius = length(flatten(bounds.maxCorner, shape.isPlanar()));
    shape.first = parts.front();
    shape.others.assign(parts.begin() + 1, parts.end());

    for (Part& part : cavity.parts)
        part.centre = part.centre - shape.centre;
    for (Vector3& point : cavity.rim)
        point = point - shape.centre;
    if (!cavity.parts.empty())
        shape.cavity = std::make_shared<Cavity>(std::move(cavity));
    return shape;
}

} // namespace wildfire::water

namespace wildfire {

MassProperties massProperties(const Floater& floater) {
    validate(floater);
    const water::FloaterShape shape = water::makeFloaterShape(floater);
    return {shape.volume,
            shape.mass,
            shape.centre,
            {shape.inertia.x, shape.inertia.y, shape.inertia.z}};
}

} // namespace wildfire
