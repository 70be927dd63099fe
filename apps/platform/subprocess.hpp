#pragma once

#include <cstddef>
#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace wildfire::platform {

/// The first executable called `name` in the directories of PATH.
std::optional<std::filesystem::path> findProgram(const char* name);

/// The path of the running executable.
std::filesystem::path getProgramPath();

/// A child process with a pipe to its standard input. No shell parses its arguments, and it does
/// not receive the terminal's Ctrl-C.
class Subprocess {
public:
    /// Redirects stdout and stderr to `log`. Throws WriteFailed if `program` cannot be started.
    Subprocess(const std::filesystem::path& program, std::vector<std::string> arguments,
               const std::filesystem::path& log);

    /// Kills the process, unless finish() was called.
    ~Subprocess();
    Subprocess(const Subprocess&) = delete;
    Subprocess& operator=(const Subprocess&) = delete;

    /// Returns false if the child has closed the pipe. Call ignoreWriteSignals first.
    bool write(std::span<const std::byte> bytes) const;

    /// Closes the pipe and waits. Returns true for exit status 0, and false on a second call.
    bool finish();

private:
    int id_ = -1;
    int input_ = -1;
};

} // namespace wildfire::platform
