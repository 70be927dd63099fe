#include "fire/state_queries.hpp"

#include "base/huge_pages.hpp"
#include "cpu/context.hpp"

namespace wildfire::fire {

std::vector<FireBox> readBoxes(Solver& solver, std::span<const Box> boxes) {
    std::vector<FireBox> values;
    values.reserve(boxes.size());
    for (const Box& box : boxes) {
        countCellsInBox(box, solver.grid());
        values.push_back(createFireBox(box, solver.settings().transport));
    }
    solver.getSynchronizedReader().read(solver.state(), values);
    return values;
}

FireBox readGrid(Solver& solver) {
    constexpr std::size_t kMinParallelCellCount = std::size_t{1} << 22U;
    constexpr std::size_t kKindCount = 3;
    const std::size_t cellCount = solver.grid().cellCount();
    const std::size_t transportCount = solver.settings().transport ? cellCount : 0;
    FireBox values = {.box = {.size = solver.grid().size()}};
    // Page faults are half of the time, so each large vector gets a thread.
    cpu::getContext(solver.device())
        ->threadPool()
        .parallelForRanges(kKindCount, cellCount < kMinParallelCellCount ? kKindCount : 1,
                           [&](std::size_t first, std::size_t end) {
                               for (std::size_t kind = first; kind < end; ++kind) {
                                   if (kind == 0)
                                       resizeForOverwrite(values.materials, transportCount);
                                   else if (kind == 1)
                                       resizeForOverwrite(values.transport, transportCount);
                                   else
                                       resizeForOverwrite(values.cells, cellCount);
                               }
                           });
    solver.getSynchronizedReader().read(solver.state(), {&values, 1});
    return values;
}

std::vector<TileDigest> computeTileDigests(Solver& solver) {
    const Grid& grid = solver.grid();
    std::vector<DigestSums> sums(tileCount(toShape(grid)));
    solver.getSynchronizedReader().sumTileDigests(solver.state(), sums);
    std::vector<TileDigest> digests(sums.size());
    for (uint tile = 0; tile < digests.size(); ++tile) {
        const Box box = getTileBox(grid, tile);
        digests[tile] = {box, finishDigest(toShape(Grid(box.size)), sums[tile])};
    }
    return digests;
}

} // namespace wildfire::fire
