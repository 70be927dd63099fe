// Sparks over burning cells, the solver's embers, and flakes wherever ash has just arrived.
#version 460
#include "render/fire/barriers.glsl"

#define FRAME_BINDING 8
#define SAMPLE_INFO constants.sampleInfo
#include "render/common/particles.glsl"

layout(local_size_x = kBrickSide, local_size_y = kBrickSide, local_size_z = kBrickSide) in;
layout(binding = 14) readonly buffer ParticleBricks WORK_LIST particleBricks;

const float kSparkLife = 12.5; // Ticks.
const float kSparkChance = 0.3;
const int kFlakesForLevel = 2;

vec3 getSparkPosition(vec3 start, vec4 random, float age) {
    float rise = (6.0 + 16.0 * random.z * random.z) * age;
    vec2 swirl = sin(kTau * (random.xy + age * (0.4 + 0.7 * random.zw))) * 1.5 * age;
    return start + vec3(random.xy + swirl + constants.wind * rise * (0.6 + 0.7 * age), 1.0 + rise);
}

// Whether a spark reaches `age` without hitting a barrier.
bool isSparkFlying(ivec3 source, vec4 random, float age) {
    const int kSegments = 4;
    ivec3 cell = source;
    bool isClear = true;
    for (int segment = 0; segment <= kSegments && isClear; ++segment) {
        float partAge = age * float(segment) / float(kSegments);
        ivec3 next = ivec3(floor(getSparkPosition(vec3(source), random, partAge)));
        isClear = isPathClear(cell, next);
        cell = next;
    }
    return isClear;
}

void drawSpark(ivec3 position) {
    float burning = blendTicks(texelFetch(sourceTexture, position, 0).rg);
    float lives = frame.clock / kSparkLife + hashToUnorm4(position, 30u).x;
    uint life = uint(lives) % uint(kClockPeriod / kSparkLife);
    float age = fract(lives);
    vec4 random = hashToUnorm4(position, 1000u + life);
    bool isHotAir = hasRuleFlag(kHotAirFlag) && !isTerrain(fireCell(position));
    bool flies = burning > 0.0 && !isHotAir &&
                 hashToUnorm4(position, 2000u + life).x < kSparkChance &&
                 isSparkFlying(position, random, age);
    float strength = flies ? 9.0 * burning * (1.0 - age) * (0.3 + random.w) : 0.0;
    drawParticle(kSpark, getSparkPosition(vec3(position), random, age),
                 getSparkPosition(vec3(position), random, age - 0.035), 0.045, strength);
}

// A continuous offset, which hides the lattice that embers move on.
vec3 addEmberSway(vec3 point) {
    return point + 0.25 * sin(point.yzx * 0.9 + point.zxy * 0.6);
}

// The solver does not record where an ember came from. This picks the neighbour that is furthest
// upwind among those that had one, or the cell below for a new ember.
vec3 findEmberStep(ivec3 position) {
    vec3 step = kUp;
    float maxAlignment = -kMaxDistance;
    for (int index = 0; index < 6; ++index) {
        ivec3 offset = ivec3(equal(ivec3(2, 1, 0), ivec3(index / 2))) * (index % 2 * 2 - 1);
        float alignment = dot(vec2(offset.xy), constants.wind);
        if (fireContains(position - offset) && hasEmber(fireCellBefore(position - offset)) &&
            alignment > maxAlignment) {
            step = vec3(offset);
            maxAlignment = alignment;
        }
    }
    return step;
}

// An ember is a streak while it flies, and a fading flash where it has landed.
void drawEmber(ivec3 position) {
    vec3 centre = vec3(position) + 0.5;
    if (hasEmber(fireCell(position))) {
        vec3 step = findEmberStep(position);
        vec3 head = centre - step * (1.0 - constants.blend);
        drawParticle(kSpark, addEmberSway(head), addEmberSway(head - 0.9 * step), 0.11, 7.0);
    } else if (hasEmber(fireCellBefore(position)) && position.z > 0 &&
               isTerrain(fireCell(position - ivec3(0, 0, 1)))) {
        vec3 point = centre - 0.3 * kUp;
        drawParticle(kSpark, point, point, 0.2, mix(7.0, 2.0, constants.blend));
    }
}

// Each flake falls through the cell above, and lands where the solver deposited the ash.
void drawFlakes(ivec3 position) {
    uint after = fireTransport(position);
    bool isSolid = isTerrain(fireCell(position));
    bool hasFloor =
        isSolid || position.z == 0 || isTerrain(fireCell(max(position - ivec3(0, 0, 1), 0)));
    int arrived =
        int(unpackAsh(after)) - (hasFloor ? int(unpackAsh(fireTransportBefore(position))) : 0);
    uint kind = getBitField(after, kAshContaminationShift, kContaminationMax) > 0u
                    ? kContaminatedFlake
                    : kFlake;
    float fall = 1.0 - constants.blend;
    for (int flake = 0; flake < arrived * kFlakesForLevel; ++flake) {
        vec4 random = hashToUnorm4(position * ivec3(1, 1, 0), 40u + uint(flake));
        vec2 sway = 0.15 * sin(kTau * (random.zw + frame.clock / 10.0));
        float height = hasFloor ? float(isSolid) + fall * (1.0 + random.z) : fall + random.z;
        vec3 point = vec3(position) + vec3(0.2 + 0.6 * random.xy + sway, height);
        if (isPathClear(position, ivec3(floor(point))))
            drawParticle(kind, point, point, 0.075, hasFloor ? smoothRamp(0.0, 0.2, fall) : 1.0);
    }
}

void main() {
    if (getGroupIndex() >= particleBricks.count)
        return;
    ivec3 brick = fromLinearIndex(particleBricks.items[getGroupIndex()], getBrickExtent());
    ivec3 position = brick * int(kBrickSide) + ivec3(gl_LocalInvocationID);
    if (!isVisible(position))
        return;
    drawSpark(position);
    drawEmber(position);
    drawFlakes(position);
}
