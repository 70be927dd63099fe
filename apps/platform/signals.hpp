// Process-wide signal handling, which only a program may install.
#pragma once

#include <optional>

namespace wildfire::platform {

/// Call from `main`. A write to a closed pipe, to a closed standard stream or past the file size
/// limit then returns an error, instead of killing the process or going to another file.
void ignoreWriteSignals();

/// After this call, Ctrl-C, SIGTERM or a closed terminal only sets getInterruptSignal(). A second
/// signal, 500 ms or more after the first, terminates the process.
void installInterruptHandler();

/// The number of the first termination signal received, if any.
std::optional<int> getInterruptSignal();

} // namespace wildfire::platform
