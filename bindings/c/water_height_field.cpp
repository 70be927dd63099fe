// The height field.
#include "field_forms.hpp"
#include "water.hpp"

#include <wildfire/water/height_field.hpp>

namespace wildfire::c {

struct HeightFieldObject {
    FollowedSolver<WaterSim> water;
    HeightField field;
    std::uint64_t lastTick = 0;
    WfHeightChanges changes = {};

    void collectUpdates() { lastTick = field.poll(*water.lock()).value_or(lastTick); }
};

template <>
struct Kind<WfHeightField> {
    using Object = HeightFieldObject;
    static constexpr const char* kName = "WfHeightField";
};

constexpr const char* kHeightFieldHint = "give it another with wfHeightFieldSetWater";

static HeightFieldObject createHeightField(WfWater water, const HeightFieldSettings& settings) {
    return {{water, kHeightFieldHint}, HeightField(*find(water)->sim, settings)};
}

extern "C" {

WF_API WfResult wfHeightFieldCreate(WfWater water, uint32_t body, int32_t columns, int32_t rows,
                                    WfHeightField* field) {
    return create(__func__, field, [&] {
        return createHeightField(water, {body, columns, rows, VisualForm::Host});
    });
}

WF_API WfResult wfHeightFieldCreateWithForm(WfWater water, uint32_t body, int32_t columns,
                                            int32_t rows, WfFieldForm form, WfHeightField* field) {
    return create(__func__, field, [&] {
        return createHeightField(water, {body, columns, rows, toVisualForm(form)});
    });
}

WF_API WfResult wfHeightFieldGetVulkanHandles(WfHeightField field, WfVulkanField* handles) {
    return guard(__func__, [&] { writeVulkanField(find(field)->field, handles); });
}

WF_API WfResult wfHeightFieldPoll(WfHeightField field, WfFieldProgress* progress) {
    return guard(__func__, [&] {
        const auto object = find(field);
        requireSized(progress, "progress");
        object->collectUpdates();
        *progress = {sizeof(WfFieldProgress), object->field.pending(), object->lastTick};
    });
}

WF_API WfResult wfHeightFieldSetWater(WfHeightField field, WfWater water) {
    return guard(__func__, [&] {
        const auto object = find(field);
        const FollowedSolver<WaterSim> followed(water, kHeightFieldHint);
        object->field.request(*followed.lock()); // Throws for another device or a missing body.
        object->water = followed;
    });
}

WF_API WfResult wfHeightFieldSize(WfHeightField field, WfSize* size) {
    return guard(__func__, [&] {
        const Size found = find(field)->field.size();
        required(size, "size") = {found.width, found.height, found.depth};
    });
}

WF_API WfResult wfHeightFieldUpdate(WfHeightField field, float seconds) {
    return guard(__func__, [&] {
        const auto object = find(field);
        object->lastTick = object->field.update(*object->water.lock(), seconds);
    });
}

WF_API WfResult wfHeightFieldRequest(WfHeightField field, float seconds) {
    return guard(__func__, [&] {
        const auto object = find(field);
        object->field.request(*object->water.lock(), seconds);
    });
}

WF_API WfResult wfHeightFieldChanges(WfHeightField field, const WfHeightChanges** changes) {
    return guard(__func__, [&] {
        const auto object = find(field);
        required(changes, "changes");
        object->collectUpdates();
        const auto [patches, texels] = object->field.changes();
        object->changes = {.structSize = sizeof(WfHeightChanges),
                           .tick = object->lastTick,
                           .patches = reinterpretArray<WfFieldPatch>(patches.data()),
                           .patchCount = patches.size(),
                           .texels = reinterpretArray<WfHeightTexel>(texels.data()),
                           .texelCount = texels.size()};
        *changes = &object->changes;
    });
}

WF_API WfResult wfHeightFieldRead(WfHeightField field, WfHeightTexel* texels, size_t capacity,
                                  size_t* count) {
    return guard(__func__, [&] {
        fill(texels, capacity, count, find(field)->field.read(), [](HeightTexel texel) {
            return WfHeightTexel{texel.height, texel.slopeX, texel.slopeZ, texel.foam};
        });
    });
}

WF_API WfResult wfHeightFieldDestroy(WfHeightField field) {
    return destroy(__func__, field);
}

} // extern "C"
} // namespace wildfire::c
