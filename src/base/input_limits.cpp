#include "base/input_limits.hpp"

#include "base/checks.hpp"

namespace wildfire {

std::string formatByteLimit(std::uint64_t bytes) {
    const std::uint64_t mebibytes = bytes / kMebibyte;
    return mebibytes % 1024 == 0 ? formatText("{} GiB", mebibytes / 1024)
                                 : formatText("{} MiB", mebibytes);
}

void checkFileSize(std::string_view name, std::uint64_t size, std::uint64_t limit) {
    if (size > limit)
        fail(ErrorCode::BadFile, "{}: it has {} bytes, and the limit is {}", name, size,
             formatByteLimit(limit));
}

} // namespace wildfire
