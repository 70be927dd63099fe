// Shared by the level importers.
#pragma once

#include <wildfire/level.hpp>

#include <array>
#include <functional>

namespace wildfire::levels {

/// Air above the highest cell, for flames and smoke.
inline constexpr int kHeadroom = 8;

/// A float holds every integer up to this.
inline constexpr int kMaxFuelCode = 1 << 24;
/// The limit on distinct codes in a fuel grid or a fuel table.
inline constexpr std::size_t kMaxFuelCodeCount = 4096;

/// The kind of the last of `rules` whose range includes `code`.
std::optional<MaterialKind> findKindOfCode(std::span<const MaterialRule> rules, int code);

/// Gives each of `level.materials` the kind of the last rule that matches it, sorts them by count,
/// and adds a notice for each rule that matches none. `noun` is such as "fuel code". The rules'
/// fire materials must be among the map's.
void applyRules(std::span<const MaterialRule> rules, const char* noun, Level& level);

using Sides = std::array<std::int64_t, 3>;

/// By default it is the longest side of a 3D texture that every desktop GPU allows.
std::int64_t getMaxSide(std::uint64_t maxCells);
bool isWithinLimits(const Sides& sides, std::uint64_t maxCells);

/// The smallest integer factor that brings a source within `maxCells`. `getSides` returns the
/// downsampled sides for a factor.
int findDownsampleFactor(std::uint64_t maxCells, const std::function<Sides(int factor)>& getSides);

std::string formatResamplingNotice(const Sides& full, int factor, std::uint64_t maxCells);

constexpr std::int64_t downsampleSide(std::int64_t side, int factor) {
    return (side + factor - 1) / factor;
}

} // namespace wildfire::levels
