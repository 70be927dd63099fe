#include "cli/preview.hpp"

#include "base/system.hpp"

#include <utility>

namespace wildfire::cli {

std::string formatLegend(std::span<const PreviewSymbol> symbols, const Console& console) {
    constexpr std::size_t kEntriesPerLine = 6;
    std::string text;
    for (std::size_t index = 0; index < symbols.size(); ++index)
        text += formatText("{}{} {}", index % kEntriesPerLine == 0 ? "\n" : "   ",
                           symbols[index].format(console), symbols[index].meaning);
    return text + "\n";
}

void writeExportFixture(Input& input, const std::function<std::string()>& encode) {
    const std::optional<Path>& path = input.options.exportFixture;
    input.files.addOutput("--export-fixture", path);
    input.files.prepareOutputs();
    input.report.writeFile("--export-fixture", "Fixture", path,
                           [&](const Path& file) { system::writeText(file, encode()); });
}

void reportExports(const Input& input, const Names& omittedParts) {
    const char* separator = "\n";
    for (const SummaryLine& line : input.report.lines())
        input.console.print(
            formatText("{}Wrote {}\n", std::exchange(separator, ""), escapeUnprintable(line.text)));
    if (input.options.exportFixture && !omittedParts.empty())
        input.console.note(
            formatText("{} cannot hold {}; run --ticks 0 --save FILE.wfs keeps everything",
                       input.options.exportFixture->string(), formatJoined(omittedParts, " or ")));
}

} // namespace wildfire::cli
