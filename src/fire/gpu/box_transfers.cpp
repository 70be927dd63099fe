#include "fire/gpu/box_transfers.hpp"

#include <algorithm>
#include <cstring>
#include <ranges>

namespace wildfire::fire {
namespace {

/// Boxes are compared with at most this many earlier ones, to omit the barrier between them.
constexpr std::size_t kMaxBoxesBetweenBarriers = 64;

template <typename Values>
std::uint64_t getBufferBytes(const Values& values) {
    std::uint64_t bytes = 0;
    forEachValueKind(values, [&](uint /*valueKind*/, auto span) {
        bytes += getAlignedBytes(span.size_bytes());
    });
    return bytes;
}

bool isOmitted(const FireBoxWrite& write) {
    return write.deltas == BoxDeltas::Omit;
}

/// Whether the boxes share a word of a plane, which holds two cells.
bool shareWords(Box one, const Box& other) {
    one.size.width = (one.origin.x % 2 + one.size.width + 1) / 2 * 2;
    one.origin.x -= one.origin.x % 2;
    return intersect(one, other).has_value();
}

std::uint64_t getDepartedBytes(const TickPlan& plan) {
    if (!plan.move)
        return 0;
    std::uint64_t byteCount = 0;
    for (const FireBox& departed : plan.move->departed)
        byteCount += getBufferBytes(departed);
    return byteCount;
}

} // namespace

void BoxTransfers::prepare(std::span<const TickPlan> plans) {
    offsets_.clear();
    std::uint64_t uploadBytes = 0;
    std::uint64_t readbackBytes = 0;
    for (const TickPlan& plan : plans) {
        offsets_.emplace_back(uploadBytes, readbackBytes);
        for (const FireBoxWrite& write : plan.boxes)
            uploadBytes += isOmitted(write) ? getBufferBytes(write.content) : 0;
        readbackBytes += getDepartedBytes(plan);
    }
    if (readbackBytes > 0)
        gpu::reserve(*storage_.context, readback_, readbackBytes, gpu::Memory::Readback);
    if (uploadBytes == 0)
        return;
    gpu::reserve(*storage_.context, upload_, uploadBytes, gpu::Memory::Upload);
    std::byte* next = upload_.mapped<std::byte>().data();
    for (const TickPlan& plan : plans) {
        for (const FireBoxWrite& write : plan.boxes | std::views::filter(isOmitted)) {
            forEachValueKind(write.content, [&](uint /*valueKind*/, auto values) {
                std::memcpy(next, values.data(), values.size_bytes());
                next += getAlignedBytes(values.size_bytes());
            });
        }
    }
}

void BoxTransfers::recordReadsAndWakes(gpu::Commands& commands, const TickPlan& plan,
                                       std::size_t tickIndex) const {
    const TileCommands after(storage_, commands, plan.step, plan.step, plan.placement);
    if (plan.move) {
        const TileCommands before(storage_, commands, plan.step, plan.step, plan.previousPlacement);
        after.markEveryTileChanged();
        commands.barrier();
        std::uint64_t offset = offsets_[tickIndex].departed;
        for (std::size_t index = 0; index < plan.move->departed.size(); ++index) {
            forEachValueKind(plan.move->departed[index], [&](uint valueKind, auto values) {
                before.read(plan.move->departedBoxes[index], valueKind, {&readback_, offset},
                            {0, values.size()});
                offset += getAlignedBytes(values.size_bytes());
            });
        }
        for (const Box& box : plan.move->clearedBoxes)
            before.wakeAround(box);
        for (const Box& box : plan.move->enteredBoxes)
            after.wakeAround(box);
    }
    for (const FireBoxWrite& write : plan.boxes)
        after.wakeAround(write.box);
    if (plan.wakesEveryTile)
        after.wakeAround({{}, plan.size});
    if (plan.move || !plan.boxes.empty() || plan.wakesEveryTile)
        commands.barrier();
}

void BoxTransfers::recordWrites(gpu::Commands& commands, const TickPlan& plan,
                                std::size_t tickIndex) const {
    const TileCommands after(storage_, commands, plan.step, plan.step, plan.placement);
    if (plan.move && plan.move->kept) {
        const auto& [keptBefore, keptAfter] = *plan.move->kept;
        after.shift(translate(keptAfter.origin, negate(keptBefore.origin)));
    } else if (plan.move) {
        for (const Box& box : plan.move->clearedBoxes) {
            TileCommands(storage_, commands, plan.step, plan.step, plan.previousPlacement)
                .clear(box);
            commands.kernelBarrier();
        }
    }

    std::uint64_t offset = offsets_[tickIndex].upload;
    auto firstAfterBarrier = plan.boxes.begin();
    for (auto write = plan.boxes.begin(); write != plan.boxes.end(); ++write) {
        const auto conflicts = [&](const FireBoxWrite& earlier) {
            return shareWords(earlier.box, write->box);
        };
        if (std::cmp_equal(write - firstAfterBarrier, kMaxBoxesBetweenBarriers) ||
            std::any_of(firstAfterBarrier, write, conflicts)) {
            commands.kernelBarrier();
            firstAfterBarrier = write;
        }
        if (!isOmitted(*write))
            continue;
        forEachValueKind(write->content, [&](uint valueKind, auto values) {
            after.write(write->box, valueKind, {&upload_, offset});
            offset += getAlignedBytes(values.size_bytes());
        });
    }
    if (!plan.boxes.empty())
        commands.kernelBarrier();
}

void BoxTransfers::readDeparted(MovePlan& move, std::size_t tickIndex) const {
    const std::byte* next = &readback_.mapped<const std::byte>()[offsets_[tickIndex].departed];
    for (FireBox& departed : move.departed) {
        forEachValueKind(departed, [&](uint /*valueKind*/, auto values) {
            std::memcpy(std::as_writable_bytes(values).data(), next, values.size_bytes());
            next += getAlignedBytes(values.size_bytes());
        });
    }
}

} // namespace wildfire::fire
