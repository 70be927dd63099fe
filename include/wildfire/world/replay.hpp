// Recording a world's run, and finding the tick at which a rerun on the same device departs from
// it.
#pragma once

#include <wildfire/replay_log.hpp>
#include <wildfire/world.hpp>

namespace wildfire {

/// Records all that reaches each solver, from the links and from the host alike. A replay therefore
/// needs neither the game nor its physics engine, and names the solver that diverged, not one that
/// a link then affected.
class WorldRecorder {
public:
    /// The world may be moved. Throws unless any water uses Readback::Exact.
    explicit WorldRecorder(World& world);

    ~WorldRecorder();
    WorldRecorder(WorldRecorder&&) noexcept;
    WorldRecorder& operator=(WorldRecorder&&) noexcept;

    /// A copy of the run so far. Throws InvalidState once the world is destroyed or assigned over.
    ReplayLog log() const;

private:
    struct Recording;
    std::unique_ptr<Recording> recording_;
};

/// Its tick is the world's. Where all agree, its digest is World::digest at the end.
struct WorldReplayResult : ReplayResult {
    std::string solver = {}; ///< That which differs: "fire", "consequences", "forest" or "water".
};

struct WorldReplaySettings {
    std::function<void()> afterTick = {}; ///< Called after each tick of each solver.
};

/// Reruns each solver of a log in turn. Throws if it holds no world.
WorldReplayResult replayWorld(const Device& device, const ReplayLog& log,
                              const WorldReplaySettings& settings = {});

} // namespace wildfire
