#include "sand/gpu/material_reader.hpp"

#include <algorithm>
#include <array>

namespace wildfire::sand {
namespace {

constexpr std::uint32_t kMaxBatchWords = 4U << 20U;
constexpr std::size_t kMaxBatchRects = 65536;

static_assert(kMaxBatchWords / kGroupSize <= kMaxGroups);

} // namespace

void GpuMaterialReader::read(const Request& request, std::span<const SandRect> rects,
                             std::size_t wordRectCount) {
    batch_.clear();
    for (std::size_t index = 0; index < rects.size(); ++index) {
        const SandRect& rect = rects[index];
        const std::uint32_t cellBytes = index < wordRectCount ? sizeof(SandWord) : sizeof(SandId);
        const std::uint32_t width = rect.width;
        const std::uint32_t bottom = rect.y + rect.height;
        for (std::uint32_t y = rect.y; y < bottom && width > 0;) {
            const std::uint32_t firstWord = getBatchWordCount();
            const std::uint32_t rows =
                std::min(bottom - y, 4 * (kMaxBatchWords - firstWord) / (width * cellBytes));
            if (rows == 0 || batch_.size() == kMaxBatchRects) {
                readBatch(request);
                continue;
            }
            batch_.push_back(
                {static_cast<std::uint32_t>(rect.x), y, width, rows * width, firstWord, cellBytes});
            y += rows;
        }
    }
    if (!batch_.empty())
        readBatch(request);
}

std::uint32_t GpuMaterialReader::getBatchWordCount() const {
    if (batch_.empty())
        return 0;
    const GatherRect& last = batch_.back();
    return last.firstWord + (((last.cellCount * last.cellBytes) + 3) / 4);
}

void GpuMaterialReader::readBatch(const Request& request) {
    const GatherConstants params = {request.grid, static_cast<std::uint32_t>(batch_.size()),
                                    getBatchWordCount()};
    if (!kernel_)
        kernel_ = getGatherKernel(context_);
    commands_.wait(); // A read that threw may still use the buffers.
    gpu::reserve(context_, rects_, std::span(batch_).size_bytes(), gpu::Memory::Upload);
    gpu::reserve(context_, materials_, std::uint64_t{4} * params.wordCount, gpu::Memory::Readback);
    std::ranges::copy(batch_, rects_.mapped<GatherRect>().begin());

    commands_.begin();
    commands_.bind(*kernel_,
                   std::array{request.cells.whole(), getStateRange(request.states, request.cells),
                              rects_.whole(), materials_.whole()});
    commands_.push(*kernel_, params);
    commands_.dispatch(*kernel_, countGroups(params.wordCount));
    commands_.submitAndWait();

    for (const GatherRect& rect : batch_) {
        const auto appendTo = [&]<typename Value>(std::vector<Value>& values) {
            const auto cells = materials_.mapped<const Value>().subspan(
                std::size_t{4} * rect.firstWord / sizeof(Value), rect.cellCount);
            values.insert(values.end(), cells.begin(), cells.end());
        };
        if (rect.cellBytes == sizeof(SandId))
            appendTo(request.materials);
        else
            appendTo(request.words);
    }
    batch_.clear();
}

} // namespace wildfire::sand
