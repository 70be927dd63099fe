// The natural rule, on the grid of `slot`. Define that before including this.

const bool kIsNatural = true;
#include "fire/sweep/gpu/slot.glsl"

#include "fire/gpu/kernels/natural_tables.glsl"
#include "fire/gpu/kernels/stencil.glsl"

#include "fire/rule/cell.glsl"
#include "fire/rule/random.glsl"

#include "fire/gpu/kernels/natural_access.glsl"
#include "fire/rule/heat.glsl"

#include "fire/rule/natural/cell.glsl"
#include "fire/rule/natural/run.glsl"
