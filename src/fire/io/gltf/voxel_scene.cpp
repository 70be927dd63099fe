#include "fire/io/gltf/voxel_scene.hpp"

#include <algorithm>

namespace wildfire::gltf {
namespace {

using meshes::Point;

meshes::Triangle transformTriangle(const meshes::Part& part, std::uint32_t triangle) {
    meshes::Triangle corners;
    std::ranges::transform(part.getIndices(triangle), corners.begin(), [&](std::uint32_t index) {
        return part.toGrid.transformPoint(meshes::toPoint(part.positions[index]));
    });
    return corners;
}

/// The barycentric coordinates of the projection of `point`, moved inside the triangle. They are
/// never on its edge, which in an atlas may border another colour.
Point findWeights(const meshes::Triangle& triangle, const Point& point) {
    constexpr double kMinWeight = 0.01;
    const Point normal = meshes::getNormal(triangle);
    const double squaredArea = meshes::dot(normal, normal);
    Point weights;
    for (int corner = 0; corner < 3; ++corner) {
        const double area = meshes::dot(
            normal,
            meshes::getNormal({point, triangle[(corner + 1) % 3], triangle[(corner + 2) % 3]}));
        weights[corner] = squaredArea > 0 ? std::clamp(area / squaredArea, kMinWeight, 1.0) : 1;
    }
    const double sum = weights[0] + weights[1] + weights[2];
    return {weights[0] / sum, weights[1] / sum, weights[2] / sum};
}

} // namespace

bool VoxelScene::isFacingUp(std::uint32_t cell, double minCosine) const {
    if (coverage.isEmpty(cell) || coverage.isInterior(cell))
        return false;
    const auto [part, triangle] = coverage.getTriangle(cell);
    const Point normal = meshes::getNormal(transformTriangle(parts[part], triangle));
    const bool isMirrored = parts[part].toGrid.isMirrored();
    return meshes::isFacingUp(isMirrored ? meshes::subtract({}, normal) : normal, minCosine);
}

int VoxelScene::sampleColour(const Scene& scene, std::uint32_t cell) const {
    const auto [part, triangle] = coverage.getTriangle(cell);
    const Primitive& primitive = *sources[part].primitive;
    const SurfaceMaterial& material = scene.materials[primitive.material];
    Point colour = material.colour;
    if (primitive.colours.empty() && !material.texture)
        return encodeSrgb(colour);

    const auto [x, y, z] = coverage.grid.position(cell);
    const Point weights =
        findWeights(transformTriangle(parts[part], triangle),
                    {box.origin.x + x + 0.5, box.origin.y + y + 0.5, box.origin.z + z + 0.5});
    const meshes::VertexIndices indices = parts[part].getIndices(triangle);
    const auto interpolate = [&](std::span<const float> values, std::size_t componentCount) {
        Point sum = {};
        for (std::size_t component = 0; component < componentCount && !values.empty();
             ++component) {
            for (int corner = 0; corner < 3; ++corner)
                sum[component] +=
                    weights[corner] * values[indices[corner] * componentCount + component];
        }
        return sum;
    };
    const auto multiply = [&](const Point& factor) {
        colour = {colour[0] * factor[0], colour[1] * factor[1], colour[2] * factor[2]};
    };
    if (!primitive.colours.empty())
        multiply(interpolate(primitive.colours, 3));
    if (const auto& texture = material.texture;
        texture && scene.images[texture->image].error.empty()) {
        const Point uv = texture->transform.transformPoint(interpolate(primitive.texCoords, 2));
        multiply(
            scene.images[texture->image].sample(uv[0], uv[1], texture->wrap, texture->usesAlpha));
    }
    return encodeSrgb(colour);
}

} // namespace wildfire::gltf
