#pragma once

#include "viewer/play/file_names.hpp"

#include <optional>
#include <utility>

namespace wildfire::viewer {

/// Detects changes to a file by its modification time and size.
class FileWatcher {
public:
    explicit FileWatcher(Path path)
        : path_(std::move(path)), reported_(readStamp()), seen_(reported_) {}

    const Path& path() const { return path_; }

    /// Returns true once per change, after two consecutive calls see the same stamp: an editor may
    /// be part-way through writing the file, or have renamed it.
    bool hasChanged() {
        const std::optional<Stamp> now = readStamp();
        const bool isSteady = std::exchange(seen_, now) == now;
        return now && isSteady && std::exchange(reported_, now) != now;
    }

private:
    using Stamp = std::pair<std::filesystem::file_time_type, std::uintmax_t>;

    std::optional<Stamp> readStamp() const {
        std::error_code error;
        const Stamp stamp = {std::filesystem::last_write_time(path_, error),
                             std::filesystem::file_size(path_, error)};
        return error ? std::nullopt : std::optional(stamp);
    }

    Path path_;
    std::optional<Stamp> reported_;
    std::optional<Stamp> seen_;
};

} // namespace wildfire::viewer
