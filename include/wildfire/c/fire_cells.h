/* Grid coordinates, and the three packed words of a fire's cell. */
#ifndef WILDFIRE_C_FIRE_CELLS_H
#define WILDFIRE_C_FIRE_CELLS_H

#include "library.h"

/* NOLINTBEGIN(modernize-use-using, readability-identifier-naming) */

/* x runs east, y north and z up. A cell's index is x + y * width + z * width * height. */
typedef struct WfPosition {
    int32_t x;
    int32_t y;
    int32_t z;
} WfPosition;

typedef struct WfSize {
    int32_t width;
    int32_t height;
    int32_t depth;
} WfSize;

typedef struct WfBox {
    WfPosition origin;
    WfSize size;
} WfBox;

/* A cell's 16 bits, unpacked. From the lowest: 4, 4, 2, 2, 1 and 3 bits. Under the preset
 * "natural", a cell without `terrain` that has flammability and heat holds a flying ember. */
typedef struct WfCellFields {
    uint8_t fuel;
    uint8_t heat;
    uint8_t flammability;
    uint8_t water;
    bool terrain;
    uint8_t heatLoss;
} WfCellFields;

/* A transport word's 16 bits, unpacked. */
typedef struct WfTransportFields {
    uint8_t steam;
    uint8_t smoke;
    uint8_t smokeContamination;
    uint8_t ash;
    uint8_t ashContamination;
    bool source;
} WfTransportFields;

typedef int32_t WfMaterialKind;
enum {
    WF_MATERIAL_AIR = 0,
    WF_MATERIAL_SOIL = 1,
    WF_MATERIAL_ROCK = 2,
    WF_MATERIAL_WATER = 3,
    WF_MATERIAL_GRASS = 4,
    WF_MATERIAL_BRUSH = 5,
    WF_MATERIAL_CROP = 6,
    WF_MATERIAL_TRUNK = 7,
    WF_MATERIAL_FOLIAGE = 8,
    WF_MATERIAL_BUILDING = 9,
    WF_MATERIAL_GOODS = 10,
    WF_MATERIAL_PATH = 11
};

/* A material word's 32 bits, unpacked. An optional value that is not 0 needs its flag. */
typedef struct WfMaterialFields {
    WfMaterialKind kind;
    int32_t sourceContamination;
    int32_t soilContamination;
    int32_t owner;
    int32_t colour;       /* 0xRRGGBB. A material has a colour or an owner, not both. */
    int32_t fireMaterial; /* An index in a WfFireMaterials. */
    bool hasColour;
    bool hasFireMaterial;
} WfMaterialFields;

/* Any thread. */
WF_API WfResult wfCellPack(const WfCellFields* fields, uint16_t* cell);

/* Any thread. */
WF_API WfResult wfCellUnpack(uint16_t cell, WfCellFields* fields);

/* Any thread. */
WF_API WfResult wfTransportPack(const WfTransportFields* fields, uint16_t* transport);

/* Any thread. */
WF_API WfResult wfTransportUnpack(uint16_t transport, WfTransportFields* fields);

/* Any thread. */
WF_API WfResult wfMaterialPack(const WfMaterialFields* fields, uint32_t* material);

/* Any thread. */
WF_API WfResult wfMaterialUnpack(uint32_t material, WfMaterialFields* fields);

/* NOLINTEND(modernize-use-using, readability-identifier-naming) */

#endif
