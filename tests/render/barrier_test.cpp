// Flames, sparks, smoke and firelight are not drawn through walls.
#include "fire_fixture.hpp"

#include <cstdlib>

namespace wildfire::test {
namespace {

class BarrierImage : public FireImageTest {
protected:
    BarrierImage() {
        forEachInSquare(0, 0, kSide, [&](int x, int y) { setStone({x, y, kGround}); });
        map.wind = {1, 0};
        options.sun = {.elevation = -10};
    }

    void setStone(Position position) { map.set(position, cells::kBare, {MaterialKind::Rock}); }

    /// Walls and a roof, one cell thick, around the columns for which `isInside(x, y)` holds.
    void buildRoom(const std::function<bool(int, int)>& isInside, int roofLayer) {
        forEachInSquare(0, 0, kSide, [&](int x, int y) {
            if (isInside(x, y)) {
                map.set({x, y, kGround + 1}, cells::kTimber, {MaterialKind::Goods});
                setStone({x, y, roofLayer});
            } else if (isInside(x - 1, y) || isInside(x + 1, y) || isInside(x, y - 1) ||
                       isInside(x, y + 1)) {
                for (int z = kGround + 1; z <= roofLayer; ++z)
                    setStone({x, y, z});
            }
        });
    }

    /// The columns under the pixels that change when all fuel burns.
    std::vector<Position> findColumnsChangedByFire() {
        const auto drawAfterTicks = [&](int heat) {
            FireSim sim = makeSim();
            for (std::uint32_t index = 0; index < map.cells.size(); ++index) {
                if (map.cells[index].canBurn())
                    sim.queue({.cell = index, .addHeat = heat});
            }
            for (int tick = 0; tick < 8; ++tick)
                sim.tick();
            EXPECT_EQ(sim.counts().burningCells > 0, heat > 0);
            return draw(sim);
        };
        return findChangedColumns(drawAfterTicks(0), drawAfterTicks(15));
    }
};

TEST_F(BarrierImage, SealedRoomHidesItsFire) {
    const FireMap bare = map;
    for (const int west : {12, 13}) { // Walls on even and odd columns.
        for (const int roofLayer : {kGround + 2, kGround + 5}) {
            map = bare;
            buildRoom([&](int x, int y) { return x >= west && x < west + 8 && y >= 15 && y < 22; },
                      roofLayer);
            EXPECT_EQ(findColumnsChangedByFire().size(), 0U) << west << ", roof " << roofLayer;
        }
    }
}

TEST_F(BarrierImage, DiagonalWallsSealARoomByDayToo) {
    buildRoom([](int x, int y) { return std::abs(x - 20) + std::abs(y - 20) < 7; }, kGround + 5);
    EXPECT_EQ(findColumnsChangedByFire().size(), 0U);
    options.sun = {.elevation = 30};
    EXPECT_EQ(findColumnsChangedByFire().size(), 0U);
}

TEST_F(BarrierImage, FireIsVisibleThroughARoofOpening) {
    buildRoom([](int x, int y) { return x >= 12 && x < 20 && y >= 15 && y < 22; }, kGround + 4);
    forEachInSquare(14, 17, 3,
                    [&](int x, int y) { map.set({x, y, kGround + 4}, cells::kAir, {}); });
    EXPECT_GT(findColumnsChangedByFire().size(), 500U);
}

TEST_F(BarrierImage, AThinWallShadesTheGroundBehindIt) {
    map.wind = {};
    forEachInSquare(14, 17, 5, [&](int x, int y) {
        map.set({x, y, kGround}, cells::kTimber.withHeat(15), {MaterialKind::Goods});
    });
    for (int index = 0; index < kSide * 8; ++index)
        setStone({20, index % kSide, kGround + 1 + index / kSide});
    FireSim sim = makeSim();
    sim.tick();
    const Image image = draw(sim);
    const int unlit = getMeanColour(image, 36, 1, 3).red;
    EXPECT_GT(getMeanColour(image, 9, 18, 3).red, unlit + 20);
    EXPECT_LT(getMeanColour(image, 22, 18, 3).red, unlit + 8);
}

} // namespace
} // namespace wildfire::test
