#include "submit_floor.hpp"

#include "cpu/context.hpp"
#include "gpu/commands.hpp"
#include "gpu/context.hpp"
#include "workload.hpp"

#include <array>

namespace wildfire::bench {
namespace {

constexpr std::uint32_t kFloorCode[] = {
#include "submit_floor.comp.inc"
};

constexpr std::uint64_t kCounterBytes = 16;

} // namespace

struct SubmitFloor::GpuSubmission {
    explicit GpuSubmission(gpu::Context& context)
        : kernel(context.kernel({"floor", kFloorCode, 1})),
          counter(context, kCounterBytes, gpu::Memory::Device),
          readback(context, kCounterBytes, gpu::Memory::Readback),
          commands(context) {}

    void submitAndWait(int repeats) {
        commands.begin();
        commands.bind(*kernel, std::array{counter.whole()});
        for (int repeat = 0; repeat < repeats; ++repeat) {
            if (repeat > 0)
                commands.barrier();
            commands.fill(counter.whole(), 0);
            commands.barrier();
            commands.dispatch(*kernel, 1);
            commands.barrier();
            commands.copy(counter, readback);
        }
        commands.submitAndWait();
    }

    std::shared_ptr<const gpu::Kernel> kernel;
    gpu::Buffer counter;
    gpu::Buffer readback;
    gpu::Commands commands;
};

SubmitFloor::SubmitFloor(const Device& device, Backend backend) : device_(device) {
    if (backend == Backend::Vulkan)
        submission_ = std::make_unique<GpuSubmission>(*gpu::getContext(device));
}

SubmitFloor::~SubmitFloor() = default;

double SubmitFloor::time(int repeats) {
    if (submission_)
        return measureMicroseconds([&] { submission_->submitAndWait(repeats); }) / repeats;
    cpu::ThreadPool& pool = cpu::getContext(device_)->threadPool();
    const double total = measureMicroseconds([&] {
        for (int repeat = 0; repeat < repeats; ++repeat)
            pool.parallelFor(pool.threadCount(), [](std::size_t, std::size_t) {});
    });
    return total / repeats;
}

} // namespace wildfire::bench
