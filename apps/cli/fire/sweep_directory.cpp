#include "cli/fire/sweep.hpp"

#include "base/checks.hpp"
#include "formats/input_file.hpp"
#include "platform/files.hpp"

#include <algorithm>
#include <array>
#include <list>

namespace wildfire::cli {
namespace {

std::vector<std::byte> toBytes(const std::string& text) {
    const std::span<const std::byte> bytes = std::as_bytes(std::span(text));
    return {bytes.begin(), bytes.end()};
}

std::string formatRunTable(const SweepResult& result) {
    std::string text =
        "run,seed,windX,windY,ignitionX,ignitionY,ignitionZ,fuelLost,lastBurningTick\n";
    for (const SweepRun& run : result.runs) {
        text += formatText("{},{},{},{},{},{},{},{},{}\n", run.number, run.seed, run.wind.x,
                           run.wind.y, run.ignition.x, run.ignition.y, run.ignition.z, run.fuelLost,
                           run.lastBurningTick);
    }
    return text;
}

struct SweepFile {
    const char* name;
    std::vector<std::byte> (*encode)(const SweepResult&);

    bool isWrittenFor(const SweepResult& result) const {
        const std::string_view path = name;
        if (path == "fuel.png")
            return !result.columnFuels.empty();
        if (path.ends_with(".prj"))
            return result.georeference && !result.georeference->wkt.empty();
        return !path.ends_with(".tif") || canWriteGeoTiff();
    }
};

std::vector<std::byte> encodePrj(const SweepResult& result) {
    return toBytes(result.georeference.value_or(Georeference()).wkt);
}

/// The totals are written first, since the other files can be regenerated from them.
constexpr std::array<SweepFile, 11> kSweepFiles = {{
    {kSweepTotalsName, encodeSweep},
    {"runs.csv", [](const SweepResult& result) { return toBytes(formatRunTable(result)); }},
    {"probability.asc",
     [](const SweepResult& result) { return toBytes(writeAsc(burnProbability(result))); }},
    {"arrival.asc",
     [](const SweepResult& result) { return toBytes(writeAsc(meanArrival(result))); }},
    {"probability.prj", encodePrj},
    {"arrival.prj", encodePrj},
    {"probability.tif",
     [](const SweepResult& result) { return writeGeoTiff(burnProbability(result)); }},
    {"arrival.tif", [](const SweepResult& result) { return writeGeoTiff(meanArrival(result)); }},
    {"probability.png",
     [](const SweepResult& result) { return encodePng(drawProbability(result)); }},
    {"arrival.png", [](const SweepResult& result) { return encodePng(drawArrival(result)); }},
    {"fuel.png", [](const SweepResult& result) { return encodePng(drawFuels(result)); }},
}};

SweepResult removeRuns(SweepResult result) {
    result.runs.clear();
    for (SweepColumn& column : result.columns) {
        column.burns = 0;
        column.arrivalSum = 0;
    }
    return result;
}

bool containsAllRuns(const SweepResult& result, const SweepResult& other) {
    return std::ranges::includes(result.runs, other.runs, {}, &SweepRun::number, &SweepRun::number);
}

SweepResult mergeIntoStored(const Path& directory, const SweepResult& stored,
                            const SweepResult& part) {
    try {
        return merge(stored, part);
    } catch (const Error& error) {
        fail(
            error.code(),
            "{} holds a sweep that this one cannot join ({}); give the options and rules that made "
            "it, or give --out another directory",
            directory.string(), error.what());
    }
}

void writeSweepFiles(const Path& directory, const SweepResult& result) {
    std::list<system::AtomicFileWriter> writers;
    for (const SweepFile& file : kSweepFiles) {
        if (file.isWrittenFor(result))
            writers.emplace_back(directory / file.name).append(file.encode(result));
    }
    for (system::AtomicFileWriter& writer : writers)
        writer.commit();
}

} // namespace

Names listSweepFiles(const SweepResult& result) {
    Names names;
    for (const SweepFile& file : kSweepFiles) {
        if (file.isWrittenFor(result))
            names.emplace_back(file.name);
    }
    return names;
}

void prepareSweepDirectory(const Path& directory, FilePlan& files) {
    files.addOutputDirectory("--out", directory, [](const std::string& name) {
        return std::ranges::contains(kSweepFiles, name, &SweepFile::name);
    });
    files.prepareOutputs();
}

SweepResult readStoredSweep(const Path& directory, const SweepResult& study) {
    const Path path = directory / kSweepTotalsName;
    std::error_code ignored;
    if (!std::filesystem::is_regular_file(path, ignored))
        return removeRuns(study);
    return mergeIntoStored(directory, decodeSweep({readInputFile(path), path.string()}),
                           removeRuns(study));
}

bool containsRun(const SweepResult& result, std::uint32_t number) {
    return std::ranges::binary_search(result.runs, number, {}, &SweepRun::number);
}

SweepResult storeSweep(const Path& directory, std::span<const SweepResult> parts) {
    // Concurrent jobs with one --out would otherwise lose each other's runs.
    const platform::FileLock lock(directory / ".wildfire-sweep.lock");
    const SweepResult stored = readStoredSweep(directory, parts.front());
    SweepResult total = parts.front();
    for (const SweepResult& part : parts.subspan(1))
        total = merge(total, part);

    if (!containsAllRuns(total, stored)) {
        total = stored;
        for (const SweepResult& part : parts) {
            if (!containsAllRuns(stored, part))
                total = mergeIntoStored(directory, total, part);
        }
    }
    writeSweepFiles(directory, total);
    return total;
}

} // namespace wildfire::cli
