// The parts of the command line that differ between solvers. Each solver has a directory.
#pragma once

#include "cli/input.hpp"

namespace wildfire::cli {

struct ScenarioEntry {
    std::string name;
    std::string description;
    SolverKind kind;
    std::optional<Size> size = {};
    std::uint32_t seed = 0;
};

/// None of the functions opens a device.
struct Solver {
    SolverKind kind;
    Names extensions; ///< Of its input files, in lower case with their dots.
    OptionTable (*listOptions)(SolverOptions& options);
    /// Applies the options to the input. Throws for every error that the user can cause.
    SceneDescription (*load)(Input& input);
    /// One printable line about the scene, without a save's tick.
    std::string (*describe)(const SceneDescription& scene);
    void (*preview)(Input& input, SceneDescription& scene);
};

std::span<const Solver> listSolvers();
const Solver& getSolver(SolverKind kind);

/// The device that runs a solver of `kind`: a forest runs on Vulkan under the CPU back end too.
DeviceInfo getExecutingDevice(const Device& device, SolverKind kind);
std::vector<ScenarioEntry> listScenarios();
Names listInputExtensions(); ///< Includes that of a save.

/// Adds the solvers' options for `subcommand` to its table, bound to `values`.
void addSolverOptions(OptionTable& table, unsigned subcommand, RawOptions& values,
                      OptionGroup::Kind groupKind = OptionGroup::Kind::Solver);

/// Throws InvalidArgument, naming `source`, for an option that the solver would ignore.
SolverOptions parseSolverOptions(SolverKind kind, const RawOptions& values,
                                 const std::string& source);

/// One printable line about the scene.
std::string describeScene(const SceneDescription& scene);

OptionTable listFireOptions(SolverOptions& options);
SceneDescription loadFire(Input& input);
std::string describeFire(const SceneDescription& scene);
void previewFire(Input& input, SceneDescription& scene);

OptionTable listForestOptions(SolverOptions& options);
SceneDescription loadForest(Input& input);
std::string describeForest(const SceneDescription& scene);
void previewForest(Input& input, SceneDescription& scene);
/// The options that apply only to a stand, and only to the single fir.
Names listStandOptionNames();
Names listFirOptionNames();

OptionTable listSandOptions(SolverOptions& options);
SceneDescription loadSand(Input& input);
std::string describeSand(const SceneDescription& scene);
void previewSand(Input& input, SceneDescription& scene);
/// `rules` is a preset or a file, whose warnings go to the console.
SandMaterials loadSandRules(const std::string& rules, FilePlan& files, Console& console);

OptionTable listWaterOptions(SolverOptions& options);
SceneDescription loadWater(Input& input);
std::string describeWater(const SceneDescription& scene);
void previewWater(Input& input, SceneDescription& scene);

OptionTable listWorldOptions(SolverOptions& options);
SceneDescription loadWorld(Input& input);
void applyWindAndLinks(const WorldOptions& options, SceneDescription& scene);
std::string describeWorld(const SceneDescription& scene);
void previewWorld(Input& input, SceneDescription& scene);

} // namespace wildfire::cli
