// Coasts and shallows of triangle meshes.
#include "fixtures.hpp"

#include "support/expect_error.hpp"
#include "water/solid_raster.hpp"

namespace wildfire::test {
namespace {

/// An open sheet over a pool of 32 m, with a vertex on every second cell's centre.
Hull makeTerrainMesh(float (*getHeight)(float x, float z)) {
    constexpr std::uint32_t kSide = 35;
    Hull hull = {.shape = HullShape::Mesh};
    for (std::uint32_t row = 0; row < kSide; ++row) {
        for (std::uint32_t column = 0; column < kSide; ++column) {
            const float x = static_cast<float>(column) - 16.75F;
            const float z = static_cast<float>(row) - 16.75F;
            hull.points.push_back({x, getHeight(x, z), z});
            const std::uint32_t last = row * kSide + column;
            if (row > 0 && column > 0)
                hull.triangles.insert(hull.triangles.end(), {last, last - kSide, last - 1, last - 1,
                                                             last - kSide, last - kSide - 1});
        }
    }
    return hull;
}

std::vector<water::SolidCell> rasterizeInPool(const Hull& hull) {
    const water::BodyGrid grid = water::makeBodyGrid(makePool(32, 4), kGravity, 0);
    water::SolidRaster raster;
    raster.insert(grid, {.hull = hull});
    return raster.getCells(grid);
}

TEST(MeshCoasts, ClosedMeshMatchesTheConvexShapeInEitherWinding) {
    const Hull box =
        makeHull(HullShape::Box, {11, 3, 7}, {12, -0.8F, 1}, makeRotation({1, 3, 1}, 50));
    const std::vector<water::SolidCell> expected = rasterizeInPool(box);
    Hull mesh = makeBoxMesh(box);
    for (int winding = 0; winding < 2; ++winding, std::ranges::reverse(mesh.triangles)) {
        const std::vector<water::SolidCell> cells = rasterizeInPool(mesh);
        for (std::size_t index = 0; index < cells.size(); ++index) {
            ASSERT_NEAR(cells[index].bed, expected[index].bed, 1e-4) << index;
            if (cells[index].isLand())
                continue;
            ASSERT_EQ(cells[index].isWalled, expected[index].isWalled) << index;
            ASSERT_NEAR(cells[index].coast.squaredDistance, expected[index].coast.squaredDistance,
                        1e-4)
                << index;
        }
    }
    EXPECT_GT(std::ranges::count_if(expected, &water::SolidCell::isLand), 50);
}

TEST(MeshCoasts, OpenSheetWithVerticesOnCellCentresHasNoHoles) {
    const std::vector<water::SolidCell> cells =
        rasterizeInPool(makeTerrainMesh([](float x, float /*z*/) { return x / 8; }));
    for (std::size_t index = 0; index < cells.size(); ++index) {
        const float x = static_cast<float>(index % 64) / 2 - 15.75F;
        ASSERT_NEAR(cells[index].bed, std::max(-x / 8, 0.0F), 1e-3) << index;
    }
}

TEST(MeshCoasts, AtollKeepsRipplesInItsLagoonUntilItIsRemoved) {
    const WaterSolid atoll = {.hull = makeTerrainMesh([](float x, float z) {
                                  return std::max(1 - std::abs(length({x, 0, z}) - 8), -3.0F);
                              })};
    WaterSim original = makeSim({{makePool(32, 4)}, {atoll}});
    WaterSim water(getSharedDevice(), original.snapshot());
    EXPECT_FALSE(water.idleSample(makeProbe(8)).body);
    water.queue(Splash{.radius = 3});
    const auto series = recordRipples(water, {makeProbe(4), makeProbe(12)}, 150);
    EXPECT_GT(getPeak(series[0]), 0.01);
    EXPECT_EQ(getPeak(series[1]), 0);
    water.queueRemoval(atoll.id);
    EXPECT_GT(getPeak(recordRipples(water, {makeProbe(12)}, 100)[0]), 0.001);
}

TEST(MeshCoasts, SheetWithoutThicknessIsAWallAndABridgeIsNot) {
    const Hull wall = {.shape = HullShape::Mesh,
                       .points = {{3, -5, -20}, {4, -5, 20}, {4, 1, 20}, {3, 1, -20}},
                       .triangles = {0, 1, 2, 0, 2, 3}};
    Hull bridge = makeBoxMesh(makeHull(HullShape::Box, {2, 1, 40}, {-3, 2, 0}));
    bridge.points.push_back({0, -9, 0}); // Its bounds reach the water.
    WaterSim water = makeSim({{makePool(32, 4)}, {{SolidId{1}, wall}, {SolidId{2}, bridge}}});
    water.queue(Splash{.radius = 2});
    const auto series = recordRipples(water, {makeProbe(-6), makeProbe(6)}, 90);
    EXPECT_GT(getPeak(series[0]), 0.005);
    EXPECT_EQ(getPeak(series[1]), 0);
}

TEST(MeshCoasts, InvalidMeshesAreRejected) {
    const Hull valid = makeBoxMesh({});
    const auto isRejected = [&](std::vector<std::uint32_t> triangles, const char* cause) {
        Hull hull = valid;
        hull.triangles = std::move(triangles);
        return failsWith(ErrorCode::InvalidArgument, {cause},
                         [&] { validate(WaterSolid{.hull = hull}); });
    };
    EXPECT_TRUE(isRejected({}, "number of triangles"));
    EXPECT_TRUE(isRejected({0, 1, 2, 3}, "three indices"));
    EXPECT_TRUE(isRejected({0, 1, 8}, "index in triangles is 8"));
    EXPECT_TRUE(failsWith(ErrorCode::InvalidArgument, {"only a solid"},
                          [&] { validate(Floater{.hulls = {valid}}); }));
    EXPECT_TRUE(failsWith(ErrorCode::InvalidArgument, {"not mesh"},
                          [] { validate(WaterSolid{.hull = {.triangles = {0, 1, 2}}}); }));
}

} // namespace
} // namespace wildfire::test
