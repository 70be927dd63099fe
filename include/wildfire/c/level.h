/* Level importers. */
#ifndef WILDFIRE_C_LEVEL_H
#define WILDFIRE_C_LEVEL_H

#include "consequences.h"
#include "meshes.h"

/* NOLINTBEGIN(modernize-use-using, readability-identifier-naming) */

/* An imported fire map, as plain data. These functions are in WF_PART_WORLD. */
typedef struct WfLevel {
    uint64_t id;
} WfLevel;

/* An importer's warning, for the user. */
typedef struct WfLevelNotice {
    const char* text;
} WfLevelNotice;

typedef int32_t WfLevelEntityKind;
enum {
    WF_LEVEL_TREE = 0,
    WF_LEVEL_BUSH = 1,
    WF_LEVEL_CROP = 2,
    WF_LEVEL_BUILDING = 3,
    WF_LEVEL_MARKER = 4 /* It has a position and fills no cell, as a tunnel or a spring. */
};

/* An entity of a Timberborn map, from which to fill a WfEntityDefinition. */
typedef struct WfLevelEntity {
    const char* name; /* Of its template, as the file spells it. */
    WfLevelEntityKind kind;
    WfPosition position;
    int32_t quarterTurns;
    const uint32_t* cells;
    size_t cellCount;
    const WfAmount* goods; /* NULL where the file does not give them. */
    size_t goodsCount;
    const WfAmount* stored;
    size_t storedCount;
    bool dead;
    bool unfinished;
} WfLevelEntity;

typedef struct WfLevelCreature {
    const char* name;
    WfPosition position;
    bool isChild;
} WfLevelCreature;

/* A map's columns in its source's coordinate system. */
typedef struct WfGeoreference {
    double west; /* The outer corner of the south-west column. */
    double south;
    double cellWidth;
    double cellHeight;
} WfGeoreference;

/* Owned by the library. */
typedef struct WfLevelContent {
    uint32_t structSize;
    uint32_t seed;
    WfVector2 wind;
    WfFireBox values; /* The whole grid, which wfFireQueueBox can write into another. */
    const WfLevelNotice* notices;
    size_t noticeCount;
    const WfLevelEntity* entities;
    size_t entityCount;
    const WfLevelCreature* creatures;
    size_t creatureCount;
    WfGeoreference georeference; /* All 0 if the file has none. */
    WfGridPlacement placement;   /* For a mesh, of the grid in the file's own space. */
} WfLevelContent;

/* Imports any file that a scene's [fire] table takes as its `source`. `settings` is NULL, or TOML
 * with `seed`, `rules` and that table's import keys, such as "relief = 20". Files that it names are
 * relative to the directory of `path`. Any thread. */
WF_API WfResult wfLevelRead(const char* path, const char* settings, WfLevel* level);

/* The same from memory. The extension of `path` selects the format. Any thread. */
WF_API WfResult wfLevelDecode(const char* path, const uint8_t* bytes, size_t size,
                              const char* settings, WfLevel* level);

/* One thread. The result is valid until the level is modified or destroyed. */
WF_API WfResult wfLevelGetContent(WfLevel level, const WfLevelContent** content);

/* Places `model` with its middle at x, y and its lowest cells at z, replacing any trees. A z of -1
 * is the lowest ground under it. `quarterTurns` is 0 to 3, clockwise from above. One thread. */
WF_API WfResult wfLevelPlaceModel(WfLevel level, WfLevel model, const WfPosition* position,
                                  int32_t quarterTurns);

/* A few cells to ignite, in the largest connected body of dry fuel. One thread. */
WF_API WfResult wfLevelFindKindling(WfLevel level, uint32_t* indices, size_t capacity,
                                    size_t* count);

/* One thread. */
WF_API WfResult wfLevelDestroy(WfLevel level);

/* Uses `settings` as wfFireCreateScenario does, but NULL rules are the level's: "natural" for a
 * model or a landscape, as in the command. One thread, for the level. */
WF_API WfResult wfFireCreateFromLevel(WfDevice device, WfLevel level,
                                      const WfFireSettings* settings, WfFire* fire);

/* NOLINTEND(modernize-use-using, readability-identifier-naming) */

#endif
