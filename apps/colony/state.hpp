// The colony's state outside the consequences, and its serialisation.
#pragma once

#include <wildfire/consequences/entities.hpp>

#include <cstddef>
#include <span>

namespace wildfire::colony {

enum class Activity {
    Idle,
    Wandering,
    Fleeing,
    Returning,
    Firefighting, ///< Following the order that the consequences gave it.
    Fetching,     ///< Going to `store` for goods that `site` lacks.
    Repairing,    ///< Carrying them to `site`.
    Gathering,    ///< Going to the ash in `cell`.
    Unloading,    ///< Carrying its load to `store`.
    Collecting,   ///< Going to `store` for the ash that `cell` needs.
    Fertilizing,  ///< Going on to `cell`.
};

struct Job {
    Activity activity = Activity::Idle;
    EntityId site = {};
    EntityId store = {};
    std::uint32_t cell = 0;

    /// Whether the job is done at `cell`, and not at getWorkplace().
    bool isFieldWork() const {
        return activity == Activity::Gathering || activity == Activity::Fertilizing;
    }
    EntityId getWorkplace() const { return activity == Activity::Repairing ? site : store; }
};

/// A creature's AI and movement state. Its health and position are in the consequences.
struct Agent {
    CreatureId id = {};
    bool isChild = false;
    std::uint32_t home = 0;
    std::uint32_t lastCell = 0; ///< Its cell before the last tick.
    Job job = {};
    std::vector<std::uint32_t> path = {}; ///< The next step is last.
    int stepProgress = 0;                 ///< Progress towards the next cell, in percent.
    int idleTicks = 0;                    ///< Ticks until it searches for a job.
    Goods load = {};
    std::vector<std::uint32_t> unreachableCells = {}; ///< Of sites, stores and fields.
};

/// The sum of the amounts in `goods`.
inline int getTotal(const Goods& goods) {
    int total = 0;
    for (const auto& [name, amount] : goods)
        total += amount;
    return total;
}

using TemplateCounts = std::map<std::string, int, std::less<>>;

/// The entity and creature counts at creation.
struct Census {
    std::uint64_t trees = 0;
    std::uint64_t otherPlants = 0;
    std::uint64_t buildings = 0;
    std::uint64_t creatures = 0;
    TemplateCounts unknownTemplates = {};
};

/// Totals that the consequences do not count.
struct Statistics {
    std::uint64_t steps = 0;
    std::uint64_t returns = 0; ///< Completed walks home.
    std::uint64_t berms = 0;   ///< Cells.
    std::uint64_t fans = 0;
    std::uint64_t plantsCleared = 0;
    std::uint64_t goodsCleared = 0; ///< In cleared plants and structures.
    std::uint64_t entitiesBlasted = 0;
    std::uint64_t goodsBlasted = 0;
};

/// A plant that fire killed, until it is mature again.
struct Planting {
    EntityId plant = {}; ///< The default for the one tick between the dead plant and its seedling.
    std::string name = {};
    Goods yield = {};
    std::vector<std::uint32_t> cells = {}; ///< Its footprint, during that tick.
    int progress = 0;                      ///< In hundredths of a tick.
};

struct Regrowth {
    int ticks = 0; ///< As in SetRegrowth.
    std::uint64_t regrownCount = 0;
    std::vector<Planting> plantings = {};
};

struct State {
    Census census;
    Statistics statistics;
    bool hasBurnt = false; ///< No agent searches for ash until this is set.
    std::vector<Agent> agents;
    std::vector<EntityId> buildings; ///< Avoids scanning all entities. May hold stale ids.
    Regrowth regrowth;
};

std::vector<std::byte> encode(const State& state);

/// Returns nullopt for another host's data. Throws BadFile if `bytes` are corrupt.
std::optional<State> decodeState(std::span<const std::byte> bytes);

} // namespace wildfire::colony
