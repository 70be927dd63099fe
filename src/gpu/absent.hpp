// For the sources that replace Vulkan code when WILDFIRE_WITH_VULKAN is off.
#pragma once

#include "base/checks.hpp"

namespace wildfire::gpu {

/// Throws NoLoader, which hosts already handle for a system that has no Vulkan.
[[noreturn]] inline void failWithoutVulkan(const char* feature) {
    fail(ErrorCode::NoLoader,
         "{} needs Vulkan, which this build of Wildfire lacks; configure with "
         "-DWILDFIRE_WITH_VULKAN=ON",
         feature);
}

} // namespace wildfire::gpu
