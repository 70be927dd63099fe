#include "water/cpu/cpu_ripple_checkpoint.hpp"

#include "runtime/capacity.hpp"

namespace wildfire::water {

template <typename Visit>
void CpuRippleCheckpoint::forEachRange(const Visit& visit) {
    std::int32_t* saved = words_.data();
    for (const CellSpan span : extent_.cells) {
        for (std::int32_t* words : state_.getCells(extent_.tick).getWords()) {
            visit(words + span.first, saved, span.count);
            saved += span.count;
        }
    }
}

void CpuRippleCheckpoint::save(const CheckpointExtent& extent) {
    state_.queue.wait(*this);
    allocateOrFail([&] {
        const std::size_t wordCount = std::tuple_size_v<Texel> * extent.countCells();
        words_.resize(std::max(words_.size(), wordCount));
        lastActiveTicks_.resize(state_.lastActiveTicks.size());
        extent_.cells.reserve(state_.bodies.size());
    });
    extent_ = extent;
    state_.queue.push(*this, cpu::JobQueue::Start::Inline);
}

void CpuRippleCheckpoint::run() {
    forEachRange([](const std::int32_t* words, std::int32_t* saved, std::size_t count) {
        std::copy_n(words, count, saved);
    });
    std::ranges::copy(state_.lastActiveTicks, lastActiveTicks_.begin());
}

void CpuRippleCheckpoint::restore(std::span<const CellSpan> cleared) {
    state_.queue.waitForAll();
    for (const CellSpan span : cleared) {
        for (TexelArrays& cells : state_.cells)
            cells.clear(span);
    }
    forEachRange([](std::int32_t* words, const std::int32_t* saved, std::size_t count) {
        std::copy_n(saved, count, words);
    });
    std::ranges::copy(lastActiveTicks_, state_.lastActiveTicks.begin());
    ++state_.revision;
    for (CpuRippleState::Body& body : state_.bodies)
        body.cellRevision = state_.revision;
}

std::uint64_t CpuRippleCheckpoint::getMemoryBytes() const {
    return getCapacityBytes(words_, lastActiveTicks_);
}

} // namespace wildfire::water
