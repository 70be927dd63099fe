// Boats, run-time bodies, mesh coasts and the surface mesh through C.
#include <wildfire/wildfire.h>

#include <gtest/gtest.h>

#include <array>
#include <cstddef>
#include <cstring>

namespace wildfire::test {
namespace {

class CBoats : public testing::Test {
protected:
    void SetUp() override {
        expectSuccess(wfDeviceCreate(nullptr, &device));
        expectSuccess(wfWaterCreate(device, nullptr, 0, nullptr, &water));
        WfWaterBody body;
        expectSuccess(wfDefaultWaterBody(false, &body, sizeof body));
        body.size = {32, 32};
        body.idleMode = WF_IDLE_CALM;
        expectSuccess(wfWaterQueueNewBody(water, 1, &body, nullptr));
        expectSuccess(wfDefaultHull(&hull, sizeof hull));
        expectSuccess(wfDefaultFloater(&floater, sizeof floater));
        floater.hulls = &hull;
        floater.hullCount = 1;
    }

    void TearDown() override { wfDestroyAllHandles(); }

    static void expectSuccess(WfResult result) { EXPECT_EQ(result, WF_OK) << wfLastError(); }

    const WfWaterTick& runTick() const {
        const WfWaterTick* tick = nullptr;
        expectSuccess(wfWaterTick(water, &tick));
        return *tick;
    }

    bool hasBody(std::uint32_t index) const {
        bool result = false;
        expectSuccess(wfWaterHasBody(water, index, &result));
        return result;
    }

    WfDevice device = {};
    WfWater water = {};
    WfHull hull = {};
    WfFloater floater = {};
};

TEST_F(CBoats, SensorEntersANewBodyAndExitsARemovedOne) {
    floater.sensor = true;
    expectSuccess(wfWaterQueueFloater(water, &floater, nullptr));
    const WfWaterTick& tick = runTick();
    EXPECT_EQ(tick.forceCount, 0U);
    EXPECT_EQ(tick.eventCount, 2U);
    EXPECT_TRUE(hasBody(1) && !hasBody(0) && !hasBody(2));
    expectSuccess(wfWaterQueueBodyRemoval(water, 1, nullptr));
    EXPECT_EQ(runTick().events[0].kind, WF_WATER_EVENT_EXITED);
    EXPECT_FALSE(hasBody(1));
}

TEST_F(CBoats, OpenHullFloodsAndKeepsItsCoefficients) {
    hull.wallThickness = 0.02F;
    floater.drag = {0.1F, 1, 2};
    floater.angularDrag = 0;
    floater.motion.position.y = -2;
    expectSuccess(wfWaterQueueFloater(water, &floater, nullptr));
    runTick();
    WfFloater stored = {sizeof stored};
    expectSuccess(wfWaterFloater(water, 0, &stored));
    EXPECT_GT(stored.flooded, 0);
    EXPECT_EQ(stored.drag.z, 2);
    EXPECT_EQ(stored.angularDrag, 1);
    EXPECT_EQ(stored.hulls->wallThickness, 0.02F);
}

TEST_F(CBoats, FloaterAndHullsOfRelease01AreAccepted) {
    constexpr std::size_t kHullSize = offsetof(WfHull, triangles);
    alignas(WfHull) std::array<std::byte, 2 * kHullSize> hulls = {};
    expectSuccess(wfDefaultHull(&hull, kHullSize));
    std::memcpy(hulls.data(), &hull, kHullSize);
    hull.transform.position.x = 3;
    std::memcpy(&hulls[kHullSize], &hull, kHullSize);
    floater.structSize = offsetof(WfFloater, drag);
    floater.hulls = reinterpret_cast<const WfHull*>(hulls.data());
    floater.hullCount = 2;
    floater.sensor = true; // Beyond its size, and so neither read nor written.
    expectSuccess(wfWaterQueueFloater(water, &floater, nullptr));
    EXPECT_EQ(runTick().forceCount, 1U);
    expectSuccess(wfWaterFloater(water, 0, &floater));
    EXPECT_TRUE(floater.sensor);
    EXPECT_EQ(floater.hulls[1].transform.position.x, 3);
}

TEST_F(CBoats, MeshSolidIsLand) {
    const std::array<WfVector3, 3> points = {{{-9, 3, -9}, {9, 3, -9}, {0, -1, 12}}};
    const std::array<std::uint32_t, 3> triangles = {0, 1, 2};
    hull.shape = WF_HULL_MESH;
    hull.points = points.data();
    hull.triangles = triangles.data();
    hull.pointCount = hull.indexCount = 3;
    const WfWaterSolid solid = {.structSize = sizeof solid, .hull = &hull};
    expectSuccess(wfWaterQueueSolid(water, &solid, nullptr));
    runTick();
    const std::array<WfWaterProbe, 2> probes = {{{{0, 0, 0}}, {{12, 0, 0}}}};
    std::array<WfWaterSample, 2> samples = {};
    expectSuccess(wfWaterQuery(water, probes.data(), 2, samples.data(), 2));
    EXPECT_EQ(samples[0].body, -1);
    EXPECT_EQ(samples[1].body, 1);
}

TEST_F(CBoats, SurfaceMeshSpansTheBody) {
    runTick();
    WfSurfaceMesh mesh = {};
    WfSurfaceMeshSettings settings;
    const WfSurfaceGeometry* geometry = nullptr;
    expectSuccess(wfSurfaceMeshCreate(&mesh));
    expectSuccess(wfDefaultSurfaceMeshSettings(&settings, sizeof settings));
    EXPECT_EQ(wfSurfaceMeshUpdate(mesh, water, &settings, &geometry), WF_INVALID_ARGUMENT);
    settings.body = 1;
    ASSERT_EQ(wfSurfaceMeshUpdate(mesh, water, &settings, &geometry), WF_OK);
    EXPECT_TRUE(geometry->isRebuilt);
    EXPECT_GT(geometry->indexCount, geometry->vertexCount);
    EXPECT_EQ(geometry->vertices[0].position.x, -16);
    EXPECT_EQ(geometry->vertices[geometry->vertexCount - 1].uv.y, 1);
    expectSuccess(wfSurfaceMeshDestroy(mesh));
}

} // namespace
} // namespace wildfire::test
