// Counts calls of operator new on every thread, or makes them fail.
#pragma once

#include <gtest/gtest.h>

#include <array>
#include <functional>
#include <string>
#include <vector>

namespace wildfire::test {

/// The innermost calls, and then nulls. A driver's allocation shows itself within the first few.
using CallStack = std::array<void*, 14>;

/// Makes operator new throw on the thread that arms it, once for each distinct call stack.
class AllocationFaultInjector {
public:
    /// The next allocation from a stack that has not failed yet fails, and disarms the injector.
    void arm();
    static void disarm();

    /// Since the last arm().
    bool hasFailed() const { return failedStacks_.size() > previousFailureCount_; }
    std::string describeFailure() const;

    /// For operator new.
    void throwIfStackIsNew();

private:
    std::vector<CallStack> failedStacks_;
    std::size_t previousFailureCount_ = 0;
};

/// Fails, and shows the first few stacks, if anything but the driver allocates while `work` runs.
///
/// Vulkan is opened at run time. So an allocation is the driver's, the loader's or a layer's if its
/// stack passes through a library that was not yet loaded when the program began.
testing::AssertionResult allocatesNothing(const std::function<void()>& work);

} // namespace wildfire::test
