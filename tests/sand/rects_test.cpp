// Rectangle writes and batched reads.
#include "fixtures.hpp"

#include <wildfire/error.hpp>
#include <wildfire/sand/replay.hpp>

#include <gtest/gtest.h>

namespace wildfire::test {
namespace {

/// The materials of `rect`, from the solver's snapshot.
std::vector<SandId> cropSnapshot(const SandSim& sim, const SandRect& rect) {
    const std::vector<SandId> all = inspect(sim.snapshot()).map.cells;
    std::vector<SandId> cells;
    for (std::ptrdiff_t y = rect.y; y < rect.y + rect.height; ++y)
        std::copy_n(all.begin() + (y * sim.width()) + rect.x, rect.width,
                    std::back_inserter(cells));
    return cells;
}

TEST(SandRects, WriteEqualsAStrokeForEachCell) {
    const Device device;
    const SandMap map = makeRandomSand(101, 70, SandMaterials::standard());
    SandSim written(device, map);
    SandSim painted(device, map);
    for (const SandRect& rect : {SandRect{0, 0, 101, 70}, SandRect{31, 29, 35, 7},
                                 SandRect{100, 69, 1, 1}, SandRect{5, 5, 0, 3}}) {
        const auto cells = makeRandomSand(rect.width, rect.height, map.settings.materials).cells;
        written.queueRect(rect, cells);
        for (int index = 0; index < std::ssize(cells); ++index)
            painted.queue({.material = cells[index],
                           .from = {rect.x + (index % rect.width), rect.y + (index / rect.width)}});
        EXPECT_EQ(written.tick().changed.rects(), painted.tick().changed.rects());
        EXPECT_EQ(written.digest(), painted.digest());
    }
}

TEST(SandRects, WritesApplyInScheduleOrderWithStrokes) {
    SandSim sim(Device(), {.width = 4, .height = 1});
    const SandId wood = sim.materials().id("wood");
    const SandId stone = sim.materials().id("stone");
    const SandId glass = sim.materials().id("glass");
    sim.queue(makeBoxStroke(glass, {2, 0, 1, 1}), {.key = 2});
    sim.queueRect({1, 0, 2, 1}, std::array{stone, stone}, {.key = 1});
    sim.queue(makeBoxStroke(wood, {0, 0, 4, 1}));
    const SandTick tick = sim.tick();
    EXPECT_EQ(sim.cells(), (std::vector{wood, stone, glass, wood}));
    EXPECT_EQ(tick.strokes.size(), 2U);
    ASSERT_EQ(tick.rectWrites.size(), 1U);
    EXPECT_EQ(tick.rectWrites[0].rect, (SandRect{1, 0, 2, 1}));
    EXPECT_EQ(tick.rectWrites[0].precedingStrokeCount, 1U);
}

TEST(SandRects, IdOutsideTheTicksSetWritesNothing) {
    SandSim sim(Device(), {.width = 2, .height = 1}, std::array<SandId, 2>{1, 1});
    sim.queueRect({0, 0, 2, 1}, std::array<SandId, 2>{20, kSandEmpty});
    sim.queueMaterials(SandMaterials::classic());
    sim.tick();
    EXPECT_EQ(sim.cells(), (std::vector<SandId>{1, kSandEmpty}));
}

TEST(SandRects, WritesAreSavedAndReplayed) {
    const Device device;
    SandSim sim(device, {.width = 60, .height = 50, .digests = true});
    const SandRecorder recorder(sim);
    for (const std::uint64_t tick : {2, 2, 5}) {
        sim.queue({.material = 3, .from = {30, 20}, .radius = 9}, {.tick = tick});
        sim.queueRect({20, 10, 21, 13}, makeRandomSand(21, 13, sim.materials()).cells,
                      {.tick = tick});
    }
    sim.queue({.material = 4, .from = {30, 20}, .radius = 3}, {.tick = 5});
    SandSnapshot snapshot = sim.snapshot();
    SandSim loaded(device, snapshot);
    EXPECT_TRUE(loaded.snapshot() == snapshot);
    runSand(sim, 8);
    runSand(loaded, 8);
    EXPECT_EQ(loaded.digest(), sim.digest());
    const ReplayResult result = replaySand(device, recorder.log());
    EXPECT_FALSE(result.difference);
    EXPECT_EQ(result.digest, sim.digest());

    sand::State state = sand::decodeState(snapshot);
    state.paints.emplace_back(sand::makeWritePaint(sand::PaintKind::MaterialWrite, {60, 0, 1, 1},
                                                   std::array<std::byte, 1>{}),
                              Schedule{.tick = 9});
    EXPECT_THROW(inspect(sand::encodeState(state)), Error);
}

TEST(SandRects, InvalidArgumentsAreRejected) {
    SandSim sim(Device(), {.width = 40, .height = 40});
    const std::array<SandId, 2> cells = {1, 2};
    EXPECT_THROW(sim.queueRect({39, 0, 2, 1}, cells), Error);
    EXPECT_THROW(sim.queueRect({5, 5, -2, -1}, cells), Error);
    EXPECT_THROW(sim.queueRect({0, 0, 3, 1}, cells), Error);
    EXPECT_THROW(sim.queueRect({0, 0, 1, 1}, std::array<SandId, 1>{249}), Error);
    EXPECT_THROW(sim.readRects(std::array{SandRect{0, 39, 1, -2}}), Error);
    EXPECT_THROW(sim.readTiles({.width = 41, .height = 40}), Error);
    EXPECT_THROW(sim.readTiles({40, 40, std::array{1U << 4U}}), Error);
    EXPECT_TRUE(sim.tick().rectWrites.empty());
}

TEST(SandRects, ReadsOfSeveralRectanglesEqualTheSnapshot) {
    SandSim sim(Device(), makeRandomSand(101, 70, SandMaterials::standard()));
    sim.submit(3);
    const std::vector<SandRect> rects = {
        {3, 60, 7, 3}, {0, 0, 101, 70}, {9, 9, 0, 4}, {100, 0, 1, 70}, {31, 31, 3, 3}};
    const auto results = sim.readRects(rects);
    ASSERT_EQ(results.size(), rects.size());
    for (std::size_t index = 0; index < rects.size(); ++index) {
        EXPECT_EQ(results[index].rect, rects[index]);
        EXPECT_TRUE(std::ranges::equal(results[index].cells, cropSnapshot(sim, rects[index])));
    }
}

TEST(SandRects, CellsOutsideTheGridReadAsWall) {
    const SandMap map = makeRandomSand(41, 35, SandMaterials::standard());
    SandSim sim(Device(), map);
    constexpr int kMax = std::numeric_limits<int>::max();
    const std::vector<SandRect> rects = {{-3, -2, 9, 7}, {5, 5, 4, 4},    {-1, -1, 43, 37},
                                         {38, 33, 5, 5}, {-9, 3, 4, 2},   {kMax, kMax, 2, 2},
                                         {0, -4, 41, 6}, {-kMax, 0, 3, 1}};
    const auto results = sim.readRects(rects);
    for (const auto& [rect, cells] : results) {
        std::vector<SandId> expected;
        for (std::int64_t y = rect.y; y < std::int64_t{rect.y} + rect.height; ++y) {
            for (std::int64_t x = rect.x; x < std::int64_t{rect.x} + rect.width; ++x)
                expected.push_back(x < 0 || x >= 41 || y < 0 || y >= 35 ? kSandWall
                                                                        : map.cells[(y * 41) + x]);
        }
        EXPECT_TRUE(std::ranges::equal(cells, expected));
        EXPECT_EQ(sim.cells(rect), expected);
        EXPECT_TRUE(std::ranges::equal(sim.words(rect), expected, {},
                                       [](SandWord word) { return static_cast<SandId>(word); }));
    }
    EXPECT_EQ(sim.cell(41, 0), kSandWall);
    EXPECT_THROW(sim.cells({0, 0, 40000, 40000}), Error);
}

TEST(SandStrokes, FilterLeavesExcludedMaterials) {
    SandMaterials set = makeInertSet();
    for (SandMaterial& material : set.materials)
        material.phase = material.name == "empty" ? material.phase : SandPhase::Solid;
    const SandMap map = makeRandomSand(70, 40, set);
    for (const SandIdSet& excluded : {SandIdSet{kSandWall, 33}, ~SandIdSet{3, 40}}) {
        SandSim sim(Device(), map);
        SandStroke stroke = makeBoxStroke(5, {0, 0, 70, 40});
        stroke.excluded = excluded;
        sim.queue(stroke);
        EXPECT_EQ(sim.tick().strokes[0], stroke);
        std::vector<SandId> expected = map.cells;
        std::ranges::replace_if(expected, [&](SandId id) { return !excluded.contains(id); }, 5);
        EXPECT_EQ(sim.cells(), expected);
    }
}

TEST(SandStrokes, FiltersAreSavedAndReplayed) {
    SandMap map = makeRandomSand(60, 50, SandMaterials::standard());
    map.settings.digests = true;
    const Device device;
    SandSim sim(device, map);
    const SandRecorder recorder(sim);
    sim.queue({.from = {30, 20}, .radius = 20, .excluded = {kSandWall, 5}}, {.tick = 2});
    sim.queue({.material = 3, .from = {9, 9}, .radius = 4}, {.tick = 2});
    SandSim loaded(device, sim.snapshot());
    runSand(sim, 3);
    runSand(loaded, 3);
    EXPECT_EQ(loaded.digest(), sim.digest());
    EXPECT_FALSE(replaySand(device, recorder.log()).difference);
}

TEST(SandRects, ReadLargerThanOneBatchIsComplete) {
    const SandMap map = makeRandomSand(1021, 1000, SandMaterials::classic());
    SandSim sim(Device(), map);
    for (const SandRectCells& result : sim.readRects(std::vector(17, SandRect{0, 0, 1021, 1000})))
        EXPECT_TRUE(std::ranges::equal(result.cells, map.cells));
}

TEST(SandRects, ChangedTilesReadTheSameTogetherAndSingly) {
    SandSim sim(Device(), makeRandomSand(4200, 20, SandMaterials::standard()));
    for (int frame = 0; frame < 2; ++frame) {
        const SandTiles changed = sim.tick().changed;
        const auto tiles = sim.readTiles(changed);
        ASSERT_EQ(std::ssize(tiles), changed.count());
        EXPECT_TRUE(std::ranges::equal(tiles.back().cells, cropSnapshot(sim, tiles.back().rect)));
        for (const SandRectCells& tile : tiles) {
            EXPECT_TRUE(std::ranges::equal(tile.cells, sim.cells(tile.rect)));
            EXPECT_EQ(sim.cell(tile.rect.x + 1, 0), tile.cells[1]);
        }
    }
    sim.submit();
    EXPECT_EQ(sim.cells({4192, 0, 8, 20}), cropSnapshot(sim, {4192, 0, 8, 20}));
}

} // namespace
} // namespace wildfire::test
