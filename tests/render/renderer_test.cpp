// The renderer's contract with a host: overlays, picking, markers, and no effect on the solver.
#include "fire_fixture.hpp"
#include "support/expect_error.hpp"

#include <wildfire/vulkan_recorder.hpp>

#include <algorithm>
#include <limits>

namespace wildfire::test {
namespace {

class FireRenderer : public FireImageTest {
protected:
    void igniteCell(int x, int y) {
        map.set({x, y, kGround}, cells::kGrass.withHeat(15), {MaterialKind::Grass});
    }

    void buildTower(int x, int y) {
        for (int z = kGround + 1; z < 7; ++z)
            map.set({x, y, z}, cells::kBare, {MaterialKind::Rock});
    }

    ScreenPoint projectPoint(Vector3 point) const {
        return options.camera.value_or(Camera())
            .project(point, options.resolution)
            .value_or(ScreenPoint());
    }

    Pixel getColour(const Image& image, Vector3 point) const {
        return image.at(static_cast<int>(projectPoint(point).x),
                        static_cast<int>(projectPoint(point).y));
    }
};

TEST_F(FireRenderer, DoesNotChangeTheDigest) {
    igniteCell(20, 20);
    FireSim drawn = makeSim();
    FireSim untouched = makeSim();
    for (int round = 0; round < 7; ++round) {
        options.overlay = static_cast<Overlay>((round + 1) % 7);
        drawn.submit(3);
        renderer.submit(drawn, options);
        renderer.pick(drawn, options, {80, 80});
        for (int tick = 0; tick < 3; ++tick) {
            drawn.wait();
            untouched.tick();
        }
        ASSERT_EQ(drawn.digest(), untouched.digest());
    }
    EXPECT_GT(drawn.counts().burningCells, 0U);
}

TEST_F(FireRenderer, ImageIsIndependentOfEarlierFrames) {
    map.wind = {0.5F, 0.25F};
    igniteCell(15, 15);
    FireSim sim = makeSim();
    const auto expectAsIfFresh = [&] {
        EXPECT_TRUE(renderer.read() == Renderer(device).draw(sim, options)) << sim.tickCount();
    };
    for (const int ticks : {1, 12, 1, 25, 120}) {
        // At the corner of four tiles, where a shape depends on another tile's cells.
        sim.queue({.cell = map.grid.index(31, 7, kGround),
                   .setCell = ticks % 2 == 0 ? cells::kAir : cells::kBare});
        sim.submit(ticks);
        renderer.submit(sim, options);
        while (sim.ticksInFlight() > 0)
            sim.wait();
        renderer.submit(sim, options);
        expectAsIfFresh();
    }

    const RenderOptions usual = options;
    renderer.submit(sim, {.resolution = {50, 30}, .overlay = Overlay::Fuel});
    renderer.submit(sim, {.resolution = usual.resolution, .sun = {10, 50}, .layer = 0});
    renderer.submit(sim, usual);
    expectAsIfFresh();
    sim = makeSim();
    renderer.submit(sim, usual);
    expectAsIfFresh();
}

TEST_F(FireRenderer, OverlaysUseTheColoursOfTheirLegends) {
    const CellFields fields = {.fuel = 11, .heat = 4, .water = 2, .terrain = true};
    forEachInSquare(20, 20, 4, [&](int x, int y) {
        map.set({x, y, kGround}, Cell(fields),
                {.kind = MaterialKind::Grass, .soilContamination = 5});
        setTransport({x, y, kGround + 1}, {.ash = 3});
    });
    FireSim sim = makeSim();
    struct Case {
        Overlay overlay;
        int inside;
        int outside;
    };
    const auto expectKey = [&](Case shown) {
        options.overlay = shown.overlay;
        const Legend legend = legendOf(shown.overlay);
        const Image image = draw(sim);
        EXPECT_EQ(getMeanColour(image, 21, 21, 2), legend.entries.at(shown.inside).colour)
            << legend.title;
        EXPECT_EQ(getMeanColour(image, 2, 36, 2), legend.entries.at(shown.outside).colour)
            << legend.title;
    };
    for (const Case shown :
         {Case{Overlay::Heat, 4, 0}, Case{Overlay::Fuel, 11, 7}, Case{Overlay::Water, 2, 0},
          Case{Overlay::Ash, 3, 0}, Case{Overlay::Contamination, 5, 0}})
        expectKey(shown);

    sim.tick();
    expectKey({Overlay::ActiveTiles, 1, 0});
}

TEST_F(FireRenderer, LegendIsDrawnInACorner) {
    const FireSim sim = makeSim();
    options.overlay = Overlay::Water;
    const Image with = draw(sim);
    for (const Legend::Entry& entry : legendOf(Overlay::Water).entries)
        EXPECT_GT(std::ranges::count(with.pixels(), entry.colour), 20) << entry.label;
    options.legend = false;
    const std::vector<Position> painted = findChangedColumns(with, draw(sim));
    ASSERT_FALSE(painted.empty());
    EXPECT_TRUE(std::ranges::all_of(
        painted, [](Position at) { return at.x < kSide / 2 && at.y < kSide / 2; }));
}

TEST_F(FireRenderer, ALayerIsShownAlone) {
    igniteCell(20, 20);
    const FireSim burning = makeSim();
    map.set({20, 20, kGround}, cells::kAir, {});
    options.layer = 0;
    EXPECT_EQ(draw(burning), draw(makeSim()));
    options.layer = kGround;
    EXPECT_NE(draw(burning), draw(makeSim()));
}

TEST_F(FireRenderer, PickingFindsTheCellThatAPixelShows) {
    buildTower(20, 20);
    const FireSim sim = makeSim();
    options.camera = Camera{.target = {20, 20, 2}, .azimuth = 180, .elevation = 20, .distance = 70};
    const auto picked = [&](Vector3 point) {
        return renderer.pick(sim, options, projectPoint(point)).value_or(Pick{{-1, -1, -1}});
    };
    const Pick wall = picked({20.5F, 20, 4.5F});
    EXPECT_EQ(wall.cell, (Position{20, 20, 4}));
    EXPECT_EQ(wall.face, (Position{0, -1, 0}));
    EXPECT_NEAR(wall.point.z, 4.5, 0.01);
    // A tuft of grass counts as its cell.
    for (int x = 10; x < 30; ++x)
        EXPECT_EQ(picked({static_cast<float>(x) + 0.5F, 12.4F, 2}).cell,
                  (Position{x, 12, kGround}));
    EXPECT_FALSE(renderer.pick(sim, options, {80, 1}));

    options.layer = 5;
    EXPECT_EQ(picked({25.5F, 25.5F, 5}).cell, (Position{25, 25, 5}));
}

TEST_F(FireRenderer, MarkersAreHiddenByWhatIsNearer) {
    forEachInSquare(10, 16, 5, [&](int x, int y) { buildTower(x, y); });
    const FireSim sim = makeSim();
    options.camera = Camera{.target = {20, 20, 2}, .azimuth = 180, .elevation = 5, .distance = 70};
    options.sun = {180, 40};
    const Image without = draw(sim);
    const std::vector<Marker> markers = {
        {{12.5F, 22, 2}, {2, 2, 3}, {255, 0, 0}},
        {{26, 24, 2}, {6, 2, 3}, {255, 0, 0}, MarkerShape::Box},
        {{26, 20, 2}, {2, 2, 3}, {0, 0, 255}},
        {{20, -90, 2}, {2, 2, 3}, {0, 255, 0}}, // Behind the camera.
    };
    options.markers = markers;
    const Image with = draw(sim);
    EXPECT_EQ(getColour(with, {12.5F, 22, 3.5F}), getColour(without, {12.5F, 22, 3.5F}));
    const Pixel box = getColour(with, {28.4F, 23, 3.5F});
    const Pixel capsule = getColour(with, {26, 19, 3.5F});
    EXPECT_GT(box.red, box.blue + 100);
    EXPECT_GT(capsule.blue, capsule.red + 100);
}

TEST_F(FireRenderer, FindActionPrefersFlamesThenBurntAreaThenTheGrid) {
    map = FireMap({200, 200, 2});
    forEachInSquare(0, 0, 200, [&](int x, int y) { map.set({x, y, kGround}, cells::kGrass, {}); });
    EXPECT_EQ(findAction(makeSim()), (Bounds{{0, 0, 1}, {200, 200, 2}}));

    const auto isAround = [&](float x, float y) {
        const auto [min, max] = findAction(makeSim());
        return max.x - min.x < 100 && std::abs(min.x + max.x - 2 * x) < 2 &&
               std::abs(min.y + max.y - 2 * y) < 2;
    };
    map.set({50, 150, kGround}, cells::kGrass.withFuel(0), {});
    EXPECT_TRUE(isAround(50, 150));
    igniteCell(140, 60);
    EXPECT_TRUE(isAround(140, 60));
    forEachInSquare(35, 135, 31,
                    [&](int x, int y) { map.set({x, y, kGround}, cells::kGrass.withFuel(0), {}); });
    EXPECT_TRUE(isAround(50, 150)) << "a last ember is not the action";
}

TEST_F(FireRenderer, EveryQualityShowsTheSameScene) {
    igniteCell(20, 20);
    FireSim sim = makeSim();
    while (sim.tickCount() < 25)
        sim.tick();
    options.quality = Quality::Best;
    const Image best = draw(sim);
    double last = 8;
    for (const Quality quality : {Quality::Draft, Quality::Normal, Quality::High}) {
        options.quality = quality;
        const double error = getMeanDifference(draw(sim), best);
        EXPECT_LT(error, last);
        last = error;
    }
}

TEST_F(FireRenderer, RejectedSubmitKeepsTheLastFrame) {
    EXPECT_TRUE(failsWith(ErrorCode::InvalidState, {"no frame"}, [&] { renderer.read(); }));
    const FireSim sim = makeSim();
    const Image good = draw(sim);
    const auto rejects = [&](const char* fragment, const RenderOptions& bad) {
        return failsWith(ErrorCode::InvalidArgument, {fragment},
                         [&] { renderer.submit(sim, bad); });
    };
    const std::vector<Marker> flat = {{.size = {1, 1, 0}}};
    EXPECT_TRUE(rejects("width", {.resolution = {0, 5}}));
    EXPECT_TRUE(rejects("distance", {.camera = Camera{.distance = 0}}));
    EXPECT_TRUE(rejects("sun", {.sun = {0, 100}}));
    EXPECT_TRUE(rejects("blend", {.blend = 1.5F}));
    EXPECT_TRUE(rejects("clock", {.clock = std::numeric_limits<double>::infinity()}));
    EXPECT_TRUE(rejects("layer", {.layer = 10}));
    EXPECT_TRUE(rejects("marker", {.markers = flat}));
    EXPECT_TRUE(failsWith(ErrorCode::InvalidArgument, {"different devices"},
                          [&] { renderer.submit(FireSim(Device(), map), options); }));

    CommandRecorder recorder(device);
    recorder.begin();
    EXPECT_TRUE(failsWith(ErrorCode::InvalidState, {"CommandRecorder"},
                          [&] { renderer.submit(sim, options); }));
    recorder.dropped();

    const FireSim endless(device, {.size = {Grid::kMaxSide, 1, 1}});
    EXPECT_TRUE(failsWith(ErrorCode::LimitExceeded, {"65536x1x1", "maxImageDimension3D"},
                          [&] { renderer.submit(endless, options); }));
    EXPECT_EQ(renderer.read(), good);
    EXPECT_EQ(draw(sim), good);
}

} // namespace
} // namespace wildfire::test
