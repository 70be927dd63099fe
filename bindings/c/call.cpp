#include "call.hpp"

#include <array>
#include <cstdio>
#include <new>
#include <stdexcept>

namespace wildfire::c {
namespace {

// A fixed array: writing it allocates nothing, and it needs no thread-exit destructor.
thread_local std::array<char, 2048> lastError = {};

WfResult setLastError(const char* function, WfResult code, const char* cause) {
    std::snprintf(lastError.data(), lastError.size(), "%s: %s", function, cause);
    return code;
}

} // namespace

static_assert(static_cast<int>(ErrorCode::InvalidArgument) == WF_INVALID_ARGUMENT);
static_assert(static_cast<int>(ErrorCode::DeviceFailure) == WF_DEVICE_FAILURE);

WfResult recordCurrentException(const char* function) noexcept {
    try {
        throw;
    } catch (const Error& error) {
        return setLastError(function, static_cast<WfResult>(error.code()), error.what());
    } catch (const std::bad_alloc&) {
        return setLastError(function, WF_OUT_OF_MEMORY, "the host is out of memory");
    } catch (const std::length_error&) {
        return setLastError(function, WF_LIMIT_EXCEEDED, "a list is longer than any memory");
    } catch (const std::exception& error) {
        return setLastError(function, WF_INTERNAL_ERROR, error.what());
    } catch (...) {
        return setLastError(function, WF_INTERNAL_ERROR, "an unknown exception was thrown");
    }
}

void throwNullArgument(const char* name) {
    fail(ErrorCode::InvalidArgument, "{} is NULL", name);
}

void requireSize(std::size_t actual, std::size_t expected, const char* name) {
    if (actual == expected)
        return;
    fail(ErrorCode::InvalidArgument, "the size of {} is given as {} bytes, but is {}: {}", name,
         actual, expected,
         actual > expected
             ? "it is not filled in, or the header is newer than the library"
             : "start from its wfDefault function (Default() in C#), or set its structSize");
}

void requireCapacity(const void* buffer, std::size_t capacity, std::size_t needed) {
    if (capacity < needed)
        fail(kShortBuffer, "the buffer has room for {} values, but there are {}", capacity, needed);
    if (buffer == nullptr && needed > 0)
        throwNullArgument("the buffer");
}

} // namespace wildfire::c

WF_API const char* wfLastError() {
    return wildfire::c::lastError.data();
}
