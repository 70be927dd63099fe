// Assigns creatures to firefighting crews and stations.
#include "colony/systems.hpp"

#include <algorithm>

namespace wildfire::colony {
namespace {

constexpr int kSquadWithoutStation = 4;

/// Stampers need no station.
std::string getStationName(CrewRole role) {
    if (role == CrewRole::Stamper)
        return "";
    return role == CrewRole::Warden ? "WardenPost" : "FireBell";
}

int getCrewCapacity(const Context& context, const std::string& name) {
    const auto& templates = context.world.settings().templates;
    const auto listed = templates.find(name);
    return listed == templates.end() ? 0 : listed->second.crew;
}

std::vector<const Agent*> listFreeAdults(const Context& context) {
    std::vector<const Agent*> adults;
    for (const Agent& agent : context.state.agents) {
        const CreatureState creature = context.world.state(agent.id);
        if (!agent.isChild && !creature.dead && creature.role == CrewRole::None)
            adults.push_back(&agent);
    }
    return adults;
}

/// Enlists up to `maxCount` of the free adults whose homes are nearest to `position`.
int enlistNear(Context& context, CrewRole role, Position position, EntityId station, int maxCount) {
    std::vector<const Agent*> adults = listFreeAdults(context);
    std::ranges::sort(adults, {}, [&](const Agent* agent) {
        return std::pair(distance(context.grid().position(agent->home), position), agent->id.index);
    });
    adults.resize(std::min<std::size_t>(adults.size(), maxCount));
    for (const Agent* agent : adults)
        context.world.enlist(agent->id, role, station);
    return static_cast<int>(adults.size());
}

/// If there is no room for a station, the squad has none.
int formSquad(Context& context, CrewRole role, Position position, int maxCount) {
    if (listFreeAdults(context).empty())
        return 0;
    const std::string name = getStationName(role);
    const int capacity = getCrewCapacity(context, name);
    const EntityId station = capacity > 0 ? buildNear(context, name, position) : EntityId();
    const int size = capacity > 0 ? capacity : kSquadWithoutStation;
    return enlistNear(context, role, position, station, std::min(maxCount, size));
}

int formCrew(Context& context, CrewRole role, int targetCount) {
    const std::string name = getStationName(role);
    const int capacity = getCrewCapacity(context, name);
    int enlisted = 0;
    for (const EntityId entity : context.state.buildings) {
        if (enlisted < targetCount && capacity > 0 && context.world.contains(entity) &&
            context.world.state(entity).name == name && !context.world.state(entity).closed)
            enlisted += enlistNear(context, role, context.getPosition(entity), entity,
                                   std::min(capacity, targetCount - enlisted));
    }
    while (enlisted < targetCount) {
        const std::vector<const Agent*> adults = listFreeAdults(context);
        if (adults.empty())
            break;
        const Position home = context.grid().position(adults[adults.size() / 2]->home);
        enlisted += formSquad(context, role, home, targetCount - enlisted);
    }
    return enlisted;
}

} // namespace

SetCrews getDefaultCrews(const Settlement& settlement) {
    const auto adults = static_cast<int>(
        std::ranges::count(settlement.creatures, false, &Settlement::Creature::isChild));
    if (settlement.faction == "IronTeeth")
        return {.wardens = (adults + 3) / 4};
    if (settlement.faction == "Folktails")
        return {.buckets = (adults + 1) / 2};
    if (settlement.faction == "Emberpelts")
        return {.stampers = (adults + 1) / 2};
    return {.wardens = adults / 8, .buckets = adults / 4, .stampers = adults / 8};
}

int setCrews(Context& context, const SetCrews& crews) {
    for (const Agent& agent : context.state.agents) {
        if (context.world.state(agent.id).role != CrewRole::None)
            context.world.enlist(agent.id, CrewRole::None);
    }
    int enlisted = formCrew(context, CrewRole::Warden, crews.wardens);
    enlisted += formCrew(context, CrewRole::Bucket, crews.buckets);
    return enlisted + formCrew(context, CrewRole::Stamper, crews.stampers);
}

void abandonStation(Context& context, EntityId station) {
    for (const Agent& agent : context.state.agents) {
        const CreatureState creature = context.world.state(agent.id);
        if (creature.station == station)
            context.world.enlist(agent.id, creature.role);
    }
}

int formSquadNear(Context& context, const FormSquad& command) {
    if (command.role == CrewRole::None)
        return 0;
    const Position position = findGround(context, command.column);
    return formSquad(context, command.role, position,
                     static_cast<int>(context.state.agents.size()));
}

} // namespace wildfire::colony
