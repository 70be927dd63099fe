#include "sand_baseline.hpp"

#include "device_time.hpp"
#include "gpu/context.hpp"
#include "gpu/transfer.hpp"
#include "workload.hpp"

#include <array>
#include <numeric>

namespace wildfire::bench {
namespace {

constexpr std::uint32_t kSandBaselineCode[] = {
#include "sand_baseline.comp.inc"
};

constexpr std::array<SandPoint, 4> kSandPhaseOffsets = {{{0, 0}, {1, 1}, {1, 0}, {0, 1}}};

struct SandBaselinePush {
    SandPoint size;
    SandPoint offset;
    std::int32_t ruleCount = 0;
};

std::uint64_t sandBaselineBytes(const SandSettings& settings) {
    return sizeof(std::uint32_t) * settings.width * settings.height;
}

/// One side of each rule, and of its mirror image, with a byte a cell.
std::vector<std::uint32_t> packedBlocks(std::size_t side) {
    const SandMaterials classic = SandMaterials::classic();
    std::vector<std::uint32_t> blocks;
    for (SandPattern pattern : classic.patterns) {
        std::erase_if(pattern.rule, [&](char mark) { return !classic.findSymbol(mark); });
        for (const std::size_t mirror : {0U, 1U}) {
            std::uint32_t block = 0;
            for (std::size_t cellIndex = 0; cellIndex < 4; ++cellIndex) {
                const char symbol = pattern.rule.at((4 * side) + (cellIndex ^ mirror));
                block |= std::uint32_t{classic.findSymbol(symbol).value_or(0)} << (8 * cellIndex);
            }
            blocks.push_back(block);
        }
    }
    return blocks;
}

/// A byte per cell, stepped in place, with one table lookup per block.
class CpuSandBaseline final : public SandBaseline {
public:
    explicit CpuSandBaseline(const SandMap& map)
        : width_(map.settings.width),
          height_(map.settings.height),
          cells_((width_ + 2) * (height_ + 2), kSandWall) {
        for (std::size_t y = 0; y < height_; ++y)
            std::copy_n(&map.cells[y * width_], width_, &cells_[getRowOffset(y + 1) + 1]);

        std::iota(results_.begin(), results_.end(), std::uint8_t{0});
        const std::vector<std::uint32_t> patterns = packedBlocks(0);
        const std::vector<std::uint32_t> results = packedBlocks(1);
        const auto compress = [](std::uint32_t block) {
            return static_cast<std::uint8_t>(block | (block >> 6U) | (block >> 12U) |
                                             (block >> 18U));
        };
        for (std::size_t rule = 0; rule < patterns.size(); ++rule)
            results_.at(compress(patterns[rule])) = compress(results[rule]);
    }

    double run(int ticks) override {
        const double time = measureMicroseconds([&] {
            for (const int end = tick_ + ticks; tick_ < end; ++tick_)
                stepBlocks(kSandPhaseOffsets.at(tick_ % 4));
        });
        return time / ticks;
    }

    std::vector<SandId> readCells() override {
        std::vector<SandId> ids(width_ * height_);
        for (std::size_t y = 0; y < height_; ++y)
            std::copy_n(&cells_[getRowOffset(y + 1) + 1], width_, &ids[y * width_]);
        return ids;
    }

private:
    std::size_t getRowOffset(std::size_t row) const { return row * (width_ + 2); }

    void stepBlocks(SandPoint offset) {
        const std::size_t width = width_;
        for (std::size_t y = 1 - offset.y; y <= height_; y += 2) {
            SandId* const upper = &cells_[getRowOffset(y)];
            SandId* const lower = &cells_[getRowOffset(y + 1)];
            for (std::size_t x = 1 - offset.x; x <= width; x += 2) {
                const std::uint8_t block = results_[upper[x] | (upper[x + 1] << 2U) |
                                                    (lower[x] << 4U) | (lower[x + 1] << 6U)];
                upper[x] = block & 3U;
                upper[x + 1] = (block >> 2U) & 3U;
                lower[x] = (block >> 4U) & 3U;
                lower[x + 1] = block >> 6U;
            }
        }
    }

    std::size_t width_;
    std::size_t height_;
    std::vector<SandId> cells_;                  ///< With a border of one wall cell.
    std::array<std::uint8_t, 256> results_ = {}; ///< Of each block, with two bits per cell.
    int tick_ = 0;
};

class GpuSandBaseline final : public SandBaseline {
public:
    GpuSandBaseline(const Device& device, const SandMap& map);

    double run(int ticks) override;
    std::vector<SandId> readCells() override;

private:
    Device device_;
    SandPoint size_;
    int tick_ = 0;

    std::shared_ptr<const gpu::Kernel> kernel_;
    std::array<gpu::Buffer, 2> cells_;
    std::array<gpu::Buffer, 2> rules_; ///< The patterns, and their results.
    std::array<gpu::UniqueHandle<VkBufferView>, 2> ruleViews_;
    gpu::Transfer transfer_;
    gpu::Commands commands_;
};

GpuSandBaseline::GpuSandBaseline(const Device& device, const SandMap& map)
    : device_(device),
      size_{map.settings.width, map.settings.height},
      kernel_(gpu::getContext(device)->kernel({.name = "sand baseline",
                                               .words = kSandBaselineCode,
                                               .bufferCount = 2,
                                               .texelViewCount = 2})),
      transfer_(*gpu::getContext(device)),
      commands_(*gpu::getContext(device)) {
    const gpu::Context& context = *gpu::getContext(device);
    for (std::size_t side = 0; side < 2; ++side) {
        cells_.at(side) =
            gpu::Buffer(context, sandBaselineBytes(map.settings), gpu::Memory::Device);
        const std::vector<std::uint32_t> blocks = packedBlocks(side);
        rules_.at(side) = gpu::Buffer(context, std::span(blocks).size_bytes(), gpu::Memory::Device);
        transfer_.upload<std::uint32_t>(blocks, rules_.at(side));
        ruleViews_.at(side) = gpu::makeWordView(context, rules_.at(side));
    }
    transfer_.upload<std::uint32_t>(std::vector<std::uint32_t>(map.cells.begin(), map.cells.end()),
                                    cells_[0]);
}

double GpuSandBaseline::run(int ticks) {
    const auto ruleCount = static_cast<std::int32_t>(rules_[0].size() / sizeof(std::uint32_t));
    const double time = measureDeviceMicroseconds(commands_, [&] {
        for (const int end = tick_ + ticks; tick_ < end; ++tick_) {
            commands_.bind(
                *kernel_,
                std::array{cells_.at(tick_ % 2).whole(), cells_.at(1 - tick_ % 2).whole()}, {}, {},
                std::array{ruleViews_[0].get(), ruleViews_[1].get()});
            commands_.push(*kernel_,
                           SandBaselinePush{size_, kSandPhaseOffsets.at(tick_ % 4), ruleCount});
            commands_.dispatch(*kernel_, (size_.x + 31) / 32, (size_.y + 3) / 4);
            commands_.barrier();
        }
    });
    return time / ticks;
}

std::vector<SandId> GpuSandBaseline::readCells() {
    std::vector<SandId> ids;
    for (const std::uint32_t word : transfer_.download<std::uint32_t>(cells_.at(tick_ % 2)))
        ids.push_back(static_cast<SandId>(word));
    return ids;
}

} // namespace

std::unique_ptr<SandBaseline> createSandBaseline(const Device& device, const SandMap& map) {
    if (device.info().backend == Backend::Cpu)
        return std::make_unique<CpuSandBaseline>(map);
    if (sandBaselineBytes(map.settings) > device.info().maxBufferBytes)
        return nullptr;
    return std::make_unique<GpuSandBaseline>(device, map);
}

} // namespace wildfire::bench
