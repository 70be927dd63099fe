#include "cpu/context.hpp"

#include "base/checks.hpp"
#include "base/device_impl.hpp"
#include "base/format.hpp"
#include "base/system.hpp"

#include <algorithm>

namespace wildfire::cpu {
namespace {

InstructionSet selectInstructionSet(const DeviceSettings& settings) {
    const std::vector<InstructionSet> supported = listInstructionSets();
    const InstructionSet selected = settings.instructionSet.value_or(supported.front());
    if (std::ranges::find(supported, selected) == supported.end())
        fail(ErrorCode::InvalidArgument,
             "instructionSet is {}, which this processor does not support; its best is {}",
             toString(selected), toString(supported.front()));
    return selected;
}

std::size_t selectThreadCount(const DeviceSettings& settings) {
    requireRange("threadCount", settings.threadCount, 0, DeviceSettings::kMaxThreadCount);
    if (settings.threadCount > 0)
        return settings.threadCount;
    return std::clamp(system::countAvailableProcessors(), 1, DeviceSettings::kMaxThreadCount);
}

} // namespace

Context::Context(const DeviceSettings& settings)
    : instructionSet_(selectInstructionSet(settings)),
      threadPool_(
          std::make_shared<ThreadPool>(selectThreadCount(settings), settings.taskScheduler)) {}

DeviceInfo Context::getInfo() const {
    const std::size_t threadCount = threadPool_->threadCount();
    return {.index = -1,
            .name = formatText("CPU ({}, {} {})", toString(instructionSet_), threadCount,
                               threadCount == 1 ? "thread" : "threads"),
            .driver = "native",
            .kind = DeviceKind::Cpu,
            .backend = Backend::Cpu};
}

std::shared_ptr<Context> getContext(const Device& device) {
    return Device::Impl::get(device).cpuContext;
}

} // namespace wildfire::cpu
