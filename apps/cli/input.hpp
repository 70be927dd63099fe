// A subcommand's INPUT: its extension, scenario name or saved content selects the solver.
#pragma once

#include "base/format.hpp"
#include "cli/file_plan.hpp"
#include "cli/output_report.hpp"
#include "cli/solver_options.hpp"
#include "cli/text.hpp"
#include "scene/description.hpp"

namespace wildfire::cli {

/// The FilePlan role of an input that is a save.
inline constexpr const char* kSaveRole = "the save";

struct InputOptions {
    std::optional<Path> file = {};
    std::optional<std::string> scenario = {};
    std::optional<std::uint32_t> seed = {};
    RawOptions rawOptions = {};
};

/// `help` describes the accepted files; if empty, it lists those of every solver.
OptionGroup listInputOptions(InputOptions& options, std::string help = "");

/// An input that has been read but not parsed, with the state of the command that uses it.
struct Input : InputOptions {
    /// Throws if the input cannot be read, or if an option is invalid for its solver.
    Input(const InputOptions& arguments, Console& output);

    /// Call it once. Throws for every error that the user can cause, and opens no device.
    SceneDescription loadScene();

    /// Each throws InvalidArgument if one of the options was given: with the message
    /// "OPTION `reason`"; if the input is a file; if it is a save.
    void rejectOptions(const Names& names, std::string_view reason) const;
    void rejectUnlessScenario(const Names& names) const;
    void rejectForSave(const Names& names) const;
    /// Throws InvalidArgument if both were given.
    void rejectCombination(const std::string& first, const std::string& second) const;

    /// Whether the subcommand simulates the scene in a Session.
    bool startsSession() const { return (rawOptions.subcommand & kForSession) != 0; }
    std::string extension() const { return file ? getLowerCaseExtension(*file) : ""; }
    Source content() const { return {bytes, source}; }

    std::string source; ///< For messages: the path as typed, or the scenario's name.
    std::string name;   ///< The scenario's name, the save's, or the file's stem.
    SolverKind kind = SolverKind::Fire;
    SolverOptions options;
    std::vector<std::byte> bytes; ///< Of a file that is not a save.
    bool isSave = false;
    std::optional<SceneDescription> savedScene; ///< The solver's loader moves from it.

    std::optional<FireRules> namedRules; ///< Cached by loadNamedRules.

    bool ignitesLevel = false;         ///< Makes loadScene light a level that no option lights.
    std::optional<Names> strictErrors; ///< If set, receives the errors that a run only warns of.

    FilePlan files; ///< Every file that the command reads or writes.
    Console& console;
    OutputReport report{console};
};

/// Removes the changes from the file at `path` that are due before a save resumes, with a warning.
template <typename Scheduled>
void skipPastChanges(std::vector<Scheduled>& changes, std::uint64_t savedTick, const Path& path,
                     Console& console) {
    const std::size_t pastCount = std::erase_if(
        changes, [&](const Scheduled& scheduled) { return scheduled.when.tick <= savedTick; });
    if (pastCount > 0)
        console.warn(formatText("{}: skipping {} due before tick {}, where the save goes on",
                                path.string(), formatCount(pastCount, "change"), savedTick + 1));
}

} // namespace wildfire::cli
