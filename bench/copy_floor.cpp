#include "copy_floor.hpp"

#include "base/integers.hpp"
#include "cpu/context.hpp"
#include "device_time.hpp"
#include "gpu/context.hpp"

#include <array>
#include <cstring>

namespace wildfire::bench {
namespace {

constexpr std::uint32_t kCopyFloorCode[] = {
#include "copy_floor.comp.inc"
};

constexpr std::uint64_t kCopyThreadBytes = 16;
constexpr std::uint64_t kCopyGroupBytes = 128 * kCopyThreadBytes;
constexpr std::uint32_t kCopyGroupsPerRow = 1024;

} // namespace

class CopyFloor::CpuCopy {
public:
    explicit CpuCopy(std::uint64_t bytes) : from_(bytes, 1), to_(bytes, 2) {}

    double time(cpu::ThreadPool& pool, int repeats) {
        const auto timeCopies = [&](std::size_t partCount) {
            return measureMicroseconds([&] {
                for (int repeat = 0; repeat < repeats; ++repeat)
                    pool.parallelFor(partCount, [&](std::size_t part, std::size_t /*thread*/) {
                        const std::size_t start = from_.size() * part / partCount;
                        const std::size_t end = from_.size() * (part + 1) / partCount;
                        std::memcpy(to_.data() + start, from_.data() + start, end - start);
                    });
            });
        };
        const double serial = timeCopies(1);
        return std::min(serial, timeCopies(pool.threadCount())) / repeats;
    }

private:
    std::vector<std::uint8_t> from_;
    std::vector<std::uint8_t> to_;
};

class CopyFloor::GpuCopy {
public:
    GpuCopy(gpu::Context& context, std::uint64_t bytes)
        : kernel_(context.kernel({"copy", kCopyFloorCode, 2})),
          from_(context, divideRoundingUp(bytes, kCopyThreadBytes) * kCopyThreadBytes,
                gpu::Memory::Device),
          to_(context, from_.size(), gpu::Memory::Device),
          commands_(context) {
        commands_.begin();
        commands_.fill(from_.whole(), 0x9e3779b9);
        commands_.submitAndWait();
    }

    double time(int repeats);

private:
    std::shared_ptr<const gpu::Kernel> kernel_;
    gpu::Buffer from_;
    gpu::Buffer to_;
    gpu::Commands commands_;
};

double CopyFloor::GpuCopy::time(int repeats) {
    const auto groups = static_cast<std::uint32_t>(divideRoundingUp(from_.size(), kCopyGroupBytes));
    const auto rows = static_cast<std::uint32_t>(divideRoundingUp(groups, kCopyGroupsPerRow));
    const auto timeCopies = [&](const auto& copy) {
        return measureDeviceMicroseconds(commands_, [&] {
            commands_.bind(*kernel_, std::array{from_.whole(), to_.whole()});
            for (int repeat = 0; repeat < repeats; ++repeat) {
                copy();
                commands_.barrier();
            }
        });
    };
    const double byKernel = timeCopies(
        [&] { commands_.dispatch(*kernel_, std::min(groups, kCopyGroupsPerRow), rows); });
    const double byTransfer = timeCopies([&] { commands_.copy(from_, to_); });
    return std::min(byKernel, byTransfer) / repeats;
}

CopyFloor::CopyFloor(const Device& device, std::uint64_t bytes) : device_(device) {
    if (device.info().backend == Backend::Cpu)
        cpuCopy_ = std::make_unique<CpuCopy>(bytes);
    else
        gpuCopy_ = std::make_unique<GpuCopy>(*gpu::getContext(device), bytes);
}

CopyFloor::~CopyFloor() = default;

double CopyFloor::time(int repeats) {
    return cpuCopy_ ? cpuCopy_->time(cpu::getContext(device_)->threadPool(), repeats)
                    : gpuCopy_->time(repeats);
}

void CopyFloor::warmUpGpuClock() {
    constexpr double kBusyMicroseconds = 400'000;
    constexpr int kCopiesPerSubmission = 64;
    if (device_.info().kind == DeviceKind::Cpu)
        return;
    for (double busy = 0; busy < kBusyMicroseconds;)
        busy += measureMicroseconds([&] { time(kCopiesPerSubmission); });
}

} // namespace wildfire::bench
