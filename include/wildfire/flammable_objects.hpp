// Crates, carts and characters that the host moves through a fire. Link wildfire::structures;
// docs/collapse.md is the guide.
//
//     FlammableObjects objects(fire);
//     const ObjectId crate = objects.add({.material = materials.getIndex("planks")});
//
//     objects.setPose(crate, {.x = 8.5, .y = 3.5, .z = 1.5});
//     for (const ObjectEvent& event : objects.tick(fire.tick()).events)
//         game.setAblaze(event.object, event.kind == ObjectEvent::Kind::Ignited);
#pragma once

#include <wildfire/fire.hpp>
#include <wildfire/snapshots.hpp>
#include <wildfire/water/space.hpp>

namespace wildfire {

/// The default is no object. The id of a removed object stays invalid.
struct ObjectId {
    std::uint32_t index = 0;
    std::uint32_t generation = 0;

    bool operator==(const ObjectId&) const = default;
};

/// Along the grid's axes, so z is up. In a window it is in world coordinates, and a move of the
/// window leaves it alone.
struct ObjectPose {
    /// The centre of the box, in cells: that of cell 0,0,0 is 0.5 on each axis. Each is rounded
    /// down to a 256th, and must be within 2^31 of 0.
    double x = 0;
    double y = 0;
    double z = 0;

    Quaternion rotation = {}; ///< Its length must be 0.5 to 2.
};

struct ObjectMove {
    ObjectId object = {};
    ObjectPose pose = {};
};

struct ObjectDefinition {
    static constexpr int kMaxSide = 64;

    int material = 0;         ///< An index in FireSettings::fireMaterials.
    Vector3 size = {1, 1, 1}; ///< In cells, each up to kMaxSide.
    ObjectPose pose = {};
    int burnTicks = 0; ///< Up to 1,000,000. 0 is the material's.
};

struct ObjectState {
    bool isBurning = false;
    int burnTicks = 0;
    int remainingTicks = 0; ///< Of `burnTicks`. At 0 it has burnt out, and never catches again.
    int exposure = 0;       ///< Thousandths of the heat that it needs to catch.

    bool operator==(const ObjectState&) const = default;
};

struct ObjectEvent {
    enum class Kind { Ignited, Extinguished, BurntOut };

    Kind kind = Kind::Ignited;
    ObjectId object = {};

    bool operator==(const ObjectEvent&) const = default;
};

/// The result of one tick. Its span is valid until the next.
struct ObjectTick {
    std::uint64_t tick = 0;
    std::span<const ObjectEvent> events = {};
    std::uint32_t burningCount = 0; ///< After the tick.
};

class FlammableObjects;
using ObjectCheckpoint = Checkpoint<FlammableObjects>;

/// Follows a fire's deltas, and answers only by queueing changes to that fire. It converts poses to
/// integers, so equal calls give equal results on every machine.
///
/// Use it on the thread that ticks. A call that throws has changed nothing. A stale id or a value
/// out of range throws InvalidArgument.
class FlammableObjects {
public:
    /// The fire must have `cellDeltas` on and no tick in flight.
    explicit FlammableObjects(FireSim& fire);

    /// Resumes from a save, with the fire that was saved beside it. Throws BadFile if it is
    /// damaged.
    FlammableObjects(FireSim& fire, const FlammableObjectsSnapshot& snapshot);

    ~FlammableObjects();
    FlammableObjects(FlammableObjects&&) noexcept;
    FlammableObjects& operator=(FlammableObjects&&) noexcept;

    /// Takes every tick of the fire, in order, before the next is submitted; otherwise it throws
    /// InvalidState. Its changes apply before the host's inputs of the next tick.
    ObjectTick tick(const FireTick& tick);

    ObjectId add(const ObjectDefinition& definition);
    void remove(ObjectId object);

    void setPose(ObjectId object, const ObjectPose& pose);
    void setPoses(std::span<const ObjectMove> moves);

    /// Lights it or puts it out at once, without an event. One that has burnt out does not light.
    void setBurning(ObjectId object, bool isBurning);

    bool contains(ObjectId object) const;
    ObjectState getState(ObjectId object) const;
    std::vector<ObjectId> listObjects() const;
    std::uint64_t tickCount() const;

    /// For Save::flammableObjects. Throws unless it has taken every tick that the fire has started.
    FlammableObjectsSnapshot snapshot() const;

    /// Create it together with the fire's. It copies every object, and throws as snapshot() does.
    ObjectCheckpoint createCheckpoint();

    /// Restore the fire's checkpoint first. An id that was issued after the checkpoint may be
    /// issued again.
    void restoreCheckpoint(const ObjectCheckpoint& checkpoint);

    /// Loads a snapshot in place, after the fire's.
    void restoreSnapshot(const FlammableObjectsSnapshot& snapshot);

    /// Covers all that a snapshot holds.
    Digest digest() const;

    struct Impl; ///< Opaque; no public header defines it.

private:
    std::unique_ptr<Impl> impl_;
};

} // namespace wildfire
