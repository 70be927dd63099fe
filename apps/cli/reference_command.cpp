// `wildfire reference`: prints docs/command-line-reference.md from the option tables.
#include "cli/solvers.hpp"
#include "cli/subcommand.hpp"

namespace wildfire::cli {
namespace {

std::string escapeTableCell(std::string_view text) {
    return replaceCharacter(replaceCharacter(text, '\n', "<br>"), '|', "\\|");
}

std::string formatOptionRow(const Option& option) {
    return formatText("| `{}` | {} |", escapeTableCell(option.usage),
                      escapeTableCell(option.formatHelp()));
}

std::string formatSubcommand(const Subcommand& subcommand) {
    std::string text = formatText("\n### {}\n\n{}.\n\n| Option | Meaning |\n| --- | --- |\n",
                                  subcommand.name, subcommand.summary);
    for (const OptionGroup& group : subcommand.options) {
        for (const Option& option : group.options)
            text += group.kind == OptionGroup::Kind::Common ? formatOptionRow(option) + "\n" : "";
    }
    return text + formatText("\n```text\n{}\n```\n", subcommand.footer);
}

std::string formatSolverGroup(const OptionGroup& group) {
    std::string text = formatText(
        "\n### {}\n\n| Option | Meaning | Subcommands |\n| --- | --- | --- |\n", group.heading);
    for (const Option& option : group.options)
        text += formatText("{} {} |\n", formatOptionRow(option),
                           formatJoined(listSubcommandNames(option.subcommands), ", "));
    return text;
}

void printReference(Console& console) {
    std::string text =
        "# Command-line reference\n\n"
        "`wildfire reference` generates this page from the program's option tables; do not edit "
        "it.\n"
        "`--option value` and `--option=value` are equivalent, and `--help` works on each "
        "subcommand.\n\n## Subcommands\n";
    for (const Subcommand& subcommand : listSubcommands()) {
        if (!std::string_view(subcommand.summary).empty())
            text += formatSubcommand(subcommand);
    }
    text += "\n## Solver options\n\nThe input selects the solver, and an option of another solver "
            "is an error.\n`doctor` accepts the options of `run`.\n";
    SolverOptions unused;
    for (const Solver& solver : listSolvers()) {
        for (const OptionGroup& group : solver.listOptions(unused))
            text += formatSolverGroup(group);
    }
    console.print(text);
}

} // namespace

Subcommand makeReferenceCommand() {
    return {{"reference", "", ""}, {}, printReference};
}

} // namespace wildfire::cli
