// What the visual field and the height field share: their forms and Vulkan handles.
#pragma once

#include "call.hpp"

#include <wildfire/fire/visual_field.hpp>

#if WILDFIRE_WITH_VULKAN
#include <wildfire/vulkan_visual.hpp>
#else
#include "gpu/absent.hpp"
#endif

#include <bit>

namespace wildfire::c {

inline VisualForm toVisualForm(WfFieldForm form) {
    return toEnum<VisualForm::Host, WF_FIELD_FORM_HOST>(form, "form");
}

template <typename Field>
void writeVulkanField([[maybe_unused]] const Field& field, WfVulkanField* handles) {
    requireSized(handles, "handles");
#if WILDFIRE_WITH_VULKAN
    // A non-dispatchable Vulkan handle has 64 bits on every platform.
    const VulkanVisualField objects = vulkanHandles(field);
    *handles = {.structSize = sizeof(WfVulkanField),
                .image = std::bit_cast<std::uint64_t>(objects.image),
                .view = std::bit_cast<std::uint64_t>(objects.view),
                .sampler = std::bit_cast<std::uint64_t>(objects.sampler),
                .buffer = std::bit_cast<std::uint64_t>(objects.buffer),
                .bufferBytes = objects.bufferBytes};
#else
    gpu::failWithoutVulkan("getting a field's Vulkan handles");
#endif
}

} // namespace wildfire::c
