// Each subcommand has a file with its options, their table and its implementation.
#pragma once

#include "cli/console.hpp"
#include "cli/option_table.hpp"

#include <wildfire/device.hpp>
#include <wildfire/error.hpp>

#include <exception>
#include <memory>

namespace wildfire::cli {

/// Thrown by a command that Ctrl-C stopped early, after it has written its outputs.
struct Interrupted : std::exception {};

struct SubcommandInfo {
    const char* name;
    const char* summary; ///< Empty for a subcommand that the help does not list.
    const char* footer;  ///< Ends the help: examples and notes.
};

struct Subcommand : SubcommandInfo {
    OptionTable options;                   ///< Bound to variables that `execute` owns.
    std::function<void(Console&)> execute; ///< Throws an Error on failure.
};

template <typename Options>
Subcommand makeSubcommand(const SubcommandInfo& info, OptionTable (*listOptions)(Options&),
                          void (*execute)(const Options&, Console&)) {
    const auto options = std::make_shared<Options>();
    return {info, listOptions(*options), [=](Console& console) { execute(*options, console); }};
}

/// In the order of the help.
std::vector<Subcommand> listSubcommands();

Subcommand makeRunCommand();
Subcommand makeViewCommand();
Subcommand makePreviewCommand();
Subcommand makeInitCommand();
Subcommand makeSweepCommand();
Subcommand makeReplayCommand();
Subcommand makeDoctorCommand();
Subcommand makeScenariosCommand();
Subcommand makeRulesCommand();
Subcommand makeFireMaterialsCommand();
Subcommand makeMaterialsCommand();
Subcommand makeConsequencesCommand();
Subcommand makeDevicesCommand();
Subcommand makeBenchCommand();
Subcommand makeFirstTickCommand();
Subcommand makeReferenceCommand();

Option makeJsonOption(bool& isJson);
OptionGroup listDeviceOptions(DeviceSettings& settings);

/// Prints a note if the solvers will run on a software Vulkan driver.
Device openDevice(const DeviceSettings& settings, Console& console);

/// Whether `error` reports that there is no Vulkan loader or no Vulkan device.
bool isVulkanMissing(const Error& error);

/// Parses the arguments after the program's name, and returns the action that they select: a
/// subcommand, the help or the version. Throws InvalidArgument for bad usage.
std::function<void(Console&)> parseArguments(std::vector<std::string> arguments);

} // namespace wildfire::cli
