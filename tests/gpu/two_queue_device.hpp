#pragma once

#include <wildfire/device.hpp>

#include <string>
#include <vector>

namespace wildfire::test {

/// A device that Wildfire opens itself, whose family 0 is the real one and whose family 1 is a mock
/// compute-only family on the same real queue. A test fails if a command buffer goes to a queue of
/// another family, or if a buffer is not shared between both. There may be only one at a time.
Device createTwoQueueDevice();

/// The submissions since the last call, such as "compute: commands" and "main: wait".
std::vector<std::string> takeQueueSubmissions();

} // namespace wildfire::test
