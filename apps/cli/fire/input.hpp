#pragma once

#include "cli/solvers.hpp"

namespace wildfire::cli {

/// The fire material that a rule named, or else the kind.
std::string getMaterialName(const MaterialUse& use);

/// `name` is a preset or a file.
FireRules loadFireRules(const std::string& name, FilePlan& files);

/// Those of --rules, if it is given. A file is read once.
std::optional<FireRules> loadNamedRules(Input& input);

/// Changes the rules of `fire` by --rules, --rain, --humidity and --spread-budget. With
/// `hasForest`, rain and humidity are accepted under any rules.
void applyRuleOptions(Input& input, WorldFire& fire, bool hasForest = false);

/// Applies --fire-materials and --collapse, after the rules.
void applyNaturalFireOptions(Input& input, WorldFire& fire);

/// The built-in goods, templates and thresholds, overridden by each file in turn.
ConsequenceSettings loadConsequences(std::span<const Path> paths, FilePlan& files);

/// Appends the changes of --changes to the scene. Their ticks count from the start of the world, so
/// one file can serve a run and its continuation: for a save, it skips, with a warning, the changes
/// that are past or already queued.
void loadFireChanges(Input& input, SceneDescription& scene);

/// Applies the colony options to a single fire. Throws if one does not fit the scene.
void configureColony(Input& input, SceneDescription& scene);

/// `results` has the value that Colony::apply returned for each command.
void warnOfIncompleteCommands(std::span<const colony::Command> commands,
                              std::span<const int> results, Console& console);

} // namespace wildfire::cli
