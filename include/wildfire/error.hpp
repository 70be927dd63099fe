#pragma once

#include <stdexcept>
#include <string>

namespace wildfire {

enum class ErrorCode {
    InvalidArgument = 1, ///< A value is out of range, or inconsistent with others.
    InvalidState = 2,    ///< The call is not allowed now, such as a tick from a listener.
    BadFile = 3,         ///< An input is missing, unreadable, damaged or of an unknown version.
    WriteFailed = 4,     ///< An output could not be written.
    LimitExceeded = 5,   ///< The request is larger than the device or the library allows.
    NoLoader = 6,        ///< The Vulkan loader is not installed.
    NoDevice = 7,        ///< No Vulkan 1.2 device can run compute kernels.
    OutOfMemory = 8,     ///< The device or its driver ran out of memory.
    DeviceLost = 9,      ///< The device, and the state of its solvers, is lost.
    DeviceFailure = 10,  ///< A Vulkan call failed for another reason.
};

/// The one exception that Wildfire throws. Its message names the cause.
class Error : public std::runtime_error {
public:
    Error(ErrorCode code, const std::string& message) : std::runtime_error(message), code_(code) {}

    ErrorCode code() const noexcept { return code_; }

private:
    ErrorCode code_;
};

namespace detail {

[[noreturn]] void throwOutOfRange(const char* name, long long value, long long min, long long max);

/// Returns `value` if it is 0 to `max`, and throws InvalidArgument otherwise.
constexpr unsigned checkedField(const char* name, long long value, unsigned max) {
    if (value < 0 || value > max)
        throwOutOfRange(name, value, 0, max);
    return static_cast<unsigned>(value);
}

} // namespace detail
} // namespace wildfire
