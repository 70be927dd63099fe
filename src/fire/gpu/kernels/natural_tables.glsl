// The binding of NaturalTables, which follows those of tick.glsl.

#include "fire/rule/natural/constants.h"

layout(binding = kTickBufferCount) readonly buffer NaturalTables {
    FuelProperties fuels[kFireMaterialMax + 1u];
    uint windSamples[];
};
