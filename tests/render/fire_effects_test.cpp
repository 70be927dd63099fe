// An image shows the flames, smoke and ash that the solver has, and no others.
#include "fire_fixture.hpp"

#include <wildfire/fire/conditions.hpp>

#include <algorithm>

namespace wildfire::test {
namespace {

constexpr Cell kBurning = cells::kGrass.withHeat(15);
constexpr Cell kBurnt = cells::kGrass.withFuel(0);

bool isFlame(Pixel pixel) {
    return pixel.red > 225 && pixel.blue < pixel.red - 40;
}

class Flames : public FireImageTest {
protected:
    static std::vector<Position> findFlameColumns(const Image& image) {
        std::vector<Position> columns;
        forEachInSquare(0, 0, image.width(), [&](int column, int row) {
            if (isFlame(image.at(column, row)))
                columns.push_back(getColumn(column, row));
        });
        return columns;
    }

    static std::vector<Position> findBurningColumns(const FireSim& sim) {
        const std::vector<Cell> cells = sim.cells();
        std::vector<Position> columns;
        forEachInSquare(0, 0, kSide, [&](int x, int y) {
            if (sim.rules().isBurning(cells[sim.grid().index(x, y, kGround)]))
                columns.push_back({x, y, kGround});
        });
        return columns;
    }

    /// Counts the columns of `some` that have no column of `others` within `reach` cells.
    static std::ptrdiff_t countUnmatched(const std::vector<Position>& some,
                                         const std::vector<Position>& others, int reach) {
        return std::ranges::count_if(some, [&](Position one) {
            return std::ranges::none_of(others, [&](Position other) {
                return std::abs(one.x - other.x) <= reach && std::abs(one.y - other.y) <= reach;
            });
        });
    }
};

class NaturalEffects : public Flames {
protected:
    Image drawWithRules(const FireRules& rules) {
        return draw({device, {.size = map.grid.size(), .rules = rules}, getFireContent(map)});
    }
};

TEST_F(NaturalEffects, HotAirAndEmbersAppearOnlyUnderNaturalRules) {
    const Image cold = drawWithRules({});
    forEachInSquare(10, 10, 3, [&](int x, int y) {
        map.set({x, y, kGround + 3}, cells::kAir.withHeat(14), {});
    });
    map.set({30, 30, kGround + 4}, Cell({.heat = 6, .flammability = 1}), {});
    EXPECT_TRUE(findChangedColumns(cold, drawWithRules({})).empty());
    const Image image = drawWithRules(FireRules::natural());
    EXPECT_GT(getMeanColour(image, 10, 10, 3).red, getMeanColour(cold, 10, 10, 3).red + 60);
    EXPECT_GT(getMeanColour(image, 30, 30).red, getMeanColour(cold, 30, 30).red + 10);
}

TEST_F(NaturalEffects, RainDimsTheSun) {
    const Image dry = drawWithRules(FireRules::natural());
    const Image wet = drawWithRules(applyConditions(FireRules::natural(), {.rain = 100}));
    EXPECT_LT(getBrightness(getMeanColour(wet, 0, 0, kSide)),
              getBrightness(getMeanColour(dry, 0, 0, kSide)));
}

TEST(FireMaterialShapes, IndicesMatchTheShader) {
    const FireMaterials materials;
    EXPECT_EQ(materials.getIndex("thatch"), 5);
    EXPECT_EQ(materials.getIndex("oil"), 9);
    EXPECT_EQ(materials.getIndex("gunpowder"), 10);
    EXPECT_EQ(materials.getIndex("fuse"), 11);
}

TEST_F(Flames, AppearOnlyOverBurningCells) {
    forEachInSquare(11, 24, 2, [&](int x, int y) {
        map.set({x, y, kGround}, kBurning, {MaterialKind::Grass});
    });
    // Heat is not fire.
    forEachInSquare(32, 4, 4, [&](int x, int y) {
        map.set({x, y, kGround}, cells::kBare.withHeat(15), {MaterialKind::Rock});
    });
    FireSim sim = makeSim();
    // Smoke may hide a flame, so the same fire also runs without any.
    FireSim smokeless(device, {.size = map.grid.size(), .transport = false}, map.cells);
    for (const std::uint64_t tick : {0, 8, 30}) {
        while (sim.tickCount() < tick) {
            sim.tick();
            smokeless.tick();
        }
        const std::vector<Position> flames = findFlameColumns(draw(sim));
        const std::vector<Position> burning = findBurningColumns(sim);
        ASSERT_FALSE(flames.empty()) << tick;
        EXPECT_EQ(countUnmatched(flames, burning, 2), 0) << tick;
        EXPECT_LE(
            countUnmatched(findBurningColumns(smokeless), findFlameColumns(draw(smokeless)), 1),
            std::ssize(burning) / 20)
            << tick;
    }

    forEachInSquare(0, 0, kSide, [&](int x, int y) {
        sim.queue({.cell = map.grid.index(x, y, kGround), .setWater = 3});
    });
    for (int tick = 0; tick < 3; ++tick)
        sim.tick();
    ASSERT_TRUE(findBurningColumns(sim).empty());
    EXPECT_TRUE(findFlameColumns(draw(sim)).empty());
}

TEST_F(Flames, JoinIntoAnAnimatedLuminousFront) {
    options.sun.elevation = -10;
    const Image dark = draw(makeSim());
    for (int x = 4; x < 36; ++x) {
        for (const int y : {19, 20, 21})
            map.set({x, y, kGround}, kBurning, {MaterialKind::Grass});
    }
    const FireSim sim = makeSim();
    const Image lit = draw(sim);

    // Glowing cubes would be dimmer at the edges of cells than in their centres.
    std::array<int, kPixelsInCell> sums = {};
    for (int column = 6 * kPixelsInCell; column < 34 * kPixelsInCell; ++column) {
        int flames = 0;
        for (int row = 0; row < lit.height(); ++row)
            flames += isFlame(lit.at(column, row)) ? 1 : 0;
        EXPECT_GT(flames, 0) << column;
        sums.at(column % kPixelsInCell) += flames;
    }
    EXPECT_GT(std::ranges::min(sums), 0.9 * std::ranges::max(sums));

    const int near = getMeanColour(lit, 18, 25, 2).red - getMeanColour(dark, 18, 25, 2).red;
    const int far = getMeanColour(lit, 18, 38, 2).red - getMeanColour(dark, 18, 38, 2).red;
    EXPECT_GT(near, 40);
    EXPECT_GT(near, far + 20);

    options.clock = 2;
    EXPECT_GT(getMeanDifference(draw(sim), lit), 1);
}

TEST_F(Flames, InterpolateBetweenTicks) {
    map.set({20, 20, kGround}, kBurning, {MaterialKind::Grass});
    FireSim sim = makeSim();
    while (sim.tickCount() < 20)
        sim.tick();
    options.clock = 0;
    const Image earlier = draw(sim);
    sim.tick();
    double last = -1;
    std::vector<double> distances;
    for (const float blend : {0.0F, 0.5F, 1.0F}) {
        options.blend = blend;
        distances.push_back(getMeanDifference(draw(sim), earlier));
        EXPECT_GT(distances.back(), last);
        last = distances.back();
    }
    EXPECT_LT(distances.front(), distances.back() / 3);
}

using Gases = FireImageTest;

TEST_F(Gases, RenderAsDistinctShadowCastingClouds) {
    options.sun = {.azimuth = 270, .elevation = 45};
    const Image clear = draw(makeSim());
    const auto drawCloud = [&](const TransportFields& fields) {
        forEachInSquare(8, 16, 8, [&](int x, int y) {
            for (int z = 4; z < 10; ++z)
                setTransport({x, y, z}, fields);
        });
        return draw(makeSim());
    };
    const Image smoky = drawCloud({.smoke = 7});
    const Pixel smoke = getMeanColour(smoky, 10, 18, 4);
    const Pixel steam = getMeanColour(drawCloud({.steam = 7}), 10, 18, 4);
    const Pixel contaminated =
        getMeanColour(drawCloud({.smoke = 7, .smokeContamination = 7}), 10, 18, 4);
    EXPECT_NEAR(smoke.red, smoke.green, 10);
    EXPECT_NEAR(smoke.green, smoke.blue, 15);
    EXPECT_GT(getBrightness(steam), getBrightness(smoke) + 50);
    EXPECT_GT(contaminated.blue, contaminated.green + 30);

    EXPECT_LT(getBrightness(getMeanColour(smoky, 24, 18, 4)),
              getBrightness(getMeanColour(clear, 24, 18, 4)) - 20);
    EXPECT_NEAR(getBrightness(getMeanColour(smoky, 30, 2, 4)),
                getBrightness(getMeanColour(clear, 30, 2, 4)), 2);
}

class Ash : public FireImageTest {
protected:
    Ash() {
        forEachInSquare(0, 0, kSide, [&](int x, int y) {
            map.set({x, y, kGround}, kBurnt, {MaterialKind::Grass});
        });
        // One ray a pixel would blur edges into the next cell.
        options.quality = Quality::High;
        options.clock = 0;
    }

    void queueSquare(FireSim& sim, FireChange change) const {
        forEachInSquare(16, 16, 8, [&](int x, int y) {
            change.cell = map.grid.index(x, y, kGround);
            sim.queue(change);
        });
    }

    int getAshBrightness(const FireSim& sim, float blend) {
        options.blend = blend;
        return getBrightness(getMeanColour(draw(sim), 16, 16, 8));
    }
};

TEST_F(Ash, ShowsOnlyOverCellsThatHaveIt) {
    const Image bare = draw(makeSim());
    const auto hasAsh = [](int x, int y) {
        return x >= 8 && x < 24 && y >= 8 && y < 24 && cellHash(x, y, 1) % 3 != 0;
    };
    int ashen = 0;
    forEachInSquare(0, 0, kSide, [&](int x, int y) {
        // In the cell, or resting on it.
        if (hasAsh(x, y))
            setTransport({x, y, kGround + x % 2}, {.ash = 3});
        ashen += hasAsh(x, y) ? 1 : 0;
    });
    const std::vector<Position> changed = findChangedColumns(bare, draw(makeSim()));
    EXPECT_GT(std::ssize(changed), ashen * kPixelsInCell * kPixelsInCell * 9 / 10);
    EXPECT_EQ(std::ranges::count_if(changed, [&](Position at) { return !hasAsh(at.x, at.y); }), 0);
}

TEST_F(Ash, ColourFollowsItsTransportWord) {
    const auto getAshColour = [&](const TransportFields& fields) {
        forEachInSquare(12, 12, 16, [&](int x, int y) { setTransport({x, y, kGround}, fields); });
        return getMeanColour(draw(makeSim()), 12, 12, 16);
    };
    int last = -100;
    for (int level = 0; level <= 3; ++level) {
        const int now = getBrightness(getAshColour({.ash = level}));
        EXPECT_GT(now, last + 5) << level;
        last = now;
    }
    const Pixel clean = getAshColour({.ash = 3});
    const Pixel contaminated = getAshColour({.ash = 3, .ashContamination = 1});
    EXPECT_GT(contaminated.blue - contaminated.green, clean.blue - clean.green + 12);
}

TEST_F(Ash, AnimatesOnlyWhileItsLevelChanges) {
    FireSim sim = makeSim();
    const Image bare = draw(sim);
    queueSquare(sim, {.addAsh = 3});
    sim.tick();

    // In the air it is a few particles, all over the new ash, and they move.
    options.blend = 0.4F;
    const Image falling = draw(sim);
    const std::vector<Position> particles = findChangedColumns(bare, falling);
    ASSERT_FALSE(particles.empty());
    for (const Position particle : particles)
        ASSERT_TRUE(particle.x >= 15 && particle.x <= 24 && particle.y >= 15 && particle.y <= 24);
    options.clock = 3;
    EXPECT_NE(draw(sim), falling);
    const int landed = getAshBrightness(sim, 1);
    EXPECT_LT(getBrightness(getMeanColour(falling, 16, 16, 8)), landed - 20);

    const Image settled = draw(sim);
    sim.tick();
    options.blend = 0.4F;
    options.clock = 9;
    EXPECT_EQ(draw(sim), settled);

    queueSquare(sim, {.removeAsh = 3});
    sim.tick();
    EXPECT_EQ(getAshBrightness(sim, 0), landed);
    const int receding = getAshBrightness(sim, 0.5F);
    EXPECT_LT(receding, landed - 5);
    EXPECT_GT(receding, getAshBrightness(sim, 1) + 5);
    EXPECT_EQ(draw(sim), bare);
}

using Materials = FireImageTest;

TEST_F(Materials, ColourFollowsTheCellState) {
    forEachInSquare(4, 4, 8, [&](int x, int y) {
        map.set({x, y, kGround}, cells::kWater, {MaterialKind::Water});
    });
    forEachInSquare(16, 4, 8, [&](int x, int y) {
        map.set({x, y, kGround}, cells::kGrass.withFuel(1), {MaterialKind::Grass});
    });
    forEachInSquare(28, 4, 8,
                    [&](int x, int y) { map.set({x, y, kGround}, kBurnt, {MaterialKind::Grass}); });
    options.sun.elevation = 60;
    const Image image = draw(makeSim());
    const Pixel grass = getMeanColour(image, 18, 24, 4);
    EXPECT_GT(grass.green, std::max(grass.red, grass.blue));
    EXPECT_GT(getMeanColour(image, 6, 6, 4).blue, getMeanColour(image, 6, 6, 4).red + 20);
    EXPECT_LT(getBrightness(getMeanColour(image, 18, 6, 4)), getBrightness(grass) - 10);
    EXPECT_LT(getBrightness(getMeanColour(image, 30, 6, 4)), getBrightness(grass) - 30);

    // A grid without materials has them guessed.
    EXPECT_EQ(draw(FireSim(device, {.size = map.grid.size(), .transport = false}, map.cells)),
              image);
}

TEST_F(Materials, CastShadowsAwayFromTheSun) {
    forEachInSquare(18, 18, 4, [&](int x, int y) {
        for (int z = kGround; z < 10; ++z)
            map.set({x, y, z}, cells::kBare, {MaterialKind::Rock});
    });
    const FireSim sim = makeSim();
    const auto eastOverWest = [&](float azimuth) {
        options.sun = {azimuth, 40};
        const Image image = draw(sim);
        return getBrightness(getMeanColour(image, 25, 19, 2)) -
               getBrightness(getMeanColour(image, 13, 19, 2));
    };
    EXPECT_LT(eastOverWest(270), -25);
    EXPECT_GT(eastOverWest(90), 25);
}

} // namespace
} // namespace wildfire::test
