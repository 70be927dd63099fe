// Job selection and execution: repairing, gathering ash and fertilising.
#pragma once

#include "colony/context.hpp"
#include "colony/pathfinder.hpp"

namespace wildfire::colony {

/// Lives for one tick, and caches the lists of structures and designations.
class JobPlanner {
public:
    JobPlanner(Context& context, PathFinder& finder) : context_(context), finder_(finder) {}

    /// The highest-priority job available to the agent, if any.
    std::optional<Job> find(const Agent& agent);

    /// The region from which `job` can be performed. Empty if its store or site was removed.
    std::optional<Region> getDestination(const Job& job) const;

    /// Makes the agent skip the target of `job`, until it has no other work.
    void markUnreachable(Agent& agent, const Job& job) const;

    /// Performs the agent's job at its destination, and returns the follow-up job.
    std::optional<Job> perform(Agent& agent);

private:
    struct Structure {
        EntityId id;
        std::uint32_t cell = 0;
        Position position;
        bool isOpen = false;
        bool needsRepair = false;
        EntityGoods goods;
    };

    const std::vector<Structure>& structures();
    const std::vector<DesignatedCell>& designations();

    const Structure* findNearestStore(const Agent& agent, Position position, std::string_view good,
                                      EntityId site = {});
    int countWorkers(EntityId site) const;
    bool isClaimed(std::uint32_t cell) const;
    std::optional<std::uint32_t> findCleanAsh(Position position);

    std::optional<Job> findRepair(const Agent& agent, Position position);
    std::optional<Job> findFertilizing(const Agent& agent, Position position);
    std::optional<Job> findAsh(const Agent& agent, Position position);
    std::optional<Job> findUnloading(const Agent& agent, Position position);

    void fetch(Agent& agent);
    void deliver(Agent& agent);
    void unload(Agent& agent);

    Context& context_;
    PathFinder& finder_;
    std::optional<std::vector<Structure>> structures_;
    std::optional<std::vector<DesignatedCell>> designations_;
};

} // namespace wildfire::colony
