#include "cli/json_output.hpp"
#include "cli/progress.hpp"
#include "cli/subcommand.hpp"
#include "cli/value_parsers.hpp"
#include "gpu/cache_file.hpp"
#include "session/replay.hpp"

#include <array>
#include <stdexcept>

namespace wildfire::cli {
namespace {

struct ReplayOptions {
    Path log;
    RawOptions rawOptions;
    DeviceSettings device;
    bool isJson = false;
};

OptionTable listReplayOptions(ReplayOptions& options) {
    OptionTable table = {{"Options",
                          {
                              {.usage = "LOG",
                               .help = "From 'wildfire run --record' or a game",
                               .binding = store(options.log, parsePath),
                               .isRequired = true},
                              makeJsonOption(options.isJson),
                          }},
                         listDeviceOptions(options.device)};
    addSolverOptions(table, kForReplay, options.rawOptions);
    return table;
}

std::string describeDifference(const ReplayDifference& difference) {
    const auto& [recorded, replayed] = difference;
    if (recorded.state && replayed.state && recorded.state != replayed.state)
        return formatText("its digest is {}, and the log has {}", replayed.state->hex(),
                          recorded.state->hex());
    return "it changed other cells, or changed them otherwise, than the log says";
}

/// What the replay of a log without state digests covers.
const char* describeCoverage(SolverKind kind) {
    constexpr std::array kTexts = {
        "smoke, steam and ash were not compared", "only events and totals were compared",
        "only the changed tiles were compared", "only forces and events were compared",
        "only what each tick reported was compared"};
    return kTexts.at(static_cast<std::size_t>(kind));
}

void executeReplay(const ReplayOptions& options, Console& console) {
    const std::string source = options.log.string();
    const SessionReplay replay(readLog(options.log), source);
    const SolverOptions solverOptions =
        parseSolverOptions(replay.kind(), options.rawOptions, source);

    const Device device = openDevice(options.device, console);
    const gpu::CacheFile cache(device);
    Progress progress(console, "tick", replay.tickCount());
    std::uint64_t doneCount = 0;
    const ReplayResult result = replay.run(device, solverOptions.dispatch, [&] {
        ++doneCount;
        if (progress.isDue())
            progress.draw(doneCount, "in agreement");
    });

    const DeviceInfo info = getExecutingDevice(device, replay.kind());
    if (options.isJson)
        console.print(toJson(info, result));
    if (result.difference)
        throw std::runtime_error(formatText("{}: tick {} is the first that differs: {}", source,
                                            result.tick, describeDifference(*result.difference)));
    if (options.isJson)
        return;
    console.print(
        formatText("The replay agrees with the log: {}, up to tick {}, on {}\nDigest {}\n",
                   formatCount(replay.tickCount(), "tick"), formatWithCommas(result.tick),
                   escapeUnprintable(info.name), result.digest.hex()));
    if (!replay.hasStateDigests())
        console.print(formatText("It was recorded without digests, so {}.\n",
                                 describeCoverage(replay.kind())));
}

} // namespace

Subcommand makeReplayCommand() {
    constexpr const char* kExamples = R"(Examples:
  wildfire replay run.wfr
  wildfire replay run.wfr --dispatch full --backend vulkan

To make a log: wildfire run --scenario valley --record run.wfr
Exit status: 0 if every tick agrees, 1 if one differs, 2 for a bad log.)";
    return makeSubcommand({"replay", "Rerun a log; name the first tick that differs", kExamples},
                          listReplayOptions, executeReplay);
}

} // namespace wildfire::cli
