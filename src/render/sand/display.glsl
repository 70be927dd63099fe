// Draws sand, in Vulkan GLSL and GLSL ES 3.00 alike. It follows sand/rule/state.h and looks.h.
//
// Each pass is one function, which fills a texture from those before it:
//   computeCellAlbedo  one texel per visible cell: its colour, glow and kind
//   gatherLight        one texel per square of cells: their emission and opacity
//   blurLight          blurs that, along x and then along y
//   shadeTexel         lights each cell, and composites it over the sky
//   upscalePoint       scales the lit image to the screen
// A texture may be larger than the part that is in use, whose size is passed beside it.

struct CellAlbedo {
    vec3 colour; // Linear.
    float opacity;
    float glow;
    uint kind;
};

uvec4 unpackBytes(uint word) {
    return (uvec4(word) >> uvec4(0u, 8u, 16u, 24u)) & 255u;
}

vec4 unpackFractions(uint word) {
    return vec4(unpackBytes(word)) / 255.0;
}

// Colours are stored as square roots, which is near enough to sRGB and far cheaper.
vec3 toLinear(vec3 stored) {
    return stored * stored;
}

float hashToSnorm(ivec2 position) {
    return float(hashPosition(uint(position.x), uint(position.y), 0u) >> 8u) / 8388608.0 - 1.0;
}

// Smooth, from -1 to 1.
float sampleNoise(vec2 position) {
    ivec2 corner = ivec2(floor(position));
    vec2 within = smoothstep(0.0, 1.0, fract(position));
    float upper = mix(hashToSnorm(corner), hashToSnorm(corner + ivec2(1, 0)), within.x);
    float lower =
        mix(hashToSnorm(corner + ivec2(0, 1)), hashToSnorm(corner + ivec2(1, 1)), within.x);
    return mix(upper, lower, within.y);
}

// `clock` is in ticks. Only solids and molten materials take a pattern from their position.
uvec4 computeCellAlbedo(uint cell, uvec4 look, ivec2 position, float clock) {
    vec4 fresh = unpackFractions(look.x);
    vec4 faded = unpackFractions(look.y);
    uvec4 traits = unpackBytes(look.z);
    float grain = float(traits.x) / 255.0;
    uint kind = traits.y;
    float age = traits.z != 0u ? float(getCellAge(cell)) / float(kAgeMax) : 0.0;
    float shade = 2.0 * float(getCellShade(cell)) / float(kShadeMax) - 1.0;
    float warmth = float(getCellShade(cell) & 3u) / 1.5 - 1.0;

    bool isSolid = kind == kKindSolid;
    vec2 strata =
        vec2(position) * vec2(0.045, 0.3) + vec2(0.0, 0.8 * sin(0.035 * float(position.x)));
    vec2 currents = vec2(position) * 0.13 + vec2(0.004, 0.011) * clock;
    float pattern = sampleNoise(isSolid ? strata : currents);
    shade = isSolid ? 0.55 * shade + 0.75 * pattern : shade;

    vec3 colour = mix(fresh.rgb, faded.rgb, age);
    colour *= 1.0 + grain * (0.55 * shade + warmth * vec3(0.08, 0.0, -0.1));
    float glow = faded.a * (1.0 - 0.7 * age) * (0.75 + 0.25 * (isSolid ? shade : pattern));
    // What glows is mottled: its cooler parts are darker and redder.
    colour *= 1.0 + faded.a * (pattern - 0.25) * vec3(0.25, 0.5, 0.5);
    float thinning = (1.0 - 0.7 * age * age) * (0.85 + 0.15 * shade);
    float opacity = kind == kKindEmpty ? 0.0 : fresh.a * (kind == kKindGas ? thinning : 1.0);

    uvec4 low = uvec4(clamp(vec4(colour, opacity), 0.0, 1.0) * 255.0 + 0.5);
    return low | (uvec4(uint(clamp(glow, 0.0, 1.0) * 255.0), kind, 0u, 0u) << 8u);
}

// Replaces computeCellAlbedo in the temperature overlay. What conducts no heat is dark.
uvec4 computeTemperatureAlbedo(uint state, uvec4 look) {
    uvec4 heat = unpackBytes(look.w);
    float celsius = 20.0 + (float(getTemperature(state, heat.x)) - float(kAmbientTemperature)) /
                               float(kTemperaturePerKelvin);
    vec3 colour = unpackFractions(getStopColour(0)).rgb;
    for (int stop = 1; stop < kTemperatureStopCount; ++stop) {
        float from = float(getStopCelsius(stop - 1));
        float fraction = clamp((celsius - from) / (float(getStopCelsius(stop)) - from), 0.0, 1.0);
        colour = mix(colour, unpackFractions(getStopColour(stop)).rgb, fraction);
    }
    if (heat.y == 0u)
        colour = vec3(unpackBytes(look.z).y == kKindEmpty ? 0.06 : 0.18);
    return uvec4(vec4(colour, 1.0) * 255.0 + 0.5) | uvec4(0u, kKindFalseColour << 8u, 0u, 0u);
}

CellAlbedo loadAlbedo(highp usampler2D albedos, ivec2 usedSize, ivec2 texel) {
    uvec4 halves = texelFetch(albedos, clamp(texel, ivec2(0), usedSize - 1), 0);
    vec4 low = vec4(halves & 255u) / 255.0;
    return CellAlbedo(toLinear(low.rgb), low.a, float(halves.x >> 8u) / 255.0, halves.y >> 8u);
}

ivec2 getLightMapSize(ivec2 texels) {
    return (texels + kLightTexelSide - 1) / kLightTexelSide;
}

vec4 storeLight(vec4 lightTexel) {
    return vec4(sqrt(lightTexel.rgb), lightTexel.a);
}

vec4 loadLight(vec4 stored) {
    return vec4(toLinear(stored.rgb), stored.a);
}

vec4 gatherLight(highp usampler2D albedos, ivec2 usedSize, ivec2 lightTexel) {
    vec4 sum = vec4(0.0);
    for (int index = 0; index < kLightTexelSide * kLightTexelSide; ++index) {
        CellAlbedo cell = loadAlbedo(albedos, usedSize,
                                     lightTexel * kLightTexelSide +
                                         ivec2(index % kLightTexelSide, index / kLightTexelSide));
        float shadow = cell.kind == kKindGas ? 0.4 * cell.opacity : sqrt(cell.opacity);
        sum += vec4(cell.colour * cell.glow, shadow);
    }
    return storeLight(sum / float(kLightTexelSide * kLightTexelSide));
}

vec4 blurLight(highp sampler2D lights, ivec2 usedSize, ivec2 lightTexel, ivec2 axis) {
    vec4 sum = vec4(0.0);
    float weights = 0.0;
    for (int offset = -kLightBlurRadius; offset <= kLightBlurRadius; ++offset) {
        float along = float(offset) / float(kLightBlurRadius + 1);
        float bell = 1.0 - along * along;
        float weight = bell * bell * bell;
        ivec2 other = clamp(lightTexel + axis * offset, ivec2(0), getLightMapSize(usedSize) - 1);
        sum += weight * loadLight(texelFetch(lights, other, 0));
        weights += weight;
    }
    return storeLight(sum / weights);
}

vec4 sampleClamped(highp sampler2D picture, ivec2 usedSize, vec2 position) {
    vec2 inside = clamp(position, vec2(0.5), vec2(usedSize) - 0.5);
    return textureLod(picture, inside / vec2(textureSize(picture, 0)), 0.0);
}

vec4 sampleLight(highp sampler2D lights, ivec2 usedSize, vec2 texel) {
    return loadLight(
        sampleClamped(lights, getLightMapSize(usedSize), texel / float(kLightTexelSide)));
}

// A dusk sky, tinted by the empty cell's colour. `height` runs from 0 (bottom) to 1 (top).
vec3 getSkyColour(uint emptyLook, float height) {
    float low = 1.0 - height;
    vec3 dusk = mix(vec3(0.004, 0.009, 0.03), vec3(0.085, 0.05, 0.085), low * low);
    return toLinear(unpackFractions(emptyLook).rgb) + dusk;
}

// Overexposed light spills into the other channels, so that the hottest cells turn yellow.
vec3 tonemap(vec3 light) {
    const float kShoulder = 0.7;
    vec3 excess = max(light - 1.0, 0.0);
    light += (excess.r + excess.g + excess.b) * vec3(0.06, 0.05, 0.02);
    vec3 over = max(light - kShoulder, 0.0) / (1.0 - kShoulder);
    return sqrt(min(light, kShoulder) + (1.0 - kShoulder) * over / (1.0 + over));
}

float isOpen(CellAlbedo cell) {
    return cell.kind == kKindEmpty || cell.kind == kKindGas ? 1.0 : 0.0;
}

// Returns a gas's premultiplied colour and opacity, or zero for other kinds.
vec4 getVapour(CellAlbedo cell, vec3 light) {
    vec3 shown = cell.colour * (light + 4.0 * cell.glow) + 0.06 * light;
    return cell.kind == kKindGas ? vec4(shown, 1.0) * cell.opacity : vec4(0.0);
}

struct Lighting {
    vec3 sky;
    vec2 position; // In the field's cells.
    float clock;
    float exposure;
};

// Bright threads that drift through the upper part of a liquid.
float getCaustics(vec2 position, float clock) {
    float sway = sin(0.11 * position.x + 0.05 * position.y + 0.013 * clock);
    float threads = sin(0.17 * position.x + 0.09 * position.y - 0.009 * clock + 1.6 * sway);
    return threads * abs(threads);
}

vec3 shadeTexel(highp usampler2D albedos, highp sampler2D nearLights, highp sampler2D farLights,
                ivec2 usedSize, ivec2 texel, Lighting lighting) {
    CellAlbedo cell = loadAlbedo(albedos, usedSize, texel);
    if (cell.kind == kKindFalseColour)
        return sqrt(cell.colour);
    CellAlbedo above = loadAlbedo(albedos, usedSize, texel + ivec2(0, -1));
    CellAlbedo below = loadAlbedo(albedos, usedSize, texel + ivec2(0, 1));
    CellAlbedo left = loadAlbedo(albedos, usedSize, texel + ivec2(-1, 0));
    CellAlbedo right = loadAlbedo(albedos, usedSize, texel + ivec2(1, 0));

    vec2 centre = vec2(texel) + 0.5;
    vec4 nearby = 0.25 * (sampleLight(nearLights, usedSize, centre + vec2(-2.5, -1.0)) +
                          sampleLight(nearLights, usedSize, centre + vec2(1.0, -2.5)) +
                          sampleLight(nearLights, usedSize, centre + vec2(2.5, 1.0)) +
                          sampleLight(nearLights, usedSize, centre + vec2(-1.0, 2.5)));
    vec4 around = sampleLight(farLights, usedSize, centre);
    float overhead = sampleLight(farLights, usedSize, centre + vec2(-3.0, -10.0)).a;

    // The square root compresses the range, so that neither sparks vanish nor lava saturates.
    vec3 spill = 0.6 * nearby.rgb + 1.4 * around.rgb;
    spill *= inversesqrt(max(spill.r, max(spill.g, spill.b)) + 0.02);
    spill.g += 0.12 * spill.r; // Or a red light would turn pink against the dusk.
    float depth = 0.7 * smoothstep(0.25, 1.0, overhead) + 0.3 * smoothstep(0.55, 1.0, nearby.a);
    vec3 gloom = cell.kind == kKindSolid ? vec3(0.22, 0.23, 0.32) : vec3(0.5, 0.45, 0.46);
    vec3 daylight = mix(vec3(1.08, 1.02, 0.94), gloom, depth);
    vec3 light = daylight + 2.2 * spill * (1.0 - cell.glow);

    bool isLiquid = cell.kind == kKindLiquid;
    float rim =
        0.45 * isOpen(above) + 0.12 * isOpen(left) - 0.25 * isOpen(below) - 0.12 * isOpen(right);
    float gleam =
        1.1 * isOpen(above) + 0.2 * (1.0 - depth) * getCaustics(lighting.position, lighting.clock);
    vec3 body = cell.colour * light * (1.0 + (isLiquid ? gleam : rim));
    body += isLiquid ? vec3(0.1 * isOpen(above) * (1.0 - cell.glow)) : vec3(0.0);
    body += cell.colour * 3.2 * cell.glow * cell.glow;

    vec3 behind = lighting.sky * (1.0 - 0.55 * around.a) + 0.21 * spill;
    vec3 shown = mix(behind, body, cell.opacity * (1.0 - isOpen(cell)));

    // A gas is blurred into the adjacent cells, mostly upwards, which turns cells into wisps.
    vec4 vapour = 0.45 * getVapour(cell, light) + 0.3 * getVapour(below, light) +
                  0.15 * getVapour(above, light) +
                  0.05 * (getVapour(left, light) + getVapour(right, light));
    vapour *= 0.3 + 0.7 * isOpen(cell);
    shown = shown * (1.0 - vapour.a) + vapour.rgb;
    return tonemap(shown * lighting.exposure) + hashToSnorm(ivec2(lighting.position)) / 510.0;
}

// `point` is in texels. Cells keep hard edges at any scale, each smoothed over one pixel.
vec3 upscalePoint(highp sampler2D litImage, ivec2 usedSize, vec2 point, float pixelsPerTexel) {
    vec2 seam = floor(point + 0.5);
    vec2 sharpened = seam + clamp((point - seam) * max(pixelsPerTexel, 1.0), -0.5, 0.5);
    return sampleClamped(litImage, usedSize, sharpened).rgb;
}

// The colour outside the field.
const vec3 kBorderColour = vec3(0.035, 0.037, 0.047);
