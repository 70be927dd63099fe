#pragma once

#include <wildfire/device.hpp>
#include <wildfire/sand/map.hpp>

#include <memory>

namespace wildfire::bench {

/// A plain implementation of the classic set's nine rules, which steps every cell in every tick.
class SandBaseline {
public:
    virtual ~SandBaseline() = default;

    /// Submits the ticks together and waits. Returns the device's microseconds for each.
    virtual double run(int ticks) = 0;

    virtual std::vector<SandId> readCells() = 0;
};

/// A scalar loop on one thread for the CPU back end, and sand_baseline.comp for Vulkan. Returns
/// null if the grid exceeds the device's buffer size.
std::unique_ptr<SandBaseline> createSandBaseline(const Device& device, const SandMap& map);

} // namespace wildfire::bench
