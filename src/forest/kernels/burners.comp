#version 460
// Deposits each burner's fuel gas in the air grid.
#define PASS_CONSTANTS BurnerConstants
#include "forest/kernels/bindings.glsl"

#include "forest/kernels/deposit.glsl"
#include "forest/kernels/filter.glsl"

void main() {
    if (gl_GlobalInvocationID.x >= constants.burners.count)
        return;
    Edit burner = edits[constants.burners.first + gl_GlobalInvocationID.x];
    vec3 position = vec3(burner.x, burner.y, burner.z);
    vec3 cellPosition = toCellSpace(position);
    if (getAmbientWeight(getAirGrid() - 1, cellPosition) == 1.0)
        return;
    float ground = getGroundHeight(ivec3(floor(cellPosition + 0.5)));
    cellPosition.y = max(cellPosition.y, ground - 0.5);
    float burnt = burner.amount / kHeatOfCombustion;
    deposit(makeFilteredStencil(cellPosition, ~gl_GlobalInvocationID.x), burnt, 0.0, 0.0);
    dropEmbers(position, cellPosition.y < ground + 0.5 ? burnt : 0.0);
}
