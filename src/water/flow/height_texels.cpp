#include "water/flow/height_texels.hpp"

#include "cpu/context.hpp"
#include "water/flow/cpu/kernels.hpp"
#include "water/flow/reads.hpp"

#include <cmath>

namespace wildfire::flow {
namespace {

/// Texels along one axis. Each takes the cell under its centre.
struct TexelAxis {
    int texelCount = 0;
    int cellCount = 0;

    int getCell(int texel) const { return (2 * texel + 1) * cellCount / (2 * texelCount); }

    /// The first texel whose cell is not below `cell`.
    int getFirstTexel(int cell) const {
        return (2 * cell * texelCount + cellCount - 1) / (2 * cellCount);
    }
};

/// The texels whose cells are in `tile`. Either side may be 0.
Box getTexelBox(const FlowingWater& flow, FlowRect tile, Size size) {
    const TexelAxis x = {size.width, flow.columns};
    const TexelAxis z = {size.height, flow.rows};
    const Position first = {x.getFirstTexel(tile.column), z.getFirstTexel(tile.row), 0};
    return {first,
            {x.getFirstTexel(tile.column + tile.columns) - first.x,
             z.getFirstTexel(tile.row + tile.rows) - first.y, 1}};
}

constexpr int kChannelCount = 4;
constexpr int kBatchTexelCount = 32;

std::array<float, kChannelCount> evaluateChannels(const FlowGrid& grid, int column, int row) {
    const FlowCell cell = getCell(grid, column, row);
    const auto x = static_cast<float>(cell.velocityX);
    const auto z = static_cast<float>(cell.velocityZ);
    const Vector2 slope = getCellSlope(grid, column, row);
    return {static_cast<float>(cell.depth) / FlowCell::kUnitsPerMetre, slope.x, slope.y,
            getFlowFoam(grid.description().settings,
                        std::sqrt(x * x + z * z) / FlowCell::kUnitsPerMetre)};
}

void evaluateTile(const FlowKernels& kernels, const FlowGrid& grid, FlowRect tile, Size size,
                  std::span<HeightTexel> texels) {
    const TexelAxis x = {size.width, grid.description().columns};
    const TexelAxis z = {size.height, grid.description().rows};
    const Box box = getTexelBox(grid.description(), tile, size);
    const int end = box.origin.x + box.size.width;
    std::array<float, std::size_t{kChannelCount} * kBatchTexelCount> values = {};
    std::array<std::int32_t, values.size()> halves = {};
    for (int row = box.origin.y; row < box.origin.y + box.size.height; ++row) {
        for (int first = box.origin.x; first < end; first += kBatchTexelCount) {
            const int count = std::min(end - first, kBatchTexelCount);
            for (int index = 0, offset = 0; index < count; ++index, offset += kChannelCount)
                std::ranges::copy(evaluateChannels(grid, x.getCell(first + index), z.getCell(row)),
                                  &values[offset]);
            kernels.convertToHalves(values, halves.data());
            const auto getHalf = [&](int index, int channel) {
                return static_cast<std::uint16_t>(halves[index * kChannelCount + channel]);
            };
            for (int index = 0; index < count; ++index)
                texels[row * size.width + first + index] = {getHalf(index, 0), getHalf(index, 1),
                                                            getHalf(index, 2), getHalf(index, 3)};
        }
    }
}

} // namespace

void HeightTexels::update(const Device& device, const std::shared_ptr<FlowGrid>& grid, Size size,
                          std::span<HeightTexel> texels) {
    HeightVersion next = {.grid = grid, .foamSpeed = grid->description().settings.foamSpeed};
    next.revision =
        grid->findChanges(next.isComparableTo(version_) ? version_.revision : 0, changedTiles_);
    for (const FlowRect tile : changedTiles_)
        grid->requestFetch({tile.column - 1, tile.row - 1, tile.columns + 2, tile.rows + 2});
    grid->fetchRequested();

    const std::shared_ptr<cpu::Context> context = cpu::getContext(device);
    const FlowKernels& kernels = getFlowKernels(context->instructionSet());
    context->threadPool().parallelFor(changedTiles_.size(), [&](std::size_t index, std::size_t) {
        evaluateTile(kernels, *grid, changedTiles_[index], size, texels);
    });
    version_ = next;
}

std::span<const Box> HeightTexels::findChanges(const HeightVersion& earlier, Size size) {
    const std::shared_ptr<FlowGrid> grid = version_.grid.lock();
    changedBoxes_.clear();
    if (version_.isComparableTo(earlier)) {
        grid->findChanges(earlier.revision, changedTiles_);
        for (const FlowRect tile : changedTiles_) {
            const Box box = getTexelBox(grid->description(), tile, size);
            if (box.size.width > 0 && box.size.height > 0)
                changedBoxes_.push_back(box);
        }
    } else {
        changedBoxes_.push_back({{}, size});
    }
    return changedBoxes_;
}

} // namespace wildfire::flow
