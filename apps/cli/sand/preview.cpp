#include "cli/preview.hpp"

#include "base/integers.hpp"
#include "cli/solvers.hpp"
#include "sand/materials/symbols.hpp"

#include <algorithm>
#include <set>

namespace wildfire::cli {
namespace {

/// The most frequent material of a square. An empty cell counts half, so that thin walls still
/// show.
SandId findDominantMaterial(const SandMap& map, SandPoint corner, int side) {
    const SandSettings& settings = map.settings;
    if (side == 1)
        return map.cells[static_cast<std::size_t>(corner.y) * settings.width + corner.x];
    std::vector<std::uint64_t> weights(settings.materials.materials.size());
    for (int y = corner.y; y < std::min(corner.y + side, settings.height); ++y) {
        for (int x = corner.x; x < std::min(corner.x + side, settings.width); ++x) {
            const SandId id = map.cells[static_cast<std::size_t>(y) * settings.width + x];
            weights[id] += id == kSandEmpty ? 1 : 2;
        }
    }
    return static_cast<SandId>(std::ranges::max_element(weights) - weights.begin());
}

/// Each material's character in its colour, of the 216 that every colour terminal has.
std::vector<std::string> formatSymbols(const SandMaterials& set, const Console& console) {
    const auto quantize = [](int channel) {
        return std::max((channel - 35) / 40, 1);
    };
    std::vector<std::string> symbols;
    for (const SandMaterial& material : set.materials) {
        const auto [red, green, blue] = material.look.colour;
        const int colour = 16 + 36 * quantize(red) + 6 * quantize(green) + quantize(blue);
        symbols.push_back(
            console.styled(formatText("38;5;{}", colour), sand::toUtf8(material.symbol)));
    }
    return symbols;
}

void printSand(const SceneDescription& scene, int scale, Console& console) {
    constexpr int kEntriesPerLine = 6;
    const SandSettings& settings = scene.sand().settings;
    console.print(console.styled(kBold, describeScene(scene)) + "\n");
    console.print(scale > 1 ? formatText("{0}x{0} cells a symbol\n\n", scale) : "\n");

    const std::vector<std::string> symbols = formatSymbols(settings.materials, console);
    std::set<SandId> seen;
    for (int y = 0; y < settings.height; y += scale) {
        std::string line;
        for (int x = 0; x < settings.width; x += scale) {
            const SandId id = findDominantMaterial(scene.sand(), {x, y}, scale);
            seen.insert(id);
            line += symbols[id];
        }
        console.print(line + "\n");
    }

    std::string legend;
    int entries = 0;
    for (const SandId id : seen) {
        legend += entries++ % kEntriesPerLine == 0 ? "\n" : "   ";
        legend += formatText("{} {}", symbols[id],
                             escapeUnprintable(settings.materials.materials[id].name));
    }
    console.print(legend + "\n");
}

/// A .sand file holds cells alone.
Names listOmissions(const SceneDescription& scene) {
    Names omitted;
    if (const std::uint32_t seed = scene.sand().settings.seed; seed != SandSettings().seed)
        omitted.push_back(formatText("the seed {}", seed));
    if (scene.newSandMaterials.value_or(scene.sand().settings.materials) !=
        SandMaterials::standard())
        omitted.emplace_back("the --rules");
    return omitted;
}

} // namespace

void previewSand(Input& input, SceneDescription& scene) {
    writeExportFixture(input, [&] { return writeSand(scene.sand()); });
    input.report.throwIfFailed();
    const int width = scene.sand().settings.width;
    const int columns = std::max(input.console.width().value_or(width), 1);
    printSand(scene, input.options.previewScale.value_or(divideRoundingUp(width, columns)),
              input.console);
    reportExports(input, listOmissions(scene));
}

} // namespace wildfire::cli
