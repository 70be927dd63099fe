// Collision outlines and loose pieces.
#include "fixtures.hpp"

#include <wildfire/sand/bodies.hpp>

#include <gtest/gtest.h>

#include <map>

namespace wildfire::test {
namespace {

/// A host's copy of the outlines, by a tile's corner.
using OutlineStore = std::map<std::pair<int, int>, std::vector<SandSegment>>;

void storeOutlines(const SandBodyUpdate& update, OutlineStore& store) {
    if (update.replacesAllOutlines)
        store.clear();
    for (const auto& [tile, segments] : update.outlines) {
        store[{tile.x, tile.y}].assign(segments.begin(), segments.end());
        if (segments.empty())
            store.erase({tile.x, tile.y});
    }
}

/// The outlines of a new solver with the same cells.
OutlineStore traceAfresh(const SandSim& sim) {
    SandSim copy(Device(), sim.settings(), sim.cells());
    OutlineStore store;
    storeOutlines(SandBodies(copy).update({}), store);
    return store;
}

/// -1 in the open, and 0 in a solid.
int getWindingNumber(const OutlineStore& store, double x, double y) {
    int winding = 0;
    for (const auto& [tile, segments] : store) {
        for (const auto& [from, to] : segments) {
            if ((from.y > y) != (to.y > y) &&
                from.x + ((y - from.y) * (to.x - from.x) / (to.y - from.y)) > x)
                winding += to.y > from.y ? 1 : -1;
        }
    }
    return winding;
}

void queueRandomStrokes(SandSim& sim, std::mt19937& random, int count) {
    const std::array materials = {kSandEmpty, kSandWall, sim.materials().id("stone"),
                                  sim.materials().id("water")};
    const auto drawPoint = [&] {
        return SandPoint{static_cast<int>(random() % sim.width()),
                         static_cast<int>(random() % sim.height())};
    };
    for (; count > 0; --count)
        sim.queue(
            {materials[random() % 4], drawPoint(), drawPoint(), static_cast<int>(random() % 7)});
}

TEST(SandOutlines, RectangleAndSlopeTakeFewSegments) {
    SandSim sim(Device(), {.width = 96, .height = 96});
    SandBodies bodies(sim);
    EXPECT_EQ(bodies.update({}).outlines.size(), 8U) << "the grid's edge";
    sim.queue(makeBoxStroke(kSandWall, {40, 40, 10, 1}));
    sim.tick();
    const auto outlines = bodies.update({}).outlines;
    ASSERT_EQ(outlines.size(), 1U);
    EXPECT_EQ(outlines[0].tile, (SandPoint{32, 32}));
    const std::vector<SandSegment> expected = {
        {{40, 40}, {50, 40}}, {{50, 40}, {50, 41}}, {{50, 41}, {40, 41}}, {{40, 41}, {40, 40}}};
    EXPECT_TRUE(std::ranges::equal(outlines[0].segments, expected));

    for (int step = 1; step < 10; ++step)
        sim.queue(makeBoxStroke(kSandWall, {40, 40 + step, 10 + step, 1}));
    sim.tick();
    EXPECT_LE(bodies.update({}).outlines[0].segments.size(), 6U);
}

TEST(SandOutlines, LooseAndIgnoredMaterialsAndBodiesHaveNone) {
    SandSim sim(Device(), {.width = 96, .height = 96});
    SandBodies bodies(sim);
    const SandId glass = sim.materials().id("glass");
    bodies.configure({.ignored = {glass}});
    bodies.update({});
    const SandBodyMotion motion = {bodies.add({SandShape::box(kSandWall, 1, 1)}), {6, 6}};
    sim.queue({.material = glass, .from = {20, 20}, .radius = 5});
    sim.queue({.material = sim.materials().id("sand"), .from = {50, 20}, .radius = 9});
    for (int frame = 0; frame < 3; ++frame) {
        runSand(sim, 4);
        EXPECT_TRUE(bodies.update({&motion, 1}).outlines.empty());
    }
}

TEST(SandOutlines, EncloseTheSolidsToWithinOneCell) {
    SandSim sim(Device(), {.width = 101, .height = 70, .materials = makeInertSet()});
    std::mt19937 random(5);
    queueRandomStrokes(sim, random, 14);
    sim.tick();
    const OutlineStore store = traceAfresh(sim);
    const auto isSolid = [&](SandId id) {
        return id == kSandWall || id == sim.materials().id("stone");
    };
    for (int y = 0; y < sim.height(); ++y) {
        for (int x = 0; x < sim.width(); ++x) {
            const auto solidCount = std::ranges::count_if(sim.cells({x - 1, y - 1, 3, 3}), isSolid);
            if (solidCount % 9 == 0) {
                ASSERT_EQ(getWindingNumber(store, x + 0.5, y + 0.5), solidCount == 0 ? -1 : 0)
                    << x << "," << y;
            }
        }
    }
}

TEST(SandOutlines, ChangesKeepACopyCurrentAcrossMovesAndRestores) {
    SandSim sim(Device(), {.width = 128,
                           .height = 96,
                           .materials = makeInertSet(),
                           .worldOrigin = SandPoint{-32, 0}});
    SandBodies bodies(sim);
    OutlineStore store;
    const Subscription departures = sim.subscribe([&](const SandTick& tick) {
        for (const SandRectWords& tile : tick.departed)
            store.erase({tile.rect.x, tile.rect.y});
    });
    std::mt19937 random(3);
    SandCheckpoint checkpoint;
    for (int frame = 0; frame < 40; ++frame) {
        queueRandomStrokes(sim, random, 2);
        for (int tick = 0; tick < 2; ++tick) {
            if (random() % 7 == 0)
                sim.queueWindowMove({(static_cast<int>(random() % 5) - 2) * 32,
                                     (static_cast<int>(random() % 3) - 1) * 32});
            sim.tick();
        }
        if (frame % 5 == 1)
            checkpoint = sim.createCheckpoint();
        if (frame % 5 == 3)
            sim.restoreCheckpoint(checkpoint);
        storeOutlines(bodies.update({}), store);
        ASSERT_TRUE(store == traceAfresh(sim)) << "in frame " << frame;
    }
}

/// A stone bar from x = 10 to 89, on a pillar of wall at its left end.
struct Cantilever {
    explicit Cantilever(const SandBodySettings& settings) {
        sim.queue(makeBoxStroke(kSandWall, {5, 30, 5, 40}));
        sim.queue(makeBoxStroke(sim.materials().id("stone"), {10, 30, 80, 5}));
        sim.tick();
        bodies.configure(settings);
        storeOutlines(bodies.update({}), outlines);
    }

    std::span<const SandBodyReport> erase(const SandRect& rect) {
        sim.queue(makeBoxStroke(kSandEmpty, rect));
        sim.tick();
        const SandBodyUpdate update = bodies.update({});
        storeOutlines(update, outlines);
        return update.pieces;
    }

    SandSim sim = SandSim(Device(), {.width = 100, .height = 70});
    SandBodies bodies = SandBodies(sim);
    OutlineStore outlines;
};

TEST(SandPieces, CutPieceBecomesABody) {
    Cantilever scene({.maxPieceCells = 1000});
    EXPECT_TRUE(scene.erase({28, 30, 2, 4}).empty());
    const auto pieces = scene.erase({28, 34, 2, 1});
    ASSERT_EQ(pieces.size(), 1U);
    EXPECT_EQ(pieces[0].cellCount, 300);
    EXPECT_TRUE(std::ranges::equal(pieces[0].boxes, std::array{SandRect{-30, -2, 60, 5}}));
    EXPECT_FLOAT_EQ(pieces[0].position.x, 6);
    EXPECT_FLOAT_EQ(pieces[0].position.y, 3.2F);
    EXPECT_EQ(getWindingNumber(scene.outlines, 60.5, 32.5), -1);

    const SandBodyMotion motion = {pieces[0].id, {6, 5.2F}};
    const std::vector<SandWord> words = scene.sim.words({30, 30, 60, 5});
    scene.sim.tick();
    EXPECT_TRUE(scene.bodies.update({&motion, 1}).pieces.empty());
    scene.sim.tick();
    EXPECT_EQ(scene.sim.words({30, 50, 60, 5}), words);
    EXPECT_EQ(scene.sim.cell(60, 32), kSandEmpty);
}

TEST(SandPieces, AnchorsEdgesAndLimitsHoldAPiece) {
    const auto countPieces = [](const SandBodySettings& settings, const SandRect& erased) {
        Cantilever scene(settings);
        return scene.erase(erased).size();
    };
    const SandRect cut = {28, 30, 2, 5};
    const SandId stone = SandMaterials::standard().id("stone");
    EXPECT_EQ(countPieces({}, cut), 0U);
    EXPECT_EQ(countPieces({.maxPieceCells = 299}, cut), 0U);
    EXPECT_EQ(countPieces({.maxPieceCells = 300}, cut), 1U);
    EXPECT_EQ(countPieces({.maxPieceCells = 999, .minPieceCells = 301}, cut), 0U);
    EXPECT_EQ(countPieces({.maxPieceCells = 999, .anchors = {stone}}, cut), 0U);
    EXPECT_EQ(countPieces({.maxPieceCells = 999}, {5, 30, 5, 9}), 1U);
    EXPECT_EQ(countPieces({.maxPieceCells = 999, .anchors = {}}, {5, 30, 5, 9}), 1U);
    EXPECT_EQ(countPieces({.maxPieceCells = 999, .anchors = {}}, {5, 50, 4, 2}), 0U);
}

TEST(SandPieces, DiagonalContactHoldsAPiece) {
    Cantilever scene({.maxPieceCells = 1000});
    EXPECT_TRUE(scene.erase({63, 30, 1, 4}).empty());
    EXPECT_TRUE(scene.erase({64, 34, 1, 1}).empty());
    EXPECT_EQ(scene.erase({64, 33, 1, 1}).size(), 1U);
}

} // namespace
} // namespace wildfire::test
