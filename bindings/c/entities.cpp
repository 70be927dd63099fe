// The entities and creatures of the consequences.
#include "consequences.hpp"
#include "fields.hpp"

#include <array>
#include <functional>

namespace wildfire::c {
namespace {

Goods toGoods(const WfAmount* amounts, std::size_t count, const char* name) {
    Goods goods;
    for (const WfAmount& amount : toSpan(amounts, count, name)) {
        const std::string_view good = toStringView(amount.name, "the name of a good");
        requireRange(amount.name, amount.count, 0, kMaxGoods);
        if (!goods.emplace(good, static_cast<int>(amount.count)).second)
            fail(ErrorCode::InvalidArgument, "{} lists {} twice", name, good);
    }
    return goods;
}

EntityDefinition toDefinition(const WfEntityDefinition& given) {
    const auto cells = toSpan(given.cells, given.cellCount, "cells");
    auto definition = copyFromC<EntityDefinition, 4>(given);
    definition.name = toStringView(given.name, "name");
    definition.cells.assign(cells.begin(), cells.end());
    definition.stored = toGoods(given.stored, given.storedCount, "stored");
    if (given.goods != nullptr || given.goodsCount > 0)
        definition.goods = toGoods(given.goods, given.goodsCount, "goods");
    return definition;
}

static_assert(kEnumNames<EntityKind>.size() == WF_ENTITY_BERM + 1);
static_assert(kEnumNames<Breath>.size() == WF_BREATH_CHOKING + 1);
static_assert(kEnumNames<Burns>.size() == WF_BURNS_BURNED + 1);
static_assert(kEnumNames<Task>.size() == WF_TASK_FIGHT + 1);

WfEntityState toCEntityState(const EntityState& state, const char* name) {
    auto inC = copyToC<WfEntityState, 1>(state);
    inC.structSize = sizeof inC;
    inC.name = name;
    return inC;
}

WfCreatureState toCCreatureState(const CreatureState& state) {
    auto inC = copyToC<WfCreatureState>(state);
    inC.structSize = sizeof inC;
    return inC;
}

} // namespace

extern "C" {

WF_API WfResult wfDefaultEntityDefinition(WfEntityDefinition* definition, size_t size) {
    return guard(__func__, [&] { writeDefault(definition, size, {}); });
}

WF_API WfResult wfEntityAdd(WfConsequences consequences, const WfEntityDefinition* definition,
                            WfEntityId* entity) {
    return guard(__func__, [&] {
        WfEntityId& result = required(entity, "entity");
        const EntityDefinition chosen = toDefinition(requireSized(definition, "definition"));
        result = toCEntityId(findMutable(consequences)->sim->add(chosen));
    });
}

WF_API WfResult wfEntityRemove(WfConsequences consequences, WfEntityId entity) {
    return guard(__func__, [&] { findMutable(consequences)->sim->remove(toId(entity)); });
}

WF_API WfResult wfEntityList(WfConsequences consequences, WfEntityId* entities, size_t capacity,
                             size_t* count) {
    return guard(__func__, [&] {
        fill(entities, capacity, count, find(consequences)->sim->entities(), toCEntityId);
    });
}

WF_API WfResult wfEntityOwnerOf(WfConsequences consequences, uint32_t cell, WfEntityId* entity) {
    return guard(__func__, [&] {
        required(entity, "entity") = toCEntityId(find(consequences)->sim->getOwner(cell));
    });
}

WF_API WfResult wfEntityState(WfConsequences consequences, WfEntityId entity,
                              WfEntityState* state) {
    return guard(__func__, [&] {
        const auto object = find(consequences);
        const EntityState found = object->sim->state(toId(entity));
        requireSized(state, "state") = toCEntityState(found, object->report.internName(found.name));
    });
}

WF_API WfResult wfEntityFootprint(WfConsequences consequences, WfEntityId entity, uint32_t* cells,
                                  size_t capacity, size_t* count) {
    return guard(__func__, [&] {
        const auto footprint = find(consequences)->sim->footprint(toId(entity));
        fill(cells, capacity, count, footprint, std::identity());
    });
}

WF_API WfResult wfEntityGoods(WfConsequences consequences, WfEntityId entity, WfGoodsList list,
                              WfAmount* goods, size_t capacity, size_t* count) {
    return guard(__func__, [&] {
        requireRange("list", list, WF_GOODS_LEFT, WF_GOODS_STORED);
        const auto object = find(consequences);
        const EntityGoods all = object->sim->goods(toId(entity));
        const std::array lists = {&all.goods, &all.missing, &all.stored};
        fill(goods, capacity, count, *lists[list], [&](const Goods::value_type& good) {
            return WfAmount{object->report.internName(good.first), good.second};
        });
    });
}

WF_API WfResult wfEntitySetFlag(WfConsequences consequences, WfEntityId entity, WfEntityFlag flag,
                                bool value) {
    return guard(__func__, [&] {
        requireRange("flag", flag, WF_FLAG_ACTIVE, WF_FLAG_DEAD);
        EntityUpdate update;
        const std::array flags = {&update.active, &update.dry, &update.dead};
        *flags[flag] = value;
        findMutable(consequences)->sim->update(toId(entity), update);
    });
}

WF_API WfResult wfEntitySetYield(WfConsequences consequences, WfEntityId entity,
                                 const WfAmount* goods, size_t count) {
    return guard(__func__, [&] {
        findMutable(consequences)
            ->sim->update(toId(entity), {.yield = toGoods(goods, count, "goods")});
    });
}

WF_API WfResult wfEntityStore(WfConsequences consequences, WfEntityId entity, const char* good,
                              int32_t amount) {
    return guard(__func__, [&] {
        findMutable(consequences)->sim->store(toId(entity), toStringView(good, "good"), amount);
    });
}

WF_API WfResult wfEntityTake(WfConsequences consequences, WfEntityId entity, const char* good,
                             int32_t amount, int32_t* taken) {
    return guard(__func__, [&] {
        int32_t& result = required(taken, "taken");
        result =
            findMutable(consequences)->sim->take(toId(entity), toStringView(good, "good"), amount);
    });
}

WF_API WfResult wfEntityDeliver(WfConsequences consequences, WfEntityId entity, const char* good,
                                int32_t amount, int32_t* used) {
    return guard(__func__, [&] {
        int32_t& result = required(used, "used");
        result = findMutable(consequences)
                     ->sim->deliver(toId(entity), toStringView(good, "good"), amount);
    });
}

WF_API WfResult wfCreatureAdd(WfConsequences consequences, uint32_t cell, uint64_t user,
                              WfCreatureId* creature) {
    return guard(__func__, [&] {
        WfCreatureId& result = required(creature, "creature");
        result = toCCreatureId(
            findMutable(consequences)->sim->addCreature({.cell = cell, .user = user}));
    });
}

WF_API WfResult wfCreatureRemove(WfConsequences consequences, WfCreatureId creature) {
    return guard(__func__, [&] { findMutable(consequences)->sim->remove(toId(creature)); });
}

WF_API WfResult wfCreatureList(WfConsequences consequences, WfCreatureId* creatures,
                               size_t capacity, size_t* count) {
    return guard(__func__, [&] {
        fill(creatures, capacity, count, find(consequences)->sim->creatures(), toCCreatureId);
    });
}

WF_API WfResult wfCreatureState(WfConsequences consequences, WfCreatureId creature,
                                WfCreatureState* state) {
    return guard(__func__, [&] {
        requireSized(state, "state") =
            toCCreatureState(find(consequences)->sim->state(toId(creature)));
    });
}

WF_API WfResult wfCreatureMove(WfConsequences consequences, WfCreatureId creature, uint32_t cell) {
    return guard(__func__, [&] { findMutable(consequences)->sim->move(toId(creature), cell); });
}

WF_API WfResult wfCreatureAssign(WfConsequences consequences, WfCreatureId creature,
                                 WfEntityId job) {
    return guard(__func__,
                 [&] { findMutable(consequences)->sim->assign(toId(creature), toId(job)); });
}

WF_API WfResult wfCreatureTreat(WfConsequences consequences, WfCreatureId creature) {
    return guard(__func__, [&] { findMutable(consequences)->sim->treat(toId(creature)); });
}

WF_API WfResult wfCreatureEnlist(WfConsequences consequences, WfCreatureId creature,
                                 WfCrewRole role, WfEntityId station) {
    return guard(__func__, [&] {
        const CrewRole chosen = toEnum<CrewRole::Stamper, WF_CREW_STAMPER>(role, "role");
        findMutable(consequences)->sim->enlist(toId(creature), chosen, toId(station));
    });
}

WF_API WfResult wfCreatureGiveUp(WfConsequences consequences, WfCreatureId creature) {
    return guard(__func__, [&] { findMutable(consequences)->sim->giveUp(toId(creature)); });
}

} // extern "C"
} // namespace wildfire::c
