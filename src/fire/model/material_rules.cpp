#include "fire/model/material_rules.hpp"

#include "base/checks.hpp"

#include <algorithm>
#include <ranges>

namespace wildfire::levels {
namespace {

bool matchesRule(const MaterialRule& rule, const MaterialUse& use) {
    return rule.colour ? rule.colour == use.colour
                       : use.number >= rule.first && use.number <= rule.last;
}

std::string formatRuleKey(const MaterialRule& rule) {
    if (rule.colour)
        return formatText("#{:06x}", *rule.colour);
    return rule.first == rule.last ? std::to_string(rule.first)
                                   : formatText("{}-{}", rule.first, rule.last);
}

} // namespace

std::int64_t getMaxSide(std::uint64_t maxCells) {
    constexpr std::uint64_t kDefaultMaxSide = 2048;
    return static_cast<std::int64_t>(std::clamp<std::uint64_t>(
        kDefaultMaxSide * maxCells / kDefaultMaxCells, kDefaultMaxSide, Grid::kMaxSide));
}

bool isWithinLimits(const Sides& sides, std::uint64_t maxCells) {
    return std::ranges::max(sides) <= getMaxSide(maxCells) &&
           static_cast<std::uint64_t>(sides[0] * sides[1] * sides[2]) <= maxCells;
}

std::optional<MaterialKind> findKindOfCode(std::span<const MaterialRule> rules, int code) {
    for (const MaterialRule& rule : std::views::reverse(rules)) {
        if (matchesRule(rule, {.number = code}))
            return rule.kind;
    }
    return std::nullopt;
}

void applyRules(std::span<const MaterialRule> rules, const char* noun, Level& level) {
    for (const MaterialRule& rule : rules) {
        requireRange("a material rule's kind", static_cast<int>(rule.kind), 0,
                     static_cast<int>(MaterialKind::Path));
        const FireMaterials& materials = level.map.fireMaterials;
        if (!rule.fireMaterial.empty() &&
            materials.at(materials.getIndex(rule.fireMaterial)).kind != rule.kind)
            fail(ErrorCode::InvalidArgument, "a material rule's kind, {}, is not that of \"{}\"",
                 toString(rule.kind), rule.fireMaterial);
        bool isUsed = false;
        for (MaterialUse& use : level.materials) {
            if (!matchesRule(rule, use))
                continue;
            use.kind = rule.kind;
            use.fireMaterial = rule.fireMaterial;
            use.isGuess = false;
            isUsed = true;
        }
        if (!isUsed)
            level.notices.push_back(
                formatText("no {} is {}, so its rule changes nothing", noun, formatRuleKey(rule)));
    }
    std::ranges::stable_sort(level.materials, std::greater(), &MaterialUse::count);
}

int findDownsampleFactor(std::uint64_t maxCells, const std::function<Sides(int factor)>& getSides) {
    int factor = 1;
    while (!isWithinLimits(getSides(factor), maxCells))
        ++factor;
    return factor;
}

std::string formatResamplingNotice(const Sides& full, int factor, std::uint64_t maxCells) {
    return formatText("{}x{}x{} cells are more than the limit of {}, or of {} a side, so it is "
                      "resampled to 1/{} of its size; --max-cells raises the limit. "
                      "Positions, as in --ignite, count cells of the resampled map: divide the "
                      "file's by {}",
                      full[0], full[1], full[2], maxCells, getMaxSide(maxCells), factor, factor);
}

} // namespace wildfire::levels
