// What the tables of built-in scenarios share. An entry has an `info`, and its own way to build.
#pragma once

#include "base/checks.hpp"

#include <wildfire/scenario.hpp>

#include <array>
#include <cstddef>
#include <string>
#include <string_view>

namespace wildfire::scene {

template <typename Entry, std::size_t kCount>
constexpr auto listScenarioInfos(const std::array<Entry, kCount>& entries) {
    std::array<decltype(Entry::info), kCount> infos{};
    for (std::size_t index = 0; index < kCount; ++index)
        infos[index] = entries[index].info;
    return infos;
}

/// Throws InvalidArgument for an unknown name, and lists the known ones.
template <typename Entry, std::size_t kCount>
const Entry& findScenario(const std::array<Entry, kCount>& entries, const char* solver,
                          std::string_view name) {
    std::string names;
    for (const Entry& entry : entries) {
        if (entry.info.name == name)
            return entry;
        names += names.empty() ? "" : ", ";
        names += entry.info.name;
    }
    fail(ErrorCode::InvalidArgument, "there is no {} scenario \"{}\"; choose from {}", solver, name,
         names);
}

/// A scenario's own size, but for the sides that the settings give.
inline Size resolveScenarioSize(const ScenarioInfo& info, const ScenarioSettings& settings) {
    return {settings.width.value_or(info.size.width), settings.height.value_or(info.size.height),
            settings.depth.value_or(info.size.depth)};
}

} // namespace wildfire::scene
