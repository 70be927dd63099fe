// The flammable objects as plain data, and their section of a save.
#pragma once

#include "structures/oriented_box.hpp"

namespace wildfire::structures {

inline constexpr int kFullExposure = 1000;
inline constexpr int kMaxObjectBurnTicks = 1'000'000;

struct ObjectSlot {
    bool isLive() const { return generation % 2 == 1; }

    std::uint32_t generation = 0; ///< Counts additions and removals.
    ObjectState state = {};       ///< All 0 unless it is live.

    // From its FireMaterial.
    int ignitionHeat = 1;
    int spreadSpeed = 1;
    int smoke = 0;

    OrientedBox box = {};
};

struct ObjectTable {
    /// Throws InvalidArgument for a stale id.
    std::uint32_t getIndex(ObjectId object) const {
        if (!contains(object))
            throwStaleId(object);
        return object.index;
    }

    bool contains(ObjectId object) const {
        return object.index < slots.size() && slots[object.index].isLive() &&
               slots[object.index].generation == object.generation;
    }

    ObjectId getId(std::uint32_t index) const { return {index, slots[index].generation}; }

    ObjectId add(const ObjectDefinition& definition, const FireMaterials& materials);
    void remove(ObjectId object);

    [[noreturn]] static void throwStaleId(ObjectId object);

    std::vector<ObjectSlot> slots = {};
    std::vector<std::uint32_t> freeIndices = {};
};

struct SavedObjects {
    std::uint64_t tick = 0;
    ObjectTable table = {};
};

FlammableObjectsSnapshot encodeObjects(std::uint64_t tick, const ObjectTable& table);

/// Throws BadFile if the snapshot is damaged.
SavedObjects decodeObjects(const FlammableObjectsSnapshot& snapshot);

} // namespace wildfire::structures
