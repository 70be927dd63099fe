// The Vulkan functions that only a window needs.
#pragma once

#include "gpu/vulkan.hpp"

namespace wildfire::window {

#define WILDFIRE_WINDOW_FUNCTIONS(X)                                                               \
    X(vkAcquireNextImageKHR)                                                                       \
    X(vkCmdCopyBufferToImage)                                                                      \
    X(vkCreateSemaphore)                                                                           \
    X(vkCreateSwapchainKHR)                                                                        \
    X(vkDestroyDevice)                                                                             \
    X(vkDestroySemaphore)                                                                          \
    X(vkDestroySurfaceKHR)                                                                         \
    X(vkDestroySwapchainKHR)                                                                       \
    X(vkGetDeviceQueue)                                                                            \
    X(vkGetPhysicalDeviceSurfaceCapabilitiesKHR)                                                   \
    X(vkGetPhysicalDeviceSurfaceFormatsKHR)                                                        \
    X(vkGetPhysicalDeviceSurfaceSupportKHR)                                                        \
    X(vkGetSwapchainImagesKHR)                                                                     \
    X(vkQueuePresentKHR)                                                                           \
    X(vkQueueWaitIdle)

struct Functions {
    WILDFIRE_WINDOW_FUNCTIONS(WILDFIRE_DECLARE_FUNCTION)
};

} // namespace wildfire::window
