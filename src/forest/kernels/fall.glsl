// The fall of a module that has broken, and of its descendants. They drop together and tilt about
// the break until they are horizontal, and each stops at the ground.
#ifndef WILDFIRE_FOREST_FALL_GLSL
#define WILDFIRE_FOREST_FALL_GLSL

#include "forest/kernels/module.glsl"
#include "forest/kernels/patch.glsl"
#include "forest/kernels/random.glsl"
#include "forest/tilt.glsl"

const float kGravity = 9.81;
const float kTopplingTime = 2.5; // Seconds, for a whole tree.
const float kMinFallTime = 0.5;
const float kRestingHeight = 0.15; // Of a fallen module's centre above the ground.

struct Fall {
    uint pivot;     // The module that broke, or kNoModule.
    float startAge; // The pivot's `age` when this module began to follow it. It is constant.
    float age;      // Seconds since the break.
};

// The pivot is stored plus 1, so that 0 is no fall.
Fall readFall(uint index) {
    vec4 texel = fetch(moduleTexels, fallTexel(params, index) + 1u);
    return Fall(uint(texel.w) - 1u, texel.y, texel.z);
}

// A child learns of a fall one substep after its parent. It reads only the parent's constant words.
Fall inheritFall(uint parent, float timeStep) {
    Fall fall = readFall(parent);
    return Fall(fall.pivot, fall.startAge + timeStep, fall.startAge + timeStep);
}

// Advances the fall, and stores the module's pose. Returns whether it has come to rest.
bool stepFall(uint index, Fall fall, float timeStep) {
    ModuleGeometry broken = readModuleGeometry(fall.pivot);
    TreeGeometry tree = readTreeGeometry(broken.tree);
    bool isWholeTree = broken.parent == kNoModule;
    vec3 base =
        isWholeTree ? vec3(tree.x, tree.y, tree.z) : getCentre(readModuleGeometry(broken.parent));
    vec3 pivot = isWholeTree ? base : getCentre(broken);

    // A vertical stem falls in a random direction.
    uint seed = scramble(fall.pivot);
    vec3 axis = getCentre(broken) - base;
    vec2 lean = axis.xz + (0.1 * length(axis) + 1.0e-3) * drawVector(seed).xz;
    float heading = atan(lean.y, lean.x);

    float height = max(pivot.y - findGroundHeight(pivot.xz), 0.0);
    float duration = max(sqrt(2.0 * height / kGravity), isWholeTree ? kTopplingTime : kMinFallTime);
    fall.age = min(fall.age + timeStep, duration);
    float progress = fall.age / duration;
    float tilt = progress * progress * atan(axis.y, length(lean));

    vec3 centre = pivot + applyTilt(getCentre(readModuleGeometry(index)) - pivot, heading, tilt);
    centre.y -= min(0.5 * kGravity * fall.age * fall.age, height);
    float restingHeight = findGroundHeight(centre.xz) + kRestingHeight;
    // What the tilt leaves above the ground settles by the end.
    centre.y = mix(max(centre.y, restingHeight), restingHeight, pow(progress, 8.0));

    uint texel = fallTexel(params, index);
    modulesOut[texel] = floatBitsToUint(vec4(centre, tilt));
    modulesOut[texel + 1u] =
        floatBitsToUint(vec4(heading, fall.startAge, fall.age, float(fall.pivot + 1u)));
    return fall.age == duration;
}

#endif
