// Sparks, which rise from the modules that burn and blow downwind, and then the firebrands.
#version 460
#include "render/forest/forest_frame.glsl"

#include "render/common/particles.glsl"

const float kEmberLife = 32.0; // Of the frame's clock.
const float kEmberChance = 0.35;

// In detail units.
vec3 getEmberOffset(vec4 random, float age) {
    float rise = (5.0 + 22.0 * random.z * random.z) * age * (1.0 - 0.25 * age);
    vec2 swirl = sin(kTau * (random.xy + age * (0.4 + 0.9 * random.zw))) * 3.0 * age;
    return vec3(swirl + forestFrame.wind * age * (1.0 + 2.0 * age) * (0.4 + 0.6 * random.w), rise);
}

void drawFirebrand(uint slot) {
    vec4 brand = forestFirebrand(slot);
    if (brand.w == 0.0)
        return;
    vec3 head = vec3(brand.x, -brand.z, brand.y);
    float size = getDetailSize();
    drawParticle(kSpark, head, head - 0.05 * size * vec3(forestFrame.wind, -brand.w), 0.06 * size,
                 6.0 * brand.w);
}

void drawSpark() {
    ivec3 key = ivec3(getItemIndex(), 0, 0);
    ForestModuleSample state = forestModule(getItemIndex());
    vec2 blaze = getFlameFractions(state);
    float lives = frame.clock / kEmberLife + hashToUnorm4(key, 30u).x;
    uint life = uint(lives) % uint(kClockPeriod / kEmberLife);
    float age = fract(lives);
    vec4 random = hashToUnorm4(key, 1000u + life);
    vec4 chances = hashToUnorm4(key, 2000u + life);
    float strength = 14.0 * max(blaze.x, blaze.y) * (1.0 - age) * (0.15 + chances.y * chances.y);
    if (chances.x > kEmberChance || strength == 0.0)
        return;
    vec3 start = getCurrentPoint(getItemIndex(), state, loadModule(getItemIndex()).centre);
    float size = getDetailSize();
    drawParticle(kSpark, start + size * getEmberOffset(random, age),
                 start + size * getEmberOffset(random, age - 0.014), 0.03 * size, strength);
}

void main() {
    loadForestFrame();
    uint moduleCount = forestFrame.params.moduleCount;
    if (getItemIndex() < moduleCount)
        drawSpark();
    else if (getItemIndex() - moduleCount < firebrandCount(forestFrame.params))
        drawFirebrand(getItemIndex() - moduleCount);
}
