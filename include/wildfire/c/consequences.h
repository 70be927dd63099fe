/* Gameplay on the fire's deltas. */
#ifndef WILDFIRE_C_CONSEQUENCES_H
#define WILDFIRE_C_CONSEQUENCES_H

#include "fire.h"

/* NOLINTBEGIN(modernize-use-using, readability-identifier-naming) */

typedef struct WfConsequences {
    uint64_t id;
} WfConsequences;

/* A zeroed id is null. It becomes stale when its entity is removed, and it survives a save. */
typedef struct WfEntityId {
    uint32_t index;
    uint32_t generation;
} WfEntityId;

typedef struct WfCreatureId {
    uint32_t index;
    uint32_t generation;
} WfCreatureId;

typedef int32_t WfEntityKind;
enum {
    WF_ENTITY_TREE = 0,
    WF_ENTITY_BUSH = 1,
    WF_ENTITY_CROP = 2,
    WF_ENTITY_BUILDING = 3,
    WF_ENTITY_DYNAMITE = 4,
    WF_ENTITY_DETONATOR = 5,
    WF_ENTITY_TUNNEL = 6,
    WF_ENTITY_FAN = 7,
    WF_ENTITY_BERM = 8
};

typedef int32_t WfEntityFlag;
enum { WF_FLAG_ACTIVE = 0, WF_FLAG_DRY = 1, WF_FLAG_DEAD = 2 };

typedef int32_t WfGoodsList;
enum {
    WF_GOODS_LEFT = 0,    /* Of the yield, or of the goods invested. */
    WF_GOODS_MISSING = 1, /* The amount that fire destroyed. */
    WF_GOODS_STORED = 2
};

typedef int32_t WfBreath;
enum { WF_BREATH_CLEAR = 0, WF_BREATH_COUGHING = 1, WF_BREATH_CHOKING = 2 };

typedef int32_t WfBurns;
enum { WF_BURNS_UNHURT = 0, WF_BURNS_SINGED = 1, WF_BURNS_BURNED = 2 };

typedef int32_t WfCrewRole;
enum { WF_CREW_NONE = 0, WF_CREW_WARDEN = 1, WF_CREW_BUCKET = 2, WF_CREW_STAMPER = 3 };

typedef int32_t WfTask;
enum { WF_TASK_NONE = 0, WF_TASK_FETCH_WATER = 1, WF_TASK_FIGHT = 2 };

typedef int32_t WfDesignation;
enum { WF_DESIGNATION_NONE = 0, WF_DESIGNATION_CROPS = 1, WF_DESIGNATION_FORESTRY = 2 };

typedef int32_t WfFieldStatus;
enum {
    WF_FIELD_PENDING = 0,
    WF_FIELD_APPLIED = 1,
    WF_FIELD_NO_GROWABLE = 2,
    WF_FIELD_BLOCKED = 3,
    WF_FIELD_NO_GOODS = 4,
    WF_FIELD_UNDESIGNATED = 5
};

typedef int32_t WfEntityEventKind;
enum {
    WF_ENTITY_EVENT_IGNITED = 0,
    WF_ENTITY_EVENT_WENT_OUT = 1,
    WF_ENTITY_EVENT_DIED = 2,
    WF_ENTITY_EVENT_CHARRED = 3,
    WF_ENTITY_EVENT_CLOSED = 4,
    WF_ENTITY_EVENT_STAGE_CHANGED = 5,
    WF_ENTITY_EVENT_REOPENED = 6,
    WF_ENTITY_EVENT_DYNAMITE_TRIGGERED = 7,
    WF_ENTITY_EVENT_DYNAMITE_SKIPPED = 8,
    WF_ENTITY_EVENT_DETONATOR_DISABLED = 9,
    WF_ENTITY_EVENT_DETONATOR_ARMED = 10,
    WF_ENTITY_EVENT_TUNNEL_UNSTABLE = 11,
    WF_ENTITY_EVENT_TUNNEL_COLLAPSED = 12,
    WF_ENTITY_EVENT_ALARM = 13,
    WF_ENTITY_EVENT_DEMOLISHED = 14
};

typedef int32_t WfLossSource;
enum { WF_LOSS_YIELD = 0, WF_LOSS_STRUCTURE = 1, WF_LOSS_STOCK = 2 };

typedef int32_t WfSparkCause;
enum { WF_SPARK_HEAT_USE = 0, WF_SPARK_DEAD_PLANT = 1, WF_SPARK_DRY_PLANT = 2 };

typedef int32_t WfCreatureEventKind;
enum {
    WF_CREATURE_FLED = 0,
    WF_CREATURE_CALMED = 1,
    WF_CREATURE_WORK_CANCELLED = 2,
    WF_CREATURE_COUGHING = 3,
    WF_CREATURE_CHOKING = 4,
    WF_CREATURE_SINGED = 5,
    WF_CREATURE_BURNED = 6,
    WF_CREATURE_INCAPACITATED = 7,
    WF_CREATURE_DEATH_CANDIDATE = 8,
    WF_CREATURE_DIED = 9,
    WF_CREATURE_RECOVERED = 10,
    WF_CREATURE_ORDERED = 11,
    WF_CREATURE_DREW_WATER = 12,
    WF_CREATURE_FOUGHT_FIRE = 13
};

typedef int32_t WfAshEventKind;
enum {
    WF_ASH_HARVESTED = 0,
    WF_ASH_HARVEST_MISSED = 1,
    WF_ASH_APPLIED = 2,
    WF_ASH_REFUNDED = 3,
    WF_ASH_WASHED_OUT = 4,
    WF_ASH_WATER_TAINTED = 5,
    WF_ASH_SOIL_POISONED = 6
};

typedef int32_t WfAlertKind;
enum {
    WF_ALERT_FIRE = 0,
    WF_ALERT_BUILDING = 1,
    WF_ALERT_LOSS = 2,
    WF_ALERT_CREATURE = 3,
    WF_ALERT_ASH = 4
};

typedef struct WfConsequenceSettings {
    uint32_t structSize;
    int32_t ticksInFlight; /* How far the fire may run ahead. Use 0 with wfFireTick. */
    const char* toml;      /* Goods, templates and thresholds, over the built-in ones; or NULL. */
} WfConsequenceSettings;

/* A named quantity: of a good, or of a counter. */
typedef struct WfAmount {
    const char* name;
    int64_t count;
} WfAmount;

typedef struct WfEntityDefinition {
    uint32_t structSize;
    WfPosition place;
    const char* name;      /* Of its template. */
    const uint32_t* cells; /* Instead of the template's box: cells that the grid already holds. */
    size_t cellCount;
    const WfAmount* goods; /* Its yield, or the goods invested; NULL is the template's. */
    size_t goodsCount;
    const WfAmount* stored;
    size_t storedCount;
    uint64_t user; /* User data; it is saved. */
    int32_t quarterTurns;
    bool flipped;
    bool dead;
} WfEntityDefinition;

typedef struct WfEntityState {
    uint32_t structSize;
    WfEntityKind kind;
    const char* name;
    uint64_t user;
    uint32_t cell; /* 0xffffffff while it is outside the fire's window. */
    int32_t quarterTurns;
    int32_t capacity;
    int32_t damage; /* Percent. */
    int32_t stage;
    bool burning;
    bool hot;
    bool closed;
    bool charred;
    bool dead;
    bool dry;
    bool active;
    bool spent;
} WfEntityState;

typedef struct WfExposure {
    int32_t fire;
    int32_t heat;
    int32_t smoke;
    int32_t toxicSmoke;
    int32_t steam;
    int32_t ash;
    int32_t taintedAsh;
    int32_t wet;
} WfExposure;

/* Where a firefighter should go: within `reach` of the target, and within `height` layers. */
typedef struct WfOrder {
    WfTask task;
    uint32_t target;
    int32_t reach;
    int32_t height;
    WfEntityId store;
} WfOrder;

typedef struct WfCreatureState {
    uint32_t structSize;
    uint32_t cell; /* 0xffffffff while it is outside the fire's window. */
    uint64_t user;
    WfExposure exposure;
    int32_t smokeDose;
    int32_t burnDose;
    WfBreath breath;
    WfBurns burns;
    int32_t speed; /* Percent. */
    WfEntityId job;
    WfCrewRole role;
    WfEntityId station;
    int32_t loads;
    WfOrder order;
    bool fleeing;
    bool incapacitated;
    bool dead;
    bool canWork;
} WfCreatureState;

typedef struct WfDesignatedCell {
    uint32_t cell;
    WfDesignation designation;
    WfFieldStatus status;
} WfDesignatedCell;

typedef struct WfEntityEvent {
    WfEntityEventKind kind;
    WfEntityId entity;
    int32_t stage;
} WfEntityEvent;

typedef struct WfGoodsLoss {
    const char* good;
    WfLossSource from;
    WfEntityId entity;
    int32_t amount;
} WfGoodsLoss;

typedef struct WfBlast {
    WfEntityId entity;
    uint32_t cell;
    int32_t radius;
} WfBlast;

typedef struct WfSpark {
    WfSparkCause cause;
    WfEntityId entity;
    uint32_t cell;
} WfSpark;

typedef struct WfCreatureEvent {
    WfCreatureEventKind kind;
    WfCreatureId creature;
    uint32_t cell;
    WfEntityId entity;
} WfCreatureEvent;

typedef struct WfAshEvent {
    WfAshEventKind kind;
    uint32_t cell;
    WfEntityId store;
    WfCreatureId worker;
} WfAshEvent;

typedef struct WfAlert {
    WfAlertKind kind;
    uint32_t number;
    uint32_t cell;
    WfBox area;
    uint64_t count;
    uint64_t firstTick;
    uint64_t lastTick;
} WfAlert;

/* Owned by the library. */
typedef struct WfConsequenceTick {
    uint32_t structSize;
    uint64_t tick;
    const WfEntityEvent* entities;
    size_t entityCount;
    const WfGoodsLoss* losses;
    size_t lossCount;
    const WfBlast* blasts;
    size_t blastCount;
    const WfSpark* sparks;
    size_t sparkCount;
    const WfCreatureEvent* creatures;
    size_t creatureCount;
    const WfAshEvent* ash;
    size_t ashCount;
    const WfAlert* alerts; /* Those raised by this tick. */
    size_t alertCount;
} WfConsequenceTick;

/* Any thread. */
WF_API WfResult wfDefaultConsequenceSettings(WfConsequenceSettings* settings, size_t size);

/* Any thread. */
WF_API WfResult wfDefaultEntityDefinition(WfEntityDefinition* definition, size_t size);

/* The fire needs `allTransportDeltas`. `settings` may be NULL. One thread. */
WF_API WfResult wfConsequencesCreate(WfFire fire, const WfConsequenceSettings* settings,
                                     WfConsequences* consequences);

/* `fire` is the one loaded from the same save. One thread. */
WF_API WfResult wfConsequencesLoad(WfFire fire, WfSave save, WfConsequences* consequences);

/* Save its fire too. One thread. */
WF_API WfResult wfConsequencesSave(WfConsequences consequences, WfSave save);

/* Create it together with its fire's, with no call between them and no tick in flight. One thread.
 */
WF_API WfResult wfConsequencesCreateCheckpoint(WfConsequences consequences,
                                               WfCheckpoint* checkpoint);

/* Restore its fire's checkpoint first. All checkpoints stay valid. One thread. */
WF_API WfResult wfConsequencesRestoreCheckpoint(WfConsequences consequences,
                                                WfCheckpoint checkpoint);

/* Loads a save's consequences in place, after wfFireRestoreSave. They must have the same settings.
 * One thread. */
WF_API WfResult wfConsequencesRestoreSave(WfConsequences consequences, WfSave save);

/* One thread. */
WF_API WfResult wfConsequencesDestroy(WfConsequences consequences);

/* Processes the tick that its fire has just collected; call it after each. One thread. The result
 * is valid until the next call of this, and the names in it until the handle is destroyed. */
WF_API WfResult wfConsequencesTick(WfConsequences consequences, const WfConsequenceTick** tick);

/* Records a fire, which needs `cellDeltas` or `digests`. This and the next two functions are in
 * WF_PART_CONSEQUENCES. One thread. */
WF_API WfResult wfFireCreateRecorder(WfFire fire, const char* name, WfRecorder* recorder);

/* Records them and their fire. They must have processed every tick that it started. One thread. */
WF_API WfResult wfConsequencesCreateRecorder(WfConsequences consequences, const char* name,
                                             WfRecorder* recorder);

/* Reruns the log's fire and any consequences, up to the first tick that differs. Any thread. */
WF_API WfResult wfFireReplay(WfDevice device, WfReplayLog log, WfReplayResult* result);

/* Lists the open alerts. One thread. */
WF_API WfResult wfConsequencesAlerts(WfConsequences consequences, WfAlert* alerts, size_t capacity,
                                     size_t* count);

/* Every counter, by its name. One thread. The names are static. */
WF_API WfResult wfConsequencesCounters(WfConsequences consequences, WfAmount* counters,
                                       size_t capacity, size_t* count);

/* The extra pathfinding cost of a cell, where a step costs 1. One thread. */
WF_API WfResult wfConsequencesPathCost(WfConsequences consequences, uint32_t cell, int32_t* cost);

/* Starts or ends a drought, which dries every existing plant. One thread. */
WF_API WfResult wfConsequencesSetDrought(WfConsequences consequences, bool drought);

/* One thread. */
WF_API WfResult wfConsequencesDigest(WfConsequences consequences, uint64_t* digest);

/* One thread. */
WF_API WfResult wfEntityAdd(WfConsequences consequences, const WfEntityDefinition* definition,
                            WfEntityId* entity);

/* One thread. */
WF_API WfResult wfEntityRemove(WfConsequences consequences, WfEntityId entity);

/* One thread. */
WF_API WfResult wfEntityList(WfConsequences consequences, WfEntityId* entities, size_t capacity,
                             size_t* count);

/* Gives the zeroed id if the cell has no owner. One thread. */
WF_API WfResult wfEntityOwnerOf(WfConsequences consequences, uint32_t cell, WfEntityId* entity);

/* One thread. The name is valid until the handle is destroyed. */
WF_API WfResult wfEntityState(WfConsequences consequences, WfEntityId entity, WfEntityState* state);

/* One thread. */
WF_API WfResult wfEntityFootprint(WfConsequences consequences, WfEntityId entity, uint32_t* cells,
                                  size_t capacity, size_t* count);

/* One thread. The names are valid until the handle is destroyed. */
WF_API WfResult wfEntityGoods(WfConsequences consequences, WfEntityId entity, WfGoodsList list,
                              WfAmount* goods, size_t capacity, size_t* count);

/* One thread. */
WF_API WfResult wfEntitySetFlag(WfConsequences consequences, WfEntityId entity, WfEntityFlag flag,
                                bool value);

/* A plant's yield as if unburnt, after growth or a harvest. One thread. */
WF_API WfResult wfEntitySetYield(WfConsequences consequences, WfEntityId entity,
                                 const WfAmount* goods, size_t count);

/* One thread. */
WF_API WfResult wfEntityStore(WfConsequences consequences, WfEntityId entity, const char* good,
                              int32_t amount);

/* Takes up to `amount` from its stock. One thread. */
WF_API WfResult wfEntityTake(WfConsequences consequences, WfEntityId entity, const char* good,
                             int32_t amount, int32_t* taken);

/* Repairs a structure with up to `amount` of a missing good: none while it is hot. One thread. */
WF_API WfResult wfEntityDeliver(WfConsequences consequences, WfEntityId entity, const char* good,
                                int32_t amount, int32_t* used);

/* `cell` is the one that it stands in, above the ground. One thread. */
WF_API WfResult wfCreatureAdd(WfConsequences consequences, uint32_t cell, uint64_t user,
                              WfCreatureId* creature);

/* One thread. */
WF_API WfResult wfCreatureRemove(WfConsequences consequences, WfCreatureId creature);

/* One thread. */
WF_API WfResult wfCreatureList(WfConsequences consequences, WfCreatureId* creatures,
                               size_t capacity, size_t* count);

/* One thread. */
WF_API WfResult wfCreatureState(WfConsequences consequences, WfCreatureId creature,
                                WfCreatureState* state);

/* One thread. */
WF_API WfResult wfCreatureMove(WfConsequences consequences, WfCreatureId creature, uint32_t cell);

/* Sets the creature's workplace. One thread. */
WF_API WfResult wfCreatureAssign(WfConsequences consequences, WfCreatureId creature,
                                 WfEntityId job);

/* Clears its doses. One thread. */
WF_API WfResult wfCreatureTreat(WfConsequences consequences, WfCreatureId creature);

/* Makes it a firefighter, which gets orders, or discharges it. One thread. */
WF_API WfResult wfCreatureEnlist(WfConsequences consequences, WfCreatureId creature,
                                 WfCrewRole role, WfEntityId station);

/* Reports that the creature has no path to its order's target. One thread. */
WF_API WfResult wfCreatureGiveUp(WfConsequences consequences, WfCreatureId creature);

/* Queues the removal of one unit of ash, if a clean, unclaimed one exists. One thread. */
WF_API WfResult wfAshHarvest(WfConsequences consequences, uint32_t cell, WfEntityId store,
                             WfCreatureId worker, bool* queued);

/* Marks, or unmarks, the planting cells of a box. One thread. */
WF_API WfResult wfAshDesignate(WfConsequences consequences, const WfBox* box,
                               WfDesignation designation);

/* One thread. */
WF_API WfResult wfAshDesignations(WfConsequences consequences, WfDesignatedCell* cells,
                                  size_t capacity, size_t* count);

/* Spreads one good from a store on a designated cell. One thread. */
WF_API WfResult wfAshFertilize(WfConsequences consequences, uint32_t cell, WfEntityId store,
                               WfCreatureId worker, WfFieldStatus* status);

/* Percent of extra growth for a plant in this cell. One thread. */
WF_API WfResult wfAshGrowthBonus(WfConsequences consequences, uint32_t cell, int32_t* percent);

/* NOLINTEND(modernize-use-using, readability-identifier-naming) */

#endif
