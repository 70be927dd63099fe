#include "cli/output_report.hpp"

#include "base/checks.hpp"
#include "base/format.hpp"

#include <algorithm>

namespace wildfire::cli {

bool OutputReport::tryWrite(const std::string& option, const std::function<void()>& write) {
    if (hasFailed(option))
        return false;
    try {
        write();
        return true;
    } catch (const Error& error) {
        if (error.code() == ErrorCode::InvalidArgument)
            throw;
        console_.error(error.what());
        if (failedOptions_.empty())
            firstErrorCode_ = error.code();
        failedOptions_.push_back(option);
        return false;
    }
}

void OutputReport::writeFile(const std::string& option, const char* label,
                             const std::optional<std::filesystem::path>& path,
                             const std::function<void(const std::filesystem::path&)>& write,
                             const std::string& suffix) {
    if (path && tryWrite(option, [&] { write(*path); }))
        addLine({label, path->string() + suffix});
}

bool OutputReport::hasFailed(const std::string& option) const {
    return std::ranges::contains(failedOptions_, option);
}

void OutputReport::throwIfFailed() const {
    if (failedOptions_.empty())
        return;
    for (const SummaryLine& line : lines_)
        console_.note(formatText("{} written: {}", line.label, line.text));
    fail(firstErrorCode_, "not written: {}", formatJoined(failedOptions_, ", "));
}

} // namespace wildfire::cli
