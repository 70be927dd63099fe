#include "cli/subcommand.hpp"

#include "base/checks.hpp"
#include "cli/value_parsers.hpp"

namespace wildfire::cli {

std::vector<Subcommand> listSubcommands() {
    return {makeRunCommand(),           makeViewCommand(),      makePreviewCommand(),
            makeInitCommand(),          makeSweepCommand(),     makeReplayCommand(),
            makeDoctorCommand(),        makeScenariosCommand(), makeRulesCommand(),
            makeFireMaterialsCommand(), makeMaterialsCommand(), makeConsequencesCommand(),
            makeDevicesCommand(),       makeBenchCommand(),     makeFirstTickCommand(),
            makeReferenceCommand()};
}

Option makeJsonOption(bool& isJson) {
    return {"--json", "Print one JSON object and nothing else", storeFlag(isJson)};
}

OptionGroup listDeviceOptions(DeviceSettings& settings) {
    const auto parseBackend = [](std::string_view text) {
        return parseChoice<Backend>(
            "back end", text,
            {{"auto", Backend::Auto}, {"cpu", Backend::Cpu}, {"vulkan", Backend::Vulkan}});
    };
    return {"Device",
            {
                {"--backend NAME", "auto (a GPU, or else cpu; default), cpu or vulkan",
                 store(settings.backend, parseBackend)},
                {"--device N", "One of 'wildfire devices' (default the fastest)",
                 store(settings.index, integerRange(0))},
                {"--threads N", "For work on the CPU (default one for each core)",
                 store(settings.threadCount, integerRange(1, DeviceSettings::kMaxThreadCount))},
            }};
}

Device openDevice(const DeviceSettings& settings, Console& console) {
    // The CPU back end opens its Vulkan device only for a forest or an image.
    if (settings.backend == Backend::Cpu && settings.index)
        requireRange("the device index", *settings.index, 0, std::ssize(listDevices(settings)) - 1);
    Device device(settings);
    const DeviceInfo& info = device.info();
    if (info.backend == Backend::Vulkan && info.kind == DeviceKind::Cpu)
        console.note(formatText("no GPU is in use; the kernels run on the software driver {}, "
                                "which is slower than --backend cpu",
                                info.name));
    return device;
}

bool isVulkanMissing(const Error& error) {
    return error.code() == ErrorCode::NoLoader || error.code() == ErrorCode::NoDevice;
}

} // namespace wildfire::cli
