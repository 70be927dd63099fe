// The initial state of a simulation as plain data, whichever input it was loaded from. Needs no
// GPU.
#pragma once

#include "base/error_context.hpp"
#include "snapshot/extended_save.hpp"

#include <wildfire/error.hpp>
#include <wildfire/gltf.hpp>
#include <wildfire/level.hpp>
#include <wildfire/sand/files.hpp>
#include <wildfire/world.hpp>

#include <filesystem>
#include <map>

namespace wildfire {

/// The top-level solver of a scene. World combines fire, forest and water on one clock.
enum class SolverKind { Fire, Forest, Sand, Water, World };

const char* toString(SolverKind kind);

/// Throws BadFile, naming `source`, if `save` has no solver, or several without a World.
SolverKind findSolverKind(const Save& save, const std::string& source);

struct SceneDescription {
    // Each kind of input converts implicitly.
    SceneDescription(WorldFire fire);
    SceneDescription(WorldForest forest);
    SceneDescription(SandMap map);
    SceneDescription(WaterScene scene);
    SceneDescription(WorldPlan world);
    /// Fills `plan` and `sandMap` from the snapshots. Throws BadFile, naming `sourceName`, if one
    /// is damaged.
    SceneDescription(Save snapshots, std::string sourceName = "the save");

    /// Each throws InvalidState if the scene does not have that solver.
    WorldFire& fire() { return require(plan.fire, SolverKind::Fire); }
    WorldForest& forest() { return require(plan.forest, SolverKind::Forest); }
    SandMap& sand() { return require(sandMap, SolverKind::Sand); }
    WorldWater& water() { return require(plan.water, SolverKind::Water); }
    const WorldFire& fire() const { return require(plan.fire, SolverKind::Fire); }
    const WorldForest& forest() const { return require(plan.forest, SolverKind::Forest); }
    const SandMap& sand() const { return require(sandMap, SolverKind::Sand); }
    const WorldWater& water() const { return require(plan.water, SolverKind::Water); }

    const std::string& name() const { return plan.name; }
    std::uint32_t seed() const;
    bool hasColony() const;
    void removeColony();
    bool hasCollapse() const;

    SolverKind kind;
    std::string source; ///< The input's name in messages.

    /// Has an entry for each solver present. Only a World uses `plan.events` and `plan.show`.
    WorldPlan plan;
    std::optional<SandMap> sandMap;

    /// If set, the solvers resume from its snapshots, and `plan` and `sandMap` are a copy of its
    /// state. A single fire still takes its seed, wind, rules and dispatch from `plan`.
    std::optional<Save> save;
    std::uint64_t startTick = 0;
    int worldTickRate = 0; ///< Ticks per second of a World; otherwise 0.
    /// The parts of an input save that no solver loads. Output saves include them unchanged.
    binary::ExtendedSave passthrough;

    /// Queued before the first tick. Each schedule counts the ticks of its own solver.
    std::vector<ScheduledFireChange> fireChanges;
    std::vector<ScheduledForestChange> forestChanges;
    std::vector<ScheduledSandStroke> sandStrokes;
    std::optional<SandMaterials> newSandMaterials; ///< Replaces the materials of `save`.
    std::vector<WorldChange> worldChanges;

    // Metadata from the importers.
    bool isLevel = false; ///< The input's format cannot specify an ignition.
    std::optional<Georeference> georeference;
    std::vector<MaterialUse> levelMaterials;
    std::vector<SurfaceUse> meshSurfaces;
    std::map<std::string, std::uint32_t> unknownTemplates; ///< Entity counts by template name.
    std::optional<std::filesystem::path> rulesFile;        ///< Of the sand materials.

private:
    template <typename Optional>
    static auto require(Optional& solver, SolverKind solverKind) -> decltype(*solver) {
        if (!solver)
            fail(ErrorCode::InvalidState, "the scene has no {} solver", toString(solverKind));
        return *solver;
    }
};

/// Expands the snapshot's empty arrays, which mean all zeros, and guesses any missing materials.
FireMap toFireMap(const FireSnapshot& snapshot);

} // namespace wildfire
