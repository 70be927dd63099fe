#include "colony/colony.hpp"

#include "colony/command_log.hpp"
#include "colony/systems.hpp"

#include "base/error_context.hpp"
#include "runtime/bytes.hpp"
#include "runtime/checksum.hpp"

#include <algorithm>

namespace wildfire::colony {
namespace {

Consequences createConsequences(FireSim& fire, const Plan& plan) {
    if (const auto* newColony = std::get_if<NewColony>(&plan.origin))
        return {fire, makeConsequenceSettings(*newColony)};
    const auto& saved = std::get<SavedColony>(plan.origin);
    return callWithContext(saved.name, [&] { return Consequences(fire, saved.consequences); });
}

void validateAgents(const Context& context) {
    const auto isInGrid = [&](std::uint32_t cell) {
        return cell < context.grid().cellCount();
    };
    const auto isValidLoad = [&](const auto& entry) {
        return context.world.settings().goods.contains(entry.first) && entry.second > 0 &&
               entry.second <= kMaxGoods;
    };
    for (const Agent& agent : context.state.agents) {
        if (!context.world.contains(agent.id) || !isInGrid(agent.home) ||
            !isInGrid(agent.lastCell) || !isInGrid(agent.job.cell) ||
            !std::ranges::all_of(agent.path, isInGrid) ||
            !std::ranges::all_of(agent.load, isValidLoad) || agent.stepProgress < 0 ||
            agent.stepProgress > 100)
            binary::failDamaged(
                "a colony agent has an invalid creature, cell, load or step progress");
    }
}

void restore(Context& context, const SavedColony& saved) {
    if (std::optional<State> state = decodeState(saved.host))
        context.state = std::move(*state);
    else
        adoptCreatures(context);
    validateAgents(context);
}

class Executor {
public:
    explicit Executor(Context& context) : context_(context) {}

    int operator()(const Designate& area) const {
        requireInGrid({area.from, area.to});
        const auto [west, east] = std::minmax(area.from.x, area.to.x);
        const auto [south, north] = std::minmax(area.from.y, area.to.y);
        const Size size = {east - west + 1, north - south + 1, context_.grid().depth()};
        context_.world.designate({{west, south, 0}, size}, area.designation);
        return 1;
    }

    int operator()(const RaiseBerm& line) const {
        requireInGrid({line.from, line.to});
        return raiseBerm(context_, line);
    }

    int operator()(const SetCrews& crews) const { return setCrews(context_, crews); }

    int operator()(const FormSquad& command) const {
        requireInGrid({command.column});
        return formSquadNear(context_, command);
    }

    int operator()(const SetDrought& weather) const {
        context_.world.setDrought(weather.isDrought);
        return 1;
    }

    int operator()(const ChangeFire& edit) const {
        changeFire(context_, edit.changes);
        return 1;
    }

    int operator()(const BuildFan& fan) const {
        requireInGrid({fan.column});
        return buildFan(context_, fan) ? 1 : 0;
    }

    int operator()(const SetRegrowth& regrowth) const {
        setRegrowth(context_, regrowth.ticks);
        return 1;
    }

private:
    void requireInGrid(std::initializer_list<Column> columns) const {
        for (const Column column : columns) {
            if (!context_.grid().contains(column.x, column.y, 0))
                fail(ErrorCode::InvalidArgument, "{},{} is outside the {} grid", column.x, column.y,
                     toString(context_.grid().size()));
        }
    }

    Context& context_;
};

} // namespace

FireSettings withColonyDeltas(FireSettings settings) {
    settings.cellDeltas = true;
    settings.allTransportDeltas = true;
    return settings;
}

Colony::Colony(FireSim& fire, const Plan& plan)
    : fire_(fire),
      ownedWorld_(std::make_unique<Consequences>(createConsequences(fire, plan))),
      world_(*ownedWorld_) {
    initialize(plan);
}

Colony::Colony(FireSim& fire, Consequences& consequences, const Plan& plan)
    : fire_(fire), world_(consequences) {
    initialize(plan);
}

void Colony::initialize(const Plan& plan) {
    if (fire_.settings().worldOrigin)
        fail(ErrorCode::InvalidArgument, "a colony needs a fire without a worldOrigin");
    Context context = {fire_, world_, state_};
    if (const auto* saved = std::get_if<SavedColony>(&plan.origin))
        callWithContext(saved->name, [&] { restore(context, *saved); });
    else
        createColony(context, std::get<NewColony>(plan.origin));
    for (const Command& command : plan.commands)
        apply(command);
}

Colony::~Colony() = default;

void Colony::tick(const FireTick& tick) {
    follow(tick, world_.tick(tick));
}

void Colony::follow(const FireTick& tick, const ConsequenceTick& events) {
    state_.hasBurnt = state_.hasBurnt || tick.burningCells > 0;

    Context context = {fire_, world_, state_};
    for (const EntityEvent& event : events.entities) {
        if (event.kind == EntityEvent::Kind::Closed)
            abandonStation(context, event.entity);
    }
    for (const Blast& blast : events.blasts)
        detonate(context, blast);
    updateAgents(context, events);
    updateRegrowth(context, events);
    if (commandLog_)
        commandLog_->digests.push_back(digestWithoutFire());
}

int Colony::apply(const Command& command) {
    Context context = {fire_, world_, state_};
    const int done = std::visit(Executor(context), command);
    if (commandLog_)
        commandLog_->entries.push_back({world_.tickCount(), command});
    return done;
}

SetCrews Colony::crews() const {
    SetCrews crews;
    for (const Agent& agent : state_.agents) {
        const CrewRole role = world_.state(agent.id).role;
        crews.wardens += role == CrewRole::Warden ? 1 : 0;
        crews.buckets += role == CrewRole::Bucket ? 1 : 0;
        crews.stampers += role == CrewRole::Stamper ? 1 : 0;
    }
    return crews;
}

Digest Colony::digestWithoutFire() const {
    return combine(world_.digest(), {binary::checksum(encode(state_))});
}

Digest Colony::digest() const {
    return combine(fire_.digest(), digestWithoutFire());
}

void Colony::addTo(Save& save) const {
    save.consequences = world_.snapshot();
    save.host = encode(state_);
}

void Colony::startRecording() {
    commandLog_ = std::make_unique<CommandLog>(CommandLog{
        .start = {world_.snapshot(), encode(state_)}, .queued = fire_.snapshot().changes});
}

void Colony::addTo(ReplayLog& log) const {
    if (!commandLog_)
        fail(ErrorCode::InvalidState, "the colony has not been recording");
    // After a failure, the fire may have recorded a tick that the colony never finished.
    log.fireTicks.resize(std::min(log.fireTicks.size(), commandLog_->digests.size()));
    log.start.host = encode(*commandLog_);
}

} // namespace wildfire::colony
