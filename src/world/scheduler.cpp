#include "world/scheduler.hpp"

#include "world/area_changes.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

namespace wildfire::world {
namespace {

constexpr float kDousingLitres = 10; ///< On each square metre of trees.

Vector2 getBodyWind(const WaterBody& body, const WorldSettings& settings) {
    const auto [east, north] = settings.wind;
    const float speed = std::hypot(east, north);
    return speed > 0 ? Vector2{east / speed, -north / speed} : body.wind;
}

/// A body is replaced whole. This follows the water's tick, so that it starts from the host's
/// changes so far and comes before its next ones.
void updateWaveDirections(WaterSim& water, const WorldSettings& settings) {
    const std::vector<WaterBody>& bodies = water.content().bodies;
    for (std::uint32_t index = 0; index < bodies.size(); ++index) {
        if (!bodies[index].removed && bodies[index].wind != getBodyWind(bodies[index], settings))
            water.queueBody(index, applyWind(bodies[index], settings));
    }
}

bool isDriverFault(ErrorCode code) {
    return code == ErrorCode::OutOfMemory || code == ErrorCode::DeviceLost ||
           code == ErrorCode::DeviceFailure;
}

[[noreturn]] void throwTickFailure(const std::string& cause) {
    fail(ErrorCode::DeviceLost, "a tick of the world failed halfway, so go on from a save: {}",
         cause);
}

} // namespace

Wind getGridWind(const WorldSettings& settings) {
    const auto [east, north] = settings.wind;
    const float full = std::max(getLength(east, north), settings.tuning.fullWind);
    return {east / full, north / full};
}

ForestWind getForestWind(const WorldSettings& settings) {
    return {settings.wind.east, -settings.wind.north};
}

WaterBody applyWind(WaterBody body, const WorldSettings& settings) {
    body.wind = getBodyWind(body, settings);
    return body;
}

WorldScheduler::WorldScheduler(std::string name, Solvers solvers, State state,
                               const FireContent& content)
    : name_(std::move(name)),
      solvers_(std::move(solvers)),
      state_(std::move(state)),
      clock_(state_.clock()),
      available_{.hasForest = solvers_.forest != nullptr, .hasWater = solvers_.water != nullptr},
      queue_(state_.tick + 1) {
    state_.hasForestLinks = available_.hasForest;
    for (const auto& [change, when] : std::exchange(state_.queued, {}))
        queue_.push({&change, 1}, when);
    if (!solvers_.fire)
        return;
    const Grid& grid = available_.grid.emplace(solvers_.fire->grid());
    gridState_ = std::make_unique<GridState>(
        GridState{{grid, state_.settings.placement, state_.ground}, GridMirror(grid, content)});
    if (solvers_.forest) {
        trees_ = std::make_unique<TreeLinks>(gridState_->ground, *solvers_.forest);
        forestSummary_ = forest::createSummaryReader(*solvers_.forest);
    }
    if (solvers_.water)
        shore_ = std::make_unique<ShoreLinks>(makeLinkContext(*gridState_), *solvers_.water);
    if (const std::optional<FlowState> flow = std::exchange(state_.flow, {}))
        flow_ = std::make_unique<FlowLinks>(*solvers_.water, *flow);
}

LinkContext WorldScheduler::makeLinkContext(const GridState& gridState) {
    return {state_.settings, gridState.ground, gridState.mirror, solvers_.fire->rules(),
            state_.tick,     state_.counters,  changes_,         state_.sprayedCells};
}

void WorldScheduler::begin() {
    if (shore_ && state_.settings.links.waterWetsCells)
        shore_->wetAll(makeLinkContext(*gridState_));
    if (flow_)
        flow_->begin(makeLinkContext(*gridState_));
    followGridWeather();
    sendChanges();
}

void WorldScheduler::queue(const WorldChange& change, Schedule when) {
    validateChange(change, available_);
    if (when.tick > kLastWorldTick)
        fail(ErrorCode::InvalidArgument, "a change is for tick {}, and a world's last is {}",
             when.tick, kLastWorldTick);
    // Checks `when` against the world's tick, which may have passed before a slower solver's.
    queue_.push({}, when);
    std::visit(
        [&]<typename Change>(const Change& chosen) {
            if constexpr (std::is_same_v<Change, FireChange>)
                solvers_.fire->queue(chosen, clock_.fire.toSolver(when));
            else if constexpr (std::is_same_v<Change, ForestChange>)
                solvers_.forest->queue(chosen, clock_.forest.toSolver(when));
            else if constexpr (std::is_constructible_v<OwnChange, Change>)
                queue_.push(std::array{OwnChange(chosen)}, when);
            else
                solvers_.water->queue(chosen, when);
        },
        change);
}

void WorldScheduler::apply(WorldWind wind) {
    WorldSettings& settings = state_.settings;
    settings.wind = wind;
    if (!settings.links.wind)
        return;
    if (solvers_.fire)
        solvers_.fire->queueWind(getGridWind(settings));
    if (solvers_.forest)
        solvers_.forest->queue(getForestWind(settings));
}

/// A link that is switched on applies the current wind, weather or water coverage at once.
void WorldScheduler::apply(const WorldLinks& links) {
    const WorldLinks before = std::exchange(state_.settings.links, links);
    if (links.wind && !before.wind)
        apply(state_.settings.wind);
    if (links.weather && !before.weather)
        setWeather(state_.weather);
    if (shore_ && links.waterWetsCells && !before.waterWetsCells)
        shore_->wetAll(makeLinkContext(*gridState_));
    if (flow_ &&
        (links.waterWetsCells > before.waterWetsCells || links.wavesWashAsh > before.wavesWashAsh))
        flow_->wetAll(makeLinkContext(*gridState_));
}

void WorldScheduler::apply(const WorldIgnition& ignition) {
    if (solvers_.forest)
        solvers_.forest->queue(ForestIgnition{ignition.area});
    if (gridState_)
        addCellChanges(gridState_->ground, gridState_->mirror, ignition,
                       static_cast<bool>(solvers_.forest), changes_);
}

void WorldScheduler::apply(const WorldDousing& dousing) {
    if (solvers_.forest)
        solvers_.forest->queue(ForestWater{dousing.area, kDousingLitres});
    if (gridState_)
        addCellChanges(gridState_->ground, gridState_->mirror, dousing, changes_);
}

void WorldScheduler::apply(const FireConditions& conditions) {
    if (solvers_.fire)
        state_.dueConditions.push_back(conditions);
    setWeather(conditions);
}

/// Runs just before a tick of the grid. FireSim::rules() omits queued rules, so a second call
/// between two ticks would undo the first.
void WorldScheduler::sendConditions() {
    if (!solvers_.fire || state_.dueConditions.empty())
        return;
    FireRules rules = solvers_.fire->rules();
    for (const FireConditions& conditions : state_.dueConditions)
        rules = applyConditions(rules, conditions);
    solvers_.fire->queueRules(rules);
    state_.dueConditions.clear();
}

bool WorldScheduler::isInStep() const {
    const auto hasTicked = [&](const auto& solver, const TickRatio& ratio) {
        return !solver || solver->tickCount() == ratio.getSolverTickCount(state_.tick);
    };
    return hasTicked(solvers_.fire, clock_.fire) && hasTicked(solvers_.consequences, clock_.fire) &&
           hasTicked(solvers_.forest, clock_.forest) && hasTicked(solvers_.water, TickRatio());
}

bool WorldScheduler::hasBegunTick() const {
    const auto isBusy = [](const auto& solver) {
        return solver && solver->ticksInFlight() > 0;
    };
    return !isInStep() || isBusy(solvers_.fire) || isBusy(solvers_.forest) ||
           isBusy(solvers_.water);
}

void WorldScheduler::requireInStep() const {
    if (failure_)
        throwTickFailure(*failure_);
    if (!isInStep())
        fail(ErrorCode::InvalidState,
             "the world's solvers are out of step with its clock: one was ticked by itself, a "
             "tick is under way, or an earlier tick threw halfway");
}

void WorldScheduler::applyDueChanges() {
    queue_.take(due_);
    for (const auto& entry : due_)
        std::visit([&](const auto& change) { apply(change); }, entry.change);
    sendChanges();
    shrinkPolicy_.recordLoad(getSizeBytes(due_));
    if (shrinkPolicy_.advanceTicks(1)) {
        queue_.shrinkToFit();
        releaseStorage(due_, changes_);
    }
}

WorldTick WorldScheduler::tick() {
    if (restoreListeners_.notifying())
        fail(ErrorCode::InvalidState, "a listener ticked its world; it may only read and queue");
    requireInStep();
    if (state_.tick == kLastWorldTick)
        fail(ErrorCode::LimitExceeded, "the world has reached its last tick, {}", kLastWorldTick);
    releaseExpiredCheckpoints();
    try {
        return runTick();
    } catch (const Error& error) {
        if (!isDriverFault(error.code()) || !hasBegunTick())
            throw;
        throwTickFailure(failure_.emplace(error.what()));
    } catch (const std::bad_alloc&) {
        // The links and the due changes cannot resume. This text needs no allocation.
        throwTickFailure(failure_.emplace("out of memory"));
    }
}

WorldTick WorldScheduler::runTick() {
    WorldTick tick = {.tick = state_.tick + 1};
    // If no solver could start, the host may try the same tick again.
    if (std::exchange(lastAppliedTick_, tick.tick) != tick.tick)
        applyDueChanges();
    tickSolvers(tick);
    if (solvers_.water && state_.settings.links.wind)
        updateWaveDirections(*solvers_.water, state_.settings);
    debris_.clear();
    if (gridState_)
        runLinks(*gridState_, tick);
    sendChanges();
    tick.debris = debris_;
    state_.tick = tick.tick;
    return tick;
}

/// The device runs the grid and the forest while the host computes the water's forces, and the
/// forest while the host computes the consequences.
void WorldScheduler::tickSolvers(WorldTick& tick) {
    const bool isFireDue = solvers_.fire && clock_.fire.countDueTicks(tick.tick) > 0;
    tick.forestTicks = solvers_.forest ? clock_.forest.countDueTicks(tick.tick) : 0;
    if (isFireDue) {
        sendConditions();
        solvers_.fire->submit();
    }
    if (tick.forestTicks > 0)
        solvers_.forest->submit(tick.forestTicks);
    if (isFireDue && needsForestSummary())
        forestSummary_->request();
    if (solvers_.water)
        tick.water = solvers_.water->tick();
    if (isFireDue) {
        const FireTick& fire = tick.fire.emplace(solvers_.fire->wait());
        if (solvers_.consequences)
            tick.consequences = solvers_.consequences->tick(fire);
    }
    forestEvents_.clear();
    for (int done = 0; done < tick.forestTicks; ++done) {
        const std::span<const ForestEvent> events = solvers_.forest->wait().events;
        forestEvents_.insert(forestEvents_.end(), events.begin(), events.end());
    }
    tick.forest = forestEvents_;
}

void WorldScheduler::runLinks(GridState& gridState, const WorldTick& tick) {
    const LinkContext context = makeLinkContext(gridState);
    if (shore_)
        shore_->syncBodies(context);
    if (tick.fire)
        runFireLinks(gridState, *tick.fire);
    if (shore_ && (tick.fire || clock_.samplesSprayBetweenFireTicks(tick.tick)))
        shore_->applySpray(context);
    if (trees_)
        trees_->runForestLinks(context, tick.forest);
    if (tick.fire && needsForestSummary())
        applyForestSummary(context);
    if (tick.consequences && !state_.treeEntities.empty())
        applyConsequencesToForest(*tick.consequences, *solvers_.consequences, gridState.ground,
                                  *solvers_.forest);
    if (shore_ && tick.consequences && state_.settings.links.blastsStirWater) {
        for (const Blast& blast : tick.consequences->blasts)
            shore_->applyBlast(context, blast);
    }
}

void WorldScheduler::runFireLinks(GridState& gridState, const FireTick& reported) {
    const FireTick tick = gridState.mirror.addOmittedDeltas(reported);
    const LinkContext context = makeLinkContext(gridState);
    const WorldLinks& links = state_.settings.links;
    if (shore_ && links.debris)
        shore_->spawnDebris(context, tick, debris_);
    if (flow_)
        flow_->findBuriedBarriers(context, tick);
    gridState.mirror.applyTick(tick, solvers_.fire->settings().fireMaterials);
    if (flow_)
        flow_->applyFireTick(context, tick);
    followGridWeather();
    if (trees_ && links.gridLightsTrees)
        trees_->lightTrees(context, tick);
    if (!shore_)
        return;
    shore_->applyFireTick(context, tick);
    if (links.waterWetsCells)
        shore_->keepWet(context, tick);
    state_.sprayedCells.clear();
}

void WorldScheduler::sendChanges() {
    if (!changes_.empty())
        solvers_.fire->queueAll(changes_);
    shrinkPolicy_.recordLoad(getSizeBytes(changes_));
    changes_.clear();
}

WorldSnapshot WorldScheduler::snapshot() const {
    requireInStep();
    State state = state_;
    if (flow_)
        state.flow = flow_->getState();
    for (const FireConditions& conditions : state_.dueConditions)
        state.queued.push_back({conditions, {.tick = state_.tick + 1}});
    queue_.forEach(
        [&](const OwnChange& change, Schedule when) { state.queued.push_back({change, when}); });
    return encodeState(state);
}

} // namespace wildfire::world
