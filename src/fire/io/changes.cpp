#include <wildfire/import.hpp>

#include "fire/io/grid_file.hpp"
#include "fire/io/material_file.hpp"
#include "formats/fields.hpp"

namespace wildfire {
namespace {

using namespace formats;

/// Scripts have a key for every field of FireChange except the material word.
template <typename Member>
constexpr bool kHasScriptKey = !std::same_as<Member, std::optional<Material>>;

ScheduledFireChange readChange(Value line, const Grid& grid, const FireMaterials& materials) {
    ScheduledFireChange scheduled;
    if (const std::optional<Value> name = line.find("material"))
        scheduled.change = readMaterialChange(*name, materials);
    const Value tick = line.at("tick");
    if (tick.number() < 1)
        tick.failExpecting("1 or more: the first tick is 1");
    readValue(tick, scheduled.when.tick, {.min = 1});
    forEachField(scheduled.change, [&]<typename Member>(const FieldInfo& field, Member& member) {
        if constexpr (std::same_as<Member, decltype(FireChange::cell)>) {
            readValue(line.at(field.name), member, {0, grid.cellCount() - 1.0});
        } else if constexpr (std::same_as<Member, std::optional<Cell>>) {
            if (const std::optional<Value> word = line.find(field.name))
                member = readWord<Cell>(*word);
        } else if constexpr (kHasScriptKey<Member>) {
            if (const std::optional<Value> value = line.find(field.name))
                readValue(*value, member, field.range);
        }
    });
    return scheduled;
}

} // namespace

std::vector<ScheduledFireChange> readFireChanges(const Source& source, const Grid& grid,
                                                 const FireMaterials& materials) {
    std::vector<std::string_view> keys = {"tick", "material"};
    forEachField<FireChange>([&]<typename Member>(const TypedField<FireChange, Member>& field) {
        if constexpr (kHasScriptKey<Member>)
            keys.emplace_back(field.name);
    });
    std::vector<ScheduledFireChange> changes;
    parseJson(source, {.isJsonLines = true}).forEachRecord([&](Value line) {
        line.rejectOtherKeys(keys);
        changes.push_back(readChange(line, grid, materials));
    });
    return changes;
}

} // namespace wildfire
