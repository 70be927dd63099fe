#pragma once

#include "viewer/play/file_names.hpp"

#include <wildfire/replay_log.hpp>

#include <utility>

namespace wildfire::viewer {

/// Writes replay logs. Each reset or opened scene starts a new log: the first is written to the
/// given path, and later ones to numbered paths beside it.
class LogWriter {
public:
    explicit LogWriter(Path path) : path_(std::move(path)) {}

    /// Returns the path that was written.
    Path write(const ReplayLog& log) {
        Path path = logCount_ == 0 ? path_ : findUnusedPath(path_);
        writeLog(path, log);
        ++logCount_;
        return path;
    }

    int logCount() const { return logCount_; }

private:
    Path path_;
    int logCount_ = 0;
};

} // namespace wildfire::viewer
