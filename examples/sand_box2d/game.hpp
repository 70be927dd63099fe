// A level with a pool, a sand pit, a fire and a hill, and a miner who walks and digs.
#pragma once

#include "physics.hpp"

struct GameInput {
    int walk = 0; ///< -1 is left, and 1 is right.
    bool jumps = false;
    bool digs = false;    ///< Towards `target`, within the miner's reach.
    bool ignites = false; ///< At `target`.
    wildfire::SandPoint target = {};
};

class Game {
public:
    static constexpr int kWidth = 320;
    static constexpr int kHeight = 144;
    static constexpr int kFramesPerSecond = 60;
    static constexpr float kCellSize = 0.1F;

    Game();

    void runFrame(const GameInput& input);

    /// In cells.
    wildfire::SandPoint getPosition(wildfire::SandBodyId id) const;

    wildfire::SandSim sand;
    Physics physics;
    wildfire::SandBodyId miner = 0;
    wildfire::SandBodyId floatingCrate = 0;
    wildfire::SandBodyId restingCrate = 0;
    wildfire::SandBodyId ironCrate = 0;
    wildfire::SandBodyId burningCrate = 0;

    /// The picture, row by row from the top.
    std::vector<wildfire::SandColour> pixels;

private:
    void buildLevel();
    void addMiner();
    void controlMiner(const GameInput& input);
    void drawTile(const wildfire::SandRectCells& tile);

    std::vector<std::uint32_t> changedTiles_; ///< The bits of SandTiles, over one frame.
};
