// Generated triangle meshes, in the world's axes: x east, y up and z south.
#pragma once

#include <wildfire/fire/mesh.hpp>

#include <array>

namespace wildfire::test {

struct MeshShape {
    std::vector<Vector3> positions = {};
    std::vector<std::uint32_t> indices = {};

    /// Four new vertices, anticlockwise from the front.
    MeshShape& addQuad(const std::array<Vector3, 4>& corners) {
        const auto first = static_cast<std::uint32_t>(positions.size());
        positions.insert(positions.end(), corners.begin(), corners.end());
        indices.insert(indices.end(), {first, first + 1, first + 2, first, first + 2, first + 3});
        return *this;
    }

    /// Level, at the height of `min`, and facing up.
    MeshShape& addSheet(Vector3 min, Vector3 max) {
        return addQuad({{{min.x, min.y, min.z},
                         {min.x, min.y, max.z},
                         {max.x, min.y, max.z},
                         {max.x, min.y, min.z}}});
    }

    /// Six quads, of which the last is the top.
    MeshShape& addBox(Vector3 min, Vector3 max) {
        const auto [x0, y0, z0] = min;
        const auto [x1, y1, z1] = max;
        addQuad({{{x0, y0, z0}, {x1, y0, z0}, {x1, y0, z1}, {x0, y0, z1}}});
        addQuad({{{x0, y0, z0}, {x0, y0, z1}, {x0, y1, z1}, {x0, y1, z0}}});
        addQuad({{{x1, y0, z0}, {x1, y1, z0}, {x1, y1, z1}, {x1, y0, z1}}});
        addQuad({{{x0, y0, z0}, {x0, y1, z0}, {x1, y1, z0}, {x1, y0, z0}}});
        addQuad({{{x0, y0, z1}, {x1, y0, z1}, {x1, y1, z1}, {x0, y1, z1}}});
        return addSheet({x0, y1, z0}, max);
    }

    TriangleMesh getMesh(const MeshTransform& transform = {}) const {
        return {positions, indices, transform};
    }
};

inline MeshShape makeBoxShape(Vector3 min, Vector3 max) {
    return MeshShape().addBox(min, max);
}

} // namespace wildfire::test
