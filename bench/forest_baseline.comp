#version 460
// The textbook's way with the forest's physics: every module that stands gets a thread, which then
// visits each of its branches to shrink it and to sum its surface and volume.
#define PASS_CONSTANTS ModuleConstants
#include "forest/kernels/bindings.glsl"

#include "forest/kernels/burn.glsl"

// The first of the two dispatches only lists the modules.
layout(constant_id = 0) const bool kIsListing = false;

// Two texels a module: its first texel and number of branches, and the surface and volume summed.
// Then two a branch: its length and first radii, and its radii now.
layout(binding = kTickBuffers) buffer Branches {
    vec4 branches[];
};

void list(uint index) {
    Module module = readModule(index);
    storeLinkTemperature(index, module);
    bool isOrphan = isOrphaned(module, index, readModuleGeometry(index).parent);
    if (!hasFlag(module, kIsGone))
        appendActiveModule(ActiveModule(index, isOrphan));
}

void shrinkBranches(uint index, float scale) {
    const float kPi = 3.14159265;
    uvec2 range = uvec2(branches[2u * index].xy);
    float area = 0.0;
    float volume = 0.0;
    for (uint branch = 0u; branch < range.y; ++branch) {
        uint texel = range.x + 2u * branch;
        vec3 first = branches[texel].xyz;
        vec2 radii = scale * first.yz;
        branches[texel + 1u].xy = radii;
        area += kPi * (radii.x + radii.y) * length(vec2(radii.x - radii.y, first.x));
        volume += kPi * first.x * (dot(radii, radii) + radii.x * radii.y) / 3.0;
    }
    branches[2u * index + 1u].xy = vec2(area, volume);
}

void main() {
    uint thread = gl_GlobalInvocationID.x;
    if (kIsListing) {
        if (thread < params.moduleCount)
            list(thread);
    } else if (thread < work[kActiveCountOffset]) {
        ActiveModule entry = readActiveModule(thread);
        shrinkBranches(entry.index, stepModule(entry.index, entry.isOrphan));
    }
}
