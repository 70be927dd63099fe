// Writes what the page needs of the native build: the compiled tables, and the scenarios as .sand.
//
//     wildfire_web_export DIRECTORY [MATERIALS.toml]
#include "base/format.hpp"
#include "base/system.hpp"
#include "base/text.hpp"
#include "formats/document.hpp"
#include "formats/input_file.hpp"
#include "render/sand/looks.hpp"
#include "sand/materials/compiler.hpp"
#include "sand/materials/symbols.hpp"

#include <wildfire/render_options.hpp>
#include <wildfire/sand/files.hpp>
#include <wildfire/sand/material_file.hpp>
#include <wildfire/sand/scenarios.hpp>

#include <array>
#include <iostream>

namespace wildfire {
namespace {

using formats::quoteJson;
using std::filesystem::path;
using system::writeText;

/// Widest first. The page takes the last whose aspect ratio is at least the screen's.
constexpr auto kShapes = std::to_array<Size>(
    {{640, 204}, {560, 232}, {500, 260}, {450, 290}, {400, 320}, {330, 390}, {260, 480}});

std::string describeMaterial(const SandMaterial& material) {
    return formatText(R"({{"name": {}, "symbol": {}, "colour": [{}], "isSolid": {}, )"
                      R"("phase": {}, "density": {}, "flow": {}}})",
                      quoteJson(material.name), quoteJson(sand::toUtf8(material.symbol)),
                      formatJoined(material.look.colour, ", "), material.phase == SandPhase::Solid,
                      static_cast<int>(material.phase), material.density, material.flow);
}

std::string describeLegend() {
    std::vector<std::string> entries;
    const Legend legend = legendOf(Overlay::Temperature);
    entries.reserve(legend.entries.size());
    for (const auto& [label, colour] : legend.entries)
        entries.push_back(formatText(R"({{"label": {}, "colour": [{}, {}, {}]}})", quoteJson(label),
                                     colour.red, colour.green, colour.blue));
    return formatJoined(entries, ", ");
}

std::string exportScenario(const ScenarioInfo& scenario, const SandMaterials& materials,
                           const path& directory) {
    std::vector<std::string> shapes;
    for (const Size& size : kShapes) {
        const std::string file =
            formatText("scenarios/{}-{}x{}.sand", scenario.name, size.width, size.height);
        writeText(directory / file,
                  writeSand(makeSandScenario(scenario.name, {size.width, size.height}, materials)));
        shapes.push_back(formatText(R"({{"width": {}, "height": {}, "file": {}}})", size.width,
                                    size.height, quoteJson(file)));
    }
    return formatText(R"({{"name": {}, "description": {}, "shapes": [{}]}})",
                      quoteJson(scenario.name), quoteJson(scenario.description),
                      formatJoined(shapes, ", "));
}

void exportKit(const path& directory, const SandMaterialFile& file) {
    for (const std::string& warning : file.warnings)
        std::cerr << formatText("warning: {}\n", escapeUnprintable(warning));
    const SandMaterials& set = file.materials;
    std::vector<std::string> materials;
    materials.reserve(set.materials.size());
    for (const SandMaterial& material : set.materials)
        materials.push_back(describeMaterial(material));

    std::filesystem::create_directories(directory / "scenarios");
    std::vector<std::string> scenarios;
    for (const ScenarioInfo& scenario : listSandScenarios()) {
        try {
            scenarios.push_back(exportScenario(scenario, set, directory));
        } catch (const Error& error) {
            if (error.code() != ErrorCode::InvalidArgument)
                throw;
            std::cerr << formatText("note: left out, since {}\n", escapeUnprintable(error.what()));
        }
    }
    const std::vector<std::uint32_t> table = sand::compileTable(set);
    std::filesystem::create_directories(directory / "shaders");
    writeText(directory / "shaders/features.glsl",
              formatText("const uint kFeatures = {}u;\n", table[1]));
    writeText(directory / "kit.json",
              formatText(R"({{"materials": [{}], "scenarios": [{}], "usesState": {}, )"
                         R"("table": [{}], "looks": [{}], "legend": [{}]}})",
                         formatJoined(materials, ",\n"), formatJoined(scenarios, ",\n"),
                         sand::usesState(set), formatJoined(table, ","),
                         formatJoined(render::compileLooks(set), ","), describeLegend()));
}

} // namespace
} // namespace wildfire

int main(int count, char** arguments) {
    using namespace wildfire;
    if (count != 2 && count != 3) {
        std::fputs("Usage: wildfire_web_export DIRECTORY [MATERIALS.toml]\n", stderr);
        return 2;
    }
    try {
        exportKit(arguments[1], count == 3
                                    ? readSandMaterials({readInputFile(arguments[2]), arguments[2]})
                                    : SandMaterialFile{SandMaterials::standard()});
        return 0;
    } catch (const std::exception& error) {
        std::fprintf(stderr, "error: %s\n", escapeUnprintable(error.what()).c_str());
        return 1;
    }
}
