#include "colony/jobs.hpp"

#include <algorithm>

namespace wildfire::colony {
namespace {

constexpr int kCarryCapacity = 5; ///< Goods.
constexpr int kMaxBuilders = 4;
constexpr std::size_t kMaxUnreachableCells = 64;
constexpr int kAshRange = 40; ///< From home, in steps.

// The maximum working distance from a structure, in cells.
constexpr int kWorkReach = 1;
constexpr int kWorkHeight = 4;

int getAmount(const Goods& goods, std::string_view name) {
    const auto found = goods.find(name);
    return found == goods.end() ? 0 : found->second;
}

bool isUnreachable(const Agent& agent, std::uint32_t cell) {
    return std::ranges::contains(agent.unreachableCells, cell);
}

void eraseEmptyStacks(Goods& goods) {
    std::erase_if(goods, [](const auto& entry) { return entry.second == 0; });
}

std::optional<Region> getWorkRegion(const Context& context, EntityId entity) {
    if (!context.world.contains(entity))
        return std::nullopt;
    const Position first = context.getPosition(entity);
    Region region = {first, first};
    auto& [min, max] = region;
    for (const std::uint32_t cell : context.world.footprint(entity)) {
        const auto [x, y, z] = context.grid().position(cell);
        min = {std::min(min.x, x), std::min(min.y, y), std::min(min.z, z)};
        max = {std::max(max.x, x), std::max(max.y, y), std::max(max.z, z)};
    }
    return region.expanded(kWorkReach, kWorkHeight);
}

} // namespace

const std::vector<JobPlanner::Structure>& JobPlanner::structures() {
    if (structures_)
        return *structures_;
    std::vector<Structure>& list = structures_.emplace();
    for (const EntityId entity : context_.state.buildings) {
        if (!context_.world.contains(entity))
            continue;
        const EntityState state = context_.world.state(entity);
        const Position position = context_.grid().position(state.cell);
        if (!state.hot)
            list.push_back({.id = entity,
                            .cell = state.cell,
                            .position = position,
                            .isOpen = !state.closed,
                            .needsRepair = state.damage > 0 &&
                                           !context_.terrain.isFireNear(position, kSightRadius),
                            .goods = context_.world.goods(entity)});
    }
    return list;
}

const std::vector<DesignatedCell>& JobPlanner::designations() {
    return designations_ ? *designations_ : designations_.emplace(context_.world.designations());
}

/// A closed building supplies goods only for its own repair.
const JobPlanner::Structure* JobPlanner::findNearestStore(const Agent& agent, Position position,
                                                          std::string_view good, EntityId site) {
    const Structure* nearest = nullptr;
    for (const Structure& store : structures()) {
        if ((store.isOpen || store.id == site) && getAmount(store.goods.stored, good) > 0 &&
            !isUnreachable(agent, store.cell) &&
            (nearest == nullptr ||
             distance(position, store.position) < distance(position, nearest->position)))
            nearest = &store;
    }
    return nearest;
}

int JobPlanner::countWorkers(EntityId site) const {
    return static_cast<int>(std::ranges::count_if(
        context_.state.agents, [&](const Agent& agent) { return agent.job.site == site; }));
}

bool JobPlanner::isClaimed(std::uint32_t cell) const {
    return std::ranges::any_of(context_.state.agents, [&](const Agent& agent) {
        return agent.job.activity >= Activity::Gathering && agent.job.cell == cell;
    });
}

std::optional<Job> JobPlanner::find(const Agent& agent) {
    if (!context_.state.hasBurnt && designations().empty())
        return std::nullopt;
    const Position position = context_.getPosition(agent);
    std::optional<Job> job = findRepair(agent, position);
    if (job)
        return job;

    const int carried = getTotal(agent.load);
    if (carried == 0)
        job = findFertilizing(agent, position);
    const bool carriesOnlyAsh = carried == getAmount(agent.load, context_.world.settings().ashGood);
    const bool isNearHome = distance(position, context_.grid().position(agent.home)) < kAshRange;
    if (!job && context_.state.hasBurnt && carriesOnlyAsh && carried < kCarryCapacity && isNearHome)
        job = findAsh(agent, position);
    if (!job && carried > 0)
        job = findUnloading(agent, position);
    return job;
}

std::optional<Job> JobPlanner::findRepair(const Agent& agent, Position position) {
    std::optional<Job> best;
    int minSteps = 0;
    for (const Structure& site : structures()) {
        if (!site.needsRepair || isUnreachable(agent, site.cell) ||
            countWorkers(site.id) >= kMaxBuilders)
            continue;
        for (const auto& [good, amount] : site.goods.missing) {
            Job job = {.activity = Activity::Repairing, .site = site.id};
            int steps = distance(position, site.position);
            if (getAmount(agent.load, good) == 0) {
                const Structure* store = agent.load.empty()
                                             ? findNearestStore(agent, site.position, good, site.id)
                                             : nullptr;
                if (store == nullptr)
                    continue;
                job = {.activity = Activity::Fetching, .site = site.id, .store = store->id};
                steps =
                    distance(position, store->position) + distance(store->position, site.position);
            }
            if (!best || steps < minSteps) {
                best = job;
                minSteps = steps;
            }
        }
    }
    return best;
}

std::optional<Job> JobPlanner::findFertilizing(const Agent& agent, Position position) {
    const Structure* store = findNearestStore(agent, position, context_.world.settings().ashGood);
    if (store == nullptr)
        return std::nullopt;
    std::optional<Job> best;
    int minSteps = 0;
    for (const DesignatedCell& field : designations()) {
        if (field.status != FieldStatus::Pending || isUnreachable(agent, field.cell))
            continue;
        const int steps = distance(position, context_.grid().position(field.cell));
        if ((!best || steps < minSteps) && !isClaimed(field.cell) &&
            context_.world.pathCost(field.cell) == 0) {
            best = {.activity = Activity::Collecting, .store = store->id, .cell = field.cell};
            minSteps = steps;
        }
    }
    return best;
}

/// Ash on a designated cell is not gathered, because it fertilises that cell.
std::optional<std::uint32_t> JobPlanner::findCleanAsh(Position position) {
    const Grid& grid = context_.grid();
    for (int z = position.z; z >= std::max(position.z - 1, 0); --z) {
        const std::uint32_t cell = grid.index(position.x, position.y, z);
        const Transport transport = context_.world.sample(cell).transport;
        if (transport.ash() > 0 && transport.ashContamination() == 0 && !isClaimed(cell) &&
            !std::ranges::binary_search(designations(), grid.index(position), {},
                                        &DesignatedCell::cell))
            return cell;
    }
    return std::nullopt;
}

std::optional<Job> JobPlanner::findAsh(const Agent& agent, Position position) {
    if (!findUnloading(agent, position))
        return std::nullopt;
    std::optional<std::uint32_t> ash;
    const auto holdsAsh = [&](Position candidate) {
        ash = findCleanAsh(candidate);
        return ash && context_.terrain.isSafe(candidate);
    };
    if (!finder_.findPathToNearest(position, holdsAsh) || !ash)
        return std::nullopt;
    return Job{.activity = Activity::Gathering, .cell = *ash};
}

/// Buildings that hold goods already are preferred, so that a fence does not become a store.
std::optional<Job> JobPlanner::findUnloading(const Agent& agent, Position position) {
    const Structure* best = nullptr;
    const auto rank = [&](const Structure& store) {
        return std::pair(store.goods.stored.empty(), distance(position, store.position));
    };
    for (const Structure& store : structures()) {
        if (store.isOpen && !isUnreachable(agent, store.cell) &&
            (best == nullptr || rank(store) < rank(*best)))
            best = &store;
    }
    if (best == nullptr)
        return std::nullopt;
    return Job{.activity = Activity::Unloading, .store = best->id};
}

std::optional<Region> JobPlanner::getDestination(const Job& job) const {
    if (job.isFieldWork())
        return Region::around(context_.grid().position(job.cell), kWorkReach, 1);
    return getWorkRegion(context_, job.getWorkplace());
}

void JobPlanner::markUnreachable(Agent& agent, const Job& job) const {
    const EntityId building = job.getWorkplace();
    if (agent.unreachableCells.size() >= kMaxUnreachableCells)
        agent.unreachableCells.erase(agent.unreachableCells.begin());
    if (job.isFieldWork())
        agent.unreachableCells.push_back(job.cell);
    else if (context_.world.contains(building))
        agent.unreachableCells.push_back(context_.world.state(building).cell);
}

std::optional<Job> JobPlanner::perform(Agent& agent) {
    Consequences& world = context_.world;
    Job job = agent.job;
    if ((job.site && !world.contains(job.site)) || (job.store && !world.contains(job.store)))
        return std::nullopt;
    structures_.reset();

    switch (job.activity) {
    case Activity::Fetching:
        fetch(agent);
        job.activity = Activity::Repairing;
        return agent.load.empty() ? std::nullopt : std::optional(job);
    case Activity::Repairing:
        deliver(agent);
        break;
    case Activity::Gathering:
        world.harvest(job.cell, {}, agent.id);
        break;
    case Activity::Unloading:
        unload(agent);
        break;
    case Activity::Collecting:
        // The ash stays in the store's inventory until it is spread.
        job.activity = Activity::Fertilizing;
        return job;
    case Activity::Fertilizing:
        world.fertilize(job.cell, job.store, agent.id);
        designations_.reset();
        break;
    default:
        break;
    }
    return std::nullopt;
}

void JobPlanner::fetch(Agent& agent) {
    const Job& job = agent.job;
    if (context_.world.state(job.store).closed && job.store != job.site)
        return;
    for (const auto& [good, missing] : context_.world.goods(job.site).missing) {
        const int amount = std::min(missing, kCarryCapacity - getTotal(agent.load));
        if (amount > 0)
            agent.load[good] += context_.world.take(job.store, good, amount);
    }
    eraseEmptyStacks(agent.load);
}

void JobPlanner::deliver(Agent& agent) {
    for (auto& [good, amount] : agent.load)
        amount -= context_.world.deliver(agent.job.site, good, amount);
    eraseEmptyStacks(agent.load);
}

void JobPlanner::unload(Agent& agent) {
    const EntityId store = agent.job.store;
    if (context_.world.state(store).closed)
        return;
    const Goods stored = context_.world.goods(store).stored;
    for (auto& [good, amount] : agent.load) {
        const int fitting = std::min(amount, kMaxGoods - getAmount(stored, good));
        if (fitting > 0)
            context_.world.store(store, good, fitting);
        amount -= fitting;
    }
    eraseEmptyStacks(agent.load);
}

} // namespace wildfire::colony
