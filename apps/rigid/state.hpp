// The saved state of the rigid bodies, stored beside the solver's snapshot.
#pragma once

#include <wildfire/water/scene.hpp>

#include <cstddef>
#include <optional>
#include <span>

namespace wildfire::rigid {

/// A body of one plain shape, added while a scene runs.
struct Drop {
    HullShape shape = HullShape::Box;
    Vector3 size = {1, 1, 1};
    Motion motion = {};
    float density = 0.5F;
    Rgba colour = Floater().colour;
    std::uint64_t tick = 0; ///< It is spawned at the start of this tick.

    Floater floater(FloaterId id) const;

    bool operator==(const Drop&) const = default;
};

/// Lists are in the order of the solver's floaters and solids.
struct State {
    float gravity = WaterSettings().gravity;
    std::vector<RigidBody> bodies = {};
    std::vector<Contact> solidContacts = {};
    std::vector<Motion> motions = {};

    /// The motions at the last rebuild of the engines, and the forces of each step since.
    std::vector<Motion> checkpoint = {};
    std::vector<std::vector<FloaterForce>> steps = {};

    std::vector<Drop> drops = {}; ///< Pending, sorted by tick.

    bool operator==(const State&) const = default;
};

/// The engines are rebuilt after this many steps.
inline constexpr std::size_t kStepsBetweenCheckpoints = 60;

/// The state before the first tick. Values that `scene` lacks get their defaults.
State makeInitialState(const WaterScene& scene, float gravity);

/// For Save::host.
std::vector<std::byte> encodeState(const State& state);

/// Empty if the bytes are another host's. Throws BadFile if they are corrupt, or do not match
/// `content`.
std::optional<State> decodeState(std::span<const std::byte> bytes, const WaterContent& content);

} // namespace wildfire::rigid
