#include "cli/preview.hpp"
#include "cli/forest/summary.hpp"
#include "cli/solvers.hpp"

#include <wildfire/forest/files.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <set>

namespace wildfire::cli {
namespace {

/// The last three are in the order of Species.
enum class Cover { Bare, Litter, Fire, Conifer, Broadleaf, Shrub };

constexpr std::array<PreviewSymbol, 6> kCoverSymbols = {{
    {".", "38;5;240", "bare"},
    {",", "38;5;137", "litter"},
    {"*", "1;38;5;196", "to be lit"},
    {"^", "38;5;29", "conifer"},
    {"O", "38;5;70", "broadleaf"},
    {"%", "38;5;143", "shrub"},
}};

constexpr int kMaxMapColumns = 100;
constexpr int kMaxMapRows = 32;
constexpr float kMinVisibleLitter = 0.1F; ///< kg/m2.

/// The topmost cover in each patch of the plot. A patch is twice as long as wide, like a character.
class CrownMap {
public:
    CrownMap(const Forest& forest, int maxColumns) : ground_(forest.ground()) {
        patchWidth_ = std::max(ground_.width / static_cast<float>(maxColumns),
                               ground_.length / (2 * kMaxMapRows));
        columns_ = std::max(static_cast<int>(std::lround(ground_.width / patchWidth_)), 1);
        rows_ = std::max(static_cast<int>(std::lround(ground_.length / (2 * patchWidth_))), 1);
        for (int patch = 0; patch < columns_ * rows_; ++patch) {
            const ForestPoint centre = getPatchCentre(patch);
            const bool hasLitter =
                ground_.at(ground_.litter, centre.x, centre.z) > kMinVisibleLitter;
            covers_.push_back(hasLitter ? Cover::Litter : Cover::Bare);
        }
        addCrowns(forest);
    }

    void markIgnition(const ForestArea& area) {
        covers_[findPatch({area.x, 0, area.z})] = Cover::Fire;
        const float sweep = area.sweepX * area.sweepX + area.sweepZ * area.sweepZ;
        for (int patch = 0; patch < columns_ * rows_; ++patch) {
            const float x = getPatchCentre(patch).x - area.x;
            const float z = getPatchCentre(patch).z - area.z;
            const float along =
                sweep > 0 ? std::clamp((x * area.sweepX + z * area.sweepZ) / sweep, 0.0F, 1.0F) : 0;
            if (std::hypot(x - along * area.sweepX, z - along * area.sweepZ) <= area.radius)
                covers_[patch] = Cover::Fire;
        }
    }

    std::string draw(const Console& console) const {
        std::string text =
            formatText("From above; x is right and z is down; {:.2g} m by {:.2g} m a symbol\n",
                       patchWidth_, 2 * patchWidth_);
        const auto getCoverSymbol = [](Cover cover) {
            return kCoverSymbols[static_cast<std::size_t>(cover)];
        };
        for (int patch = 0; patch < columns_ * rows_; ++patch)
            text += (patch % columns_ == 0 ? "\n" : "") +
                    getCoverSymbol(covers_[patch]).format(console);
        std::vector<PreviewSymbol> legend;
        std::ranges::transform(std::set(covers_.begin(), covers_.end()), std::back_inserter(legend),
                               getCoverSymbol);
        return text + "\n" + formatLegend(legend, console);
    }

private:
    void addCrowns(const Forest& forest) {
        std::vector<float> tops(covers_.size(), -INFINITY);
        for (const ForestEdge& edge : forest.edges()) {
            const ForestPoint tip = forest.nodes()[edge.to].position;
            const int patch = findPatch(tip);
            if (tip.y <= tops[patch])
                continue;
            tops[patch] = tip.y;
            const Species species = forest.trees()[forest.modules()[edge.module].tree].species;
            covers_[patch] =
                static_cast<Cover>(static_cast<int>(Cover::Conifer) + static_cast<int>(species));
        }
    }

    ForestPoint getPatchCentre(int patch) const {
        const auto along = [](int index, int count, float side) {
            return ((static_cast<float>(index) + 0.5F) / static_cast<float>(count) - 0.5F) * side;
        };
        return {along(patch % columns_, columns_, ground_.width), 0,
                along(patch / columns_, rows_, ground_.length)};
    }

    int findPatch(ForestPoint point) const {
        const auto along = [](float metres, int count, float side) {
            return std::clamp(static_cast<int>((metres / side + 0.5F) * static_cast<float>(count)),
                              0, count - 1);
        };
        return along(point.x, columns_, ground_.width) +
               along(point.z, rows_, ground_.length) * columns_;
    }

    const ForestGround& ground_;
    float patchWidth_ = 1;
    int columns_ = 1;
    int rows_ = 1;
    std::vector<Cover> covers_;
};

} // namespace

void previewForest(Input& input, SceneDescription& scene) {
    Console& console = input.console;
    ForestScenario scenario = {scene.forest().forest, scene.forest().settings, {}};
    CrownMap map(scenario.forest,
                 std::clamp(console.width().value_or(kMaxMapColumns), 1, kMaxMapColumns));
    for (const auto& [change, when] : scene.forestChanges) {
        if (const auto* ignition = std::get_if<ForestIgnition>(&change))
            map.markIgnition(ignition->area);
        else if (const auto* burner = std::get_if<ForestBurner>(&change))
            map.markIgnition({.x = burner->position.x, .z = burner->position.z, .radius = 0});
        else
            continue;
        scenario.ignition.push_back(change);
    }
    writeExportFixture(input, [&] { return writePlyScenario(scenario); });
    input.report.throwIfFailed();

    console.print(
        formatText("{}\n{}; {}{}\nAir: {}\n{}", console.styled(kBold, describeScene(scene)),
                   describeCounts(scenario.forest), formatKilograms(scenario.forest.mass()),
                   scene.save ? ", shown as before the fire" : "", describeAir(scenario.settings),
                   map.draw(console)));
    Names omitted = scene.save ? Names{"what has burnt so far"} : Names();
    if (input.options.forest.weather != ForestWeather())
        omitted.emplace_back("the weather");
    reportExports(input, omitted);
}

} // namespace wildfire::cli
