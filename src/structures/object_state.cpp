#include "structures/object_state.hpp"

#include "runtime/archive.hpp"

namespace wildfire {

// clang-format off
WILDFIRE_FIELDS(ObjectPose,
    WILDFIRE_FIELD(x), WILDFIRE_FIELD(y), WILDFIRE_FIELD(z), WILDFIRE_FIELD(rotation))

WILDFIRE_FIELDS(ObjectState,
    WILDFIRE_FIELD(isBurning),
    WILDFIRE_FIELD(burnTicks, {1, structures::kMaxObjectBurnTicks}),
    WILDFIRE_FIELD(remainingTicks, {0, structures::kMaxObjectBurnTicks}),
    WILDFIRE_FIELD(exposure, {0, structures::kFullExposure}))
// clang-format on

namespace structures {

// The fields of a live slot, other than its box.
// clang-format off
WILDFIRE_FIELDS(ObjectSlot,
    WILDFIRE_FIELD(state),
    WILDFIRE_FIELD(ignitionHeat, {1, 15}),
    WILDFIRE_FIELD(spreadSpeed, {1, kFullExposure}),
    WILDFIRE_FIELD(smoke, {0, 7}))
// clang-format on

ObjectId ObjectTable::add(const ObjectDefinition& definition, const FireMaterials& materials) {
    const FireMaterial& material = materials.at(definition.material);
    requireRange("burnTicks", definition.burnTicks, 0, kMaxObjectBurnTicks);
    const int burnTicks = definition.burnTicks > 0 ? definition.burnTicks : material.burnTicks;
    ObjectSlot slot = {.state = {.burnTicks = burnTicks, .remainingTicks = burnTicks},
                       .ignitionHeat = material.ignitionHeat,
                       .spreadSpeed = material.spreadSpeed,
                       .smoke = material.smoke,
                       .box = OrientedBox(definition.size, definition.pose)};
    auto index = static_cast<std::uint32_t>(slots.size());
    if (freeIndices.empty()) {
        slots.emplace_back();
    } else {
        index = freeIndices.back();
        freeIndices.pop_back();
    }
    slot.generation = slots[index].generation + 1;
    slots[index] = slot;
    return getId(index);
}

void ObjectTable::remove(ObjectId object) {
    freeIndices.push_back(getIndex(object));
    slots[object.index] = {.generation = object.generation + 1};
}

void ObjectTable::throwStaleId(ObjectId object) {
    fail(ErrorCode::InvalidArgument,
         "there is no flammable object with index {} and generation {}; it may have been removed",
         object.index, object.generation);
}

FlammableObjectsSnapshot encodeObjects(std::uint64_t tick, const ObjectTable& table) {
    binary::Writer writer;
    Archive archive(writer);
    archive.write(tick, table.freeIndices, std::uint64_t{table.slots.size()});
    for (const ObjectSlot& slot : table.slots) {
        archive.write(slot.generation);
        if (slot.isLive())
            archive.write(slot, slot.box.getSize(), slot.box.getPose());
    }
    return {std::move(writer).bytes()};
}

SavedObjects decodeObjects(const FlammableObjectsSnapshot& snapshot) {
    return rethrowAsBadFile([&] {
        binary::Reader reader(snapshot.bytes);
        Archive archive(reader);
        SavedObjects saved;
        ObjectTable& table = saved.table;
        archive(saved.tick, table.freeIndices);
        archive.transferList(table.slots, [&](ObjectSlot& slot) {
            archive(slot.generation);
            if (!slot.isLive())
                return;
            Vector3 size;
            ObjectPose pose;
            archive(slot, size, pose);
            validateFields(slot);
            requireRange("remainingTicks", slot.state.remainingTicks, slot.state.isBurning ? 1 : 0,
                         slot.state.burnTicks);
            slot.box = OrientedBox(size, pose);
        });
        reader.requireEnd();

        std::vector<bool> isListed(table.slots.size());
        for (const std::uint32_t index : table.freeIndices) {
            if (index >= isListed.size() || isListed[index] || table.slots[index].isLive())
                binary::failDamaged(formatText("flammable object {} is not a free slot", index));
            isListed[index] = true;
        }
        return saved;
    });
}

} // namespace structures
} // namespace wildfire
