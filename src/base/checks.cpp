#include "base/checks.hpp"

namespace wildfire::detail {

void throwOutOfRange(const char* name, long long value, long long min, long long max) {
    fail(ErrorCode::InvalidArgument, "{} is {}, but must be {} to {}", name, value, min, max);
}

} // namespace wildfire::detail
