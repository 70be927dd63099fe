// The surface mesh for a host's renderer.
#include "fixtures.hpp"

#include "support/expect_error.hpp"

#include <wildfire/water/surface_mesh.hpp>

#include <map>

namespace wildfire::test {
namespace {

/// As seen from above. It fails the test if a triangle faces down.
double sumTriangleAreas(const SurfaceMesh& mesh) {
    double sum = 0;
    for (std::size_t first = 0; first < mesh.indices().size(); first += 3) {
        const auto getCorner = [&](std::size_t corner) {
            return mesh.vertices()[mesh.indices()[first + corner]].position;
        };
        const float area =
            water::cross(getCorner(1) - getCorner(0), getCorner(2) - getCorner(0)).y / 2;
        EXPECT_GE(area, 0);
        sum += area;
    }
    return sum;
}

TEST(SurfaceMeshes, CoverTheBodyFacingUp) {
    WaterBody body = {.size = {60, 40}, .transform = {{5, 2, 1}, makeRotation({0, 1, 0}, 30)}};
    SurfaceMesh mesh;
    mesh.update(makeSim({{body}}), {.eye = {20, 4, 0}});
    EXPECT_NEAR(sumTriangleAreas(mesh), 2400, 0.1);
    body.shape = WaterShape::Cylinder;
    body.transform.scale.x = -1;
    mesh.update(makeSim({{body}}), {.eye = {20, 4, 0}});
    EXPECT_NEAR(sumTriangleAreas(mesh), 600 * kPi, 2);
}

TEST(SurfaceMeshes, HaveNoCracksBetweenLevelsOfDetail) {
    SurfaceMesh mesh;
    mesh.update(makeSim({{{.size = {96, 96}}}}), {.eye = {30, 2, 10}, .minEdge = 0.3F});
    using Key = std::array<float, 3>;
    std::map<std::pair<Key, Key>, int> windings;
    for (std::size_t index = 0; index < mesh.indices().size(); ++index) {
        const SurfaceVertex& from = mesh.vertices()[mesh.indices()[index]];
        const SurfaceVertex& to = mesh.vertices()[mesh.indices()[index / 3 * 3 + (index + 1) % 3]];
        const auto isOnBorder = [&](float Vector2::* axis) {
            return from.uv.*axis == to.uv.*axis && std::abs(from.uv.*axis - 0.5F) == 0.5F;
        };
        const Key first = {from.uv.x, from.uv.y, from.position.y};
        const Key second = {to.uv.x, to.uv.y, to.position.y};
        if (!isOnBorder(&Vector2::x) && !isOnBorder(&Vector2::y))
            windings[std::minmax(first, second)] += first < second ? 1 : -1;
    }
    EXPECT_GT(windings.size(), 1000U);
    EXPECT_TRUE(std::ranges::all_of(windings, [](const auto& edge) { return edge.second == 0; }));
}

TEST(SurfaceMeshes, VerticesLieOnTheSampledSurface) {
    WaterSim water = makeSim({{{.size = {24, 24}, .depth = 3}}});
    water.queue(Splash{.radius = 4, .depth = 0.5F});
    runTicks(water, 10);
    SurfaceMesh mesh;
    mesh.update(water, {.eye = {0, 30, 0}});
    float maxFoam = 0;
    for (std::size_t index = 0; index < mesh.vertices().size(); index += 7) {
        const SurfaceVertex& vertex = mesh.vertices()[index];
        const WaterSample sample = water.sample({vertex.position * 0.9999F});
        ASSERT_NEAR(vertex.position.y, sample.height, 1e-3);
        ASSERT_TRUE(isNear(vertex.normal, sample.normal, 1e-3F));
        ASSERT_NEAR(vertex.uv.x, vertex.position.x / 24 + 0.5, 1e-5);
        ASSERT_NEAR(vertex.uv.y, vertex.position.z / 24 + 0.5, 1e-5);
        maxFoam = std::max(maxFoam, vertex.foam);
    }
    EXPECT_GT(maxFoam, 0.1);
}

TEST(SurfaceMeshes, RestSurfaceIsRebuiltOnlyForANewLevelOfDetail) {
    const WaterSim water = makeSim({{{.size = {48, 48}, .transform = {{0, 3, 0}}}}});
    SurfaceMesh mesh;
    EXPECT_TRUE(mesh.update(water, {.eye = {0, 200, 0}, .displaced = false}));
    const std::size_t farCount = mesh.vertices().size();
    EXPECT_FALSE(mesh.update(water, {.eye = {1, 200, 0}, .displaced = false}));
    EXPECT_TRUE(mesh.update(water, {.eye = {1, 10, 0}, .displaced = false}));
    EXPECT_GT(mesh.vertices().size(), 10 * farCount);
    for (const SurfaceVertex& vertex : mesh.vertices())
        ASSERT_EQ(vertex.position.y, 3);
}

TEST(SurfaceMeshes, FollowFlowingWaterAndLieUnderDryGround) {
    FlowingWater flow = {
        .id = FlowId{3}, .origin = {10, 5, 0}, .columns = 40, .rows = 20, .level = {2}};
    for (int cell = 0; cell < flow.columns * flow.rows; ++cell)
        flow.ground.push_back(cell % flow.columns < 30 ? 0 : 4);
    WaterSim water = makeSim({.flows = {flow}});
    water.tick();
    SurfaceMesh mesh;
    const SurfaceMeshSettings settings = {.body = toBodyIndex(flow.id), .eye = {20, 15, 10}};
    mesh.update(water, settings);
    EXPECT_NEAR(sumTriangleAreas(mesh), 800, 0.01);
    for (const SurfaceVertex& vertex : mesh.vertices()) {
        if (std::abs(vertex.position.x - 40) > 0.01F) {
            ASSERT_NEAR(vertex.position.y, vertex.position.x < 40 ? 7 : 8.75, 1e-3);
        }
    }
    water.queueRemoval(flow.id);
    water.tick();
    EXPECT_THROW(mesh.update(water, settings), Error);
}

TEST(SurfaceMeshes, InvalidSettingsAreRejected) {
    const WaterSim water = makeSim({{WaterBody::planar(), {.removed = true}}});
    const auto isRejected = [&](const SurfaceMeshSettings& settings, const char* cause) {
        return failsWith(ErrorCode::InvalidArgument, {cause},
                         [&] { SurfaceMesh().update(water, settings); });
    };
    EXPECT_TRUE(isRejected({}, "2D"));
    EXPECT_TRUE(isRejected({.body = 1}, "removed"));
    EXPECT_TRUE(isRejected({.body = 2}, "body 2"));
    EXPECT_TRUE(isRejected({.fieldOfView = 0}, "fieldOfView"));
}

} // namespace
} // namespace wildfire::test
