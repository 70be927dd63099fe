#include <wildfire/forest/files.hpp>

#include "base/format.hpp"
#include "forest/io/ply_metadata.hpp"

#include <array>
#include <charconv>

namespace wildfire {
namespace {

constexpr std::string_view kPlyStart = R"(ply
format ascii 1.0
comment Trees, in metres with y up. A row with a parent is a branch; thickness is its radius.
comment Species: 0 conifer, 1 broadleaf, 2 shrub.
)";

constexpr std::string_view kPlyProperties = R"(property int tree
property int species
property int unit
property int parent
property int strip
property float x
property float y
property float z
property float thickness
property int leaves
property int modelSpace
property int model
end_header
)";

/// Appends the shortest text that round-trips.
template <typename Number>
void appendPlyValue(std::string& text, Number number) {
    std::array<char, 32> digits{};
    text.append(digits.data(),
                std::to_chars(digits.data(), digits.data() + digits.size(), number).ptr);
    text += ' ';
}

std::string formatPly(const Forest& forest, std::string_view scenarioMetadata) {
    constexpr std::size_t kTypicalRowBytes = 72;
    const ForestPlan plan = forest.plan();
    std::string text =
        formatText("{}{}{}element vertex {}\n{}", kPlyStart, scenarioMetadata,
                   formats::PlyMetadata::write(forest), plan.nodes.size(), kPlyProperties);
    text.reserve(text.size() + plan.nodes.size() * kTypicalRowBytes);

    std::int32_t previousRow = -1;
    int strip = 0; // Counts a module's runs of rows in which each is the child of the last.
    for (const NodePlan& node : plan.nodes) {
        if (node.parent == -1)
            strip = 0;
        else if (node.parent != previousRow)
            ++strip;
        appendPlyValue(text, node.tree);
        appendPlyValue(text, static_cast<int>(plan.trees[node.tree].species));
        appendPlyValue(text, node.module);
        appendPlyValue(text, node.parent);
        appendPlyValue(text, strip);
        for (const float value : {node.position.x, node.position.y, node.position.z, node.radius})
            appendPlyValue(text, value);
        text += node.leaves ? "1 0 0\n" : "0 0 0\n";
        ++previousRow;
    }
    return text;
}

} // namespace

std::string writePly(const Forest& forest) {
    return formatPly(forest, "");
}

std::string writePlyScenario(const ForestScenario& scenario) {
    return formatPly(scenario.forest,
                     formats::PlyScenarioMetadata{scenario.settings, scenario.ignition}.write());
}

} // namespace wildfire
