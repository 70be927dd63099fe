#include "cli/run_summary.hpp"

#include "base/format.hpp"
#include "cli/text.hpp"

namespace wildfire::cli {
namespace {

std::string describeTicks(const RunSummary& summary) {
    const std::string ticks = formatCount(summary.tick - summary.startTick, "tick");
    return summary.startTick == 0
               ? ticks
               : formatText("{}, up to tick {},", ticks, formatWithCommas(summary.tick));
}

} // namespace

std::string toText(const SummarySection& section, const Console& console) {
    const auto& [title, lines] = section;
    std::size_t width = 8;
    for (const SummaryLine& line : lines)
        width = std::max(width, line.label.size());
    std::string text = console.styled(kBold, title) + "\n";
    for (const SummaryLine& line : lines) {
        const std::string label = formatText("{:<{}}", line.label, width);
        text +=
            formatText("  {} {}\n", console.styled(kFaint, label), escapeUnprintable(line.text));
    }
    return text;
}

std::string toText(const RunSummary& summary, const Console& console) {
    const SceneSummary& scene = summary.scene;
    std::vector<SummaryLine> lines = {
        {"Ran", formatText("{} in {} on {}", describeTicks(summary),
                           formatDuration(summary.microseconds), summary.device.name)}};
    lines.insert(lines.end(), scene.lines.begin(), scene.lines.end());
    lines.push_back({"Digest", scene.digest.hex()});
    lines.insert(lines.end(), summary.written.begin(), summary.written.end());

    std::string text = toText(SummarySection{scene.title, lines}, console);
    for (const SummarySection& section : scene.sections)
        text += toText(section, console);
    return text;
}

} // namespace wildfire::cli
