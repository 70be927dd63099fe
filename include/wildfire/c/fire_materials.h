/* Tables of fuels for the preset "natural". */
#ifndef WILDFIRE_C_FIRE_MATERIALS_H
#define WILDFIRE_C_FIRE_MATERIALS_H

#include "fire_cells.h"

/* NOLINTBEGIN(modernize-use-using, readability-identifier-naming) */

/* How a fuel burns under the preset "natural". docs/natural-fire.md describes the fields. */
typedef struct WfFireMaterial {
    uint32_t structSize;
    WfMaterialKind kind;
    const char* name;
    const char* becomes; /* "air", another material's name, or NULL to stay a burnt solid. */
    int32_t colour;      /* 0xRRGGBB; -1 is the kind's. */
    int32_t fuel;
    int32_t ignitionHeat;
    int32_t spreadSpeed;
    int32_t windResponse;
    int32_t burnTicks;
    int32_t heat;
    int32_t smoke;
    int32_t embers;
    int32_t oxygen;
    int32_t residue;
} WfFireMaterial;

/* An immutable table of WfFireMaterial, which starts with the built-in ones. */
typedef struct WfFireMaterials {
    uint64_t id;
} WfFireMaterials;

/* It has no name yet. Any thread. */
WF_API WfResult wfDefaultFireMaterial(WfFireMaterial* material, size_t size);

/* Each of `materials` replaces the built-in one of its name, or else is appended. `count` may be 0.
 * Any thread. */
WF_API WfResult wfFireMaterialsCreate(const WfFireMaterial* materials, size_t count,
                                      WfFireMaterials* table);

/* The same from the text of a material file. It needs WF_PART_WORLD. Any thread. */
WF_API WfResult wfFireMaterialsRead(const char* toml, WfFireMaterials* table);

/* Any thread. */
WF_API WfResult wfFireMaterialsGetCount(WfFireMaterials table, int32_t* count);

/* Gives -1 if there is no material of that name. Any thread. */
WF_API WfResult wfFireMaterialsFindIndex(WfFireMaterials table, const char* name, int32_t* index);

/* Any thread. The names are valid until the handle is destroyed. */
WF_API WfResult wfFireMaterialsGetEntry(WfFireMaterials table, int32_t index,
                                        WfFireMaterial* material);

/* The two words of an unburnt cell of a material, for a change or a box write. Any thread. */
WF_API WfResult wfFireMaterialsGetWords(WfFireMaterials table, int32_t index, uint16_t* cell,
                                        uint32_t* material);

/* The index of the material that a cell burns as. Any thread. */
WF_API WfResult wfFireMaterialsIdentify(WfFireMaterials table, uint16_t cell, uint32_t material,
                                        int32_t* index);

/* The material word of a cell after `becomes` has applied to it. Any thread. */
WF_API WfResult wfFireMaterialsGetProduct(WfFireMaterials table, uint16_t burntCell,
                                          uint32_t material, uint32_t* product);

/* Any thread. */
WF_API WfResult wfFireMaterialsDestroy(WfFireMaterials table);

/* NOLINTEND(modernize-use-using, readability-identifier-naming) */

#endif
