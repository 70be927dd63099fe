#pragma once

#include <wildfire/device.hpp>

#include <vector>

namespace wildfire::test {

/// The CPU back end with each supported instruction set, on 1, 2 and 7 threads.
inline std::vector<Device> createCpuVariants() {
    std::vector<Device> devices;
    for (const InstructionSet instructionSet : listInstructionSets()) {
        for (const int threadCount : {1, 2, 7})
            devices.emplace_back(DeviceSettings{.backend = Backend::Cpu,
                                                .threadCount = threadCount,
                                                .instructionSet = instructionSet});
    }
    return devices;
}

} // namespace wildfire::test
