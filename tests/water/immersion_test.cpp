// Submerged volumes and mass properties of hulls.
#include "fixtures.hpp"

#include "water/immersion.hpp"
#include "water/mesh_raster.hpp"

#include <random>

namespace wildfire::test {
namespace {

/// Sums thin upright columns through a hull, each cut at the plane.
water::Immersion integrateColumns(const Hull& hull, Vector3 up, float level) {
    constexpr int kSide = 100;
    const water::SolidCollider collider({.hull = hull});
    const auto [min, max] = water::getHullBounds(hull);
    const Vector3 step = (max - min) * (1.0F / kSide);
    water::Immersion sum;
    for (int row = 0; row < kSide; ++row) {
        for (int column = 0; column < kSide; ++column) {
            const float x = min.x + (static_cast<float>(column) + 0.5F) * step.x;
            const float z = min.z + (static_cast<float>(row) + 0.5F) * step.z;
            const water::LineInterval inside = collider.intersectLine({x, 0, z}, {0, 1, 0});
            const double top = std::min<double>(inside.leave, level - up.x * x - up.z * z);
            const auto volume =
                static_cast<float>(std::max(top - inside.enter, 0.0)) * step.x * step.z;
            sum.volume += volume;
            if (volume > 0)
                sum.moment =
                    sum.moment + Vector3{x, static_cast<float>(top + inside.enter) / 2, z} * volume;
        }
    }
    return sum;
}

TEST(Clipping, EveryHullMatchesNumericalIntegration) {
    std::mt19937 random(8);
    const auto drawUniform = [&](float limit) {
        return limit * (static_cast<float>(random() % 2001) / 1000 - 1);
    };
    for (Hull hull : makeAllHulls(1)) {
        for (int trial = 0; trial < 24; ++trial) {
            // Level and almost level hulls are the usual ones, and the hardest on rounding.
            const float tilt = std::array{0.0F, 1e-4F, 0.05F, 1.0F, 1.0F, 1.0F}[trial % 6];
            const float sideways = isPlanar(hull.shape) ? 0 : 1;
            const Vector3 offset = {drawUniform(0.2F), drawUniform(0.2F), 0};
            const float degrees = drawUniform(180 * tilt);
            hull.transform = {
                offset,
                makeRotation({drawUniform(sideways), drawUniform(sideways), 1}, degrees),
                {trial % 2 == 0 ? 1.0F : -1.2F, 1, 1}};
            const Vector3 up = {drawUniform(tilt / 4), 1, drawUniform(tilt * sideways / 4)};
            const float level = drawUniform(0.6F);
            const water::FloaterShape shape =
                water::makeFloaterShape({.hulls = {hull}, .centreOfMass = Vector3{}});
            const water::Immersion exact = water::computeImmersion(shape, up, level);
            const water::Immersion summed = integrateColumns(hull, up, level);
            SCOPED_TRACE(testing::Message() << static_cast<int>(hull.shape) << " " << trial);
            EXPECT_NEAR(exact.volume, summed.volume, 0.004 * shape.volume);
            EXPECT_TRUE(isNear(exact.moment, summed.moment, 0.003F * shape.volume));
        }
    }
}

TEST(Clipping, EquivalentHullsHaveTheMassPropertiesOfTheirBox) {
    Hull lattice = {.shape = HullShape::Convex};
    for (const float x : {0.0F, 0.3F, 2.0F, 1.0F}) {
        for (const float y : {0.5F, 0.0F, 1.0F}) {
            for (const float z : {1.0F, 4.0F, 0.0F, 4.0F})
                lattice.points.push_back({x, y, z});
        }
    }
    const std::vector halves = {
        makeHull(HullShape::Box, {1, 1, 4}, {0.5F, 0.5F, 2}),
        makeHull(HullShape::Box, {4, 1, 1}, {1.5F, 0.5F, 2}, makeRotation({0, 1, 0}, 90))};
    for (const std::vector<Hull>& hulls : {std::vector{lattice}, halves}) {
        const Floater floater = {.hulls = hulls, .density = 0.5F};
        const MassProperties body = massProperties(floater);
        EXPECT_NEAR(body.mass, 4000, 0.1);
        EXPECT_TRUE(isNear(body.centre, {1, 0.5F, 2}, 1e-4F));
        EXPECT_TRUE(isNear(body.inertia[0], {4000 * 17 / 12.0F, 0, 0}, 1));
        EXPECT_TRUE(isNear(body.inertia[2], {0, 0, 4000 * 5 / 12.0F}, 1));
        EXPECT_NEAR(
            water::computeImmersion(water::makeFloaterShape(floater), {0.1F, 1, 0}, -0.25F).volume,
            2, 1e-3);
    }
}

TEST(Clipping, RoundHullsHaveTheirAnalyticInertia) {
    const Floater ball = {.hulls = {makeHull(HullShape::Sphere, {2, 2, 2})}, .mass = 5};
    EXPECT_NEAR(massProperties(ball).inertia[1].y, 2, 1e-4);
    const Floater drum = {.hulls = {makeHull(HullShape::Cylinder, {2, 6, 2})}, .mass = 4};
    EXPECT_NEAR(massProperties(drum).inertia[1].y, 2, 1e-4);
    EXPECT_NEAR(massProperties(drum).inertia[0].x, 13, 1e-4);
}

} // namespace
} // namespace wildfire::test
