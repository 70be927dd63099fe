// Small worlds and small helpers that the fire tests share.
#pragma once

#include <wildfire/fire.hpp>

#include <functional>
#include <ostream>
#include <vector>

namespace wildfire {

void PrintTo(Cell cell, std::ostream* out);
void PrintTo(Transport transport, std::ostream* out);
void PrintTo(const Digest& digest, std::ostream* out);

namespace test {

/// One for the whole program, since opening a device and compiling kernels are slow.
const Device& device();
const Device& getVulkanDevice();

void fill(FireMap& map, const Box& box, Cell cell, const MaterialFields& material = {});
void light(FireMap& map, Position position);

/// One layer of grass: the whole grid if `depth` is 1, and else between ground and air, at z = 1.
FireMap meadow(int width, int height, int depth, std::uint32_t seed = 1);

/// Every field of every word drawn at random. `activeFraction` of the cells have heat or transport.
FireMap randomMap(Size size, std::uint32_t seed, double activeFraction);

/// Changes in which each field is present at random.
std::vector<FireChange> randomChanges(const Grid& grid, std::uint32_t seed, int count,
                                      bool withTransport = true);

/// Runs ticks in one submission, and shows each to `observe`.
void run(FireSim& fire, int ticks, const std::function<void(const FireTick&)>& observe = {});

/// Runs until no tile is awake. False if that takes more than `limit` ticks.
bool runUntilAsleep(FireSim& fire, int limit);

/// The positions of the cells that have less fuel than in `map`.
std::vector<Position> findBurntPositions(const FireMap& map, const FireSim& fire);

/// A copy of a tick that outlives its spans.
struct TickCopy {
    explicit TickCopy(const FireTick& tick)
        : number(tick.tick),
          cells(tick.cells.begin(), tick.cells.end()),
          transport(tick.transport.begin(), tick.transport.end()),
          watched(tick.watched.begin(), tick.watched.end()),
          digest(tick.digest),
          burningCells(tick.burningCells),
          awakeTiles(tick.awakeTiles) {}

    bool operator==(const TickCopy&) const = default;

    std::uint64_t number;
    std::vector<CellDelta> cells;
    std::vector<TransportDelta> transport;
    std::vector<FireSample> watched;
    std::optional<Digest> digest;
    std::uint32_t burningCells;
    std::uint32_t awakeTiles;
};

/// A host's copy of the grids, kept by deltas alone. A delta that does not start from the copy's
/// value, or that changes nothing, fails the test.
struct Mirror {
    explicit Mirror(const FireMap& map);

    void apply(const FireTick& tick);

    std::vector<Cell> cells;
    std::vector<Transport> transport;
};

} // namespace test
} // namespace wildfire
