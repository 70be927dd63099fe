// A water scene as plain data: the initial state of a solver and a physics engine.
// docs/formats.md describes scenes.
#pragma once

#include <wildfire/water.hpp>

#include <cstdint>
#include <string>
#include <vector>

namespace wildfire {

/// A surface material for rigid-body contacts.
struct Contact {
    float friction = 0.7F;
    float restitution = 0;

    bool operator==(const Contact&) const = default;
};

// clang-format off
WILDFIRE_FIELDS(Contact,
    WILDFIRE_FIELD(friction, {.min = 0}),
    WILDFIRE_FIELD(restitution, water_limits::kFraction))
// clang-format on

/// What a physics engine needs of a floater, beyond what the solver does.
struct RigidBody {
    std::string name = {};
    Contact contact = {};
    float gravityScale = 1;
    float linearDamping = 0; ///< A step of t seconds divides the velocity by 1 + t times this.
    float angularDamping = 0;
    bool lockRotation = false;

    bool operator==(const RigidBody&) const = default;
};

// clang-format off
WILDFIRE_FIELDS(RigidBody,
    WILDFIRE_FIELD(name),
    WILDFIRE_FIELD(contact),
    WILDFIRE_FIELD(gravityScale),
    WILDFIRE_FIELD(linearDamping, {.min = 0}, "1/s"),
    WILDFIRE_FIELD(angularDamping, {.min = 0}, "1/s"),
    WILDFIRE_FIELD(lockRotation))
// clang-format on

/// An emitter to queue for the start of a tick.
struct DelayedEmitter {
    WaterEmitter emitter = {};
    std::uint64_t tick = 1;

    bool operator==(const DelayedEmitter&) const = default;
};

/// The id of each floater and solid is its index in its list.
struct WaterScene {
    std::string name = {};
    WaterContent content = {};
    std::vector<RigidBody> rigidBodies = {}; ///< One for each floater.
    std::vector<Contact> solidContacts = {}; ///< One for each solid.
    std::vector<DelayedEmitter> delayedEmitters = {};

    bool operator==(const WaterScene&) const = default;
};

} // namespace wildfire
