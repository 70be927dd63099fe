#pragma once

#include <wildfire/fields.hpp>

#include <memory>
#include <span>
#include <vector>

namespace wildfire {

/// Where the wind blows to: x east, y north. Length 0 is calm and 1 is full wind.
/// A solver rounds each part to 1/256 when it is queued, so every machine sees the same wind.
struct Wind {
    float x = 0;
    float y = 0;

    bool operator==(const Wind&) const = default;
};

WILDFIRE_FIELDS(Wind, WILDFIRE_FIELD(x), WILDFIRE_FIELD(y))

/// Throws unless the length is at most 1. It allows 2% more, so that (0.71, 0.71) passes.
void validate(Wind wind);

/// Where the samples of a WindField lie. Each covers a square of columns.
struct WindFieldLayout {
    int width = 0; ///< In samples.
    int height = 0;
    int spacing = 8; ///< Cells along the side of a sample.
    int originX = 0; ///< The first sample's first cell; in world coordinates, with a worldOrigin.
    int originY = 0;

    bool operator==(const WindFieldLayout&) const = default;
};

// clang-format off
WILDFIRE_FIELDS(WindFieldLayout,
    WILDFIRE_FIELD(width, {0, 4096}),
    WILDFIRE_FIELD(height, {0, 4096}),
    WILDFIRE_FIELD(spacing, {1, 4096}),
    WILDFIRE_FIELD(originX, {-(1 << 30), 1 << 30}),
    WILDFIRE_FIELD(originY, {-(1 << 30), 1 << 30}))
// clang-format on

/// Local winds that FireRules::natural() adds to the uniform one, for flames and embers. A cell
/// outside the field takes the nearest sample. It is immutable, and cheap to copy.
class WindField {
public:
    WindField() = default; ///< Calm everywhere.

    /// `winds` has a value for each sample, at x + y * width. Throws if one is invalid.
    WindField(const WindFieldLayout& layout, std::span<const Wind> winds);

    const WindFieldLayout& layout() const { return layout_; }
    std::span<const Wind> winds() const { return winds_ ? *winds_ : std::span<const Wind>(); }

    bool operator==(const WindField& other) const;

private:
    WindFieldLayout layout_;
    std::shared_ptr<const std::vector<Wind>> winds_;
};

} // namespace wildfire
