// The per-tick AI of the colony's creatures.
#include "colony/systems.hpp"

#include "colony/jobs.hpp"

#include <algorithm>

namespace wildfire::colony {
namespace {

constexpr int kFullStepPercent = 100; ///< Percent.
constexpr int kChildSpeed = 80;       ///< Percent.
constexpr int kRunningSteps = 2;      ///< Steps per tick. Wind-driven fire outruns walking.
constexpr int kHomeRange = 4;         ///< The wander radius around home, in cells.
constexpr int kHomeHeight = 2;

// In ticks.
constexpr int kMaxIdleTicks = 40;
constexpr int kWorkPause = 2;
constexpr int kFireCheckInterval = 4; ///< Between two checks for nearby fire.

/// Cells visited per tick, after which only fleeing agents may search for a path.
constexpr int kSearchBudget = 12'000;

/// Updates the agents for one tick. Priority: fleeing, firefighting, jobs, wandering.
class AgentUpdater {
public:
    explicit AgentUpdater(Context& context) : context_(context) {}

    void handleEvents(const ConsequenceTick& events) {
        for (const CreatureEvent& event : events.creatures) {
            Agent* agent = findAgent(event.creature);
            if (agent == nullptr)
                continue;
            const bool lostJob = event.kind == CreatureEvent::Kind::WorkCancelled &&
                                 agent->job.activity > Activity::Firefighting;
            if (lostJob)
                setJob(*agent, {});
        }
        for (const AshEvent& event : events.ash) {
            Agent* agent = findAgent(event.worker);
            const bool givesGood =
                event.kind == AshEvent::Kind::Harvested || event.kind == AshEvent::Kind::Refunded;
            if (agent != nullptr && givesGood && !event.store)
                ++agent->load[world().settings().ashGood];
        }
    }

    void update(Agent& agent) {
        const CreatureState creature = world().state(agent.id);
        agent.lastCell = creature.cell;
        if (creature.dead || creature.incapacitated) {
            setJob(agent, {});
            return;
        }

        // The ground may have been dug away or built on.
        const Position position = grid().position(creature.cell);
        if (const Position standable = context_.terrain.findStandable(position);
            standable != position) {
            world().move(agent.id, grid().index(standable));
            setJob(agent, {});
            return;
        }

        decide(agent, creature, position);
        if (!agent.path.empty())
            walk(agent, creature);
    }

private:
    Consequences& world() const { return context_.world; }
    const Grid& grid() const { return context_.grid(); }
    bool hasSearchBudget() const { return finder_.visitedCount() < kSearchBudget; }

    Agent* findAgent(CreatureId id) const {
        std::vector<Agent>& agents = context_.state.agents;
        const auto found = std::ranges::find(agents, id, &Agent::id);
        return found == agents.end() ? nullptr : &*found;
    }

    /// Returns 0 to `count` - 1. `stream` distinguishes the draws of one agent in one tick.
    int drawRandom(const Agent& agent, std::uint32_t stream, int count) const {
        const auto tick = static_cast<std::uint32_t>(world().tickCount());
        const std::uint32_t seed = context_.fire.settings().seed;
        return static_cast<int>(cellHash(4 * agent.id.index + stream, tick, ~seed) % count);
    }

    void setJob(Agent& agent, const Job& job, Path path = {}) const {
        if (world().state(agent.id).job != job.getWorkplace())
            world().assign(agent.id, job.getWorkplace());
        agent.job = job;
        agent.path = std::move(path);
    }

    void startIdle(Agent& agent, int ticks) const {
        setJob(agent, {});
        agent.idleTicks = ticks;
    }

    void decide(Agent& agent, const CreatureState& creature, Position position) {
        const Activity activity = agent.job.activity;
        const bool hasOrder = creature.order.task != Task::None;
        if (creature.fleeing || (!hasOrder && detectsFire(agent, position))) {
            if (activity != Activity::Fleeing || agent.path.empty())
                flee(agent, position);
        } else if (hasOrder) {
            followOrder(agent, creature.order, position);
        } else if (activity == Activity::Firefighting) {
            startIdle(agent, kWorkPause);
        } else if (activity > Activity::Firefighting && !creature.canWork) {
            startIdle(agent, kMaxIdleTicks);
        } else if (!agent.path.empty()) {
            return;
        } else if (activity != Activity::Idle) {
            arrive(agent, position);
        } else if (agent.idleTicks > 0) {
            --agent.idleTicks;
        } else if (hasSearchBudget()) {
            chooseJob(agent, creature, position);
        }
    }

    bool detectsFire(const Agent& agent, Position position) const {
        return world().settings().rules.harm >= HarmStage::Avoidance && context_.state.hasBurnt &&
               (world().tickCount() + agent.id.index) % kFireCheckInterval == 0 &&
               agent.job.activity != Activity::Fleeing && !context_.terrain.isRefuge(position) &&
               context_.terrain.isFireNear(position, kSightRadius);
    }

    void flee(Agent& agent, Position position) {
        setJob(agent, {Activity::Fleeing}, finder_.findPathToSafety(position).value_or(Path()));
    }

    void followOrder(Agent& agent, const Order& order, Position position) {
        const Region goal =
            Region::around(grid().position(order.target), order.reach, order.height);
        const Job job = {.activity = Activity::Firefighting};
        if (goal.contains(position)) {
            setJob(agent, job);
            return;
        }
        const bool isEnRoute = agent.job.activity == Activity::Firefighting &&
                               !agent.path.empty() &&
                               goal.contains(grid().position(agent.path.front()));
        if (isEnRoute || !hasSearchBudget())
            return;
        std::optional<Path> path = finder_.findPathToRegion(position, goal);
        if (!path)
            world().giveUp(agent.id);
        setJob(agent, job, std::move(path).value_or(Path()));
    }

    bool startPath(Agent& agent, const Job& job, Position position,
                   const std::optional<Region>& goal) {
        std::optional<Path> path = goal ? finder_.findPathToRegion(position, *goal) : std::nullopt;
        if (path)
            setJob(agent, job, std::move(*path));
        return path.has_value();
    }

    bool startJob(Agent& agent, const std::optional<Job>& job, Position position) {
        if (!job)
            return false;
        if (startPath(agent, *job, position, planner_.getDestination(*job)))
            return true;
        planner_.markUnreachable(agent, *job);
        return false;
    }

    void arrive(Agent& agent, Position position) {
        const Activity activity = agent.job.activity;
        if (activity == Activity::Returning)
            ++context_.state.statistics.returns;
        if (activity < Activity::Firefighting)
            startIdle(agent, drawRandom(agent, 0, kMaxIdleTicks));
        else if (!startJob(agent, planner_.perform(agent), position))
            startIdle(agent, kWorkPause);
    }

    void chooseJob(Agent& agent, const CreatureState& creature, Position position) {
        if (context_.state.hasBurnt && context_.terrain.isFireNear(position, kSightRadius)) {
            startIdle(agent, kFireCheckInterval);
            return;
        }
        if (!agent.isChild && creature.canWork) {
            if (const std::optional<Job> job = planner_.find(agent)) {
                if (!startJob(agent, job, position))
                    startIdle(agent, kWorkPause);
                return;
            }
            agent.unreachableCells.clear();
        }

        const Position home = grid().position(agent.home);
        const bool isAway = !Region::around(home, kHomeRange, kHomeHeight).contains(position);
        const Position wanderTarget = {
            home.x + drawRandom(agent, 1, 2 * kHomeRange + 1) - kHomeRange,
            home.y + drawRandom(agent, 2, 2 * kHomeRange + 1) - kHomeRange, home.z};
        bool hasPath = false;
        if (isAway && context_.terrain.isSafe(home))
            hasPath = startPath(agent, {Activity::Returning}, position,
                                Region::around(home, 1, kHomeHeight));
        else if (!isAway && context_.terrain.canStand(wanderTarget) &&
                 context_.terrain.isSafe(wanderTarget))
            hasPath = startPath(agent, {Activity::Wandering}, position,
                                Region::around(wanderTarget, 0, 0));
        if (!hasPath)
            startIdle(agent, drawRandom(agent, 0, kMaxIdleTicks));
    }

    void walk(Agent& agent, const CreatureState& creature) {
        const Activity activity = agent.job.activity;
        const bool runs = activity == Activity::Fleeing || activity == Activity::Firefighting;
        const int speed = creature.speed * (runs ? kRunningSteps : 1);
        agent.stepProgress += agent.isChild ? speed * kChildSpeed / 100 : speed;
        for (; agent.stepProgress >= kFullStepPercent; agent.stepProgress -= kFullStepPercent) {
            if (!agent.path.empty())
                step(agent);
        }
    }

    void step(Agent& agent) {
        const Position position = context_.getPosition(agent);
        const std::uint32_t cell = agent.path.back();
        const Position next = grid().position(cell);
        const bool isBlocked =
            context_.terrain.step(position, {next.x - position.x, next.y - position.y, 0}) != next;
        const bool isBurning = world().pathCost(cell) >= Consequences::kImpassable;
        if (isBlocked || (isBurning && agent.job.activity != Activity::Fleeing)) {
            startIdle(agent, 0);
            return;
        }
        world().move(agent.id, cell);
        agent.path.pop_back();
        ++context_.state.statistics.steps;
    }

    Context& context_;
    PathFinder finder_ = {context_.terrain, context_.world};
    JobPlanner planner_ = {context_, finder_};
};

} // namespace

void updateAgents(Context& context, const ConsequenceTick& events) {
    AgentUpdater updater(context);
    updater.handleEvents(events);

    // Rotate the update order, so that the search budget does not starve the same agents.
    std::vector<Agent>& agents = context.state.agents;
    for (std::size_t turn = 0; turn < agents.size(); ++turn)
        updater.update(agents[(turn + events.tick) % agents.size()]);
}

} // namespace wildfire::colony
