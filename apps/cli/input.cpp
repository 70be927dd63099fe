#include "cli/input.hpp"

#include "base/checks.hpp"
#include "cli/fire/capture_file.hpp"
#include "cli/solvers.hpp"
#include "cli/value_parsers.hpp"
#include "session/save_file.hpp"

#include <algorithm>

namespace wildfire::cli {
namespace {

SolverKind findScenarioSolver(const std::string& name) {
    Names names;
    for (const ScenarioEntry& scenario : listScenarios()) {
        if (scenario.name == name)
            return scenario.kind;
        names.push_back(scenario.name);
    }
    failUnknownName("scenario", name, names);
}

SolverKind findFileSolver(const Path& path, const RawOptions& options) {
    const std::string extension = getLowerCaseExtension(path);
    if (extension == ".png" && options.has("--as-sand"))
        return SolverKind::Sand;
    for (const Solver& solver : listSolvers()) {
        if (std::ranges::contains(solver.extensions, extension))
            return solver.kind;
    }
    if (extension == ".wfr")
        fail(ErrorCode::InvalidArgument, "{} is a replay log; try: wildfire replay {}",
             path.string(), quoteForShell(path));
    if (std::ranges::contains(listScenarios(), path.string(), &ScenarioEntry::name))
        fail(ErrorCode::InvalidArgument, "{0} is a scenario; write --scenario {0}", path.string());
    fail(ErrorCode::BadFile, "{}: unknown kind of input; its name must end in {}", path.string(),
         joinAlternatives(listInputExtensions()));
}

} // namespace

OptionGroup listInputOptions(InputOptions& options, std::string help) {
    if (help.empty()) {
        help = "A save (.wfs), or a file for a solver:";
        for (const Solver& solver : listSolvers()) {
            constexpr std::size_t kMaxLineLength = 48;
            help += formatText("\n  {}:", toString(solver.kind));
            for (const std::string& extension : solver.extensions) {
                const bool isFull =
                    help.size() - help.rfind('\n') + extension.size() > kMaxLineLength;
                help += (isFull ? "\n    " : " ") + extension;
            }
        }
    }
    return {"Input",
            {
                {"INPUT", help, store(options.file, parsePath)},
                {"--scenario NAME", "One of 'wildfire scenarios', instead of INPUT",
                 store(options.scenario)},
                {"--seed N", "Overrides the input's seed", store(options.seed, integerRange(0U))},
            }};
}

Input::Input(const InputOptions& arguments, Console& output)
    : InputOptions(arguments), console(output) {
    // A fuel grid needs no elevation, so it can be the only input.
    if (!file && !scenario)
        rawOptions.parse("--fuels", store(file, parsePath).parse);
    if (!file && !scenario)
        fail(ErrorCode::InvalidArgument,
             "there is no input; name a {} file, or try --scenario valley",
             joinAlternatives(listInputExtensions()));
    if (file && scenario)
        fail(ErrorCode::InvalidArgument, "give either {} or --scenario, not both", file->string());
    source = file ? file->string() : scenario.value_or("");
    name = file ? file->stem().string() : source;

    isSave = extension() == ".wfs";
    if (file && isSave) {
        SceneDescription& scene =
            savedScene.emplace(session::decodeSaveFile({files.read(kSaveRole, *file), source}));
        kind = scene.kind;
        name = scene.name().empty() ? name : scene.name();
        scene.plan.name = name;
        if (scene.plan.fire)
            scene.plan.fire->map.name = name;
    } else {
        kind = file ? findFileSolver(*file, rawOptions) : findScenarioSolver(source);
    }
    options = parseSolverOptions(kind, rawOptions, source);
    options.scenario.seed = seed;

    if (!file || isSave)
        return;
    if (openCaptureFile(*file))
        fail(ErrorCode::BadFile, "{}: this is a capture, the result of a run, and not a fixture",
             source);
    bytes = files.read("the input", *file);
}

SceneDescription Input::loadScene() {
    SceneDescription scene = getSolver(kind).load(*this);
    scene.source = source;
    bytes = std::vector<std::byte>(); // Frees the memory.
    return scene;
}

void Input::rejectOptions(const Names& names, std::string_view reason) const {
    for (const std::string& option : names) {
        if (option == "--seed" ? seed.has_value() : rawOptions.has(option))
            fail(ErrorCode::InvalidArgument, "{} {}", option, reason);
    }
}

void Input::rejectUnlessScenario(const Names& names) const {
    if (file)
        rejectOptions(names, formatText("is for a --scenario; {} has its own", source));
}

void Input::rejectForSave(const Names& names) const {
    if (isSave)
        rejectOptions(names, "is for a new world; a save keeps what it began with");
}

void Input::rejectCombination(const std::string& first, const std::string& second) const {
    if (rawOptions.has(first) && rawOptions.has(second))
        fail(ErrorCode::InvalidArgument, "give {} or {}, not both", first, second);
}

} // namespace wildfire::cli
