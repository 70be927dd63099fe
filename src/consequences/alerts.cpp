// Groups occurrences into alerts: by tile within a tick, and then by distance and time.
#include "consequences/services.hpp"

#include <algorithm>

namespace wildfire::consequences {
namespace {

int getEastEdge(const Box& box) {
    return box.origin.x + box.size.width;
}

int getNorthEdge(const Box& box) {
    return box.origin.y + box.size.height;
}

/// The columns between two areas; negative if they overlap.
int getGap(const Box& first, const Box& second) {
    return std::max({first.origin.x - getEastEdge(second), second.origin.x - getEastEdge(first),
                     first.origin.y - getNorthEdge(second), second.origin.y - getNorthEdge(first)});
}

Box mergeBoxes(const Box& first, const Box& second) {
    const Position origin = {std::min(first.origin.x, second.origin.x),
                             std::min(first.origin.y, second.origin.y), 0};
    return {origin,
            {std::max(getEastEdge(first), getEastEdge(second)) - origin.x,
             std::max(getNorthEdge(first), getNorthEdge(second)) - origin.y, first.size.depth}};
}

Alert& findOrAddAlert(World& world, Alert::Kind kind, const Box& area) {
    for (Alert& alert : world.alerts) {
        if (alert.kind == kind && getGap(alert.area, area) < world.rules.alertDistance)
            return alert;
    }
    const auto number = static_cast<std::uint32_t>(++world.counters.alertsRaised);
    world.alerts.push_back({.kind = kind, .number = number, .area = area, .firstTick = world.tick});
    return world.alerts.back();
}

} // namespace

void addAlertOccurrence(World& world, Alert::Kind kind, std::uint32_t cell) {
    if (cell == kOutsideWindow)
        return;
    const std::uint32_t index =
        world.cache.getTileIndex(cell) * kAlertClasses + static_cast<std::uint32_t>(kind);
    AlertBucket& here = world.alertBuckets[index];
    if (here.count++ == 0) {
        here.cell = cell;
        world.nonEmptyBuckets.push_back(index);
    }
}

bool passesReportCooldown(const World& world, Entity& entity) {
    return world.tick >=
           std::exchange(entity.nextReportTick, world.tick + world.rules.alertTicks + 1);
}

void updateAlerts(World& world) {
    // A fire alert stays open while its area burns, even without new ignitions.
    std::erase_if(world.alerts, [&](const Alert& alert) {
        return world.tick > alert.lastTick + world.rules.alertTicks &&
               !(alert.kind == Alert::Kind::Fire && world.cache.hasFireIn(alert.area));
    });
    const auto old = std::ssize(world.alerts);
    for (const std::uint32_t index : world.nonEmptyBuckets) {
        const AlertBucket here = std::exchange(world.alertBuckets[index], {});
        const Box area = world.cache.getTileBounds(index / kAlertClasses);
        Alert& alert = findOrAddAlert(world, static_cast<Alert::Kind>(index % kAlertClasses), area);
        alert.area = mergeBoxes(alert.area, area);
        alert.cell = here.cell;
        alert.count += here.count;
        alert.lastTick = world.tick;
    }
    world.nonEmptyBuckets.clear();
    world.events.alerts.assign(world.alerts.begin() + old, world.alerts.end());
}

} // namespace wildfire::consequences
