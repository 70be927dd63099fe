#include "cli/solvers.hpp"

#include "base/checks.hpp"
#include "gpu/context.hpp"
#include "scene/fire_source.hpp"

#include <wildfire/fire/scenarios.hpp>
#include <wildfire/forest/growth.hpp>
#include <wildfire/sand/scenarios.hpp>
#include <wildfire/water/scenarios.hpp>
#include <wildfire/world/scenarios.hpp>

#include <algorithm>

namespace wildfire::cli {
namespace {

/// The mask of the subcommands in which `solver` accepts the option; 0 if there are none.
unsigned findSubcommandMask(const Solver& solver, const std::string& name) {
    SolverOptions unused;
    unsigned mask = 0;
    for (const OptionGroup& group : solver.listOptions(unused)) {
        for (const Option& option : group.options)
            mask |= option.name() == name ? option.subcommands : 0;
    }
    return mask;
}

void requireSolverOption(const Solver& solver, const std::string& name, unsigned subcommand,
                         const std::string& source) {
    const unsigned mask = findSubcommandMask(solver, name);
    if ((mask & subcommand) != 0)
        return;
    Names accepting = listSubcommandNames(mask);
    if (!accepting.empty())
        fail(ErrorCode::InvalidArgument, "{} is for {}, which takes {} only in {}", source,
             toString(solver.kind), name, joinAlternatives(accepting));
    for (const Solver& other : listSolvers()) {
        if (findSubcommandMask(other, name) != 0)
            accepting.emplace_back(toString(other.kind));
    }
    fail(ErrorCode::InvalidArgument, "{} is for the {} solver, and {} is for {}", name,
         joinAlternatives(accepting), source, toString(solver.kind));
}

void parseOptionsOfSolver(SolverOptions& options, const Solver& solver, const RawOptions& values) {
    for (const OptionGroup& group : solver.listOptions(options)) {
        for (const Option& option : group.options) {
            if (option.binding.parse && (option.subcommands & values.subcommand) != 0)
                values.parse(option.name(), option.binding.parse);
        }
    }
}

} // namespace

std::span<const Solver> listSolvers() {
    using enum SolverKind;
    static const scenefile::Keys kFireExtensions = scenefile::listFireExtensions();
    static const std::vector<Solver> kSolvers = {
        {Fire, Names(kFireExtensions.begin(), kFireExtensions.end()), listFireOptions, loadFire,
         describeFire, previewFire},
        {Forest, {".ply"}, listForestOptions, loadForest, describeForest, previewForest},
        {Sand, {".sand"}, listSandOptions, loadSand, describeSand, previewSand},
        {Water, {".scn"}, listWaterOptions, loadWater, describeWater, previewWater},
        {World, {".toml"}, listWorldOptions, loadWorld, describeWorld, previewWorld},
    };
    return kSolvers;
}

DeviceInfo getExecutingDevice(const Device& device, SolverKind kind) {
    return kind == SolverKind::Forest ? gpu::getContext(device)->info() : device.info();
}

const Solver& getSolver(SolverKind kind) {
    return *std::ranges::find(listSolvers(), kind, &Solver::kind);
}

std::vector<ScenarioEntry> listScenarios() {
    std::vector<ScenarioEntry> entries;
    const auto add = [&](SolverKind kind, std::span<const ScenarioInfo> scenarios) {
        for (const auto& [name, description, size, seed] : scenarios)
            entries.push_back({name, description, kind, size, seed});
    };
    add(SolverKind::Fire, listFireScenarios());
    for (const ForestScenarioInfo& info : listForestScenarios())
        entries.push_back({info.name, info.description, SolverKind::Forest, std::nullopt, 1});
    add(SolverKind::Sand, listSandScenarios());
    add(SolverKind::Water, listWaterScenarios());
    add(SolverKind::World, listWorldScenarios());
    return entries;
}

Names listInputExtensions() {
    Names extensions;
    for (const Solver& solver : listSolvers())
        extensions.insert(extensions.end(), solver.extensions.begin(), solver.extensions.end());
    extensions.emplace_back(".wfs");
    return extensions;
}

void addSolverOptions(OptionTable& table, unsigned subcommand, RawOptions& values,
                      OptionGroup::Kind groupKind) {
    values.subcommand = subcommand;
    SolverOptions unused;
    for (const Solver& solver : listSolvers()) {
        for (OptionGroup& group : solver.listOptions(unused)) {
            std::erase_if(group.options, [&](const Option& option) {
                return (option.subcommands & subcommand) == 0;
            });
            for (Option& option : group.options) {
                option.binding.parse = [&values, name = option.name()](const std::string& text) {
                    values.values[name].push_back(text);
                };
            }
            group.kind = groupKind;
            if (!group.options.empty())
                table.push_back(std::move(group));
        }
    }
}

SolverOptions parseSolverOptions(SolverKind kind, const RawOptions& values,
                                 const std::string& source) {
    const Solver& solver = getSolver(kind);
    const Solver& world = getSolver(SolverKind::World);
    RawOptions ownValues = {.subcommand = values.subcommand};
    RawOptions worldValues = ownValues;
    for (const auto& [name, texts] : values.values) {
        // --flow makes a world of a fire, so it adds the options that only a world has.
        const bool isForWorld = kind == SolverKind::Fire && values.has("--flow") &&
                                findSubcommandMask(solver, name) == 0 &&
                                findSubcommandMask(world, name) != 0;
        requireSolverOption(isForWorld ? world : solver, name, values.subcommand, source);
        (isForWorld ? worldValues : ownValues).values.emplace(name, texts);
    }
    SolverOptions options;
    parseOptionsOfSolver(options, solver, ownValues);
    parseOptionsOfSolver(options, world, worldValues);
    return options;
}

std::string describeScene(const SceneDescription& scene) {
    const std::string line = getSolver(scene.kind).describe(scene);
    return scene.save ? line + ", saved at tick " + formatWithCommas(scene.startTick) : line;
}

} // namespace wildfire::cli
