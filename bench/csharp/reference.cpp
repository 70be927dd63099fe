// The `front` workload in C++, for Front.cs to time beside its own in one run.
#include "front.hpp"
#include "workload.hpp"

#include <wildfire/fire.hpp>

#include <cstring>

using namespace wildfire;

extern "C" {

/// Also gives its cells to the caller, which has room for them.
FireSim* referenceStart(int width, int height, int depth, std::uint16_t* cells) {
    const Size size = {width, height, depth};
    const std::vector<Cell> land = bench::makeFrontCells(Grid(size));
    std::memcpy(cells, land.data(), land.size() * sizeof(Cell));
    return new FireSim(Device(), {.size = size, .seed = bench::kFireSeed}, land);
}

/// Returns the microseconds that it took.
double referenceTick(FireSim* fire) {
    return bench::measureMicroseconds([&] {
        const FireTick tick = fire->tick();
        bench::readAll(tick.cells, [](const CellDelta& delta) { return delta.index; });
        bench::readAll(tick.transport, [](const TransportDelta& delta) { return delta.index; });
    });
}

/// Returns its digest.
std::uint64_t referenceFinish(FireSim* fire) {
    return std::unique_ptr<FireSim>(fire)->digest().value;
}

} // extern "C"
