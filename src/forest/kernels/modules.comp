#version 460
// Steps the modules of the active list.
#define PASS_CONSTANTS ModuleConstants
#include "forest/kernels/bindings.glsl"

#include "forest/kernels/burn.glsl"

void main() {
    uint slot = gl_GlobalInvocationID.x;
    if (slot >= work[kActiveCountOffset])
        return;
    ActiveModule entry = readActiveModule(slot);
    stepModule(entry.index, entry.isOrphan);
}
