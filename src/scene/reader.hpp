// State and helpers shared by the readers of a scene file's tables.
#pragma once

#include "formats/document.hpp"
#include "scene/fire_source.hpp"

#include <wildfire/world/scene_file.hpp>

namespace wildfire::scenefile {

using formats::Value;

/// The maximum magnitude of a coordinate or a length, in cells or metres.
inline constexpr double kMaxCoordinate = 1e6;

/// Holds the partly read scene.
struct SceneReader {
    const SceneSettings& settings;
    std::filesystem::path directory;
    std::optional<std::uint32_t> seed = {};
    SceneFile scene = {};
    std::optional<FireRules> fireRules = {}; ///< Those that the scene or `settings` names.
    int formatVersion = 1;

    /// `path` is already joined to `directory`.
    std::vector<std::byte> readFile(const std::filesystem::path& path) const;

    /// Reads the file at a path, which must end in one of `extensions` if any are given.
    InputFile open(Value path, const Keys& extensions = {}) const;

    /// Converts [x, y] to a disc in world space. `position` and `radius` are in cells if the scene
    /// has a grid, and otherwise in metres.
    WorldArea readArea(Value position, float radius) const;
};

/// Each returns nothing if the table lacks the key.
std::optional<double> findNumber(Value table, std::string_view key, double min, double max);
std::optional<int> findInteger(Value table, std::string_view key, int min, int max);
std::optional<bool> findFlag(Value table, std::string_view key);
std::optional<std::uint32_t> findSeed(Value table);

/// Leaves `target` as it is if the table lacks the key.
void readFloat(Value table, std::string_view key, double min, double max, float& target);

/// Reads `minCount` to `maxCount` numbers. `shape`, such as "[x, y]", is for the error message.
std::vector<float> readNumberList(Value list, std::size_t minCount, std::size_t maxCount,
                                  const char* shape);

/// Visits each item of a list, or else the value itself; nothing if the table lacks the key.
void forEachValue(Value table, std::string_view key, const Value::Visitor& visit);

/// Throws if the table has one of the keys, with "KEY `reason`".
void rejectKeys(Value table, const Keys& keys, std::string_view reason);

/// Returns the value of whichever of `keys` the table has. Throws if it has two.
std::optional<Value> findExclusiveKey(Value table, const Keys& keys);

/// The catalogue's spelling of the value, which matches as keys do; or else the value itself.
std::string_view readScenarioName(Value scenario);

/// Throws if the table's `scenario` belongs in another table, and names that one. `heading` is the
/// table's own, such as "[fire]", or empty for the top of the file.
void rejectMisplacedScenario(Value table, std::string_view heading);

/// A table's `size`, with the scene's seed.
ScenarioSettings readScenarioSettings(Value table, const SceneReader& reader);

WorldWind readWind(Value list);

/// Calls placeModel, and removes the cells that the model replaced from the settlement's entities.
void placeModelInFire(WorldFire& fire, const FireMap& model, const ModelPlacement& placement);

/// Imports a fire grid without a scene. `settings` is TOML with `seed` and the import keys of
/// [fire], whose paths are relative to the directory of `file`. Of the plan, only `fire` is set.
SceneFile importLevel(const InputFile& file, const Source& settings);

/// Reads the keys of FireConditions that `table` has. Throws if `rules` have no such terms.
/// Rain and humidity are accepted under any rules if `hasForest`.
FireConditions readConditions(Value table, const FireRules& rules, bool hasForest = false);

/// Each reads an [[event]] table, whose action has the value `position`.
FlowPour readPourEvent(Value table, Value position, SceneReader& reader);
FlowEdit readDigEvent(Value table, Value position, SceneReader& reader);

// The tables, in the order in which they must be read. Each changes the solver that the plan has
// from a scenario, or else adds one.
void readFireTable(Value table, SceneReader& reader);
void readWaterTable(Value table, SceneReader& reader);
void readForestTable(Value table, SceneReader& reader);
void readFlowTable(Value table, SceneReader& reader);
void readEvents(Value root, SceneReader& reader);

} // namespace wildfire::scenefile
