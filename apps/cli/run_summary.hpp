// The result of a run, as text and as the data of --json.
#pragma once

#include "cli/console.hpp"

#include <wildfire/device.hpp>
#include <wildfire/digest.hpp>

#include <cstdint>
#include <string>
#include <utility>
#include <variant>
#include <vector>

namespace wildfire::cli {

/// Such as "Image" and "burn.png".
struct SummaryLine {
    std::string label;
    std::string text;
};

struct SummarySection {
    std::string title;
    std::vector<SummaryLine> lines;
};

using NamedCounts = std::vector<std::pair<std::string, std::uint64_t>>;

/// A key of --json.
struct JsonField {
    std::string key;
    std::variant<bool, int, std::uint32_t, std::int64_t, std::uint64_t, double, std::string,
                 NamedCounts>
        value;
};

/// An object of --json, such as "fire".
struct JsonObject {
    std::string key;
    std::vector<JsonField> fields;
};

/// The scene's part of the summary.
struct SceneSummary {
    std::string name;
    std::string title; ///< One printable line about the input.
    std::uint32_t seed = 0;
    Digest digest = {};
    std::vector<SummaryLine> lines = {};
    std::vector<SummarySection> sections = {}; ///< Printed after the rest.
    std::vector<JsonObject> objects = {};
};

struct RunSummary {
    DeviceInfo device;
    std::uint64_t startTick = 0;
    std::uint64_t tick = 0;
    double microseconds = 0; ///< Of the ticks and their frames.
    bool wasInterrupted = false;
    SceneSummary scene = {};
    std::vector<SummaryLine> written = {};
};

std::string toText(const SummarySection& section, const Console& console);

/// json_output.hpp has the JSON form.
std::string toText(const RunSummary& summary, const Console& console);

} // namespace wildfire::cli
