#include "support/expect_error.hpp"

#include <wildfire/camera.hpp>

#include <algorithm>
#include <cmath>
#include <limits>

namespace wildfire {
namespace {

constexpr Resolution kResolution = {200, 100};

ScreenPoint projectPoint(const Camera& camera, Vector3 point) {
    return camera.project(point, kResolution).value_or(ScreenPoint{-1, -1});
}

TEST(Camera, ViewFromTheSouthHasMapOrientation) {
    for (const float elevation : {30.0F, 90.0F}) {
        const Camera camera = {.azimuth = 180, .elevation = elevation};
        EXPECT_LT(projectPoint(camera, {0, 5, 0}).y, 49);
        EXPECT_GT(projectPoint(camera, {5, 0, 0}).x, 101);
    }
}

TEST(Camera, AzimuthOfNinetyPutsTheEyeInTheEast) {
    EXPECT_NEAR((Camera{.azimuth = 90, .elevation = 0}.eye().x), 100, 1e-3);
}

TEST(Camera, ARayThroughAPixelProjectsBackToIt) {
    const Camera camera = {.target = {7, -3, 2}, .azimuth = 33, .elevation = 48};
    const auto [origin, direction] = camera.rayThrough({31.5F, 77}, kResolution);
    const ScreenPoint back =
        projectPoint(camera, {origin.x + 40 * direction.x, origin.y + 40 * direction.y,
                              origin.z + 40 * direction.z});
    EXPECT_NEAR(back.x, 31.5, 0.01);
    EXPECT_NEAR(back.y, 77, 0.01);
    EXPECT_FALSE(camera.project(
        {origin.x - direction.x, origin.y - direction.y, origin.z - direction.z}, kResolution));
}

TEST(Camera, AFramedSubjectJustFits) {
    const Bounds subject = {{10, 20, 0}, {90, 50, 12}};
    for (const float azimuth : {0.0F, 70.0F, 205.0F}) {
        const Camera camera = frame(subject, kResolution, {.azimuth = azimuth});
        float farthest = 0;
        for (int corner = 0; corner < 8; ++corner) {
            const ScreenPoint point = projectPoint(camera, {(corner & 1) != 0 ? 90.0F : 10.0F,
                                                            (corner & 2) != 0 ? 50.0F : 20.0F,
                                                            (corner & 4) != 0 ? 12.0F : 0.0F});
            farthest =
                std::max({farthest, std::abs(point.x / 100 - 1), std::abs(point.y / 50 - 1)});
        }
        EXPECT_NEAR(farthest, 1, 1e-3);
        EXPECT_FLOAT_EQ(frame(subject, kResolution, {.azimuth = azimuth, .zoom = 2}).distance,
                        camera.distance / 2);
    }
}

TEST(Camera, PanMovesTheTargetWithTheDrag) {
    Camera camera;
    camera.pan(4, -3, kResolution);
    EXPECT_NEAR(projectPoint(camera, {}).x, 104, 0.3);
    EXPECT_NEAR(projectPoint(camera, {}).y, 47, 0.3);
    EXPECT_EQ(camera.target.z, 0);
}

TEST(Camera, ExtremeMovesKeepItValid) {
    Camera camera;
    for (const float amount : {1e9F, 1e-20F}) {
        camera.orbit(amount, amount);
        camera.zoom(amount);
        camera.pan(amount, amount, kResolution);
        EXPECT_NO_THROW(validate(camera));
    }
}

TEST(Camera, ErrorsNameTheInvalidValue) {
    constexpr float kNan = std::numeric_limits<float>::quiet_NaN();
    constexpr ErrorCode kCode = ErrorCode::InvalidArgument;
    EXPECT_TRUE(
        test::failsWith(kCode, {"elevation", "91"}, [] { validate(Camera{.elevation = 91}); }));
    EXPECT_TRUE(test::failsWith(kCode, {"target"}, [] { validate(Camera{.target = {kNan}}); }));
    EXPECT_TRUE(test::failsWith(kCode, {"zoom"}, [] { frame({}, kResolution, {.zoom = 0}); }));
}

TEST(SteadyFraming, ReturnsTheFirstSubjectUnsmoothed) {
    SteadyFraming framing;
    const Bounds start = {{0, 0, 0}, {10, 10, 10}};
    ASSERT_EQ(framing.follow(start, 1), start);
}

TEST(SteadyFraming, SmoothsLaterSubjects) {
    SteadyFraming framing;
    framing.follow({{0, 0, 0}, {10, 10, 10}}, 1);
    float east = 10;
    for (int tick = 0; tick < 200; ++tick) {
        const float next = framing.follow({{0, 0, 0}, {110, 10, 10}}, 1).maxCorner.x;
        EXPECT_GE(next, east - 1e-3F);
        EXPECT_LT(next, east + 6);
        east = next;
    }
    EXPECT_NEAR(east, 110, 0.1);
}

} // namespace
} // namespace wildfire
