// Command-line options as tables. The parser, the help and the reference are all derived from them.
#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace wildfire::cli {

using Path = std::filesystem::path;
using OptionParser = std::function<void(const std::string& value)>;

/// Bit masks of the subcommands that accept a solver's option.
inline constexpr unsigned kForRun = 1;
inline constexpr unsigned kForView = 2;
inline constexpr unsigned kForPreview = 4;
inline constexpr unsigned kForReplay = 8;
inline constexpr unsigned kForSweep = 16;
inline constexpr unsigned kForInit = 32;
inline constexpr unsigned kForSession = kForRun | kForView;
inline constexpr unsigned kForScene = kForSession | kForPreview;
inline constexpr unsigned kForGrid = kForScene | kForSweep | kForInit;

std::vector<std::string> listSubcommandNames(unsigned mask);

/// Stores an option's value in a variable, which must outlive the binding.
struct OptionBinding {
    OptionParser parse = {}; ///< Empty if the value is read from RawOptions later.
    bool isRepeatable = false;
};

/// `parse` converts the text, or throws an Error that says what it expects; see value_parsers.hpp.
template <typename Target, typename Parser = std::identity>
OptionBinding store(Target& target, Parser parse = {}) {
    return {[&target, parse = std::move(parse)](const std::string& text) { target = parse(text); }};
}

template <typename Value, typename Parser>
OptionBinding storeEach(std::vector<Value>& target, Parser parse) {
    return {[&target, parse](const std::string& text) { target.emplace_back(parse(text)); }, true};
}

inline OptionBinding storeFlag(bool& target) {
    return {[&target](const std::string& /*text*/) { target = true; }};
}

struct Option {
    std::string usage; ///< Such as "--wind X,Y", the flag "--json" or the positional "INPUT".
    std::string help;
    OptionBinding binding = {};
    unsigned subcommands = kForRun; ///< Applies only to a solver's option.
    bool isRequired = false;

    std::string name() const { return usage.substr(0, usage.find(' ')); }
    bool isPositional() const { return !usage.starts_with('-'); }
    bool isFlag() const { return !isPositional() && !usage.contains(' '); }
    std::string formatHelp() const {
        return binding.isRepeatable && !isPositional() ? help + "; repeatable" : help;
    }
};

/// One heading of the help.
struct OptionGroup {
    enum class Kind {
        Common,
        Solver, ///< Other Solver groups may have an option of the same name, with its own help.
        HiddenSolver,
    };

    std::string heading;
    std::vector<Option> options;
    Kind kind = Kind::Common;
};

using OptionTable = std::vector<OptionGroup>;

/// Calls `parse`, and prefixes the message of any Error with the option and its value.
void parseOptionValue(const std::string& name, const std::string& value, const OptionParser& parse);

/// The values of the solvers' options. They stay text until the input has selected a solver, since
/// solvers parse the same option differently.
struct RawOptions {
    bool has(const std::string& name) const { return values.contains(name); }
    /// Calls parseOptionValue for each value of the option.
    void parse(const std::string& name, const OptionParser& parser) const;

    std::map<std::string, std::vector<std::string>> values = {};
    unsigned subcommand = kForRun;
};

} // namespace wildfire::cli
