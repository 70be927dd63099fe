// The layout of a ConsequenceSnapshot. Whatever could be used as an index is checked as it is read.
#include "consequences/state_format.hpp"
#include "consequences/services.hpp"
#include "fire/save/input_format.hpp"
#include "runtime/archive.hpp"
#include "runtime/checksum.hpp"

#include <algorithm>
#include <functional>

namespace wildfire {

/// Stores the `int` fields of a struct by name, so that a later release can add some.
template <HasFields Owner>
static void transferIntFields(Archive& archive, Owner& owner) {
    archive.transferNamed("value", [&](NamedValues& values) {
        forEachField(owner, [&]<typename Member>(const FieldInfo& field, Member& member) {
            if constexpr (std::same_as<Member, int>)
                values.transfer(field.name, member);
        });
    });
}

template <typename Owner>
    requires std::same_as<Owner, GoodType> || std::same_as<Owner, CrewRules> ||
             std::same_as<Owner, ConsequenceRules>
static void serialize(Archive& archive, Owner& owner) {
    transferIntFields(archive, owner);
    forEachField(owner, [&]<typename Member>(const FieldInfo& /*field*/, Member& member) {
        if constexpr (!std::same_as<Member, int>)
            archive(member);
    });
}

static void serialize(Archive& archive, EntityTemplate& type) {
    archive(type.size, type.goods, type.usesHeat, type.kind);
    transferIntFields(archive, type);
}

static void serialize(Archive& archive, ConsequenceSettings& settings) {
    // The binding stops compiling when the struct gains a field, so that none is forgotten.
    auto& [goods, templates, rules, ashGood, waterGood, ticksInFlight] = settings;
    archive(ashGood, waterGood, ticksInFlight, goods, templates, rules);
}

namespace consequences {

WILDFIRE_FIELDS(QueuedMaterial, WILDFIRE_FIELD(material), WILDFIRE_FIELD(tick))

namespace {

constexpr std::uint64_t kBaseLayout = 1;
/// Also allows entities without cells. It is written only if there is one, since digests cover it.
constexpr std::uint64_t kDemolitionLayout = 2;
/// For a fire with a world origin. It adds that origin, and what is outside the window.
constexpr std::uint64_t kWindowLayout = 3;
/// kDemolitionLayout with external plants. It is written only if there is one.
constexpr std::uint64_t kExternalLayout = 4;
constexpr int kMaxStock = 1 << 30;
constexpr int kMaxContamination = shared::kContaminationMax;

class StateFormat {
public:
    StateFormat(Archive& archive, World& world, std::uint64_t layout)
        : archive_(archive), world_(world), layout_(layout) {}

    void transferAll() {
        transferPool(world_.entities, [&](std::uint32_t index) { transferEntity(index); });
        world_.burnStates.resize(world_.entities.size());
        archive_.transferList(world_.dirty, [&](std::uint32_t& index) {
            archive_.transferIndex(index, world_.entities.size());
        });
        transferPool(world_.creatures, [&](std::uint32_t index) {
            transferCreature(access(world_.creatures.items, index));
        });
        archive_.transferList(world_.fuelEdits, [&](FuelEdit& edit) { transferFuelEdit(edit); });
        transferAsh();
        archive_.transferList(world_.alerts, [&](Alert& alert) { transferAlert(alert); });
        archive_.transferNamed("value", [&](NamedValues& values) {
            for (const CounterField& field : counterFields())
                values.transfer(field.name, world_.counters.*field.member);
        });
        for (std::uint64_t& lost : world_.lostByGood)
            archive_(lost);
        if (layout_ == kWindowLayout)
            transferWindowLists();
    }

private:
    void transferCell(std::uint32_t& cell) {
        archive_.transferIndex(cell, world_.cache.cells.size());
    }

    /// Returns whether `cell` is kOutsideWindow.
    bool transferOptionalCell(std::uint32_t& cell) {
        bool isOutside = cell == kOutsideWindow;
        if (layout_ == kWindowLayout)
            archive_(isOutside);
        if (isOutside)
            cell = kOutsideWindow;
        else
            transferCell(cell);
        return isOutside;
    }

    /// Writing changes no value, so these two bypass the copy on write then.
    template <typename Element, std::size_t BlockSize>
    Element& access(VersionedArray<Element, BlockSize>& array, std::size_t index) {
        return archive_.isReading() ? array.edit(index) : const_cast<Element&>(array[index]);
    }

    template <typename Value>
    Value& access(CopyOnWrite<Value>& value) {
        return archive_.isReading() ? value.edit() : const_cast<Value&>(*value);
    }

    /// As Archive::transferList, for the elements from index `first`.
    template <typename Element, std::size_t BlockSize, typename Each>
    void transferArray(VersionedArray<Element, BlockSize>& array, std::size_t first,
                       const Each& each) {
        if (archive_.isReading()) {
            for (std::size_t left = archive_.getReader().count<Element>(); left > 0; --left) {
                array.append({});
                each(array.edit(array.size() - 1));
            }
        } else {
            archive_.getWriter().number(array.size() - first);
            for (std::size_t index = first; index < array.size(); ++index)
                each(access(array, index));
        }
    }

    template <typename AnyPool, typename Each>
    void transferPool(AnyPool& pool, const Each& each) {
        transferArray(pool.generations, 0,
                      [&](std::uint32_t& generation) { archive_(generation); });
        binary::requireListFits(pool.generations.size(), sizeof(pool.items[0]));
        pool.items.resize(pool.generations.size());
        transferArray(pool.free, 0,
                      [&](std::uint32_t& index) { archive_.transferIndex(index, pool.size()); });
        std::vector<bool> isFree(pool.size());
        for (std::size_t offset = 0; offset < pool.free.size(); ++offset) {
            const std::uint32_t index = pool.free[offset];
            if (pool.isUsed(index) || isFree[index])
                binary::failDamaged("a slot is both free and in use");
            isFree[index] = true;
        }
        for (std::uint32_t index = 0; index < pool.size(); ++index) {
            if (pool.isUsed(index))
                each(index);
        }
    }

    void transferStacks(Stacks& stacks, bool isStock) {
        archive_.transferList(stacks, [&](Stack& stack) {
            archive_.transferIndex(stack.good, world_.goods.size());
            if (!isStock)
                archive_.transferBounded(stack.initial, kMaxGoods);
            archive_.transferBounded(stack.amount, isStock ? kMaxStock : stack.initial);
        });
        if (std::ranges::adjacent_find(stacks, std::greater_equal(), &Stack::good) != stacks.end())
            binary::failDamaged("an entity's goods are repeated or out of order");
    }

    void transferPart(FootprintCell& part) {
        archive_(part.base);
        archive_.transferBounded(part.contamination, kMaxContamination);
        archive_.transferBounded<int>(part.reserve, shared::kFuelMax);
        if (layout_ == kWindowLayout)
            archive_(part.rank);
    }

    void transferEntity(std::uint32_t index) {
        Entity& entity = access(world_.entities.items, index);
        archive_.transferIndex(entity.type, world_.templates.size());
        archive_.transferBounded(entity.quarterTurns, 3);
        transferStacks(entity.goods, false);
        transferStacks(entity.stock, true);
        archive_.transferList(entity.parts, [&](FootprintCell& part) {
            std::uint32_t cell = world_.cache.getCell(part.fixedCell);
            transferCell(cell);
            if (archive_.isReading())
                part.fixedCell = world_.cache.getFixedCell(cell);
            transferPart(part);
        });
        if (layout_ == kWindowLayout) {
            archive_.transferList(entity.departedParts, [&](DepartedPart& departed) {
                transferPart(departed.part);
                archive_(departed.position, departed.cell, departed.dry);
            });
        }
        if (entity.parts.empty()) {
            if (layout_ == kBaseLayout)
                binary::failDamaged("an entity has no cells");
            transferOptionalCell(entity.lastCell);
            archive_(entity.demolished);
            if (layout_ == kExternalLayout)
                archive_(entity.isExternal, entity.isBurningExternally);
        }
        archive_.transferBounded<int>(entity.load.fuel, shared::kFuelMax);
        archive_.transferBounded<int>(entity.load.flammability, shared::kFlammabilityMax);
        archive_.transferBounded(entity.load.contamination, kMaxContamination);
        archive_.transferBounded(entity.heatedTicks, world_.rules.explosiveTicks);
        archive_.transferBounded<std::int64_t>(entity.pendingStockLoss, INT64_MAX);
        archive_.transferBounded(entity.stage, world_.getTemplate(entity).stages);
        archive_(entity.user, entity.placedTick, entity.nextReportTick, entity.active, entity.dry,
                 entity.dead, entity.consumed, entity.spent, entity.closed, entity.charred);

        world_.burnStates.resize(world_.entities.size());
        archive_.transferBounded(access(world_.burnStates, index).integrity, kFullIntegrity);
        archive_(access(world_.burnStates, index).burning);
    }

    void transferCreature(Creature& creature) {
        CreatureState& state = creature.state;
        archive_(state.exposure);
        if (transferOptionalCell(state.cell))
            archive_(creature.departedPosition);
        archive_.transferBounded(state.smokeDose, world_.rules.lethalDose);
        archive_.transferBounded(state.burnDose, world_.rules.lethalDose);
        archive_(state.breath, state.burns);
        archive_.transferBounded(state.loads, kMaxGoods);
        archive_(state.user, state.fleeing, state.incapacitated, state.dead, state.canWork);
        archive_.transferBounded(state.speed, kPercent);
        archive_(state.job, state.role, state.station, state.order.task);
        transferCell(state.order.target);
        archive_.transferBounded<int>(state.order.reach, Grid::kMaxSide);
        archive_.transferBounded<int>(state.order.height, Grid::kMaxSide);
        archive_(state.order.store);
        archive_.transferBounded(creature.safeTicks, world_.rules.calmTicks);
        archive_(creature.deathCandidate, creature.orderChanged, creature.readyTick,
                 creature.unreachableExpiryTick);
        archive_.transferList(creature.unreachableCells,
                              [&](std::uint32_t& cell) { transferCell(cell); });
    }

    void transferFuelEdit(FuelEdit& edit) {
        archive_(edit.entity, edit.part, edit.tick);
        archive_.transferBounded<int>(edit.before, shared::kFuelMax);
        archive_.transferBounded<int>(edit.after, shared::kFuelMax);
    }

    void transferAsh() {
        archive_.transferList(world_.pendingActions, [&](PendingAction& action) {
            archive_.transferBounded(action.kind, PendingAction::Kind::Vent);
            transferOptionalCell(action.cell);
            transferOptionalCell(action.outlet);
            archive_.transferBounded<int>(action.smoke, shared::kGasMax);
            archive_.transferBounded(action.contamination, kMaxContamination);
            archive_(action.store, action.worker, action.tick);
            if (layout_ == kWindowLayout)
                archive_(action.position);
        });
        transferArray(world_.decayTimers, world_.firstDecayTimer, [&](Timer& timer) {
            transferCell(timer.cell);
            archive_(timer.tick);
        });
        transferCellMap(world_.queuedMaterials);
        transferCellMap(access(world_.designations));
    }

    void transferWindowLists() {
        for (auto* changes : {&world_.outgoingChanges, &access(world_.deferredChanges)}) {
            archive_.transferList(*changes, [&](PositionedChange& positioned) {
                archive_(positioned.change, positioned.position, positioned.tick);
                validate(positioned.change, world_.cache.grid());
            });
        }
        archive_.transferList(access(world_.departedDesignations), [&](DepartedDesignation& mark) {
            archive_(mark.position, mark.designation);
        });
    }

    template <typename Map>
    void transferCellMap(Map& map) {
        archive_(map);
        if (!map.empty() && map.rbegin()->first >= world_.cache.cells.size())
            binary::failDamaged(formatText("cell {} is outside the grid", map.rbegin()->first));
    }

    void transferAlert(Alert& alert) {
        const Size size = world_.cache.grid().size();
        archive_.transferBounded(alert.kind, Alert::Kind::Ash);
        transferCell(alert.cell);
        archive_.transferBounded(alert.area.origin.x, size.width - 1);
        archive_.transferBounded(alert.area.origin.y, size.height - 1);
        archive_.transferBounded(alert.area.size.width, size.width);
        archive_.transferBounded(alert.area.size.height, size.height);
        alert.area.size.depth = size.depth;
        archive_(alert.number, alert.count, alert.firstTick, alert.lastTick);
    }

    Archive& archive_;
    World& world_;
    std::uint64_t layout_;
};

void rebuild(World& world) {
    for (const EntityId id : world.entities.ids()) {
        for (const FootprintCell& part : world.entities.at(id).parts) {
            if (world.cache.cells[world.getCell(part)].owner != 0)
                binary::failDamaged("two footprints share a cell");
            world.cache.setOwner(world.getCell(part), id.index + 1);
        }
        indexDepartedParts(world, id.index);
        indexPartlessEntity(world, id.index);
        registerEntity(world, id.index);
    }
    for (const std::uint32_t index : world.dirty)
        world.burnStates.edit(index).dirty = true;
    for (const FuelEdit& edit : world.fuelEdits) {
        if (!world.entities.contains(edit.entity))
            continue;
        std::vector<FootprintCell>& parts = world.entities.edit(edit.entity).parts;
        if (edit.part >= parts.size())
            binary::failDamaged("a queued fuel edit is for a cell outside its entity's footprint");
        parts[edit.part].arriving += edit.after - edit.before;
    }
    for (const PendingAction& action : world.pendingActions)
        world.reserveAsh(action, 1);
    for (std::size_t index = 0; index < world.decayTimers.size(); ++index)
        world.cache.cells.edit(world.decayTimers[index].cell).hasDecayTimer = 1;
}

std::uint64_t selectLayout(const World& world) {
    if (world.cache.worldOrigin())
        return kWindowLayout;
    std::uint64_t layout = kBaseLayout;
    for (const EntityId id : world.entities.ids()) {
        const Entity& entity = world.entities.at(id);
        if (entity.isExternal)
            return kExternalLayout;
        if (entity.parts.empty())
            layout = kDemolitionLayout;
    }
    return layout;
}

} // namespace

binary::Bytes encodeWorld(World& world) {
    binary::Writer writer;
    const std::uint64_t layout = selectLayout(world);
    writer.number(layout);
    Archive archive(writer);
    archive.write(world.cache.grid().size(), world.tick, world.settings);
    if (layout == kWindowLayout)
        archive.write(world.cache.worldOrigin());
    StateFormat(archive, world, layout).transferAll();
    return std::move(writer).bytes();
}

std::unique_ptr<World> decodeWorld(std::span<const std::byte> bytes, const FireSnapshot& fire) try {
    binary::Reader reader(bytes);
    const std::uint64_t layout = reader.number();
    if (layout < kBaseLayout || layout > kExternalLayout)
        binary::failNewer(formatText("layout {}", layout));
    Archive archive(reader);
    Size size;
    std::uint64_t tick = 0;
    ConsequenceSettings settings;
    archive(size, tick, settings);
    if (size != fire.settings.size || tick != fire.tick)
        fail(ErrorCode::BadFile,
             "it belongs with a fire of {} at tick {}, not one of {} at tick {}", toString(size),
             tick, toString(fire.settings.size), fire.tick);
    std::optional<Position> worldOrigin;
    if (layout == kWindowLayout)
        archive(worldOrigin);
    if (worldOrigin != fire.settings.worldOrigin ||
        worldOrigin.has_value() != (layout == kWindowLayout))
        fail(ErrorCode::BadFile, "it belongs with a fire that has another worldOrigin");

    auto world = std::make_unique<World>(fire, std::move(settings));
    StateFormat(archive, *world, layout).transferAll();
    reader.requireEnd();
    rebuild(*world);
    return world;
} catch (const Error& error) {
    fail(ErrorCode::BadFile, "the snapshot of the consequences: {}", error.what());
}

bool haveEqualSettings(const World& first, const World& second) {
    return encodeValues({}, first.settings) == encodeValues({}, second.settings);
}

Digest computeTickDigest(World& world) {
    binary::Writer writer;
    const auto put = [&](auto... values) {
        (writer.number(static_cast<std::uint64_t>(values)), ...);
    };
    for (const EntityEvent& event : world.events.entities)
        put(event.kind, event.entity.index, event.stage);
    for (const GoodsLoss& loss : world.events.losses) {
        put(loss.from, loss.entity.index, loss.amount);
        writer.text(loss.good);
    }
    for (const Blast& blast : world.events.blasts)
        put(blast.entity.index, blast.radius);
    for (const Spark& spark : world.events.sparks)
        put(spark.cause, spark.cell);
    for (const CreatureEvent& event : world.events.creatures)
        put(event.kind, event.creature.index, event.cell, event.entity.index);
    for (const AshEvent& event : world.events.ash)
        put(event.kind, event.cell);
    for (const Alert& alert : world.events.alerts)
        put(alert.kind, alert.cell, alert.count);
    for (const auto* changes : {&world.changes, &world.actionChanges}) {
        for (const FireChange& change : *changes)
            wildfire::Archive(writer).write(change);
    }
    return {binary::checksum(writer.bytes())};
}

} // namespace consequences
} // namespace wildfire
