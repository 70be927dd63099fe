#pragma once

#include "cli/option_table.hpp"

#include "base/system.hpp"

#include <functional>

namespace wildfire::cli {

/// Streams a CSV table whose first column is a tick or a time, in ascending order. The file is
/// replaced only by commit(). Each call throws WriteFailed.
class TableWriter {
public:
    /// `header` has no newline.
    TableWriter(Path path, std::string header);

    /// For a resumed run; call it first. If the file has this header, copies its rows whose first
    /// column is at most `startKey`, and returns whether there are any. Throws InvalidArgument,
    /// naming `option`, unless `matchesSave` accepts the last of them.
    bool keepEarlierRows(const std::string& option, double startKey,
                         const std::function<bool(std::string_view row)>& matchesSave);

    /// Each row ends in a newline.
    void append(std::string_view rows);

    void commit();

private:
    void flush();

    Path path_;
    std::string header_;
    system::AtomicFileWriter file_;
    std::string buffer_;
};

/// Throws InvalidArgument for an output of a resumed run that holds the ticks of another run.
[[noreturn]] void failUnrelatedOutput(const std::string& option, const Path& path);

} // namespace wildfire::cli
