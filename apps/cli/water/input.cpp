#include "base/checks.hpp"
#include "cli/solvers.hpp"
#include "session/save_file.hpp"
#include "water/validation.hpp"

#include <wildfire/water/files.hpp>
#include <wildfire/water/scenarios.hpp>

#include <algorithm>
#include <map>

namespace wildfire::cli {
namespace {

constexpr std::size_t kMaxNodesListed = 3;

/// Such as "24 MeshInstance3D (Hull, Mast, Sail, ...), 1 Sky3D (Sky)".
std::string describeSkipped(std::span<const SkippedNode> skipped) {
    constexpr std::size_t kMaxTypesListed = 20;
    std::map<std::string, Names> keysByType;
    for (const SkippedNode& node : skipped)
        keysByType[node.type].push_back(node.key);
    Names entries;
    for (const auto& [type, keys] : keysByType)
        entries.push_back(formatText("{} {} ({})", formatWithCommas(keys.size()), type,
                                     joinTruncated(keys, kMaxNodesListed)));
    return joinTruncated(entries, kMaxTypesListed);
}

/// 2D and 3D objects never interact, and a collision mask excludes every object on the default
/// layers.
void warnOfBodiesThatCannotFloat(const Input& input, const WaterScene& scene) {
    const WaterContent& content = scene.content;
    Names names;
    for (std::size_t index = 0; index < content.floaters.size(); ++index) {
        const Floater& floater = content.floaters[index];
        const auto actsOnFloater = [&](const WaterBody& body) {
            return isPlanar(body.shape) == isPlanar(floater.hulls.front().shape) &&
                   interact(body.collision, floater.collision);
        };
        if (std::ranges::none_of(content.bodies, actsOnFloater))
            names.push_back(scene.rigidBodies[index].name);
    }
    if (!names.empty())
        input.console.warn(
            formatText("{}: no water acts on {}; 2D never meets 3D, and a collision_mask "
                       "ignores whatever is left on all layers",
                       input.source, joinTruncated(names, kMaxNodesListed)));
}

WaterScene loadScnFile(Input& input) {
    const auto readFile = [&](const std::filesystem::path& path) {
        return input.files.read("a root_of scene", path);
    };
    ScnFile file = readScn({input.bytes, input.source}, {readFile});
    if (input.strictErrors)
        input.strictErrors = std::move(file.removedFields);
    else
        file.warnings.insert(file.warnings.begin(), file.removedFields.begin(),
                             file.removedFields.end());
    for (const std::string& warning : file.warnings)
        input.console.warn(warning);
    if (!file.skipped.empty())
        input.console.note(
            formatText("{}: skipped {}", input.source, describeSkipped(file.skipped)));

    const WaterContent& content = file.scene.content;
    if (content.bodies.empty() && content.floaters.empty())
        fail(ErrorCode::BadFile, "{}: it has no WaterBody2D, WaterBody3D or rigid body to simulate",
             input.source);
    if (content.bodies.empty())
        input.console.warn(input.source + ": it has no water, so nothing will float");
    else
        warnOfBodiesThatCannotFloat(input, file.scene);
    return std::move(file.scene);
}

} // namespace

SceneDescription loadWater(Input& input) {
    const WaterOptions& options = input.options.water;
    input.rejectUnlessScenario({"--width", "--height", "--depth"});
    input.rejectForSave({"--seed", "--wind", "--water-quality"});
    if (std::optional<SceneDescription>& saved = input.savedScene) {
        if (!session::decodeRigidState(*saved) && !saved->water().scene.content.floaters.empty())
            input.console.warn(
                formatText("{}: another program made it, so its floaters get the default friction",
                           input.source));
        return std::move(*saved);
    }

    if (input.file && input.seed)
        input.console.warn("--seed does nothing here: only a water scenario has any chance");
    SceneDescription scene =
        input.file ? loadScnFile(input) : makeWaterScenario(input.source, input.options.scenario);
    for (const ScenarioInfo& info : listWaterScenarios()) {
        if (input.scenario == info.name)
            scene.plan.settings.seed = input.seed.value_or(info.seed);
    }
    WaterContent& content = scene.water().scene.content;
    for (WaterBody& body : content.bodies) {
        body.wind = options.wind.value_or(body.wind);
        body.quality = options.quality.value_or(body.quality);
    }
    callWithContext(input.source, [&] { water::validateContent(content); });
    return scene;
}

std::string describeWater(const SceneDescription& scene) {
    const WaterContent& content = scene.water().scene.content;
    const auto countBodies = [](std::size_t count, const char* kind) {
        return formatText("{} {} {}", formatWithCommas(count), kind,
                          count == 1 ? "body" : "bodies");
    };
    std::string text =
        formatText("{}, {}, {}", escapeUnprintable(scene.name()),
                   countBodies(content.bodies.size() + content.flows.size(), "water"),
                   countBodies(content.floaters.size(), "rigid"));
    if (!content.solids.empty())
        text += ", " + formatCount(content.solids.size(), "static shape");
    if (const std::size_t emitterCount =
            content.emitters.size() + scene.water().scene.delayedEmitters.size())
        text += ", " + formatCount(emitterCount, "emitter");
    return text;
}

} // namespace wildfire::cli
