#include "base/checks.hpp"
#include "consequences/coordinator.hpp"
#include "consequences/services.hpp"
#include "runtime/archive.hpp"
#include "runtime/checksum.hpp"

#include <tuple>

namespace wildfire {
namespace consequences {
namespace {

constexpr const char* kTickOrderHint =
    "give each tick to Consequences::tick before anything else, or "
    "raise ConsequenceSettings::ticksInFlight";

template <typename Result, typename... Parameters>
void replayCallWith(Result (*service)(World&, Parameters...), World& world, Archive& archive) {
    std::tuple<std::remove_cvref_t<Parameters>...> arguments;
    std::apply(archive, arguments);
    std::apply([&](const auto&... read) { service(world, read...); }, arguments);
}

template <auto Service>
void replayCall(World& world, Archive& archive) {
    replayCallWith(Service, world, archive);
}

/// The calls of a replay log. Logs store their indices, so only append to it.
constexpr std::array kCalls = {replayCall<addEntity>,
                               replayCall<removeEntity>,
                               replayCall<updateEntity>,
                               replayCall<setDrought>,
                               replayCall<storeGoods>,
                               replayCall<takeGoods>,
                               replayCall<deliverGoods>,
                               replayCall<addCreature>,
                               replayCall<removeCreature>,
                               replayCall<moveCreature>,
                               replayCall<assignJob>,
                               replayCall<treatCreature>,
                               replayCall<enlist>,
                               replayCall<giveUp>,
                               replayCall<harvestAsh>,
                               replayCall<designate>,
                               replayCall<fertilize>,
                               replayCall<enableCellRelease>,
                               replayCall<addExternalPlant>,
                               replayCall<burnExternalPlant>,
                               replayCall<demolishExternalPlant>};

template <auto Service, typename... Arguments>
void writeCall(binary::Writer& writer, const Arguments&... arguments) {
    std::uint64_t number = 0;
    while (kCalls.at(number) != replayCall<Service>)
        ++number;
    Archive(writer).write(number, arguments...);
}

Digest computeStateDigest(World& world) {
    return {binary::checksum(encodeWorld(world))};
}

FireSnapshot takeFireSnapshot(const FireSim& fire) {
    const FireSettings& settings = fire.settings();
    if (!settings.transport || !settings.cellDeltas || !settings.allTransportDeltas)
        fail(ErrorCode::InvalidArgument, "consequences need a fire whose FireSettings have "
                                         "transport, cellDeltas and allTransportDeltas on");
    if (fire.ticksInFlight() > 0)
        fail(ErrorCode::InvalidState,
             "consequences cannot join a fire with ticks in flight; collect them first");
    return fire.snapshot();
}

void clearEvents(Events& events) {
    auto& [entities, losses, blasts, sparks, creatures, ash, alerts] = events;
    [](auto&... lists) {
        (lists.clear(), ...);
    }(entities, losses, blasts, sparks, creatures, ash, alerts);
}

} // namespace

/// The window in which a change applies is known only once its tick starts. So a fire with a world
/// origin requests the changes then, instead of holding them in its queue.
Coordinator::Coordinator(FireSim& fire, std::unique_ptr<World> world)
    : fire_(fire), world_(std::move(world)) {
    if (world_->cache.worldOrigin())
        changeRequests_ =
            fire_.subscribeToChangeRequests([this](const fire::ChangeRequest& request) {
                appendDueChanges(*world_, request.tick, request.worldOrigin, request.changes);
            });
}

void Coordinator::requireFireWithin(std::uint64_t tick, int allowed, const char* hint) const {
    if (fire_.tickCount() > tick + allowed)
        fail(ErrorCode::InvalidState,
             "the fire has started tick {}, but the consequences are at {}: {}", fire_.tickCount(),
             tick, hint);
}

void Coordinator::send() {
    World& world = *world_;
    if (!world.changes.empty() && !world.cache.worldOrigin())
        fire_.queueAll(world.changes, {.tick = world.getApplyTick()});
    if (!world.actionChanges.empty() && !world.cache.worldOrigin())
        fire_.queueAll(world.actionChanges, {.tick = world.getApplyTick(), .key = UINT64_MAX});
    world.changes.clear();
    world.actionChanges.clear();
}

template <auto Service, typename... Arguments>
auto Coordinator::call(const Arguments&... arguments) {
    requireFireWithin(world_->tick, world_->settings.ticksInFlight, kTickOrderHint);
    const auto finish = [&] {
        forEachJournal([&](Journal& journal) { writeCall<Service>(journal.calls, arguments...); });
        send();
    };
    if constexpr (std::is_void_v<decltype(Service(*world_, arguments...))>) {
        Service(*world_, arguments...);
        finish();
    } else {
        const auto result = Service(*world_, arguments...);
        finish();
        return result;
    }
}

EntityId Coordinator::addExternalPlant(const std::string& name, std::uint32_t cell,
                                       std::uint64_t user) {
    return call<consequences::addExternalPlant>(name, cell, user);
}

void Coordinator::burnExternalPlant(EntityId id, int damage, bool isBurning) {
    call<consequences::burnExternalPlant>(id, damage, isBurning);
}

void Coordinator::demolishExternalPlant(EntityId id) {
    call<consequences::demolishExternalPlant>(id);
}

void Coordinator::advance(const FireTick& tick) {
    fireStateId_ = fire_.getStateId(tick.tick);
    World& world = *world_;
    world.tick = tick.tick;
    clearEvents(world.events);
    shrinkAfterBurst(world, tick);
    readDeltas(world, tick);
    updateDamage(world);
    burnFuses(world);
    emitSparks(world);
    updateAsh(world);
    exposeCreatures(world);
    updateCrews(world);
    runFans(world);
    updateAlerts(world);
}

TickOutcome Coordinator::outcome(bool withState) const {
    return {computeTickDigest(*world_),
            withState ? std::optional(computeStateDigest(*world_)) : std::nullopt};
}

ConsequenceTick Coordinator::tick(const FireTick& tick) {
    if (tick.tick != world_->tick + 1 || tick.tick > fire_.tickCount())
        fail(ErrorCode::InvalidState,
             "the consequences were given tick {}, but need tick {} of their own fire", tick.tick,
             world_->tick + 1);
    requireFireWithin(tick.tick, world_->settings.ticksInFlight, kTickOrderHint);
    if (fire_.getStateId(world_->tick) != fireStateId_)
        fail(ErrorCode::InvalidState,
             "the fire's tick {} follows another state than the consequences last saw: restore "
             "them together with their fire",
             tick.tick);
    if (tick.previousWorldOrigin != world_->cache.worldOrigin())
        fail(ErrorCode::InvalidState,
             "the fire's tick {} starts in another window than the consequences are in", tick.tick);
    releaseExpiredCheckpoints();
    advance(tick);
    std::erase_if(journals_, [&](const std::weak_ptr<Journal>& weak) {
        const std::shared_ptr<Journal> journal = weak.lock();
        if (journal && !world_->scratch.releasedCells.empty())
            writeCall<enableCellRelease>(journal->calls);
        if (journal)
            journal->records->push_back(
                {std::exchange(journal->calls, {}).bytes(), outcome(tick.digest.has_value())});
        return !journal;
    });
    send();
    const auto& [entities, losses, blasts, sparks, creatures, ash, alerts] = world_->events;
    return {tick.tick, entities, losses, blasts, sparks, creatures, ash, alerts};
}

void Coordinator::replayCalls(const TickRecord& record) {
    binary::Reader reader(record.calls);
    Archive archive(reader);
    while (!reader.atEnd()) {
        const std::uint64_t number = reader.number();
        if (number >= kCalls.size())
            binary::failNewer(formatText("call {} of the consequences", number));
        kCalls[number](*world_, archive);
    }
    world_->changes.clear();
    world_->actionChanges.clear();
}

TickOutcome Coordinator::rerun(const TickRecord& record, const FireTick& tick) {
    world_->releasesCells = false;
    replayCalls(record);
    advance(tick);
    return outcome(record.outcome.state.has_value());
}

} // namespace consequences

using namespace consequences;

Consequences::Consequences(FireSim& fire, const ConsequenceSettings& settings)
    : impl_(
          std::make_unique<Impl>(fire, std::make_unique<World>(takeFireSnapshot(fire), settings))) {
    World& world = impl_->world();
    for (std::uint32_t cell = 0; cell < world.cache.cells.size(); ++cell) {
        if (world.cache.cells[cell].transport.ash() > 0)
            world.dirtyAshCells.push_back(cell);
    }
    updateAsh(world);
    impl_->send();
}

Consequences::Consequences(FireSim& fire, const ConsequenceSnapshot& snapshot)
    : impl_(std::make_unique<Impl>(fire, decodeWorld(snapshot.bytes, takeFireSnapshot(fire)))) {}

Consequences::~Consequences() = default;
Consequences::Consequences(Consequences&&) noexcept = default;
Consequences& Consequences::operator=(Consequences&&) noexcept = default;

ConsequenceTick Consequences::tick(const FireTick& tick) {
    return impl_->tick(tick);
}

EntityId Consequences::add(const EntityDefinition& definition) {
    return impl_->call<addEntity>(definition);
}

void Consequences::remove(EntityId entity) {
    impl_->call<removeEntity>(entity);
}

void Consequences::update(EntityId entity, const EntityUpdate& update) {
    impl_->call<updateEntity>(entity, update);
}

void Consequences::setDrought(bool drought) {
    impl_->call<consequences::setDrought>(drought);
}

void Consequences::store(EntityId entity, std::string_view good, int amount) {
    impl_->call<storeGoods>(entity, std::string(good), amount);
}

int Consequences::take(EntityId entity, std::string_view good, int amount) {
    return impl_->call<takeGoods>(entity, std::string(good), amount);
}

int Consequences::deliver(EntityId entity, std::string_view good, int amount) {
    return impl_->call<deliverGoods>(entity, std::string(good), amount);
}

bool Consequences::contains(EntityId entity) const {
    return impl_->world().entities.contains(entity);
}

std::vector<EntityId> Consequences::entities() const {
    return impl_->world().entities.ids();
}

EntityState Consequences::state(EntityId entity) const {
    return getEntityState(impl_->world(), entity);
}

EntityGoods Consequences::goods(EntityId entity) const {
    return getEntityGoods(impl_->world(), entity);
}

std::vector<std::uint32_t> Consequences::footprint(EntityId entity) const {
    std::vector<std::uint32_t> cells;
    for (const FootprintCell& part : impl_->world().entities.at(entity).parts)
        cells.push_back(impl_->world().getCell(part));
    return cells;
}

EntityId Consequences::getOwner(std::uint32_t cell) const {
    const World& world = impl_->world();
    world.cache.requireCell(cell);
    const std::uint32_t owner = world.cache.cells[cell].owner;
    return owner == 0 ? EntityId() : world.entities.getId(owner - 1);
}

CreatureId Consequences::addCreature(const CreatureDefinition& definition) {
    return impl_->call<consequences::addCreature>(definition);
}

void Consequences::remove(CreatureId creature) {
    impl_->call<removeCreature>(creature);
}

void Consequences::move(CreatureId creature, std::uint32_t cell) {
    impl_->call<moveCreature>(creature, cell);
}

void Consequences::assign(CreatureId creature, EntityId job) {
    impl_->call<assignJob>(creature, job);
}

void Consequences::treat(CreatureId creature) {
    impl_->call<treatCreature>(creature);
}

bool Consequences::contains(CreatureId creature) const {
    return impl_->world().creatures.contains(creature);
}

std::vector<CreatureId> Consequences::creatures() const {
    return impl_->world().creatures.ids();
}

CreatureState Consequences::state(CreatureId creature) const {
    return impl_->world().creatures.at(creature).state;
}

int Consequences::pathCost(std::uint32_t cell) const {
    return consequences::pathCost(impl_->world(), cell);
}

void Consequences::enlist(CreatureId creature, CrewRole role, EntityId station) {
    impl_->call<consequences::enlist>(creature, role, station);
}

void Consequences::giveUp(CreatureId creature) {
    impl_->call<consequences::giveUp>(creature);
}

bool Consequences::harvest(std::uint32_t cell, EntityId store, CreatureId worker) {
    return impl_->call<harvestAsh>(cell, store, worker);
}

void Consequences::designate(const Box& box, Designation designation) {
    impl_->call<consequences::designate>(box, designation);
}

std::vector<DesignatedCell> Consequences::designations() const {
    return listDesignatedCells(impl_->world());
}

FieldStatus Consequences::fertilize(std::uint32_t cell, EntityId store, CreatureId worker) {
    return impl_->call<consequences::fertilize>(cell, store, worker);
}

int Consequences::growthBonus(std::uint32_t cell) const {
    return consequences::growthBonus(impl_->world(), cell);
}

FireSample Consequences::sample(std::uint32_t cell) const {
    const GridCache& cache = impl_->world().cache;
    cache.requireCell(cell);
    return {cache.cells[cell].cell, cache.cells[cell].transport, cache.materials[cell]};
}

std::span<const Alert> Consequences::alerts() const {
    return impl_->world().alerts;
}

ConsequenceCounters Consequences::counters() const {
    ConsequenceCounters counters = impl_->world().counters;
    for (const DesignatedCell& marked : designations()) {
        counters.cropDesignations += marked.designation == Designation::Crops ? 1 : 0;
        counters.forestryDesignations += marked.designation == Designation::Forestry ? 1 : 0;
        counters.pendingCells += marked.status == FieldStatus::Pending ? 1 : 0;
        counters.appliedCells += marked.status == FieldStatus::Applied ? 1 : 0;
    }
    return counters;
}

std::map<std::string, std::uint64_t> Consequences::goodsLost() const {
    const World& world = impl_->world();
    std::map<std::string, std::uint64_t> lost;
    for (std::size_t good = 0; good < world.goods.size(); ++good) {
        if (world.lostByGood[good] > 0)
            lost.emplace(world.goods[good].name, world.lostByGood[good]);
    }
    return lost;
}

const ConsequenceSettings& Consequences::settings() const {
    return impl_->world().settings;
}

std::uint64_t Consequences::tickCount() const {
    return impl_->world().tick;
}

ConsequenceSnapshot Consequences::snapshot() const {
    impl_->requireFireWithin(tickCount(), 0,
                             "to save or record, first give them every tick in flight");
    return {encodeWorld(impl_->world())};
}

ConsequenceCheckpoint Consequences::createCheckpoint() {
    return impl_->createCheckpoint();
}

void Consequences::restoreCheckpoint(const ConsequenceCheckpoint& checkpoint) {
    impl_->restoreCheckpoint(checkpoint);
}

void Consequences::restoreSnapshot(const ConsequenceSnapshot& snapshot) {
    impl_->restoreSnapshot(snapshot);
}

Digest Consequences::digest() const {
    return computeStateDigest(impl_->world());
}

} // namespace wildfire
