#include "baseline.hpp"

#include "base/integers.hpp"
#include "gpu/context.hpp"
#include "workload.hpp"

namespace wildfire::bench {
namespace {

constexpr std::uint32_t kBaselineCode[] = {
#include "baseline.comp.inc"
};

using Record = std::array<std::uint32_t, 4>; ///< A delta, the count before them, or a float4.

/// Far more than a front makes.
constexpr std::uint32_t kDeltaCapacity = 1U << 20U;

struct Constants {
    Size size;
    std::uint32_t tick;
    std::uint32_t seed;
    std::uint32_t deltaCapacity;
};

} // namespace

bool Baseline::fits(const Device& device, const Grid& grid, bool withOutputs) {
    const std::uint64_t cellBytes = withOutputs ? sizeof(Record) : sizeof(std::uint32_t);
    return grid.cellCount() * cellBytes <= device.info().maxBufferBytes;
}

Baseline::Baseline(const Device& device, const Grid& grid, std::uint32_t seed, bool withOutputs,
                   std::span<const Cell> cells)
    : device_(device),
      grid_(grid),
      seed_(seed),
      withOutputs_(withOutputs),
      transfer_(*gpu::getContext(device)),
      commands_(*gpu::getContext(device)) {
    gpu::Context& context = *gpu::getContext(device);
    kernel_ = context.kernel({"baseline", kBaselineCode, 4}, std::array{withOutputs ? 1U : 0U});

    const auto make = [&](std::uint64_t bytes) {
        return gpu::Buffer(context, bytes, gpu::Memory::Device);
    };
    start_ = make(cells.size() * sizeof(std::uint32_t));
    cells_ = {make(start_.size()), make(start_.size())};
    deltas_ = make((1 + kDeltaCapacity) * sizeof(Record));
    readback_ = gpu::Buffer(context, deltas_.size(), gpu::Memory::Readback);
    visual_ = make((withOutputs ? cells.size() : 1) * sizeof(Record));

    std::vector<std::uint32_t> words(cells.size());
    std::ranges::transform(cells, words.begin(), &Cell::bits);
    transfer_.upload<std::uint32_t>(words, start_);
    rewind();
}

void Baseline::rewind() {
    commands_.begin();
    commands_.copy(start_, cells_[0]);
    commands_.submitAndWait();
    tick_ = 0;
}

void Baseline::recordTick() {
    ++tick_;
    if (withOutputs_) {
        commands_.fill(deltas_.range(0, sizeof(Record)), 0);
        commands_.barrier();
    }
    commands_.bind(*kernel_, std::array{cells_[(tick_ - 1) % 2].whole(), cells_[tick_ % 2].whole(),
                                        deltas_.whole(), visual_.whole()});
    commands_.push(*kernel_, Constants{grid_.size(), tick_, seed_, kDeltaCapacity});
    commands_.dispatch(*kernel_, divideRoundingUp(grid_.width(), 8),
                       divideRoundingUp(grid_.height(), 8), divideRoundingUp(grid_.depth(), 4));
    if (withOutputs_) {
        // Avoids a second submission by copying as many deltas as the previous tick had.
        const VkBufferCopy region = {.size = (1 + deltaCount_) * sizeof(Record)};
        commands_.barrier();
        commands_.copy(deltas_, readback_, {&region, 1});
    }
}

Baseline::Times Baseline::run(int ticks) {
    const double host = measureMicroseconds([&] {
        commands_.begin();
        if (!withOutputs_)
            commands_.startTimer();
        for (int tick = 0; tick < ticks; ++tick) {
            if (tick > 0)
                commands_.barrier();
            recordTick();
        }
        if (!withOutputs_)
            commands_.stopTimer();
        commands_.submitAndWait();
        if (withOutputs_) {
            const std::span<const Record> records = readback_.mapped<const Record>();
            readAll(records.subspan(1, deltaCount_), [](const Record& delta) { return delta[0]; });
            deltaCount_ = std::min(records[0][0], kDeltaCapacity);
        }
    });
    const std::optional<double> gpu = commands_.gpuMicroseconds();
    return {host / ticks, gpu ? std::optional(*gpu / ticks) : std::nullopt};
}

std::vector<Cell> Baseline::cells() {
    std::vector<Cell> cells;
    for (const std::uint32_t word : transfer_.download<std::uint32_t>(cells_[tick_ % 2]))
        cells.push_back(Cell::fromBits(static_cast<std::uint16_t>(word)));
    return cells;
}

} // namespace wildfire::bench
