// The visual field and the regions.
#include "field_forms.hpp"
#include "fire.hpp"

#include <wildfire/fire/regions.hpp>
#include <wildfire/fire/visual_field.hpp>

namespace wildfire::c {

struct VisualFieldObject {
    FollowedSolver<FireSim> fire;
    Size size;
    VisualField field;
    std::uint64_t shownTick = 0;
    WfVisualChanges changes = {};

    void collectUpdates() {
        if (const std::optional<VisualUpdate> update = field.poll(*fire.lock()))
            shownTick = update->tick;
    }
};

template <>
struct Kind<WfVisualField> {
    using Object = VisualFieldObject;
    static constexpr const char* kName = "WfVisualField";
};

struct RegionTrackerObject {
    FollowedSolver<FireSim> fire;
    RegionTracker tracker;
    std::vector<WfRegion> fireRegions = {};
    std::vector<WfRegion> smokeRegions = {};
    WfRegions regions = {};
};

template <>
struct Kind<WfRegionTracker> {
    using Object = RegionTrackerObject;
    static constexpr const char* kName = "WfRegionTracker";
};

namespace {

constexpr const char* kFieldAdvice = "give it another with wfVisualFieldSetFire";
constexpr const char* kTrackerAdvice = "give it another with wfRegionTrackerSetFire";

WfRegion toCRegion(const Region& region) {
    return {.id = region.id,
            .centre = toCVector(region.centre),
            .bounds = toCBox(region.bounds),
            .cells = region.cells,
            .intensity = region.intensity};
}

const WfRegions* storeRegions(RegionTrackerObject& object, const Regions& regions) {
    object.regions = {.structSize = sizeof(WfRegions),
                      .tick = regions.tick,
                      .fire = convertInto(object.fireRegions, regions.fire, toCRegion),
                      .fireCount = regions.fire.size(),
                      .smoke = convertInto(object.smokeRegions, regions.smoke, toCRegion),
                      .smokeCount = regions.smoke.size()};
    return &object.regions;
}

VisualFieldObject createVisualField(WfFire fire, const VisualFieldSettings& settings) {
    const auto sim = find(fire)->sim;
    return {{fire, kFieldAdvice}, sim->grid().size(), VisualField(*sim, settings)};
}

WfVisualTexel toCTexel(VisualTexel texel) {
    return {texel.fire, texel.smoke, texel.ash, texel.visibility};
}

} // namespace

extern "C" {

WF_API WfResult wfVisualFieldCreate(WfFire fire, WfVisualField* field) {
    return create(__func__, field, [&] { return createVisualField(fire, {VisualForm::Host}); });
}

WF_API WfResult wfVisualFieldCreateWithForm(WfFire fire, WfFieldForm form, WfVisualField* field) {
    return create(__func__, field, [&] { return createVisualField(fire, {toVisualForm(form)}); });
}

WF_API WfResult wfVisualFieldCreateEffects(WfFire fire, WfFieldForm form, WfVisualField* field) {
    return create(__func__, field, [&] {
        return createVisualField(fire, {toVisualForm(form), VisualChannels::Effects});
    });
}

WF_API WfResult wfVisualFieldGetVulkanHandles(WfVisualField field, WfVulkanField* handles) {
    return guard(__func__, [&] { writeVulkanField(find(field)->field, handles); });
}

WF_API WfResult wfVisualFieldPoll(WfVisualField field, WfFieldProgress* progress) {
    return guard(__func__, [&] {
        const auto object = find(field);
        requireSized(progress, "progress");
        object->collectUpdates();
        *progress = {sizeof(WfFieldProgress), object->field.pending(), object->shownTick};
    });
}

WF_API WfResult wfVisualFieldSetFire(WfVisualField field, WfFire fire) {
    return guard(__func__, [&] {
        const auto object = find(field);
        const FollowedSolver<FireSim> followed(fire, kFieldAdvice);
        object->field.request(*followed.lock()); // Throws for another device or grid size.
        object->fire = followed;
    });
}

WF_API WfResult wfVisualFieldUpdate(WfVisualField field) {
    return guard(__func__, [&] {
        const auto object = find(field);
        object->shownTick = object->field.update(*object->fire.lock()).tick;
    });
}

WF_API WfResult wfVisualFieldRequest(WfVisualField field) {
    return guard(__func__, [&] {
        const auto object = find(field);
        object->field.request(*object->fire.lock());
    });
}

WF_API WfResult wfVisualFieldChanges(WfVisualField field, const WfVisualChanges** changes) {
    return guard(__func__, [&] {
        const auto object = find(field);
        required(changes, "changes");
        object->collectUpdates();
        const auto [patches, texels] = object->field.changes();
        object->changes = {.structSize = sizeof(WfVisualChanges),
                           .tick = object->shownTick,
                           .patches = reinterpretArray<WfFieldPatch>(patches.data()),
                           .patchCount = patches.size(),
                           .texels = reinterpretArray<WfVisualTexel>(texels.data()),
                           .texelCount = texels.size()};
        *changes = &object->changes;
    });
}

WF_API WfResult wfVisualFieldRead(WfVisualField field, const WfBox* box, WfVisualTexel* texels,
                                  size_t capacity, size_t* count) {
    return guard(__func__, [&] {
        const auto object = find(field);
        const Box chosen = resolveReadBox(object->size, box, texels, capacity, count);
        fill(texels, capacity, count, object->field.read(chosen), toCTexel);
    });
}

WF_API WfResult wfVisualFieldDestroy(WfVisualField field) {
    return destroy(__func__, field);
}

WF_API WfResult wfRegionTrackerCreate(WfFire fire, int32_t maxFire, int32_t maxSmoke,
                                      WfRegionTracker* tracker) {
    return create(__func__, tracker, [&] {
        const auto sim = find(fire)->sim;
        return RegionTrackerObject{{fire, kTrackerAdvice},
                                   RegionTracker(*sim, {.maxFire = maxFire, .maxSmoke = maxSmoke})};
    });
}

WF_API WfResult wfRegionTrackerSetFire(WfRegionTracker tracker, WfFire fire) {
    return guard(__func__, [&] {
        const auto object = find(tracker);
        const FollowedSolver<FireSim> followed(fire, kTrackerAdvice);
        object->tracker.poll(*followed.lock()); // Throws for another device or grid size.
        object->fire = followed;
    });
}

WF_API WfResult wfRegionTrackerUpdate(WfRegionTracker tracker, const WfRegions** regions) {
    return guard(__func__, [&] {
        const auto object = find(tracker);
        required(regions, "regions");
        *regions = storeRegions(*object, object->tracker.update(*object->fire.lock()));
    });
}

WF_API WfResult wfRegionTrackerRequest(WfRegionTracker tracker) {
    return guard(__func__, [&] {
        const auto object = find(tracker);
        object->tracker.request(*object->fire.lock());
    });
}

WF_API WfResult wfRegionTrackerPoll(WfRegionTracker tracker, const WfRegions** regions) {
    return guard(__func__, [&] {
        const auto object = find(tracker);
        required(regions, "regions");
        const std::optional<Regions> found = object->tracker.poll(*object->fire.lock());
        *regions = found ? storeRegions(*object, *found) : nullptr;
    });
}

WF_API WfResult wfRegionTrackerIsPending(WfRegionTracker tracker, bool* pending) {
    return guard(__func__,
                 [&] { required(pending, "pending") = find(tracker)->tracker.pending(); });
}

WF_API WfResult wfRegionTrackerDestroy(WfRegionTracker tracker) {
    return destroy(__func__, tracker);
}

} // extern "C"
} // namespace wildfire::c
