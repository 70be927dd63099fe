// The entities and creatures that a fire harms, as a host defines them and reads them back.
#pragma once

#include <wildfire/consequences/settings.hpp>

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

namespace wildfire {

/// Goes stale when its object is removed, even if the index is used again. The default names none.
/// Indices are small and dense, so they suit a host's arrays. Ids survive a save.
template <typename Tag>
struct Id {
    std::uint32_t index = 0;
    std::uint32_t generation = 0;

    explicit operator bool() const { return generation != 0; }
    bool operator==(const Id&) const = default;
};

/// The cell index of an entity, creature or event that is outside the fire's window.
inline constexpr std::uint32_t kOutsideWindow = 0xffffffff;

using EntityId = Id<struct EntityTag>;
using CreatureId = Id<struct CreatureTag>;

WILDFIRE_FIELDS(EntityId, WILDFIRE_FIELD(index), WILDFIRE_FIELD(generation))
WILDFIRE_FIELDS(CreatureId, WILDFIRE_FIELD(index), WILDFIRE_FIELD(generation))

struct EntityDefinition {
    std::string name; ///< Of its template.

    /// The template's box is mirrored, turned about this cell and filled. A structure's fuel and
    /// flammability come from its goods. A berm also bares the ground under it; a tunnel fills
    /// none.
    Position place = {};
    int quarterTurns = 0; ///< Clockwise from above, 0 to 3. Unturned, a fan blows north.
    bool flipped = false; ///< Mirrored east to west.

    /// Or else cells of any shape that the grid already holds, which keep the fuel that they have.
    /// The first stands for the entity in events.
    std::vector<std::uint32_t> cells = {};

    std::optional<Goods> goods = {}; ///< Yield or goods invested; left out, the template's.
    Goods stored = {};
    bool dead = false;      ///< A plant that was dead before any fire.
    std::uint64_t user = 0; ///< The host's own; it is saved.
};

/// In the order in which replay logs store them.
// clang-format off
WILDFIRE_FIELDS(EntityDefinition,
    WILDFIRE_FIELD(name), WILDFIRE_FIELD(place), WILDFIRE_FIELD(quarterTurns),
    WILDFIRE_FIELD(flipped), WILDFIRE_FIELD(goods), WILDFIRE_FIELD(stored), WILDFIRE_FIELD(dead),
    WILDFIRE_FIELD(user), WILDFIRE_FIELD(cells))
// clang-format on

/// What the game did to an entity. Parts that are left out stay as they are.
struct EntityUpdate {
    std::optional<bool> active = {}; ///< A paused fan, station or heat user does nothing.
    std::optional<bool> dry = {};    ///< Plants: drier cells, which catch sooner and may spark.
    std::optional<bool> dead = {};   ///< Plants: withered, or revived. Not one that fire killed.
    std::optional<Goods> yield = {}; ///< Plants: as if unburnt, after growth or a harvest.
};

// clang-format off
WILDFIRE_FIELDS(EntityUpdate,
    WILDFIRE_FIELD(active), WILDFIRE_FIELD(dry), WILDFIRE_FIELD(dead), WILDFIRE_FIELD(yield))
// clang-format on

struct EntityState {
    std::string_view name; ///< Of its template; valid while the Consequences live.
    EntityKind kind = EntityKind::Building;
    std::uint32_t cell = 0; ///< The first of its footprint in the window, or kOutsideWindow.
    int quarterTurns = 0;
    std::uint64_t user = 0;

    int capacity = 0; ///< The fuel score of its yield or of the goods invested, when whole.
    int damage = 0;   ///< Percent; 0 only when it is whole, and 100 only when nothing is left.
    int stage = 0;    ///< Of a structure: its template's `stages` when whole, down to 0.

    bool burning = false;
    bool hot = false;     ///< Burning, or dangerously warm: no work and no repair.
    bool closed = false;  ///< A structure that is burning or damaged.
    bool charred = false; ///< A plant that fire killed, or a damaged structure, once it is out.
    bool dead = false;
    bool dry = false;
    bool active = true;
    bool spent = false; ///< Dynamite that went off, a detonator that heat reached, a weak tunnel.

    bool operator==(const EntityState&) const = default;
};

// clang-format off
WILDFIRE_FIELDS(EntityState,
    WILDFIRE_FIELD(name), WILDFIRE_FIELD(kind), WILDFIRE_FIELD(cell), WILDFIRE_FIELD(quarterTurns),
    WILDFIRE_FIELD(user), WILDFIRE_FIELD(capacity), WILDFIRE_FIELD(damage), WILDFIRE_FIELD(stage),
    WILDFIRE_FIELD(burning), WILDFIRE_FIELD(hot), WILDFIRE_FIELD(closed), WILDFIRE_FIELD(charred),
    WILDFIRE_FIELD(dead), WILDFIRE_FIELD(dry), WILDFIRE_FIELD(active), WILDFIRE_FIELD(spent))
// clang-format on

struct EntityGoods {
    Goods goods;   ///< What is left of the yield or of the goods invested.
    Goods missing; ///< What fire took of them. Delivering it repairs a structure.
    Goods stored;

    bool operator==(const EntityGoods&) const = default;
};

/// What a creature met in one tick, in its own cell and the one that it stands on.
struct Exposure {
    int fire = 0;       ///< Burning cells, 0 to 2.
    int heat = 0;       ///< 0 to 15.
    int smoke = 0;      ///< 0 to 7.
    int toxicSmoke = 0; ///< The smoke's contamination, 0 to 7.
    int steam = 0;      ///< 0 to 7.
    int ash = 0;        ///< 0 to 6.
    int taintedAsh = 0; ///< The ash's contamination, 0 to 7.
    int wet = 0;        ///< 0 to 3.

    bool operator==(const Exposure&) const = default;
};

// clang-format off
WILDFIRE_FIELDS(Exposure,
    WILDFIRE_FIELD(fire), WILDFIRE_FIELD(heat), WILDFIRE_FIELD(smoke), WILDFIRE_FIELD(toxicSmoke),
    WILDFIRE_FIELD(steam), WILDFIRE_FIELD(ash), WILDFIRE_FIELD(taintedAsh), WILDFIRE_FIELD(wet))
// clang-format on

enum class Breath { Clear, Coughing, Choking };
enum class Burns { Unhurt, Singed, Burned };
enum class CrewRole { None, Warden, Bucket, Stamper };
enum class Task { None, FetchWater, Fight };

WILDFIRE_ENUM_NAMES(Breath, "clear", "coughing", "choking")
WILDFIRE_ENUM_NAMES(Burns, "unhurt", "singed", "burned")
WILDFIRE_ENUM_NAMES(CrewRole, "none", "warden", "bucket", "stamper")
WILDFIRE_ENUM_NAMES(Task, "none", "fetchWater", "fight")

/// Where a firefighter should go. The host walks it to any cell that is within `reach` of the
/// target along both ground axes and within `height` layers; there the work is done for it.
struct Order {
    Task task = Task::None;
    std::uint32_t target = 0; ///< A burning cell, open water, or a cell of `store`.
    int reach = 0;
    int height = 0;
    EntityId store = {}; ///< Set when the water is stored water.

    bool operator==(const Order&) const = default;
};

// clang-format off
WILDFIRE_FIELDS(Order,
    WILDFIRE_FIELD(task), WILDFIRE_FIELD(target), WILDFIRE_FIELD(reach), WILDFIRE_FIELD(height),
    WILDFIRE_FIELD(store))
// clang-format on

struct CreatureDefinition {
    std::uint32_t cell = 0; ///< The one that it stands in: above the ground.
    std::uint64_t user = 0; ///< The host's own; it is saved.
};

WILDFIRE_FIELDS(CreatureDefinition, WILDFIRE_FIELD(cell), WILDFIRE_FIELD(user))

struct CreatureState {
    std::uint32_t cell = 0; ///< kOutsideWindow while the window has left it behind.
    std::uint64_t user = 0;

    Exposure exposure = {}; ///< Of the last tick.
    int smokeDose = 0;
    int burnDose = 0;
    Breath breath = Breath::Clear;
    Burns burns = Burns::Unhurt;

    bool fleeing = false; ///< It should drop everything and make for a cell of path cost 0.
    bool incapacitated = false;
    bool dead = false;
    bool canWork = true; ///< Not while it is fleeing, choking or burned.
    int speed = 100;     ///< Percent, of walking and of work.

    EntityId job = {};
    CrewRole role = CrewRole::None;
    EntityId station = {};
    int loads = 0; ///< Uses of water that it carries.
    Order order = {};

    bool operator==(const CreatureState&) const = default;
};

// clang-format off
WILDFIRE_FIELDS(CreatureState,
    WILDFIRE_FIELD(cell), WILDFIRE_FIELD(user), WILDFIRE_FIELD(exposure), WILDFIRE_FIELD(smokeDose),
    WILDFIRE_FIELD(burnDose), WILDFIRE_FIELD(breath), WILDFIRE_FIELD(burns),
    WILDFIRE_FIELD(fleeing), WILDFIRE_FIELD(incapacitated), WILDFIRE_FIELD(dead),
    WILDFIRE_FIELD(canWork), WILDFIRE_FIELD(speed), WILDFIRE_FIELD(job), WILDFIRE_FIELD(role),
    WILDFIRE_FIELD(station), WILDFIRE_FIELD(loads), WILDFIRE_FIELD(order))
// clang-format on

/// Which plants a cell is to be fertilised for: crops, or trees and bushes. None removes the mark.
enum class Designation { None, Crops, Forestry };
WILDFIRE_ENUM_NAMES(Designation, "none", "crops", "forestry")

enum class FieldStatus {
    Pending,      ///< It needs a unit of ash.
    Applied,      ///< It has enough, counting what is on its way.
    NoGrowable,   ///< No living plant of the designated sort stands there.
    Blocked,      ///< Its ash or soil is tainted.
    NoGoods,      ///< Only from fertilize(): the store has none.
    Undesignated, ///< Likewise: the cell is not marked, or no longer.
};

struct DesignatedCell {
    std::uint32_t cell = 0;
    Designation designation = Designation::None;
    FieldStatus status = FieldStatus::Pending;

    bool operator==(const DesignatedCell&) const = default;
};

} // namespace wildfire
