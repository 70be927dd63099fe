// Adapts the option tables to CLI11, which no other file includes. CLI11 only splits the arguments,
// because its own conversions wrap negative numbers around and accept NaN.
#include "cli/subcommand.hpp"

#include "base/checks.hpp"
#include "cli/text.hpp"

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <algorithm>
#include <utility>

namespace wildfire::cli {
namespace {

constexpr int kHelpColumn = 27;

constexpr const char* kProgramExamples = R"(Examples:
  wildfire run --scenario valley --image valley.png
  wildfire preview map.timber --layer top
  wildfire run map.timber --ignite 60,60 --image burn.png

'wildfire SUBCOMMAND --help' lists a subcommand's options.
Exit status: 0 success, 1 failure while running, 2 bad usage or input,
130 cut short by Ctrl-C, with every output written.)";

/// An empty `heading` hides the option from CLI11's help.
void declareOption(CLI::App& app, const Option& option, const std::string& heading) {
    const std::string name = option.name();
    const OptionParser& parse = option.binding.parse;
    CLI::Option* declared = app.get_option_no_throw(name); // Set if another solver has declared it.
    if (declared == nullptr && option.isFlag()) {
        app.add_flag_callback(
               name, [parse] { parse(""); }, option.help)
            ->disable_flag_override()
            ->group(heading);
        return;
    }
    if (declared == nullptr) {
        const auto parseAll = [name, parse](const CLI::results_t& values) {
            for (const std::string& value : values)
                parseOptionValue(name, value, parse);
            return true;
        };
        declared =
            app.add_option(name, parseAll, option.formatHelp())
                ->option_text(option.isPositional() ? " " : option.usage.substr(name.size() + 1))
                ->group(heading)
                ->required(option.isRequired);
    }
    if (option.binding.isRepeatable && option.isPositional())
        declared->expected(1, -1)->allow_extra_args();
    else if (option.binding.isRepeatable)
        declared->take_all();
}

/// CLI11 lists an option once, so the solvers' groups, which share names, go in the footer.
std::string formatSolverHelp(const OptionGroup& group) {
    std::string text = group.heading + ":\n";
    for (const Option& option : group.options) {
        const std::string usage = "  " + option.usage;
        const bool fits = std::ssize(usage) < kHelpColumn;
        text += formatText("{}{:<{}}{}\n", fits ? "" : usage + "\n", fits ? usage : "", kHelpColumn,
                           option.formatHelp());
    }
    return text + "\n";
}

void declareSubcommand(CLI::App& program, const Subcommand& subcommand,
                       const std::vector<std::string>& arguments) {
    CLI::App& app = *program.add_subcommand(subcommand.name, subcommand.summary);
    if (app.get_description().empty())
        app.group("");
    // CLI11's time is quadratic in the option count, and would be half of the program's start-up.
    if (!std::ranges::contains(arguments, subcommand.name))
        return;
    std::string solverHelp;
    for (const OptionGroup& group : subcommand.options) {
        for (const Option& option : group.options)
            declareOption(app, option,
                          group.kind == OptionGroup::Kind::Common ? group.heading : "");
        if (group.kind == OptionGroup::Kind::Solver)
            solverHelp += formatSolverHelp(group);
    }
    app.footer(solverHelp + subcommand.footer);
}

/// The subcommand that the arguments start with, or the program if they start with an option.
const CLI::App& findSubcommand(CLI::App& program, const std::vector<std::string>& arguments) {
    Names names;
    for (const CLI::App* app : std::as_const(program).get_subcommands({})) {
        if (!arguments.empty() && arguments.front() == app->get_name())
            return *app;
        if (!app->get_description().empty())
            names.push_back(app->get_name());
    }
    if (arguments.empty())
        fail(ErrorCode::InvalidArgument, "choose a subcommand: {}; see 'wildfire --help'",
             joinAlternatives(names));
    if (!arguments.front().starts_with('-'))
        failUnknownName("subcommand", arguments.front(), names);
    return program;
}

std::string formatHelpHint(const CLI::App& app) {
    const bool isProgram = app.get_parent() == nullptr;
    return formatText("see 'wildfire {}--help'", isProgram ? "" : app.get_name() + " ");
}

/// Rejects an unknown option with a better message than CLI11's, and `--image= map.timber`, where
/// CLI11 would take the next argument as the value.
void checkOption(const CLI::App& app, const std::string& argument) {
    const std::size_t equals = argument.find('=');
    const std::string name = argument.substr(0, equals);
    if (app.get_option_no_throw(name) == nullptr) {
        Names names;
        for (const CLI::Option* option : app.get_options())
            names.push_back(option->get_name());
        const std::optional<std::string> closest = findClosestName(name, names);
        fail(ErrorCode::InvalidArgument, "unknown option {}; {}", name,
             closest ? formatText("did you mean {}?", *closest) : formatHelpHint(app));
    }
    if (equals == argument.size() - 1)
        fail(ErrorCode::InvalidArgument, "{} has nothing after its '='", name);
}

/// `help run` is `run --help`.
void translateHelp(std::vector<std::string>& arguments) {
    if (arguments.empty() || arguments.front() != "help")
        return;
    arguments.erase(arguments.begin());
    arguments.emplace_back("--help");
}

std::function<void(Console&)> makePrintAction(std::string text) {
    return [text = std::move(text)](Console& console) {
        console.print(text);
    };
}

} // namespace

std::function<void(Console&)> parseArguments(std::vector<std::string> arguments) {
    CLI::App program(
        "Wildfire simulates fire, forests, sand and water for games, on a GPU or a CPU.",
        "wildfire");
    program.get_formatter()->column_width(kHelpColumn);
    program.set_help_flag("-h,--help", "Print this help");
    program.set_version_flag("--version", "wildfire " WILDFIRE_VERSION, "Print the version");
    program.require_subcommand(0, 1);
    const std::vector<Subcommand> subcommands = listSubcommands();
    for (const Subcommand& subcommand : subcommands)
        declareSubcommand(program, subcommand, arguments);
    program.footer(kProgramExamples);

    translateHelp(arguments);
    const CLI::App& app = findSubcommand(program, arguments);
    for (const std::string& argument : arguments) {
        if (argument.starts_with("--") && argument != "--")
            checkOption(app, argument);
    }
    try {
        std::ranges::reverse(arguments); // CLI11 takes them in reverse order.
        program.parse(arguments);
        for (const Subcommand& subcommand : subcommands) {
            if (program.got_subcommand(subcommand.name))
                return subcommand.execute;
        }
        throw CLI::RequiredError::Subcommand(1);
    } catch (const CLI::CallForHelp&) {
        return makePrintAction(program.help());
    } catch (const CLI::CallForVersion&) {
        return makePrintAction(program.version() + "\n");
    } catch (const CLI::ParseError& error) {
        fail(ErrorCode::InvalidArgument, "{}; {}", error.what(), formatHelpHint(app));
    }
}

} // namespace wildfire::cli
