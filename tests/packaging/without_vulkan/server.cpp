// Prints a fire's back end and digest, and then the error of each call that needs Vulkan.
#include <wildfire/fire.hpp>
#include <wildfire/fire/scenarios.hpp>
#include <wildfire/forest.hpp>
#include <wildfire/forest/growth.hpp>
#include <wildfire/wildfire.h>

#include <iostream>

namespace {

template <typename Call>
void printNoLoaderError(const Call& call) {
    try {
        call();
    } catch (const wildfire::Error& error) {
        if (error.code() == wildfire::ErrorCode::NoLoader)
            std::cout << error.what();
    }
    std::cout << '\n';
}

} // namespace

int main() try {
    const wildfire::Device device;
    wildfire::FireSim fire(device, wildfire::makeFireScenario("sparse-forest"));
    while (fire.tickCount() < 60)
        fire.tick();
    std::cout << toString(device.info().backend) << ' ' << fire.digest().hex() << '\n';

    printNoLoaderError([] { return wildfire::Device({.backend = wildfire::Backend::Vulkan}); });
    printNoLoaderError([] { return wildfire::listDevices(); });
    printNoLoaderError([&] {
        return wildfire::ForestSim(device, wildfire::makeForestScenario("forest-fir").forest);
    });

    const WfVulkanHandles handles = {.structSize = sizeof(WfVulkanHandles)};
    WfDevice borrowed = {};
    if (wfDeviceBorrow(&handles, &borrowed) == WF_NO_LOADER)
        std::cout << wfLastError() << '\n';
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
