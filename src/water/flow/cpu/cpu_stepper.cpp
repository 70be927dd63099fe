// The CPU back end of flowing water. It steps the host's tiles within the tick's call.
#include "base/integers.hpp"
#include "cpu/context.hpp"
#include "runtime/capacity.hpp"
#include "water/flow/cpu/kernels.hpp"
#include "water/flow/stepper.hpp"

#include <chrono>

namespace wildfire::flow {
namespace {

/// About 30 us of work.
constexpr std::size_t kTilesPerTask = 2;

/// Fewer tiles finish before a worker can wake.
constexpr std::size_t kMinParallelTileCount = 10;

class CpuStepper final : public Stepper {
public:
    CpuStepper(const Device& device, HostTiles& tiles)
        : context_(cpu::getContext(device)),
          kernels_(getFlowKernels(context_->instructionSet())),
          tiles_(tiles),
          nextCells_(tiles.size()) {
        wallGround_.fill(kMaxSurface);
        results_.reserve(tiles.size());
    }

    void start(const StepWork& work) override;
    std::span<const TileResult> wait() override { return results_; }
    std::optional<double> getMicroseconds() const override { return microseconds_; }

    std::uint64_t getMemoryBytes() const override {
        return nextCells_.sizeBytes() + getCapacityBytes(results_);
    }

private:
    TileBlock getBlock(std::uint32_t tile) const;

    std::shared_ptr<cpu::Context> context_;
    const FlowKernels& kernels_;
    HostTiles& tiles_;

    /// The other plane. A sleeping tile is equal in both.
    cpu::ZeroedArray<TileCells> nextCells_;

    TileCells wallCells_ = {}; ///< The neighbour of a tile at the border.
    TileWords wallGround_ = {};
    std::vector<TileResult> results_;
    std::optional<double> microseconds_;
};

TileBlock CpuStepper::getBlock(std::uint32_t tile) const {
    TileBlock block;
    for (int index = 0; index < 9; ++index) {
        const int column = static_cast<int>(tile) % tiles_.columns + index % 3 - 1;
        const int row = static_cast<int>(tile) / tiles_.columns + index / 3 - 1;
        const bool exists = column >= 0 && column < tiles_.columns && row >= 0 && row < tiles_.rows;
        block.cells[index] = exists ? &tiles_.cells[row * tiles_.columns + column] : &wallCells_;
        block.ground[index] = exists ? &tiles_.ground[row * tiles_.columns + column] : &wallGround_;
    }
    return block;
}

void CpuStepper::start(const StepWork& work) {
    const auto startTime = std::chrono::steady_clock::now();
    const std::size_t tileCount = work.awakeTiles.size();
    const std::size_t tilesPerTask = tileCount < kMinParallelTileCount ? tileCount : kTilesPerTask;
    results_.assign(tileCount, {});
    for (int substep = 0; substep < work.scheme.substeps; ++substep) {
        const FlowParams params = work.scheme.getSubstepParams(work.tick, substep);
        const auto stepTiles = [&](std::size_t task, std::size_t /*thread*/) {
            const std::size_t end = std::min((task + 1) * tilesPerTask, tileCount);
            for (std::size_t index = task * tilesPerTask; index < end; ++index) {
                const std::uint32_t tile = work.awakeTiles[index];
                kernels_.stepTile(params, getBlock(tile), nextCells_[tile], results_[index]);
            }
        };
        context_->threadPool().parallelFor(divideRoundingUp(tileCount, tilesPerTask), stepTiles);
        std::swap(tiles_.cells, nextCells_);
    }
    const std::chrono::duration<double, std::micro> elapsed =
        std::chrono::steady_clock::now() - startTime;
    microseconds_ = work.isTimed ? std::optional(elapsed.count()) : std::nullopt;
}

} // namespace

std::unique_ptr<Stepper> createCpuStepper(const Device& device, HostTiles& tiles) {
    return std::make_unique<CpuStepper>(device, tiles);
}

} // namespace wildfire::flow
