// Plays examples/sand_box2d with scripted input.
#include "game.hpp"

#include <gtest/gtest.h>

namespace wildfire::test {
namespace {

void runGame(Game& game, int frameCount, const GameInput& input = {}) {
    for (; frameCount > 0; --frameCount)
        game.runFrame(input);
}

TEST(SandGame, CratesFloatSinkAndBurn) {
    Game game;
    const auto countCells = [&](const char* name) {
        return game.sand.counts()[game.sand.materials().id(name)];
    };
    const std::uint64_t waterCount = countCells("water");
    const std::uint64_t sandCount = countCells("sand");
    runGame(game, 600);
    EXPECT_NEAR(game.getPosition(game.floatingCrate).y, 97, 3);
    EXPECT_NEAR(game.getPosition(game.restingCrate).y, 91, 3);
    EXPECT_GT(game.getPosition(game.ironCrate).y, 105);
    EXPECT_LT(game.getPosition(game.ironCrate).y, 126) << "the sand stops it above the floor";
    const auto burnt = game.physics.bodies.find(game.burningCrate);
    EXPECT_TRUE(burnt == game.physics.bodies.end() || burnt->second.report.cellCount < 40);
    EXPECT_EQ(countCells("water"), waterCount);
    EXPECT_EQ(countCells("sand"), sandCount);
}

TEST(SandGame, MinerSwimsWalksAndDigsThroughTheHill) {
    Game game;
    const auto walkRight = [&](int frameCount, bool digs) {
        for (; frameCount > 0; --frameCount) {
            const auto [x, y] = game.getPosition(game.miner);
            game.runFrame(
                {.walk = 1, .jumps = x < 140 && y > 92, .digs = digs, .target = {x + 9, y}});
        }
        return game.getPosition(game.miner).x;
    };
    EXPECT_NEAR(walkRight(900, false), 228, 10) << "the hill stops it";
    const SandBodyId lastId = game.physics.bodies.rbegin()->first;
    EXPECT_GT(walkRight(400, true), 290);
    EXPECT_GT(game.physics.bodies.rbegin()->first, lastId) << "the top of the hill is loose";
}

TEST(SandGame, DiggingSparesTheWall) {
    Game game;
    const std::uint64_t wallCount = game.sand.counts()[kSandWall];
    runGame(game, 300, {.digs = true, .target = {15, 500}});
    EXPECT_NEAR(game.getPosition(game.miner).y, Game::kHeight - 12, 2);
    EXPECT_EQ(game.sand.counts()[kSandWall], wallCount);
}

} // namespace
} // namespace wildfire::test
