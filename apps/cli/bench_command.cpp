#include "base/system.hpp"
#include "cli/json_output.hpp"
#include "cli/subcommand.hpp"
#include "cli/value_parsers.hpp"
#include "platform/files.hpp"

namespace wildfire::cli {
namespace {

struct BenchOptions {
    bench::Selection selection;
    bool isThroughput = false;
    std::optional<Path> csv;
    DeviceSettings device;
    bool isJson = false;
};

OptionTable listBenchOptions(BenchOptions& options) {
    bench::Selection& selection = options.selection;
    return {{"Options",
             {
                 {"SOLVER", "Only fire, forest, sand, water, world, calls or api",
                  store(selection.solver)},
                 {"--workload NAME", "Only this workload, such as front or inferno",
                  store(selection.workload)},
                 {"--size WxH[xD]", "Only this grid size", store(selection.size, parseSize)},
                 {"--throughput", "Queue the ticks and wait once, not after each",
                  storeFlag(options.isThroughput)},
                 {"--csv FILE", "Append the rows, with host and GPU time apart",
                  store(options.csv, parsePath)},
                 makeJsonOption(options.isJson),
             }},
            listDeviceOptions(options.device)};
}

constexpr std::string_view kTableRow =
    "{:<6}  {:<{}}  {:<12}  {:>9}  {:>9}  {:>8}  {:>9}  {:>8}  {}";

constexpr std::string_view kCsvHeader =
    "device,solver,workload,size,pacing,microseconds,hostMicroseconds,gpuMicroseconds,"
    "baselineMicroseconds,floorMicroseconds,deltasPerTick,bytesPerCell,fileBytes,"
    "p99Microseconds,floorP99Microseconds,digest\n";

std::string formatTableHeader(const DeviceInfo& device, bench::Pacing pacing, std::size_t nameWidth,
                              const Console& console) {
    const std::string columns =
        formatText(kTableRow, "solver", "workload", nameWidth, "size", "time", "baseline",
                   "speed-up", "floor", "x floor", "digest");
    return formatText(
        "Median time of a tick on {}, waiting {}\n\n{}\n", escapeUnprintable(device.name),
        pacing == bench::Pacing::Latency ? "after each" : "once", console.styled(kBold, columns));
}

std::string formatTableRow(const bench::Result& result, std::size_t nameWidth) {
    const auto time = [](std::optional<double> microseconds) {
        return microseconds ? formatDuration(*microseconds) : "-";
    };
    const auto ratio = [](std::optional<double> numerator, std::optional<double> denominator) {
        return numerator && denominator && *denominator > 0
                   ? formatText("{:.2f}x", *numerator / *denominator)
                   : "-";
    };
    std::string note;
    if (result.fileBytes)
        note =
            formatText("  (no tick: a whole save of {})", formatCount(*result.fileBytes, "byte"));
    if (result.memoryBytes && result.row.workload == bench::kProcessStartWorkload)
        note = formatText("  (peak resident set {}; the grid's size is {})",
                          formatCount(*result.memoryBytes, "byte"),
                          formatCount(result.floorMemoryBytes.value_or(0), "byte"));
    else if (result.memoryBytes)
        note = formatText("  (no tick: a load of {}, {} the floor's)",
                          formatCount(*result.memoryBytes, "byte"),
                          ratio(result.memoryBytes, result.floorMemoryBytes));
    if (result.p99Microseconds)
        note = formatText("  (99th percentile {}, {} the median; the floor's is {})",
                          time(result.p99Microseconds),
                          ratio(result.p99Microseconds, result.microseconds),
                          ratio(result.floorP99Microseconds, result.floorMicroseconds));
    return formatText(kTableRow, result.row.solver, result.row.workload, nameWidth,
                      toString(result.row.size), time(result.microseconds),
                      time(result.baselineMicroseconds),
                      ratio(result.baselineMicroseconds, result.microseconds),
                      time(result.floorMicroseconds),
                      ratio(result.microseconds, result.floorMicroseconds), result.digest.hex()) +
           note + "\n";
}

std::string formatCsvRow(const DeviceInfo& device, bench::Pacing pacing,
                         const bench::Result& result) {
    const auto number = [](std::optional<double> value) {
        return value ? formatText("{:.2f}", *value) : "";
    };
    return formatText(
        "{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{}\n", escapeCsvField(device.name),
        result.row.solver, result.row.workload, toString(result.row.size),
        pacing == bench::Pacing::Latency ? "latency" : "throughput", number(result.microseconds),
        number(result.hostMicroseconds), number(result.gpuMicroseconds),
        number(result.baselineMicroseconds), number(result.floorMicroseconds),
        number(result.deltasPerTick), number(result.bytesPerCell),
        result.fileBytes ? std::to_string(*result.fileBytes) : "", number(result.p99Microseconds),
        number(result.floorP99Microseconds), result.digest.hex());
}

void appendText(const Path& path, std::string_view text) {
    platform::appendToFile(path, std::as_bytes(std::span(text)));
}

/// Writes the header or a missing newline, which also checks that the file is writable.
void prepareCsv(const Path& path, Console& console) {
    FilePlan files;
    files.addOutput("--csv", path);
    files.checkConflicts();

    std::error_code ignored;
    std::vector<std::byte> bytes;
    if (std::filesystem::is_regular_file(path, ignored))
        bytes = system::readFile(path);
    const std::string_view old(reinterpret_cast<const char*>(bytes.data()), bytes.size());
    if (old.empty()) {
        appendText(path, kCsvHeader);
        return;
    }
    if (!old.starts_with(kCsvHeader))
        console.warn(formatText("{} starts with other columns than the rows that are appended",
                                path.string()));
    appendText(path, old.ends_with('\n') ? "" : "\n");
}

void executeBench(const BenchOptions& options, Console& console) {
    const auto pacing = options.isThroughput ? bench::Pacing::Throughput : bench::Pacing::Latency;
    const DeviceInfo info = openDevice(options.device, console).info();
    const std::vector<bench::Case> rows = bench::selectCases(options.selection, info);
    if (options.csv)
        prepareCsv(*options.csv, console);
    std::size_t nameWidth = 14;
    for (const bench::Case& row : rows)
        nameWidth = std::max(nameWidth, row.workload.size());
    if (!options.isJson)
        console.print(formatTableHeader(info, pacing, nameWidth, console));

    std::vector<bench::Result> results;
    for (const bench::Case& row : rows) {
        console.showStatus(formatText("Timing {} {} {}, row {} of {}", row.solver, row.workload,
                                      toString(row.size), &row - rows.data() + 1, rows.size()));
        // A driver lowers the clock of a device that has been mostly idle for some seconds.
        const Device device(options.device);
        try {
            results.push_back(bench::run(device, row, pacing));
        } catch (const Error& error) {
            if (!isVulkanMissing(error) || (results.empty() && &row == &rows.back()))
                throw;
            console.warn(formatText("skipped {} {}: {}", row.solver, row.workload, error.what()));
            continue;
        }
        if (options.csv)
            appendText(*options.csv, formatCsvRow(info, pacing, results.back()));
        if (!options.isJson)
            console.print(formatTableRow(results.back(), nameWidth));
    }
    if (options.isJson)
        console.print(toJson(info, results));
}

struct FirstTickOptions {
    Size size;
    DeviceSettings device;
};

OptionTable listFirstTickOptions(FirstTickOptions& options) {
    return {{"Options",
             {{.usage = "SIZE",
               .help = "The grid's WxH[xD]",
               .binding = store(options.size, parseSize),
               .isRequired = true}}},
            listDeviceOptions(options.device)};
}

} // namespace

Subcommand makeFirstTickCommand() {
    return makeSubcommand<FirstTickOptions>(
        {"first-tick", "", "The child process of the benchmark's process-start row."},
        listFirstTickOptions, [](const FirstTickOptions& options, Console& console) {
            console.print(bench::reportFirstTick(options.device, options.size));
        });
}

Subcommand makeBenchCommand() {
    constexpr const char* kExamples = R"(Examples:
  wildfire bench
  wildfire bench fire --workload front --size 256x256x32 --json
  wildfire bench sand --backend cpu --threads 1
  wildfire bench --csv timings.csv)";
    return makeSubcommand({"bench", "Time a tick against a baseline and the floor", kExamples},
                          listBenchOptions, executeBench);
}

} // namespace wildfire::cli
