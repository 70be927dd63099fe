// Starts child processes for tests, without a shell.
#pragma once

#include "support/test_files.hpp"

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace wildfire::test {

using Arguments = std::vector<std::string>;

/// What a standard stream is connected to. Only one of the two can be the terminal.
enum class Stream { File, Terminal, Full, Closed, BrokenPipe };

struct LaunchOptions {
    Arguments environment = {}; ///< As NAME=value. TERM is otherwise xterm, and NO_COLOR unset.
    Stream out = Stream::File;
    Stream err = Stream::File;
    unsigned short terminalWidth = 80;
    bool hasProcessGroup = false; ///< It gets its own process group, which signal() targets.
};

struct ProcessResult {
    std::string command;
    int status = 0; ///< Negative if a signal ended it.
    std::string out;
    std::string err;
    std::uint64_t peakMemory = 0; ///< In bytes. At least the test's own at the fork.
};

/// A child process, killed by the destructor.
class Process {
public:
    Process(Arguments command, const std::filesystem::path& directory,
            const LaunchOptions& launch = {});
    ~Process();
    Process(const Process&) = delete;
    Process& operator=(const Process&) = delete;

    void signal(int number) const;

    /// Throws on timeout.
    ProcessResult wait();

    /// Throws, with its standard error, if it has exited.
    void requireRunning();

    /// Its standard error so far.
    std::string messages() const;

private:
    class Connection;

    bool hasExited();

    std::string command_;
    bool hasProcessGroup_;
    ScratchDirectory streams_;
    std::unique_ptr<Connection> out_;
    std::unique_ptr<Connection> err_;
    int id_ = 0;
    std::optional<int> status_;
    std::uint64_t peakMemory_ = 0;
};

} // namespace wildfire::test
