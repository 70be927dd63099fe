// The life cycle of each solver, as deterministic steps.
#pragma once

#include <wildfire/fire.hpp>
#include <wildfire/forest.hpp>
#include <wildfire/sand.hpp>
#include <wildfire/save.hpp>
#include <wildfire/water.hpp>
#include <wildfire/world.hpp>

#include <functional>
#include <memory>
#include <optional>
#include <ostream>
#include <string>
#include <vector>

namespace wildfire::test {

/// The state that a script's steps share.
struct ScriptState {
    Device device;
    Save save = {};
    std::unique_ptr<FireSim> fire = {};
    std::unique_ptr<SandSim> sand = {};
    std::unique_ptr<ForestSim> forest = {};
    std::unique_ptr<WaterSim> water = {};
    std::unique_ptr<World> world = {};
    std::shared_ptr<void> helper = {}; ///< A field, a renderer or a recorder.

    template <typename Helper>
    Helper& getHelper() const {
        return *static_cast<Helper*>(helper.get());
    }
};

/// Makes at most one mutating call, so it can be retried if it throws.
struct Step {
    std::string name;
    std::function<Digest(ScriptState&)> run;
};

/// The steps from this one on need nothing but the save.
inline constexpr const char* kLoadStep = "load";

struct Script {
    std::string name;
    std::vector<Step> steps;

    /// For a step that gives no result.
    void perform(std::string stepName, std::function<void(ScriptState&)> work);
    void measure(std::string stepName, std::function<Digest(ScriptState&)> work);

    /// The result of each step.
    std::vector<Digest> play(const Device& device) const;
};

inline void PrintTo(const Script& script, std::ostream* stream) {
    *stream << script.name;
}

Digest hashBytes(std::span<const std::byte> bytes);

template <typename Values>
Digest hashValues(const Values& values) {
    return hashBytes(std::as_bytes(std::span(values)));
}

/// Soil under grass, with a pond along its southern edge.
FireMap makeMeadowMap(Size size);

/// Each creates a small, active simulation.
std::unique_ptr<FireSim> startFire(const Device& device);
std::unique_ptr<SandSim> startSand(const Device& device);
std::unique_ptr<ForestSim> startForest(const Device& device);
std::unique_ptr<WaterSim> startWater(const Device& device);
std::unique_ptr<World> startWorld(const Device& device);

/// The four solvers, a world, and the fields that follow the fire and the water.
std::vector<Script> solverScripts();

/// A fire and sand in windows, flowing water, and a flood, each with checkpoints and restores.
std::vector<Script> makeRollbackScripts();

} // namespace wildfire::test
