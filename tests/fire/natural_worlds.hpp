// Worlds for the tests of FireRules::natural(), which run for ten seeds in four orientations.
#pragma once

#include "fire/worlds.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace wildfire::test {

inline constexpr int kSeedCount = 10;

/// A square world on a layer of rock. Its methods take positions and winds as in the first
/// orientation, and turn them by a quarter for each further seed.
class TurnedWorld {
public:
    TurnedWorld(int seed, int side, int depth) : map({side, side, depth}), turnCount_(seed % 4) {
        map.seed = static_cast<std::uint32_t>(seed);
        fill({{}, {side, side, 1}}, "rock");
    }

    std::uint32_t getIndex(Position position) const {
        for (int turn = 0; turn < turnCount_; ++turn)
            position = {map.grid.width() - 1 - position.y, position.x, position.z};
        return map.grid.index(position);
    }

    void setWind(Wind wind) {
        for (int turn = 0; turn < turnCount_; ++turn)
            wind = {-wind.y, wind.x};
        map.wind = wind;
    }

    template <typename Visit>
    void forEachIndex(const Box& box, const Visit& visit) const {
        const Grid boxGrid(box.size);
        for (std::uint32_t index = 0; index < boxGrid.cellCount(); ++index) {
            const auto [x, y, z] = boxGrid.position(index);
            visit(getIndex({box.origin.x + x, box.origin.y + y, box.origin.z + z}));
        }
    }

    /// `name` is a fire material, "rock", "water" or "air".
    void fill(const Box& box, std::string_view name, int heat = 0) {
        Cell cell = name == "rock" ? cells::kBare : name == "water" ? cells::kWater : cells::kAir;
        Material material;
        if (const std::optional<int> index = map.fireMaterials.findIndex(name)) {
            cell = map.fireMaterials.getCell(*index);
            material = map.fireMaterials.getMaterial(*index);
        }
        forEachIndex(box, [&](std::uint32_t index) {
            map.cells[index] = cell.withHeat(heat);
            map.materials[index] = material;
        });
    }

    FireSim start(const FireRules& rules = FireRules::natural()) const {
        FireSettings settings = makeFireSettings(map);
        settings.rules = rules;
        return {device(), settings, getFireContent(map)};
    }

    /// Sums `getValue` over the values of a box.
    template <typename Word, typename GetValue>
    int sum(const std::vector<Word>& words, const Box& box, const GetValue& getValue) const {
        int total = 0;
        forEachIndex(box,
                     [&](std::uint32_t index) { total += std::invoke(getValue, words[index]); });
        return total;
    }

    bool hasLostFuel(const FireSim& fire, const Box& box) const {
        return sum(fire.cells(), box, &Cell::fuel) < sum(map.cells, box, &Cell::fuel);
    }

    /// Ticks until a cell of `box` burns, and returns how many that took, or 0 if none did.
    int waitForFire(FireSim& fire, const Box& box, int timeoutTicks) const {
        std::vector<bool> isInBox(map.cells.size());
        forEachIndex(box, [&](std::uint32_t index) { isInBox[index] = true; });
        for (int tickCount = 1; tickCount <= timeoutTicks; ++tickCount) {
            const FireTick tick = fire.tick();
            if (std::ranges::any_of(tick.cells, [&](const CellDelta& delta) {
                    return isInBox[delta.index] && tick.rules.isBurning(delta.after);
                }))
                return tickCount;
            if (tick.awakeTiles == 0)
                break;
        }
        return 0;
    }

    bool spreadsTo(const Box& box, const FireRules& rules = FireRules::natural()) const {
        FireSim fire = start(rules);
        return waitForFire(fire, box, 1500) > 0;
    }

    FireMap map;

private:
    int turnCount_;
};

/// In how many of the seeds `trial(seed)` is true.
template <typename Trial>
int countSuccesses(const Trial& trial) {
    int count = 0;
    for (int seed = 1; seed <= kSeedCount; ++seed)
        count += trial(seed) ? 1 : 0;
    return count;
}

template <typename Member>
FireRules makeNaturalWith(Member FireRules::* term, Member value) {
    FireRules rules = FireRules::natural();
    rules.*term = value;
    return rules;
}

/// Ticks until no cell burns. Returns how many that took, or `timeoutTicks`.
inline int runUntilOut(FireSim& fire, int timeoutTicks) {
    int tickCount = 1;
    while (tickCount < timeoutTicks && fire.tick().burningCells > 0)
        ++tickCount;
    return tickCount;
}

/// The mean speed in cells a tick of a straight front over a strip that rises at `degrees`.
inline double measureFrontSpeed(std::string_view material, double degrees = 0,
                                const FireRules& rules = FireRules::natural(), int seedCount = 4) {
    constexpr int kSide = 48;
    constexpr int kFirstX = 12;
    constexpr int kLastX = 36;
    const double slope = std::tan(degrees * std::numbers::pi / 180);
    int totalTicks = 0;
    for (int seed = 1; seed <= seedCount; ++seed) {
        TurnedWorld world(seed, kSide, 8 + static_cast<int>(std::abs(slope) * kSide));
        for (int x = 0; x < kSide; ++x) {
            const int height = 1 + static_cast<int>(slope * (slope < 0 ? x - kSide : x));
            world.fill({{x, 0, 0}, {1, kSide, height}}, "rock");
            world.fill({{x, 16, height}, {1, 16, 1}}, material, x == 2 ? 15 : 0);
        }
        FireSim fire = world.start(rules);
        const Size section = {1, kSide, world.map.grid.depth()};
        const bool hasStarted = world.waitForFire(fire, {{kFirstX, 0, 0}, section}, 9000) > 0;
        const int tickCount = world.waitForFire(fire, {{kLastX, 0, 0}, section}, 9000);
        if (!hasStarted || tickCount == 0)
            return 0;
        totalTicks += tickCount;
    }
    return static_cast<double>(seedCount) * (kLastX - kFirstX) / totalTicks;
}

/// The extent of the cells that have caught, from an ignition, along a bearing and across it.
struct BurnShape {
    double head = 0;
    double length = 0;
    double breadth = 0;
};

inline BurnShape measureBurnShape(const FireMap& map, const FireSim& fire, Position ignition,
                                  double radians) {
    std::vector<double> along = {0};
    std::vector<double> across = {0};
    const std::vector<Cell> cells = fire.cells();
    for (std::uint32_t index = 0; index < cells.size(); ++index) {
        if (cells[index].fuel() == map.cells[index].fuel() && !fire.rules().isBurning(cells[index]))
            continue;
        const int x = map.grid.position(index).x - ignition.x;
        const int y = map.grid.position(index).y - ignition.y;
        along.push_back(x * std::cos(radians) + y * std::sin(radians));
        across.push_back(y * std::cos(radians) - x * std::sin(radians));
    }
    const auto [back, head] = std::ranges::minmax(along);
    const auto [right, left] = std::ranges::minmax(across);
    return {head, head - back + 1, left - right + 1};
}

/// A fire from one cell of a meadow, in a wind of `strength` towards `degrees`.
inline BurnShape burnMeadow(int seed, double strength, double degrees, int tickCount,
                            const FireRules& rules = FireRules::natural(), int depth = 6) {
    const double radians = degrees * std::numbers::pi / 180;
    FireMap map = meadow(144, 144, depth, seed);
    map.wind = {static_cast<float>(strength * std::cos(radians)),
                static_cast<float>(strength * std::sin(radians))};
    const Position ignition = {72 - static_cast<int>(50 * map.wind.x),
                               72 - static_cast<int>(50 * map.wind.y), depth > 1 ? 1 : 0};
    light(map, ignition);
    FireSettings settings = makeFireSettings(map);
    settings.rules = rules;
    settings.transport = false;
    FireSim fire(device(), settings, map.cells);
    run(fire, tickCount);
    return measureBurnShape(map, fire, ignition, radians);
}

} // namespace wildfire::test
