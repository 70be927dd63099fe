// `wildfire doctor`: loads files as a run would, and runs nothing.
#include "base/checks.hpp"
#include "cli/fire/capture_file.hpp"
#include "cli/forest/mass_loss.hpp"
#include "cli/run_plan.hpp"
#include "cli/solvers.hpp"
#include "cli/subcommand.hpp"
#include "cli/value_parsers.hpp"
#include "consequences/io/timberborn/catalogue.hpp"
#include "formats/document.hpp"
#include "session/replay.hpp"

#include <wildfire/consequences/files.hpp>
#include <wildfire/fire/capture.hpp>
#include <wildfire/forest/files.hpp>
#include <wildfire/sand/material_file.hpp>
#include <wildfire/world/scene_file.hpp>

#include <algorithm>
#include <cstring>

namespace wildfire::cli {
namespace {

struct DoctorOptions {
    std::vector<Path> files;
    RawOptions rawOptions;
};

OptionTable listDoctorOptions(DoctorOptions& options) {
    OptionTable table = {{"Options",
                          {{.usage = "FILE",
                            .help = "Any number of inputs, saves, logs, rules or changes",
                            .binding = storeEach(options.files, parsePath),
                            .isRequired = true}}}};
    addSolverOptions(table, kForRun, options.rawOptions, OptionGroup::Kind::HiddenSolver);
    return table;
}

/// A format that options read. Formats that share an extension differ by their keys.
struct FileFormat {
    std::string extension;
    std::string name;
    Names identifyingKeys; ///< In the top two levels of its JSON or TOML.
    std::function<void(const Source&)> parse;
};

std::vector<FileFormat> listFileFormats(Console& console) {
    // Without an input, a change may name any cell of the largest grid, at any time step.
    const auto parseFireChanges = [](const Source& source) {
        readFireChanges(source, Grid({1 << 15, 1 << 15, 1}));
    };
    const auto parseForestChanges = [](const Source& source) {
        readForestChanges(source, 1);
    };
    const auto parseSandMaterials = [&console](const Source& source) {
        for (const std::string& warning : readSandMaterials(source).warnings)
            console.warn(warning);
    };
    return {
        {".toml", "fire rules", {"preset"}, [](const Source& source) { readRules(source); }},
        {".toml",
         "fire materials",
         {"fireMaterials"},
         [](const Source& source) { readFireMaterials(source); }},
        {".toml",
         "consequences",
         {"ashGood", "waterGood", "rules", "goods", "templates"},
         [](const Source& source) { readConsequences(source, defaultConsequences()); }},
        {".toml",
         "a Timberborn catalogue",
         {"class", "footprint", "crown", "heights", "mastHeight"},
         [](const Source& source) { const timberborn::Catalogue catalogue({&source, 1}); }},
        {".toml",
         "sand materials",
         {"base", "materials", "classes", "reactions", "patterns"},
         parseSandMaterials},
        {".jsonl", "fire changes", {"cellIndex"}, parseFireChanges},
        {".jsonl",
         "forest changes",
         {"ignite", "burner", "water", "fell", "wind"},
         parseForestChanges},
        {".jsonl",
         "sand strokes",
         {"material", "from", "brush"},
         [](const Source& source) { readSandStrokes(source, SandMaterials::standard()); }},
        {".json",
         "a capture",
         {"perTickDeltas", "finalPackedCells", "tickCount"},
         [](const Source& source) { readCapture(source); }},
        {".csv",
         "measured mass loss",
         {},
         [](const Source& source) { readMeasuredCurves(source); }},
    };
}

struct Diagnosis {
    std::string description;
    Names errors = {};
};

/// The keys of the top two levels, nearest the top first. A syntax error throws.
Names listTopKeys(const Source& source, bool isToml) {
    using formats::Value;
    using formats::ValueKind;
    const formats::Document document =
        isToml ? formats::parseToml(source) : formats::parseJson(source, {.isJsonLines = true});
    Names keys;
    Names innerKeys;
    const Value::Visitor addInner = [&](Value inner) {
        innerKeys.emplace_back(inner.key());
    };
    const Value::Visitor addOuter = [&](Value outer) {
        if (outer.kind() != ValueKind::Object)
            return;
        outer.forEachMember([&](Value member) {
            keys.emplace_back(member.key());
            if (member.kind() == ValueKind::Object)
                member.forEachMember(addInner);
        });
    };
    document.forEachRoot([&](Value root) {
        if (root.kind() == ValueKind::List)
            root.forEachItem(addOuter);
        else
            addOuter(root);
    });
    keys.insert(keys.end(), innerKeys.begin(), innerKeys.end());
    return keys;
}

/// Returns the format that the file's earliest identifying key selects, or else the first with its
/// extension. Returns nothing for a scene file, or an input that has no such key.
std::optional<FileFormat> detectFormat(const Source& source, const std::string& extension,
                                       Console& console) {
    std::vector<FileFormat> candidates = listFileFormats(console);
    std::erase_if(candidates,
                  [&](const FileFormat& format) { return format.extension != extension; });
    if (candidates.empty() || (extension == ".toml" && isScene(source)))
        return std::nullopt;
    for (const std::string& key :
         extension == ".csv" ? Names() : listTopKeys(source, extension == ".toml")) {
        const auto isKey = [&](const std::string& name) {
            return formats::namesMatch(key, name);
        };
        for (const FileFormat& format : candidates) {
            if (std::ranges::any_of(format.identifyingKeys, isKey))
                return format;
        }
    }
    return extension == ".json" ? std::nullopt : std::optional(candidates.front());
}

/// A log may have any name.
bool isReplayLog(std::span<const std::byte> bytes, const std::string& extension) {
    constexpr std::string_view kMagic = "\x89WFR";
    return extension == ".wfr" || (bytes.size() >= kMagic.size() &&
                                   std::memcmp(bytes.data(), kMagic.data(), kMagic.size()) == 0);
}

Diagnosis catchErrors(const std::function<Diagnosis()>& check) {
    try {
        return check();
    } catch (const Error& error) {
        return {"", {error.what()}};
    }
}

Diagnosis checkFormat(const FileFormat& format, const Source& source, const RawOptions& options) {
    if (!options.values.empty())
        fail(ErrorCode::InvalidArgument, "{} is for an input, and {} holds {}",
             options.values.begin()->first, source.name, format.name);
    format.parse(source);
    return {format.name};
}

Diagnosis checkInput(const Path& path, const RawOptions& options, Console& console) {
    Input input({.file = path, .rawOptions = options}, console);
    input.strictErrors.emplace();
    const RunPlan plan(input, std::nullopt, {});
    return {formatText("{} {}", input.isSave ? "a save of" : "an input for", toString(input.kind)),
            input.strictErrors.value_or(Names())};
}

Diagnosis checkFile(const Path& path, const RawOptions& options, Console& console) {
    const std::string extension = getLowerCaseExtension(path);
    if (const std::optional<formats::CaptureReader> capture = openCaptureFile(path)) {
        const auto parse = [&](const Source& /*source*/) {
            capture->read([](const Capture&, std::uint64_t, const CaptureTick&) {});
        };
        return checkFormat({extension, "a capture", {}, parse}, {{}, path.string()}, options);
    }

    const std::vector<std::byte> bytes = FilePlan().read("the file", path);
    const Source source = {bytes, path.string()};
    if (isReplayLog(bytes, extension)) {
        const SessionReplay replay(decodeLog(bytes, source.name), source.name);
        parseSolverOptions(replay.kind(), options, source.name);
        return {formatText("a log of {} of {}", formatCount(replay.tickCount(), "tick"),
                           toString(replay.kind()))};
    }

    const std::optional<FileFormat> format = detectFormat(source, extension, console);
    if (!format)
        return checkInput(path, options, console);
    Diagnosis asFormat = catchErrors([&] { return checkFormat(*format, source, options); });
    if (asFormat.errors.empty() || extension != ".json")
        return asFormat;
    // A fixture may have a key of a capture too.
    Diagnosis asInput = catchErrors([&] { return checkInput(path, options, console); });
    return asInput.errors.empty() ? asInput : asFormat;
}

void executeDoctor(const DoctorOptions& options, Console& console) {
    std::uint64_t failedCount = 0;
    for (const Path& path : options.files) {
        const Diagnosis diagnosis =
            catchErrors([&] { return checkFile(path, options.rawOptions, console); });
        for (const std::string& error : diagnosis.errors)
            console.error(error);
        if (diagnosis.errors.empty())
            console.print(
                escapeUnprintable(formatText("{}: OK, {}", path.string(), diagnosis.description)) +
                "\n");
        else
            ++failedCount;
    }
    if (failedCount > 0)
        fail(ErrorCode::BadFile, "{} of {} {} errors", failedCount,
             formatCount(options.files.size(), "file"), failedCount == 1 ? "has" : "have");
}

} // namespace

Subcommand makeDoctorCommand() {
    constexpr const char* kFooter =
        R"(A solver's options from 'wildfire run --help' are checked with each input.

Examples:
  wildfire doctor harbour.scn rules.toml noon.wfs
  wildfire doctor map.timber --changes rain.jsonl

Exit status: 0 if no file has an error, and otherwise 2.)";
    return makeSubcommand({"doctor", "Check files without running them; needs no GPU", kFooter},
                          listDoctorOptions, executeDoctor);
}

} // namespace wildfire::cli
