#include "water/flow/saved_cells.hpp"

#include "runtime/archive.hpp"

namespace wildfire::flow {

void serialize(Archive& archive, SavedCells& saved) {
    using Words = std::array<std::uint32_t, sizeof(CellWords) / sizeof(std::uint32_t)>;
    archive(saved.ledger.volumeIn, saved.ledger.volumeOut);
    Words previous = {};
    archive.transferList(saved.cells, [&](CellWords& cell) {
        const auto words = std::bit_cast<Words>(cell);
        for (std::size_t word = 0; word < words.size(); ++word) {
            auto difference = static_cast<int>(words[word] - previous[word]);
            archive(difference);
            previous[word] += static_cast<std::uint32_t>(difference);
        }
        if (archive.isReading())
            cell = std::bit_cast<CellWords>(previous);
    });
}

void validate(const SavedCells& saved, const FlowingWater& flow) {
    if (saved.cells.size() != static_cast<std::size_t>(flow.columns) * flow.rows)
        fail(ErrorCode::InvalidArgument, "water snapshot: a flow has {} cells, expected {}x{}",
             saved.cells.size(), flow.columns, flow.rows);
    if (!flow.ground.empty() || !flow.level.empty() || !flow.contamination.empty())
        fail(ErrorCode::InvalidArgument, "water snapshot: a flow has initial cells, expected none");
    for (const CellWords& cell : saved.cells) {
        requireRange("a flow's ground", cell.ground, -kMaxGround, kMaxGround + kOutletBit);
        requireRange("a flow's depth", cell.depth, 0, kMaxSurface + kMaxGround);
        requireRange("a flow's velocityX", cell.velocityX, -kMaxVelocity, kMaxVelocity);
        requireRange("a flow's velocityZ", cell.velocityZ, -kMaxVelocity, kMaxVelocity);
        requireRange("a flow's contamination", cell.contamination, 0, FlowCell::kFullContamination);
    }
    long long minIndex = 0;
    for (const auto [index, ground] : saved.coveredCells) {
        requireRange("the index of a flow's cell under a solid", index, minIndex,
                     std::ssize(saved.cells) - 1);
        requireRange("a flow's ground under a solid", ground, -kMaxGround, kMaxGround);
        if ((ground & kOutletBit) != 0)
            fail(ErrorCode::InvalidArgument,
                 "a flow's ground under a solid is {}, but must be even", ground);
        minIndex = index + 1LL;
    }
}

SavedCells saveCells(FlowGrid& grid) {
    const FlowingWater& flow = grid.description();
    grid.fetch(flow.getBounds());
    SavedCells saved = {.ledger = grid.getLedger(), .coveredCells = grid.solidCover()->cells};
    saved.cells.reserve(static_cast<std::size_t>(flow.columns) * flow.rows);
    for (int row = 0; row < flow.rows; ++row) {
        for (int column = 0; column < flow.columns; ++column)
            saved.cells.push_back(grid.getWords(column, row));
    }
    return saved;
}

void loadCells(FlowGrid& grid, const SavedCells& saved, std::span<const WaterSolid> solids) {
    grid.discardCells();
    auto next = saved.cells.begin();
    grid.editCells(grid.description().getBounds(),
                   [&](CellWords& words, int /*column*/, int /*row*/) { words = *next++; });
    grid.getLedger() = saved.ledger;
    loadSolids(grid, solids, saved.coveredCells);
}

void copyToLists(const SavedCells& saved, FlowingWater& flow) {
    for (const CellWords& cell : saved.cells) {
        const int ground = cell.ground & ~kOutletBit;
        flow.ground.push_back(static_cast<float>(ground) / FlowCell::kUnitsPerMetre);
        flow.level.push_back(static_cast<float>(std::min(ground + cell.depth, kMaxGround)) /
                             FlowCell::kUnitsPerMetre);
        flow.contamination.push_back(static_cast<float>(cell.contamination) /
                                     static_cast<float>(FlowCell::kFullContamination));
    }
    for (const auto [index, ground] : saved.coveredCells)
        flow.ground[index] = static_cast<float>(ground) / FlowCell::kUnitsPerMetre;
}

} // namespace wildfire::flow
