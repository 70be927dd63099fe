#pragma once

#include "cli/run_summary.hpp"

#include <wildfire/error.hpp>

#include <filesystem>
#include <functional>
#include <memory>

namespace wildfire::cli {

/// Isolates a command's outputs from each other's failures. An output is named by its option, such
/// as "--save".
class OutputReport {
public:
    explicit OutputReport(Console& console) : console_(console) {}

    /// Calls `write`, unless that output has failed. An Error is printed and fails the output,
    /// except InvalidArgument, which propagates. Returns false if the output has failed.
    bool tryWrite(const std::string& option, const std::function<void()>& write);

    /// The same for an output that is streamed to `writer`. Does nothing if `writer` is null, and
    /// destroys it on failure, which removes its temporary file.
    template <typename Writer>
    void tryWrite(const std::string& option, std::unique_ptr<Writer>& writer,
                  const std::function<void()>& write) {
        if (writer && !tryWrite(option, write))
            writer.reset();
    }

    /// The same for a file; does nothing without `path`. On success, adds a line of `label`, the
    /// path and `suffix` to the summary.
    void writeFile(const std::string& option, const char* label,
                   const std::optional<std::filesystem::path>& path,
                   const std::function<void(const std::filesystem::path&)>& write,
                   const std::string& suffix = "");

    void addLine(SummaryLine line) { lines_.push_back(std::move(line)); }
    const std::vector<SummaryLine>& lines() const { return lines_; }

    bool hasFailed(const std::string& option) const;
    std::size_t failureCount() const { return failedOptions_.size(); }

    /// If any output failed, lists those that were written and throws with the first error's code.
    void throwIfFailed() const;

private:
    Console& console_;
    std::vector<SummaryLine> lines_;
    std::vector<std::string> failedOptions_;
    ErrorCode firstErrorCode_ = ErrorCode::WriteFailed;
};

} // namespace wildfire::cli
