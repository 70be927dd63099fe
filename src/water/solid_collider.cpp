#include "water/solid_collider.hpp"

namespace wildfire::water {
namespace {

constexpr double kInfinity = 1e30;
constexpr LineInterval kMiss = {kInfinity, -kInfinity};

double preciseDot(Vector3 a, Vector3 b) {
    return double{a.x} * b.x + double{a.y} * b.y + double{a.z} * b.z;
}

/// Intersects a line with the unit sphere.
LineInterval intersectSphere(Vector3 start, Vector3 step) {
    const double square = preciseDot(step, step);
    const double outside = preciseDot(start, start) - 1;
    if (square == 0)
        return outside > 0 ? kMiss : LineInterval{-kInfinity, kInfinity};
    const double middle = -preciseDot(start, step) / square;
    const double halfSquared = middle * middle - outside / square;
    if (halfSquared < 0)
        return kMiss;
    return {middle - std::sqrt(halfSquared), middle + std::sqrt(halfSquared)};
}

} // namespace

SolidCollider::SolidCollider(const WaterSolid& solid) : part_(makeHullPart(solid.hull)) {
    const auto inverse = [](Vector3 axis) {
        return axis * (1 / dot(axis, axis));
    };
    inverseAxes_ = {inverse(part_.axes.x), inverse(part_.axes.y), inverse(part_.axes.z)};

    if (part_.kind == PartKind::Cube || part_.kind == PartKind::Cylinder)
        faces_ = {{{0, 1, 0}, 1}, {{0, -1, 0}, 1}};
    if (part_.kind == PartKind::Cube)
        faces_.insert(faces_.end(),
                      {{{1, 0, 0}, 1}, {{-1, 0, 0}, 1}, {{0, 0, 1}, 1}, {{0, 0, -1}, 1}});
    if (part_.kind != PartKind::Mesh)
        return;
    const std::vector<Vector3>& vertices = part_.mesh->vertices;
    for (const auto [a, b, c] : part_.mesh->triangles) {
        // A sliver's normal is uncertain, so its plane is moved out until it cuts nothing off.
        Face face = {cross(vertices[b] - vertices[a], vertices[c] - vertices[a])};
        for (const Vector3 vertex : vertices)
            face.offset = std::max(face.offset, dot(face.normal, vertex));
        faces_.push_back(face);
    }
}

LineInterval SolidCollider::intersectLine(Vector3 start, Vector3 step) const {
    const Vector3 from = multiplyTransposed(inverseAxes_, start - part_.centre);
    const Vector3 along = multiplyTransposed(inverseAxes_, step);
    LineInterval inside = {-kInfinity, kInfinity};
    if (part_.kind == PartKind::Sphere)
        inside = intersectSphere(from, along);
    if (part_.kind == PartKind::Cylinder)
        inside = intersectSphere({from.x, 0, from.z}, {along.x, 0, along.z});
    for (const Face& face : faces_) {
        const double clearance = face.offset - preciseDot(face.normal, from);
        const double slope = preciseDot(face.normal, along);
        if (slope > 0)
            inside.leave = std::min(inside.leave, clearance / slope);
        else if (slope < 0)
            inside.enter = std::max(inside.enter, clearance / slope);
        if (inside.isEmpty() || (slope == 0 && clearance < 0))
            return kMiss;
    }
    return inside;
}

} // namespace wildfire::water
