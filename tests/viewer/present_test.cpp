#include "virtual_display.hpp"

#include "render/window/presenter.hpp"
#include "support/wait_until.hpp"
#include "viewer/window/window.hpp"

#include <gtest/gtest.h>

#include <cstdlib>
#include <future>
#include <mutex>

namespace wildfire::test {
namespace {

void selectDisplay(const VirtualDisplay& display) {
    const std::string& entry = display.getEnvironmentEntry();
    ASSERT_EQ(setenv("DISPLAY", entry.substr(entry.find(':')).c_str(), 1), 0);
}

TEST(Presenter, SimulatesOnTheSelectedBackend) {
    const VirtualDisplay display;
    selectDisplay(display);
    const viewer::Window surface({800, 480});
    for (const Backend backend : {Backend::Auto, Backend::Cpu, Backend::Vulkan}) {
        const DeviceSettings settings = {.backend = backend, .threadCount = 3};
        const window::Presenter presenter(settings, surface.getSurfaceFactory());
        EXPECT_EQ(presenter.device().info().name, Device(settings).info().name);
    }
}

TEST(Swapchain, PresentsWithoutHoldingTheQueueMutex) {
    const VirtualDisplay display;
    selectDisplay(display);
    const viewer::Window surface({800, 480});
    window::Display presentDisplay({}, surface.getSurfaceFactory());
    window::Swapchain swapchain(presentDisplay);

    static std::mutex* queueMutex = nullptr;
    static bool wasUnlocked = false;
    queueMutex = presentDisplay.context().handles().queueMutex;
    const_cast<window::Functions&>(presentDisplay.vk()).vkQueuePresentKHR =
        [](VkQueue, const VkPresentInfoKHR*) {
            // try_lock is undefined on the thread that owns the mutex.
            wasUnlocked = std::async(std::launch::async, [] {
                              return std::unique_lock(*queueMutex, std::try_to_lock).owns_lock();
                          }).get();
            return VK_SUCCESS;
        };
    ASSERT_TRUE(waitUntil([&] { return swapchain.acquire(surface.size()).has_value(); }));
    swapchain.present();
    presentDisplay.waitUntilIdle();
    EXPECT_TRUE(wasUnlocked);
}

} // namespace
} // namespace wildfire::test
