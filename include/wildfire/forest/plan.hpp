// The input from which a Forest is built. Units are metres and kilograms. Unlike the fire grid, y
// is up.
#pragma once

#include <wildfire/fields.hpp>

#include <cstdint>
#include <optional>
#include <vector>

namespace wildfire {

/// In metres along each axis. Further from the origin, a float cannot resolve a millimetre.
inline constexpr float kMaxForestCoordinate = 20'000;
inline constexpr FieldRange kForestCoordinateRange = {-kMaxForestCoordinate, kMaxForestCoordinate};

struct ForestPoint {
    float x = 0;
    float y = 0;
    float z = 0;

    bool operator==(const ForestPoint&) const = default;
};

// clang-format off
WILDFIRE_FIELDS(ForestPoint,
    WILDFIRE_FIELD(x, kForestCoordinateRange, "m"),
    WILDFIRE_FIELD(y, kForestCoordinateRange, "m"),
    WILDFIRE_FIELD(z, kForestCoordinateRange, "m"))
// clang-format on

enum class Species : std::uint8_t { Conifer, Broadleaf, Shrub };

WILDFIRE_ENUM_NAMES(Species, "conifer", "broadleaf", "shrub")

/// Of dry wood, in kg/m3.
float woodDensity(Species species);

struct TreePlan {
    static constexpr float kMaxMoisture = 4;
    static constexpr float kMaxFoliageMass = 1e5F;

    Species species = Species::Conifer;

    /// Water mass over dry mass, 0 to 4: 0.1 is very dry, and 1 is live foliage.
    float moisture = 0.3F;

    /// Dry kilograms, distributed over the branches with leaves by length. If empty, it is
    /// estimated from the trunk's radius.
    std::optional<float> foliageMass = {};

    bool operator==(const TreePlan&) const = default;
};

// clang-format off
WILDFIRE_FIELDS(TreePlan,
    WILDFIRE_FIELD(species),
    WILDFIRE_FIELD(moisture, {0, TreePlan::kMaxMoisture}),
    WILDFIRE_FIELD(foliageMass, {0, TreePlan::kMaxFoliageMass}, "kg"))
// clang-format on

/// A module's root, or the far end of a branch. A module whose root lies on a node of another
/// module of its tree, to the millimetre, is that module's child.
struct NodePlan {
    static constexpr float kMaxRadius = 10;

    std::uint32_t tree = 0;   ///< Index into ForestPlan::trees.
    std::uint32_t module = 0; ///< Any identifier that is unique within the tree.
    std::int32_t parent = -1; ///< Index of a node of the same module; -1 for the module's root.
    ForestPoint position = {};
    float radius = 0.01F;
    bool leaves = false; ///< On the branch that ends here.

    bool operator==(const NodePlan&) const = default;
};

// clang-format off
WILDFIRE_FIELDS(NodePlan,
    WILDFIRE_FIELD(tree),
    WILDFIRE_FIELD(module),
    WILDFIRE_FIELD(parent),
    WILDFIRE_FIELD(position),
    WILDFIRE_FIELD(radius, {0, NodePlan::kMaxRadius}, "m"),
    WILDFIRE_FIELD(leaves))
// clang-format on

/// A grid of samples whose outermost lie on the plot's edges. A single sample is a constant.
struct GroundMap {
    int columns = 1;                ///< Along x.
    int rows = 1;                   ///< Along z.
    std::vector<float> values = {}; ///< At `column + row * columns`, from the minimum x and z.

    bool operator==(const GroundMap&) const = default;
};

/// The plot, centred on the origin. Fields left at 0 or empty are derived from the trees.
struct ForestGround {
    float width = 0;  ///< Along x.
    float length = 0; ///< Along z.

    GroundMap height = {};         ///< If empty, interpolated from the trees' bases.
    GroundMap litter = {};         ///< Dry kg/m2. If empty, derived from the foliage above.
    GroundMap litterMoisture = {}; ///< Water over dry mass. If empty, derived from the trees'.

    /// Samples `map` bilinearly at (x, z), clamped to the plot's edges.
    float at(const GroundMap& map, float x, float z) const;
    float heightAt(float x, float z) const { return at(height, x, z); }

    bool operator==(const ForestGround&) const = default;
};

struct ForestPlan {
    std::vector<TreePlan> trees = {};
    std::vector<NodePlan> nodes = {}; ///< In any order.
    ForestGround ground = {};

    bool operator==(const ForestPlan&) const = default;
};

} // namespace wildfire
