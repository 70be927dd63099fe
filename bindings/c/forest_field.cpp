// The forest field.
#include "field_forms.hpp"
#include "forest.hpp"

#include <wildfire/forest/field.hpp>

namespace wildfire::c {

struct ForestFieldObject {
    FollowedSolver<ForestSim> forest;
    ForestField field;
    std::uint64_t lastTick = 0;
    WfForestFieldChanges changes = {};

    void collectUpdates() { lastTick = field.poll(*forest.lock()).value_or(lastTick); }
};

template <>
struct Kind<WfForestField> {
    using Object = ForestFieldObject;
    static constexpr const char* kName = "WfForestField";
};

constexpr const char* kForestFieldHint = "give it another with wfForestFieldSetForest";

extern "C" {

WF_API WfResult wfForestFieldCreate(WfForest forest, WfForestChannels channels, WfFieldForm form,
                                    WfForestField* field) {
    return create(__func__, field, [&] {
        const ForestFieldSettings settings = {
            toEnum<ForestChannels::AirVelocity, WF_FOREST_CHANNELS_AIR_VELOCITY>(channels,
                                                                                 "channels"),
            toVisualForm(form)};
        return ForestFieldObject{{forest, kForestFieldHint},
                                 ForestField(*find(forest)->sim, settings)};
    });
}

WF_API WfResult wfForestFieldGetVulkanHandles(WfForestField field, WfVulkanField* handles) {
    return guard(__func__, [&] { writeVulkanField(find(field)->field, handles); });
}

WF_API WfResult wfForestFieldGetLayout(WfForestField field, WfForestFieldLayout* layout) {
    return guard(__func__, [&] {
        const auto [size, origin, cellSize] = find(field)->field.layout();
        requireSized(layout, "layout") = {sizeof(WfForestFieldLayout),
                                          {size.width, size.height, size.depth},
                                          {origin.x, origin.y, origin.z},
                                          cellSize};
    });
}

WF_API WfResult wfForestFieldSetForest(WfForestField field, WfForest forest) {
    return guard(__func__, [&] {
        const auto object = find(field);
        const FollowedSolver<ForestSim> followed(forest, kForestFieldHint);
        object->field.request(*followed.lock()); // Throws for another device or layout.
        object->forest = followed;
    });
}

WF_API WfResult wfForestFieldUpdate(WfForestField field) {
    return guard(__func__, [&] {
        const auto object = find(field);
        object->lastTick = object->field.update(*object->forest.lock());
    });
}

WF_API WfResult wfForestFieldRequest(WfForestField field) {
    return guard(__func__, [&] {
        const auto object = find(field);
        object->field.request(*object->forest.lock());
    });
}

WF_API WfResult wfForestFieldPoll(WfForestField field, WfFieldProgress* progress) {
    return guard(__func__, [&] {
        const auto object = find(field);
        requireSized(progress, "progress");
        object->collectUpdates();
        *progress = {sizeof(WfFieldProgress), object->field.pending(), object->lastTick};
    });
}

WF_API WfResult wfForestFieldChanges(WfForestField field, const WfForestFieldChanges** changes) {
    return guard(__func__, [&] {
        const auto object = find(field);
        required(changes, "changes");
        object->collectUpdates();
        const auto [patches, texels] = object->field.changes();
        object->changes = {.structSize = sizeof(WfForestFieldChanges),
                           .tick = object->lastTick,
                           .patches = reinterpretArray<WfFieldPatch>(patches.data()),
                           .patchCount = patches.size(),
                           .texels = reinterpretArray<WfForestTexel>(texels.data()),
                           .texelCount = texels.size()};
        *changes = &object->changes;
    });
}

WF_API WfResult wfForestFieldRead(WfForestField field, WfForestTexel* texels, size_t capacity,
                                  size_t* count) {
    return guard(__func__, [&] {
        fill(texels, capacity, count, find(field)->field.read(),
             [](const ForestTexel& texel) { return std::bit_cast<WfForestTexel>(texel); });
    });
}

WF_API WfResult wfForestFieldDestroy(WfForestField field) {
    return destroy(__func__, field);
}

} // extern "C"
} // namespace wildfire::c
