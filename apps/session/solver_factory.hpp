#pragma once

#include "session/session.hpp"

#include <variant>

namespace wildfire::session {

using AnySolver = std::variant<FireSim, ForestSim, SandSim, WaterSim, World>;

/// Creates the scene's top-level solver. The scene's change lists are not queued.
AnySolver createSolver(const Device& device, const SceneDescription& scene,
                       const SessionSettings& settings);

/// The settings that a save of a single fire stores: those of the input save or the defaults, so
/// that a game does not inherit the reports that one session enabled.
FireSettings getSavedFireSettings(const SceneDescription& scene);

/// The parameters of a new colony. The scene must have a colony and no save.
colony::NewColony makeNewColony(const SceneDescription& scene);

} // namespace wildfire::session
