#pragma once

#include "gpu/commands.hpp"
#include "workload.hpp"

namespace wildfire::bench {

/// Submits what `record` records, and waits. Returns the device's microseconds, or the host's
/// where the queue has no timestamps.
template <typename Record>
double measureDeviceMicroseconds(gpu::Commands& commands, const Record& record) {
    const double host = measureMicroseconds([&] {
        commands.begin();
        commands.startTimer();
        record();
        commands.stopTimer();
        commands.submitAndWait();
    });
    return commands.gpuMicroseconds().value_or(host);
}

} // namespace wildfire::bench
