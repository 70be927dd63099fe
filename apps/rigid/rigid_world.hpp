#pragma once

#include "rigid/engine.hpp"
#include "rigid/state.hpp"

#include <array>

namespace wildfire::rigid {

/// Moves a scene's rigid bodies, the 3D with Bullet and the 2D with Box2D. It needs no GPU.
///
/// An engine caches contacts between steps, and cannot serialise them. So the engines are rebuilt
/// once a second and when the ground changes, and a State holds that checkpoint and the forces
/// since. Replaying those steps restores the same contacts, and so the same later motion.
class RigidWorld {
public:
    /// It takes the objects that `water` now has, and follows the ground of its flowing water.
    /// `water` must outlive each call that adds or steps bodies.
    RigidWorld(const WaterSim& water, State state);

    /// Throws if the floater is invalid. `drop.tick` must not precede that of an earlier drop.
    void schedule(const Drop& drop);

    /// Adds the drops that are due at `tick`. The result is valid until the next call.
    std::span<const Floater> admit(std::uint64_t tick);

    void step(std::span<const FloaterForce> forces);

    /// For the solver's next tick.
    std::span<const FloaterMove> moves();

    const State& state() const { return state_; }

    /// Of every body's pose and velocity.
    Digest digest() const;

private:
    /// A body's engine and index there. `engine` is null for a body that is out of bounds.
    struct BodyHandle {
        PhysicsEngine* engine = nullptr;
        std::size_t part = 0;
    };

    void restart();

    /// Returns whether they changed. It reads none while there is no body.
    bool updateHeightMaps();

    const WaterSim& water_;
    std::vector<std::pair<FlowId, std::uint64_t>> groundRevisions_;
    std::vector<HeightMap> heightMaps_;
    std::vector<Floater> floaters_;
    std::vector<WaterSolid> solids_;
    State state_;
    std::array<std::unique_ptr<PhysicsEngine>, 2> engines_; ///< 3D and 2D; null without bodies.
    std::vector<BodyHandle> handles_;
    std::vector<FloaterMove> moves_;
};

} // namespace wildfire::rigid
