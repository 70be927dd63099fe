// Crews: target selection, water supply, and the changes that they queue.
#include "consequences/services.hpp"

#include "base/checks.hpp"
#include "base/positions.hpp"

#include <algorithm>
#include <cstdlib>

namespace wildfire::consequences {
namespace {

using CreatureKind = CreatureEvent::Kind;

constexpr std::uint32_t kInjurySalt = 3;

// In squared cells: how much farther a firefighter goes for a better target.
constexpr int kOpenGroundPenalty = 36;
constexpr int kTakenPenalty = 100;
constexpr int kHarmlessPenalty = 900; ///< For flames that have nothing left to light.
constexpr int kPerLayerPenalty = 4;

constexpr int kWaterReach = 1;        ///< Cells, along the ground.
constexpr int kWaterHeight = 3;       ///< Layers.
constexpr int kUnreachableRadius = 3; ///< Cells around a target that had no path.
constexpr std::size_t kMaxUnreachableCells = 8;
constexpr int kUnreachableTicks = 100;
constexpr int kIdleTicks = 4; ///< Between an idle firefighter's searches.

/// Updates one firefighter for one tick.
class Firefighter {
public:
    Firefighter(World& world, std::uint32_t index, const std::vector<std::uint32_t>& crew)
        : world_(world),
          cache_(world.cache),
          index_(index),
          crew_(crew),
          creature_(world.creatures.items.edit(index)),
          state_(creature_.state),
          rules_(getCrewRules(world, state_.role)),
          position_(getPosition(state_.cell)) {}

    void update() {
        if (world_.tick >= creature_.unreachableExpiryTick)
            creature_.unreachableCells.clear();
        const Order old = state_.order;
        if (!isOnDuty()) {
            state_.order = {};
        } else {
            const bool isWaiting = old.task == Task::None && world_.tick < creature_.readyTick;
            if (!isOrderValid(old) && !isWaiting)
                plan();
            if (state_.order.task == Task::Fight && !isInReach())
                retargetAdjacentFire();
            if (state_.order.task != Task::None && world_.tick >= creature_.readyTick &&
                isInReach())
                work();
        }
        creature_.orderChanged |= state_.order != old;
        if (state_.order.task != Task::None && state_.station)
            soundAlarm();
    }

private:
    Position getPosition(std::uint32_t cell) const { return cache_.grid().position(cell); }

    bool isOnDuty() const {
        if (!state_.station)
            return state_.canWork;
        const Entity& station = world_.entities.at(state_.station);
        return state_.canWork && station.active && !station.closed && !station.parts.empty();
    }

    bool givesWater(EntityId store) const {
        return world_.entities.contains(store) && !world_.entities.at(store).parts.empty() &&
               world_.burnStates[store.index].hotCells == 0 &&
               getStock(world_.entities.at(store), world_.waterGood) > 0;
    }

    bool usesWater() const { return rules_.loads > 0; }

    /// The burning external plant whose foot is in `cell`, if any. Stamping does not reach one.
    EntityId findBurningTree(std::uint32_t cell) const {
        const auto found = world_.burningExternalPlants.lower_bound({cell, 0});
        if (!usesWater() || found == world_.burningExternalPlants.end() || found->first != cell)
            return {};
        return world_.entities.getId(found->second);
    }

    bool isOrderValid(const Order& order) const {
        if (order.task == Task::FetchWater)
            return order.store ? givesWater(order.store)
                               : cache_.hasTrait(kOpenWater, order.target);
        if (order.task == Task::Fight && findBurningTree(order.target))
            return true;
        if (order.task != Task::Fight || !cache_.hasTrait(kBurning, order.target))
            return false;
        // The front moves while the firefighter walks, so the target is rechecked periodically.
        return (world_.tick + index_) % kIdleTicks != 0 ||
               world_.findOwner(order.target) != nullptr ||
               canSpreadFrom(getPosition(order.target));
    }

    bool isInReach() const {
        const Position target = getPosition(state_.order.target);
        return getGroundDistance(position_, target) <= state_.order.reach &&
               std::max(target.z - position_.z, position_.z - target.z) <= state_.order.height;
    }

    bool isNearUnreachable(Position position) const {
        return std::ranges::any_of(creature_.unreachableCells, [&](std::uint32_t cell) {
            return getGroundDistance(getPosition(cell), position) <= kUnreachableRadius;
        });
    }

    bool canSpreadFrom(Position position) const {
        return std::ranges::any_of(getFaceNeighbours(position), [&](Position next) {
            if (!cache_.grid().contains(next.x, next.y, next.z))
                return false;
            const Cell cell = cache_.cells[cache_.grid().index(next)].cell;
            return cell.canBurn() && cell.water() < static_cast<int>(shared::kWaterMax) &&
                   !cache_.rules().isBurning(cell);
        });
    }

    /// The nearest burning cell or tree, preferring structures, the front, and unassigned targets.
    std::optional<std::uint32_t> findFire() const {
        std::optional<std::span<const Position>> taken;
        const auto penalty = [&](std::uint32_t cell, Position position) -> std::optional<int> {
            if (isNearUnreachable(position))
                return std::nullopt;
            if (!taken)
                taken = listOtherTargets();
            const Entity* owner = world_.findOwner(cell);
            const bool isStructure = owner != nullptr && !isPlant(world_.getTemplate(*owner).kind);
            const bool isTaken = std::ranges::any_of(*taken, [&](Position other) {
                return getGroundDistance(other, position) <= 2 * rules_.splash;
            });
            const bool isHarmless =
                owner == nullptr && !canSpreadFrom(position) && !findBurningTree(cell);
            return (isStructure ? 0 : kOpenGroundPenalty) + (isHarmless ? kHarmlessPenalty : 0) +
                   (isTaken ? kTakenPenalty : 0) +
                   kPerLayerPenalty * std::max(position.z - position_.z, 0);
        };
        const Position centre =
            state_.station
                ? getPosition(world_.entities.at(state_.station).getAnchorCell(world_.cache))
                : position_;
        const Search search = {kBurning, centre, rules_.range, position_, penalty};
        const std::optional<std::uint32_t> cell = cache_.findNearest(search);
        return usesWater() && !world_.burningExternalPlants.empty() ? findNearerTree(search, cell)
                                                                    : cell;
    }

    /// The foot of the burning external plant that is best for `search`, or else `best`.
    std::optional<std::uint32_t> findNearerTree(const Search& search,
                                                std::optional<std::uint32_t> best) const {
        std::int64_t bestScore = INT64_MAX;
        const auto consider = [&](std::uint32_t cell) {
            const Position position = getPosition(cell);
            const std::int64_t distance = getSquaredDistance(position, search.from);
            if (distance >= bestScore || getGroundDistance(position, search.centre) > search.range)
                return;
            const std::optional<int> penalty = search.penalty(cell, position);
            if (penalty && distance + *penalty < bestScore) {
                bestScore = distance + *penalty;
                best = cell;
            }
        };
        if (best)
            consider(*best);
        for (const auto& [cell, index] : world_.burningExternalPlants)
            consider(cell);
        return best;
    }

    std::span<const Position> listOtherTargets() const {
        std::vector<Position>& targets = world_.scratch.takenTargets;
        targets.clear();
        for (const std::uint32_t other : crew_) {
            const Order& order = world_.creatures.items[other].state.order;
            if (other != index_ && order.task == Task::Fight)
                targets.push_back(getPosition(order.target));
        }
        return targets;
    }

    std::optional<std::uint32_t> findOpenWater() const {
        if (creature_.unreachableCells.size() >= kMaxUnreachableCells)
            return std::nullopt;
        const auto penalty = [&](std::uint32_t cell, Position position) -> std::optional<int> {
            const std::optional<std::uint32_t> above = cache_.findCellAbove(cell);
            if (isNearUnreachable(position) || (above && cache_.hasTrait(kOpenWater, *above)))
                return std::nullopt;
            return 0;
        };
        return cache_.findNearest(
            {kOpenWater, position_, world_.rules.waterRange, position_, penalty});
    }

    Order findWater() const {
        if (const std::optional<std::uint32_t> cell = findOpenWater())
            return {Task::FetchWater, *cell, kWaterReach, kWaterHeight};
        Order best;
        int nearest = Grid::kMaxSide;
        for (const std::uint32_t index : *world_.waterStores) {
            const EntityId store = world_.entities.getId(index);
            if (!givesWater(store))
                continue;
            for (const FootprintCell& part : world_.entities.at(store).parts) {
                const int distance =
                    getGroundDistance(getPosition(world_.getCell(part)), position_);
                if (distance < nearest && !isNearUnreachable(getPosition(world_.getCell(part)))) {
                    nearest = distance;
                    best = {Task::FetchWater, world_.getCell(part), kWaterReach, kWaterHeight,
                            store};
                }
            }
        }
        return best;
    }

    bool needsWater() const { return usesWater() && state_.loads == 0; }

    void plan() {
        state_.order = {};
        if (const std::optional<std::uint32_t> fire = findFire())
            state_.order =
                needsWater() ? findWater() : Order{Task::Fight, *fire, rules_.reach, rules_.height};
        if (state_.order.task == Task::None)
            creature_.readyTick = std::max(creature_.readyTick, world_.tick + kIdleTicks);
    }

    /// Otherwise a front between the firefighter and its target would overrun it.
    void retargetAdjacentFire() {
        const auto penalty = [&](std::uint32_t /*cell*/, Position position) -> std::optional<int> {
            if (std::abs(position.z - position_.z) > rules_.height || !canSpreadFrom(position))
                return std::nullopt;
            return 0;
        };
        const int range = std::min(rules_.reach, 1);
        if (const auto flames =
                cache_.findNearest({kBurning, position_, range, position_, penalty}))
            state_.order.target = *flames;
    }

    void drawWater() {
        const EntityId store = state_.order.store;
        if (store)
            changeStock(world_, store.index, world_.waterGood, -1);
        ++(store ? world_.counters.storedWaterDrawn : world_.counters.naturalWaterDrawn);
        state_.loads = rules_.loads;
    }

    /// Water soaks all that could burn. Stamping removes heat, and the fuel of burning cover.
    void fight() {
        const bool stamps = !usesWater();
        cache_.forEachAround(state_.order.target, rules_.splash, [&](std::uint32_t cell) {
            const CachedCell& cached = cache_.cells[cell];
            if (!stamps && cached.cell.canBurn())
                world_.queue({.cell = cell, .setWater = shared::kWaterMax});
            else if (stamps && cached.owner == 0 && cache_.hasTrait(kBurning, cell))
                world_.queue({.cell = cell, .setFuel = 0, .setHeat = 0});
            else if (stamps && cached.cell.heat() > 0)
                world_.queue({.cell = cell, .setHeat = 0});
        });
        state_.loads = std::max(state_.loads - 1, 0);
        world_.counters.sprays += state_.role == CrewRole::Warden ? 1 : 0;
        world_.counters.bucketsThrown += state_.role == CrewRole::Bucket ? 1 : 0;
        world_.counters.stamps += state_.role == CrewRole::Stamper ? 1 : 0;
        if (static_cast<int>(world_.getRandom(index_, kInjurySalt) % kPercent) < rules_.risk) {
            state_.burnDose =
                std::min(state_.burnDose + world_.rules.injuryDose, world_.rules.lethalDose);
            creature_.isIdle = false;
        }
    }

    void work() {
        const Order order = state_.order;
        const bool draws = order.task == Task::FetchWater;
        if (draws)
            drawWater();
        else
            fight();
        world_.events.creatures.push_back(
            {draws ? CreatureKind::DrewWater : CreatureKind::FoughtFire,
             world_.creatures.getId(index_), order.target,
             draws ? order.store : findBurningTree(order.target)});
        // The next use waits until the result of this one has been applied.
        creature_.readyTick = std::max(world_.tick + rules_.pause, world_.getApplyTick());
        if (draws || needsWater())
            plan();
    }

    void soundAlarm() {
        if (passesReportCooldown(world_, world_.entities.edit(state_.station))) {
            ++world_.counters.alarms;
            world_.report(EntityEvent::Kind::Alarm, state_.station.index);
        }
    }

    World& world_;
    GridCache& cache_;
    std::uint32_t index_;
    const std::vector<std::uint32_t>& crew_;
    Creature& creature_;
    CreatureState& state_;
    const CrewRules& rules_;
    Position position_;
};

void setRole(Creature& creature, CrewRole role, EntityId station) {
    CreatureState& state = creature.state;
    creature.orderChanged |= std::exchange(state.order, {}) != Order();
    if (std::exchange(state.role, role) != role)
        state.loads = 0;
    state.station = station;
}

} // namespace

const CrewRules& getCrewRules(const World& world, CrewRole role) {
    if (role == CrewRole::Warden)
        return world.rules.warden;
    return role == CrewRole::Bucket ? world.rules.bucket : world.rules.stamper;
}

void enlist(World& world, CreatureId id, CrewRole role, EntityId station) {
    Creature& creature = world.creatures.edit(id);
    requireRange("the role", static_cast<int>(role), 0, static_cast<int>(CrewRole::Stamper));
    if (role == CrewRole::None)
        station = {};
    if (station) {
        const Template& type = world.getTemplate(world.entities.at(station));
        int others = 0;
        for (std::uint32_t index = 0; index < world.creatures.size(); ++index) {
            const CreatureState& other = world.creatures.items[index].state;
            others += index != id.index && other.station == station && !other.dead ? 1 : 0;
        }
        if (others >= type.crew)
            fail(ErrorCode::LimitExceeded, "a {} allows a crew of {}, and has no free slot",
                 type.name, type.crew);
    }
    setRole(creature, role, station);
}

void giveUp(World& world, CreatureId id) {
    Creature& creature = world.creatures.edit(id);
    if (creature.state.order.task == Task::None)
        return;
    if (creature.unreachableCells.size() >= kMaxUnreachableCells)
        creature.unreachableCells.erase(creature.unreachableCells.begin());
    if (creature.unreachableCells.empty())
        creature.unreachableExpiryTick = world.tick + kUnreachableTicks;
    creature.unreachableCells.push_back(std::exchange(creature.state.order, {}).target);
    creature.orderChanged = true;
}

void updateCrews(World& world) {
    std::vector<std::uint32_t>& crew = world.scratch.crew;
    crew.clear();
    for (std::uint32_t index = 0; index < world.creatures.size(); ++index) {
        const Creature& creature = world.creatures.items[index];
        const bool isEnlisted = creature.state.role != CrewRole::None;
        if ((isEnlisted && creature.state.cell != kOutsideWindow) || creature.orderChanged)
            crew.push_back(index);
    }
    for (const std::uint32_t index : crew) {
        Creature& creature = world.creatures.items.edit(index);
        if (creature.state.station && !world.entities.contains(creature.state.station))
            setRole(creature, CrewRole::None, {});
        if (creature.state.role != CrewRole::None && creature.state.cell != kOutsideWindow)
            Firefighter(world, index, crew).update();
        if (std::exchange(creature.orderChanged, false))
            world.report(CreatureKind::Ordered, index);
    }
}

} // namespace wildfire::consequences
