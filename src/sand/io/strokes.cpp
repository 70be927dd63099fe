#include <wildfire/sand/files.hpp>

#include "formats/fields.hpp"

#include <cstdlib>

namespace wildfire {
namespace {

using formats::Value;

SandPoint readSandPoint(Value value) {
    value.requireSize(2, "x and y");
    std::array<int, 2> coordinates = {};
    formats::readValue(value, coordinates, {-Grid::kMaxSide, Grid::kMaxSide});
    return {coordinates[0], coordinates[1]};
}

SandId readStrokeMaterial(Value value, const SandMaterials& set) {
    if (const std::optional<SandId> exact = set.find(value.string()))
        return *exact;
    std::vector<std::string_view> names;
    names.reserve(set.materials.size());
    for (const SandMaterial& material : set.materials)
        names.push_back(material.name);
    return static_cast<SandId>(value.choice(names));
}

SandIdSet readStrokeMaterials(Value list, const SandMaterials& set) {
    SandIdSet ids;
    list.forEachItem([&](Value name) { ids.insert(readStrokeMaterial(name, set)); });
    return ids;
}

ScheduledSandStroke readStroke(Value line, const SandMaterials& set) {
    std::vector<std::string_view> keys = {"tick", "except", "only"};
    forEachField<SandStroke>([&](const FieldInfo& field) { keys.emplace_back(field.name); });
    line.rejectOtherKeys(keys);
    const Value tick = line.at("tick");
    if (tick.number() < 1)
        tick.failExpecting("1 or more: the first tick is 1");
    ScheduledSandStroke scheduled;
    scheduled.when.tick = tick.integer(1, formats::kMaxExactInteger);

    SandStroke& stroke = scheduled.stroke;
    forEachField(stroke, [&]<typename Type>(const FieldInfo& field, Type& member) {
        if constexpr (std::same_as<Type, SandId>)
            member = readStrokeMaterial(line.at(field.name), set);
        else if constexpr (std::same_as<Type, SandPoint>)
            member = readSandPoint(line.at(field.name));
        else if constexpr (std::same_as<Type, std::optional<SandPoint>>)
            member = line.find(field.name).transform(readSandPoint);
        else if (const std::optional<Value> value = line.find(field.name))
            formats::readValue(*value, member, field.range);
    });
    if (const std::optional<Value> only = line.find("only"))
        stroke.excluded = ~readStrokeMaterials(*only, set);
    if (const std::optional<Value> except = line.find("except")) {
        if (line.find("only"))
            except->fail("cannot be combined with `only`");
        stroke.excluded = readStrokeMaterials(*except, set);
    }
    if (stroke.percent == 0) // Valid from a host, but in a script it would paint nothing.
        line.at("percent").failExpecting("1 to 100");
    const SandPoint end = stroke.to.value_or(stroke.from);
    const int length = std::max(std::abs(end.x - stroke.from.x), std::abs(end.y - stroke.from.y));
    if (stroke.brush == SandBrush::Round && length > SandStroke::kMaxRoundLength)
        line.at("to").fail(formatText("is {} cells away, and a round stroke's limit is {}", length,
                                      SandStroke::kMaxRoundLength));
    return scheduled;
}

} // namespace

std::vector<ScheduledSandStroke> readSandStrokes(const Source& source,
                                                 const SandMaterials& materials) {
    const formats::Document document = formats::parseJson(source, {.isJsonLines = true});
    std::vector<ScheduledSandStroke> strokes;
    document.forEachRecord([&](Value line) { strokes.push_back(readStroke(line, materials)); });
    return strokes;
}

} // namespace wildfire
