#include "session/session.hpp"

#include "base/checks.hpp"
#include "forest/substeps.hpp"
#include "rigid/rigid_world.hpp"
#include "session/save_file.hpp"
#include "session/solver_factory.hpp"

#include <wildfire/collapse.hpp>
#include <wildfire/fire/replay.hpp>
#include <wildfire/flammable_objects.hpp>
#include <wildfire/forest/replay.hpp>
#include <wildfire/sand/replay.hpp>
#include <wildfire/water/replay.hpp>
#include <wildfire/world/replay.hpp>

#include <algorithm>
#include <utility>

namespace wildfire {
namespace {

using Deadline = std::optional<std::chrono::steady_clock::time_point>;
using AnyRecorder =
    std::variant<FireRecorder, ForestRecorder, SandRecorder, WaterRecorder, WorldRecorder>;

/// The rigid bodies must be stepped between two ticks of these solvers, so they cannot be batched.
template <typename Solver>
constexpr bool kIsSynchronous = std::same_as<Solver, WaterSim> || std::same_as<Solver, World>;

WorldTick toWorldTick(const FireTick& tick) {
    return {.tick = tick.tick, .fire = tick};
}
WorldTick toWorldTick(const ForestTick& tick) {
    return {.tick = tick.tick, .forestTicks = 1, .forest = tick.events};
}
WorldTick toWorldTick(const SandTick& tick) {
    return {.tick = tick.tick};
}
WorldTick toWorldTick(const WaterTick& tick) {
    return {.tick = tick.tick, .water = tick};
}
WorldTick toWorldTick(const WorldTick& tick) {
    return tick;
}

template <typename Component>
Component& requireComponent(Component* component, const char* name) {
    if (component == nullptr)
        fail(ErrorCode::InvalidState, "the session has no {}", name);
    return *component;
}

template <typename Listener, typename... Arguments>
void notify(const Listener& listener, const Arguments&... arguments) {
    if (listener)
        listener(arguments...);
}

} // namespace

/// Everything that reset() replaces. It is not movable, since its members point to each other.
struct Session::State {
    State(const Device& device, const SceneDescription& scene, const SessionSettings& settings)
        : solver(session::createSolver(device, scene, settings)),
          world(std::get_if<World>(&solver)),
          fire(world != nullptr ? world->fire() : std::get_if<FireSim>(&solver)),
          forest(world != nullptr ? world->forest() : std::get_if<ForestSim>(&solver)),
          sand(std::get_if<SandSim>(&solver)),
          water(world != nullptr ? world->water() : std::get_if<WaterSim>(&solver)) {
        if (scene.hasColony() && forest != nullptr && !scene.save && scene.forest().hasEntities)
            world->addTreeEntities();
        if (scene.hasColony())
            createColony(scene, settings.colonyCommands);
        if (fire != nullptr)
            createStructures(scene);
        if (water != nullptr)
            createRigidWorld(scene);
        queueInitialChanges(scene);
        if (settings.isRecording)
            startRecording(scene.name());
        if (forest != nullptr)
            subscription = forest->subscribe(
                [this](const ForestTick& tick) { notify(listeners.forest, tick); });
        if (sand != nullptr)
            subscription =
                sand->subscribe([this](const SandTick& tick) { notify(listeners.sand, tick); });
    }

    void createColony(const SceneDescription& scene, const std::vector<colony::Command>& commands) {
        colony::Plan plan;
        if (const std::optional<Save>& save = scene.save)
            plan.origin = colony::SavedColony{save->consequences.value_or(ConsequenceSnapshot()),
                                              session::decodeHostState(scene).colony, scene.source};
        else
            plan.origin = session::makeNewColony(scene);
        colony = world != nullptr
                     ? std::make_unique<colony::Colony>(*fire, *world->consequences(), plan)
                     : std::make_unique<colony::Colony>(*fire, plan);

        if (!scene.save && fire->rules().materialSpread)
            colony->apply(colony::SetRegrowth());
        bool hasCrews = false;
        for (const colony::Command& command : commands) {
            commandResults.push_back(colony->apply(command));
            hasCrews |= std::holds_alternative<colony::SetCrews>(command);
        }
        const auto* newColony = std::get_if<colony::NewColony>(&plan.origin);
        if (newColony != nullptr && !hasCrews)
            colony->apply(colony::getDefaultCrews(newColony->settlement));
    }

    void createStructures(const SceneDescription& scene) {
        const std::optional<Save>& save = scene.save;
        callWithContext(scene.source, [&] {
            if (scene.hasCollapse())
                collapse =
                    save && save->collapse ? Collapse(*fire, *save->collapse) : Collapse(*fire);
            if (save && save->flammableObjects)
                objects.emplace(*fire, *save->flammableObjects);
        });
    }

    void addStructuresTo(Save& save) const {
        if (collapse)
            save.collapse = collapse->snapshot();
        if (objects)
            save.flammableObjects = objects->snapshot();
    }

    /// These modules must process each tick of the fire before the next one starts.
    bool needsSingleTicks() const { return colony || collapse || objects; }

    void createRigidWorld(const SceneDescription& scene) {
        const WaterScene& waterScene = scene.water().scene;
        std::optional<rigid::State> saved = session::decodeRigidState(scene);
        rigidWorld = std::make_unique<rigid::RigidWorld>(
            *water, saved ? std::move(*saved)
                          : rigid::makeInitialState(waterScene, water->settings().gravity));
    }

    void queueInitialChanges(const SceneDescription& scene) const {
        for (const WorldChange& change : scene.worldChanges)
            requireComponent(world, "world").queue(change);
        for (const auto& [change, when] : scene.fireChanges)
            requireComponent(fire, "fire").queue(change, when);
        for (const auto& [change, when] : scene.forestChanges)
            requireComponent(forest, "forest").queue(change, when);
        if (scene.newSandMaterials)
            requireComponent(sand, "sand").queueMaterials(*scene.newSandMaterials);
        for (const auto& [stroke, when] : scene.sandStrokes)
            requireComponent(sand, "sand").queue(stroke, when);
    }

    void startRecording(const std::string& name) {
        if (world != nullptr) {
            recorder.emplace(WorldRecorder(*world));
        } else if (fire != nullptr) {
            if (colony) {
                colony->startRecording();
                addStructuresTo(recordedStructures);
            }
            recorder.emplace(FireRecorder(*fire, name));
        } else if (forest != nullptr) {
            recorder.emplace(ForestRecorder(*forest, name));
        } else if (sand != nullptr) {
            recorder.emplace(SandRecorder(*sand, name));
        } else {
            recorder.emplace(WaterRecorder(*water, name));
            recordedRigidState = rigidWorld->state();
        }
    }

    void beginTick() const {
        notify(listeners.beforeSubmit);
        if (!rigidWorld)
            return;
        for (const Floater& floater : rigidWorld->admit(water->tickCount() + 1))
            water->queue(floater);
        water->queueAll(rigidWorld->moves());
    }

    void endTick(const WorldTick& tick) {
        if (tick.fire && collapse)
            collapse->tick(*tick.fire);
        if (tick.fire && objects)
            objects->tick(*tick.fire);
        if (tick.fire && colony) {
            if (tick.consequences)
                colony->follow(*tick.fire, *tick.consequences);
            else
                colony->tick(*tick.fire);
            for (const colony::Command& command : std::exchange(deferredCommands, {}))
                colony->apply(command);
        }
        if (tick.water)
            rigidWorld->step(tick.water->forces);
        for (const Debris& piece : tick.debris) {
            rigidWorld->schedule({.size = piece.size,
                                  .motion = piece.motion,
                                  .density = piece.density,
                                  .colour = piece.colour,
                                  .tick = tick.tick + 1});
        }
        if (tick.fire)
            notify(listeners.fire, *tick.fire);
        if (tick.water)
            notify(listeners.water, *tick.water);
    }

    template <typename Solver>
    WorldTick runTick(Solver& active) {
        beginTick();
        const WorldTick tick = toWorldTick(active.tick());
        endTick(tick);
        return tick;
    }

    template <typename Solver>
    void submitPendingTicks(Solver& active) {
        if constexpr (!kIsSynchronous<Solver>) {
            if (pendingTicks == 0 || (needsSingleTicks() && active.ticksInFlight() > 0))
                return;
            const int requested = std::exchange(pendingTicks, 0); // A failed submit drops them.
            const int count =
                std::min(requested, needsSingleTicks() ? 1 : Solver::kMaxTicksInSubmission);
            beginTick();
            active.submit(count);
            pendingTicks = requested - count;
        }
    }

    /// Without a deadline, it waits for all requested ticks.
    template <typename Solver>
    bool collectTicks(Solver& active, Deadline deadline) {
        if constexpr (kIsSynchronous<Solver>) {
            while (pendingTicks > 0 &&
                   (!deadline || std::chrono::steady_clock::now() < *deadline)) {
                --pendingTicks;
                runTick(active);
            }
        } else {
            while (active.ticksInFlight() > 0) {
                const auto tick = deadline ? active.poll() : std::optional(active.wait());
                if (!tick)
                    return false;
                endTick(toWorldTick(*tick));
                submitPendingTicks(active);
                // On a fast device, this loop would otherwise run all of the single ticks.
                if (deadline && needsSingleTicks() && active.ticksInFlight() > 0)
                    return false;
            }
        }
        return pendingTicks == 0;
    }

    session::AnySolver solver;
    World* world;
    FireSim* fire;
    ForestSim* forest;
    SandSim* sand;
    WaterSim* water;

    std::unique_ptr<colony::Colony> colony;
    std::vector<int> commandResults;
    std::vector<colony::Command> deferredCommands;
    std::unique_ptr<rigid::RigidWorld> rigidWorld;
    std::optional<Collapse> collapse;
    std::optional<FlammableObjects> objects; ///< Those of a game's save, which keep their poses.

    std::optional<AnyRecorder> recorder;
    /// For the log of a single water solver: the initial state, plus every body added since.
    std::optional<rigid::State> recordedRigidState;
    Save recordedStructures; ///< For the log of a colony: their initial state.

    TickListeners listeners;
    Subscription subscription;
    int pendingTicks = 0; ///< Requested, and not yet submitted to the solver.
};

Session::Session(const Device& device, std::shared_ptr<const SceneDescription> scene,
                 SessionSettings settings)
    : device_(device),
      scene_(std::move(scene)),
      settings_(std::move(settings)),
      state_(std::make_unique<State>(device_, *scene_, settings_)) {}

Session::Session(const Device& device, SceneDescription scene, SessionSettings settings)
    : Session(device, std::make_shared<const SceneDescription>(std::move(scene)),
              std::move(settings)) {}

Session::~Session() = default;
Session::Session(Session&&) noexcept = default;
Session& Session::operator=(Session&&) noexcept = default;

FireSim* Session::fire() {
    return state_->fire;
}
ForestSim* Session::forest() {
    return state_->forest;
}
SandSim* Session::sand() {
    return state_->sand;
}
WaterSim* Session::water() {
    return state_->water;
}
const FireSim* Session::fire() const {
    return state_->fire;
}
const ForestSim* Session::forest() const {
    return state_->forest;
}
const SandSim* Session::sand() const {
    return state_->sand;
}
const WaterSim* Session::water() const {
    return state_->water;
}
const colony::Colony* Session::colony() const {
    return state_->colony.get();
}
World& Session::world() {
    return requireComponent(state_->world, "world");
}
const World& Session::world() const {
    return requireComponent(state_->world, "world");
}

const rigid::State& Session::rigidState() const {
    return requireComponent(state_->rigidWorld.get(), "rigid bodies").state();
}

void Session::addRigidBody(rigid::Drop body) {
    body.tick = tickCount() + 1;
    requireComponent(state_->rigidWorld.get(), "rigid bodies").schedule(body);
    if (std::optional<rigid::State>& recorded = state_->recordedRigidState)
        recorded->drops.push_back(body);
}

int Session::applyCommand(const colony::Command& command) {
    return requireComponent(state_->colony.get(), "colony").apply(command);
}

void Session::queueCommand(const colony::Command& command) {
    if (state_->colony && state_->fire->ticksInFlight() > 0)
        state_->deferredCommands.push_back(command);
    else
        applyCommand(command);
}

std::span<const int> Session::initialCommandResults() const {
    return state_->commandResults;
}

void Session::setListeners(TickListeners listeners) {
    state_->listeners = std::move(listeners);
}

void Session::submit(int tickCount) {
    state_->pendingTicks += tickCount;
    std::visit([&](auto& solver) { state_->submitPendingTicks(solver); }, state_->solver);
}

bool Session::poll(std::chrono::microseconds timeBudget) {
    const Deadline deadline = std::chrono::steady_clock::now() + timeBudget;
    return std::visit([&](auto& solver) { return state_->collectTicks(solver, deadline); },
                      state_->solver);
}

void Session::advance(int tickCount) {
    submit(tickCount);
    std::visit([&](auto& solver) { state_->collectTicks(solver, std::nullopt); }, state_->solver);
}

WorldTick Session::tick() {
    return std::visit([&](auto& solver) { return state_->runTick(solver); }, state_->solver);
}

void Session::beginTick() {
    state_->beginTick();
}

void Session::endTick(const WorldTick& tick) {
    state_->endTick(tick);
}

int Session::maxBatchTicks() const {
    switch (scene_->kind) {
    case SolverKind::Fire: // A submission holds the deltas of all of its ticks at once.
        return fire()->settings().cellDeltas ? 16 : 256;
    case SolverKind::Forest: // Bounds the substeps in one submission, whatever the time step.
        return std::max(64 / static_cast<int>(forest::countSubsteps(forest()->settings())), 1);
    case SolverKind::World:
        return kWaterTicksPerSecond;
    default:
        return 256;
    }
}

std::uint64_t Session::tickCount() const {
    return std::visit([](const auto& solver) { return solver.tickCount(); }, state_->solver);
}

Digest Session::digest() const {
    if (scene_->kind == SolverKind::Fire && colony() != nullptr)
        return colony()->digest();
    const Digest digest =
        std::visit([](const auto& solver) { return solver.digest(); }, state_->solver);
    return scene_->kind == SolverKind::Water ? combine(digest, state_->rigidWorld->digest())
                                             : digest;
}

Save Session::save() const {
    Save save = {.name = scene_->name()};
    switch (scene_->kind) {
    case SolverKind::Fire: {
        FireSettings settings = session::getSavedFireSettings(*scene_);
        settings.rules = fire()->rules();
        settings.wind = fire()->wind();
        save.fire.emplace(fire()->snapshot()).settings = settings;
        if (colony() != nullptr)
            colony()->addTo(save);
        state_->addStructuresTo(save);
        return save;
    }
    case SolverKind::Forest:
        save.forest = forest()->snapshot();
        break;
    case SolverKind::Sand:
        save.sand = sand()->snapshot();
        break;
    case SolverKind::Water:
        save.water = water()->snapshot();
        break;
    case SolverKind::World:
        save = world().save();
        state_->addStructuresTo(save);
        break;
    }
    session::HostState host;
    if (colony() != nullptr)
        host.colony = colony::encode(colony()->state());
    if (water() != nullptr)
        host.rigid = rigid::encodeState(rigidState());
    save.host = session::encodeHostState(scene_->kind, host);
    return save;
}

void Session::writeSave(const std::filesystem::path& path) const {
    session::writeSaveFile(path, save(), scene_->passthrough);
}

std::optional<ReplayLog> Session::log() const {
    const std::optional<AnyRecorder>& recorder = state_->recorder;
    if (!recorder)
        return std::nullopt;
    ReplayLog log =
        std::visit([](const auto& active) -> ReplayLog { return active.log(); }, *recorder);
    if (scene_->kind == SolverKind::Fire && colony() != nullptr)
        colony()->addTo(log);
    log.start.collapse = state_->recordedStructures.collapse;
    log.start.flammableObjects = state_->recordedStructures.flammableObjects;
    if (const std::optional<rigid::State>& recorded = state_->recordedRigidState)
        log.start.host = rigid::encodeState(*recorded);
    return log;
}

void Session::reset() {
    auto state = std::make_unique<State>(device_, *scene_, settings_);
    state->listeners = std::move(state_->listeners);
    state_ = std::move(state);
}

} // namespace wildfire
