#include <wildfire/forest/files.hpp>

#include "formats/fields.hpp"

#include <cmath>

namespace wildfire {
namespace {

using namespace formats;

/// Nested structs are flattened into the object. Only the coordinates are required.
template <typename Change>
ForestChange readChangeFields(Value object) {
    Change change;
    std::vector<std::string_view> keys;
    forEachLeafField(change, [&](const FieldInfo& field, auto& member) {
        const std::string_view key = keys.emplace_back(field.name);
        if (key == "x" || key == "y" || key == "z" || object.find(key))
            readValue(object.at(key), member, field.range);
    });
    object.rejectOtherKeys(keys);
    return change;
}

constexpr std::array<std::string_view, 8> kLineKeys = {"ignite", "burner",  "water", "fell",
                                                       "wind",   "weather", "tick",  "time"};

/// In the order of kLineKeys.
constexpr std::array kChangeReaders = {
    readChangeFields<ForestIgnition>, readChangeFields<ForestBurner>,
    readChangeFields<ForestWater>,    readChangeFields<ForestFelling>,
    readChangeFields<ForestWind>,     readChangeFields<ForestWeather>};

std::uint64_t readScheduledTick(Value line, float timeStep) {
    constexpr double kMaxSeconds = 1e9;
    const std::optional<Value> tick = line.find("tick");
    const std::optional<Value> time = line.find("time");
    if (tick && !time)
        return tick->integer(1, kMaxExactInteger);
    if (tick || !time)
        line.failHere("a change needs either a tick or a time in seconds");
    if (time->number() < 0 || time->number() > kMaxSeconds)
        time->failExpecting(formatText("0 to {:.0f} seconds", kMaxSeconds));
    return 1 + std::llround(time->number() / timeStep);
}

} // namespace

std::vector<ScheduledForestChange> readForestChanges(const Source& source, float timeStep) {
    requireRange("timeStep", timeStep, 1e-6F, 1e6F);
    const Document document = parseJson(source, {.isJsonLines = true});
    std::vector<ScheduledForestChange> changes;
    document.forEachRecord([&](Value line) {
        line.rejectOtherKeys(kLineKeys);
        const std::uint64_t tick = readScheduledTick(line, timeStep);
        const std::size_t before = changes.size();
        for (std::size_t kind = 0; kind < kChangeReaders.size(); ++kind) {
            if (const std::optional<Value> object = line.find(kLineKeys[kind]))
                changes.push_back({kChangeReaders[kind](*object), {.tick = tick}});
        }
        if (changes.size() == before)
            line.failHere("a change needs one of ignite, burner, water, fell, wind or weather");
    });
    return changes;
}

} // namespace wildfire
