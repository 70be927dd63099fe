// The subcommands that print built-in data: devices, scenarios, rules, materials and consequences.
#include "cli/fire/input.hpp"
#include "cli/json_output.hpp"
#include "cli/solvers.hpp"
#include "cli/subcommand.hpp"
#include "cli/value_parsers.hpp"

#include <wildfire/consequences/files.hpp>
#include <wildfire/sand/material_file.hpp>

namespace wildfire::cli {
namespace {

struct ListOptions {
    bool isJson = false;
    std::string rules = "wildfire"; ///< A preset or a file. This is every solver's default preset.
    std::vector<Path> consequenceFiles;
    std::optional<Path> fireMaterialFile;
};

OptionTable listJsonOption(ListOptions& options) {
    return {{"Options", {makeJsonOption(options.isJson)}}};
}

void printDevices(const ListOptions& options, Console& console) {
    constexpr double kBytesPerGibibyte = 1 << 30;
    std::vector<DeviceInfo> devices;
    try {
        devices = listDevices();
    } catch (const Error& error) {
        if (!isVulkanMissing(error))
            throw;
        console.note(formatText("forests, rendering and the viewer need Vulkan: {}", error.what()));
    }
    const DeviceInfo cpu = Device({.backend = Backend::Cpu}).info();
    const DeviceInfo selected = Device().info();
    if (options.isJson) {
        console.print(toJson(devices, cpu, selected));
        return;
    }
    for (const DeviceInfo& device : devices) {
        console.print(formatText("{}  {}\n   {}, {:.1f} GiB, {}\n", device.index,
                                 console.styled(kBold, escapeUnprintable(device.name)),
                                 toString(device.kind),
                                 static_cast<double>(device.memoryBytes) / kBytesPerGibibyte,
                                 escapeUnprintable(device.driver)));
    }
    console.print(formatText("-  {}\n   --backend cpu, which needs no Vulkan\n\nDefault: {}\n",
                             console.styled(kBold, cpu.name), escapeUnprintable(selected.name)));
}

void printScenarios(const ListOptions& options, Console& console) {
    const std::vector<ScenarioEntry> scenarios = listScenarios();
    if (options.isJson) {
        console.print(toJson(scenarios));
        return;
    }
    for (const ScenarioEntry& scenario : scenarios) {
        console.print(formatText(
            "{}  {:<6}  {:<10}  {}\n", console.styled(kBold, formatText("{:<20}", scenario.name)),
            toString(scenario.kind), scenario.size ? toString(*scenario.size) : "",
            scenario.description));
    }
}

} // namespace

Subcommand makeDevicesCommand() {
    return makeSubcommand({"devices", "List the Vulkan devices and the CPU back end", R"(Examples:
  wildfire devices
  wildfire run --scenario valley --device 0
  wildfire run --scenario valley --backend cpu --threads 4)"},
                          listJsonOption, printDevices);
}

Subcommand makeScenariosCommand() {
    return makeSubcommand({"scenarios", "List the built-in scenarios", R"(Examples:
  wildfire scenarios
  wildfire preview --scenario sparse-forest --width 60 --height 30)"},
                          listJsonOption, printScenarios);
}

Subcommand makeRulesCommand() {
    return makeSubcommand<ListOptions>(
        {"rules", "Print fire rules as TOML, to edit", R"(Examples:
  wildfire rules > mine.toml
  wildfire run --scenario valley --rules mine.toml
  wildfire rules classic)"},
        [](ListOptions& options) -> OptionTable {
            return {{"Options",
                     {{"RULES", "wildfire (default), natural, classic, outline, a file",
                       store(options.rules)}}}};
        },
        [](const ListOptions& options, Console& console) {
            FilePlan files;
            console.print(writeRules(loadFireRules(options.rules, files)));
        });
}

Subcommand makeFireMaterialsCommand() {
    return makeSubcommand<ListOptions>(
        {"fire-materials", "Print fire materials as TOML, to edit", R"(Examples:
  wildfire fire-materials > mine.toml
  wildfire run village.vox --rules natural --fire-materials mine.toml)"},
        [](ListOptions& options) -> OptionTable {
            return {{"Options",
                     {{"FILE", "Override the built-in materials with a file",
                       store(options.fireMaterialFile, parsePath)}}}};
        },
        [](const ListOptions& options, Console& console) {
            FilePlan files;
            const std::optional<Path>& path = options.fireMaterialFile;
            console.print(writeFireMaterials(
                path ? readFireMaterials({files.read("FILE", *path), path->string()})
                     : FireMaterials()));
        });
}

Subcommand makeMaterialsCommand() {
    return makeSubcommand<ListOptions>(
        {"materials", "Print sand materials as TOML, to edit", R"(Examples:
  wildfire materials > mine.toml
  wildfire view --scenario sandbox --rules mine.toml)"},
        [](ListOptions& options) -> OptionTable {
            return {
                {"Options",
                 {{"RULES", "standard (default), classic or FILE.toml", store(options.rules)}}}};
        },
        [](const ListOptions& options, Console& console) {
            FilePlan files;
            console.print(writeSandMaterials(loadSandRules(options.rules, files, console)));
        });
}

Subcommand makeConsequencesCommand() {
    return makeSubcommand<ListOptions>(
        {"consequences", "Print goods and thresholds as TOML, to edit", R"(Examples:
  wildfire consequences > mine.toml
  wildfire run --scenario valley --consequences mine.toml)"},
        [](ListOptions& options) -> OptionTable {
            return {{"Options",
                     {{"--consequences FILE", "Override the built-in data with a file",
                       storeEach(options.consequenceFiles, parsePath)}}}};
        },
        [](const ListOptions& options, Console& console) {
            FilePlan files;
            console.print(writeConsequences(loadConsequences(options.consequenceFiles, files)));
        });
}

} // namespace wildfire::cli
