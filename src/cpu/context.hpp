#pragma once

#include "cpu/thread_pool.hpp"

#include <wildfire/device.hpp>

#include <memory>

namespace wildfire::cpu {

/// The threads and the instruction set of a Device. Thread-safe. It starts no thread until there
/// is parallel work.
class Context {
public:
    /// Throws InvalidArgument if threadCount is out of range or instructionSet is unsupported.
    explicit Context(const DeviceSettings& settings);

    ThreadPool& threadPool() const { return *threadPool_; }
    InstructionSet instructionSet() const { return instructionSet_; }

    /// Describes the CPU back end.
    DeviceInfo getInfo() const;

private:
    InstructionSet instructionSet_;
    std::shared_ptr<ThreadPool> threadPool_;
};

std::shared_ptr<Context> getContext(const Device& device);

} // namespace wildfire::cpu
