// Solver-independent shading of flame, smoke and ash.
#ifndef WILDFIRE_RENDER_MEDIA_GLSL
#define WILDFIRE_RENDER_MEDIA_GLSL

#include "render/common/sky.glsl"

const vec3 kFirelight = vec3(1.0, 0.24, 0.035);
const vec3 kAshColour = HEX(0xa6a59a);
const vec3 kContaminatedAshColour = HEX(0xa465b8);

// Below this density, getExtinction() gives an even haze, with hardly any billows.
const float kMaxHazeDensity = 0.07;

// Scales the step of a ray march. It is longer where detail adds little to the pixel: in a
// reflection, in haze, and behind dense smoke.
float getStride(float transmittance, bool isHaze) {
    return frame.stride * (isReflected() ? 3.0 : isHaze || transmittance < 0.25 ? 2.0 : 1.0);
}

// Planck's law at the red, green and blue wavelengths, relative to daylight and normalised to red.
vec3 getBlackBodyColour(float kelvin) {
    const vec3 kPlanck = 14388.0 / vec3(0.610, 0.550, 0.465);
    return exp((kPlanck.r - kPlanck) * (1.0 / kelvin - 1.0 / 6500.0));
}

// `heat` runs from 0, a dull red, to 1, the core of a large flame.
vec3 getEmission(float heat) {
    float brightness = 0.32 + heat * (2.0 + 13.0 * heat * heat * heat);
    return getBlackBodyColour(mix(900.0, 2000.0, heat)) * brightness * frame.daylight.firelight;
}

// Flames are a smooth field that rising noise displaces and erodes into tongues.
struct Turbulence {
    vec3 displacement; // Cells.
    float erosion;
    float fold; // 1 on the thin, bright sheets where gas meets air.
};

Turbulence sampleFlameTurbulence(vec3 point, vec2 lean, float clock) {
    vec3 upright = vec3(point.xy - lean * point.z, point.z * 0.48);
    vec4 broad = samplePerlinNoise(upright / 19.0 - vec3(0.0, 0.0, clock * 0.015));
    vec4 fine = samplePerlinNoise(upright / 7.0 + broad.xyz * 0.07 - vec3(0.0, 0.0, clock * 0.05));
    return Turbulence(broad.xyz * vec3(0.75, 0.75, 1.3) + fine.xyz * vec3(0.35, 0.35, 0.5),
                      saturate(0.5 + 1.0 * broad.w + 0.6 * fine.w),
                      ramp(0.3, 0.0, abs(fine.x + 0.6 * broad.y)));
}

const float kMinVisibleFlame = 0.1; // integrateFlame() returns 0 for a weaker field.

// Returns the emitted light and the opacity of one ray-marching step through flame.
vec4 integrateFlame(float stepLength, float field, Turbulence turbulence) {
    // Erosion falls to nearly zero at the base, so that a fire front has no holes.
    float erosion = turbulence.erosion * (1.0 - 0.5 * smoothRamp(0.45, 0.85, field));
    float fuel = saturate(field * (1.3 - 0.95 * erosion) - 0.13 - 0.36 * erosion);
    float opacity =
        1.0 - exp(-stepLength * smoothRamp(0.0, 0.03, fuel) * (0.85 + 1.3 * turbulence.fold));
    float heat = saturate(pow(fuel, 0.6) * (0.62 + 0.58 * turbulence.fold));
    return vec4(getEmission(heat), 1.0) * opacity;
}

struct Gas {
    float density; // 0 to 1.
    float steam;   // This and `contamination` are fractions of `density`.
    float contamination;
};

struct SmokeNoise {
    vec3 normal;
    float fullness;
};

// `drift` is the displacement of the air.
SmokeNoise sampleSmokeNoise(vec3 point, vec3 drift) {
    vec4 broad = sampleWorleyNoise((point - drift) / 40.0);
    vec4 fine = sampleWorleyNoise((point - drift + broad.xyz * 1.5) * (3.0 / 40.0));
    vec4 finest = sampleWorleyNoise((point - drift + fine.xyz * 0.7).yxz * (7.0 / 40.0));
    return SmokeNoise(broad.xyz * 0.9 + fine.xyz * 0.75 + finest.xyz * 0.45,
                      broad.w * 0.60 + fine.w * 0.27 + finest.w * 0.13);
}

// Returns the extinction coefficient, per cell.
float getExtinction(Gas gas, SmokeNoise noise) {
    float body = sqrt(gas.density) * 1.15 - (1.0 - noise.fullness) * 1.55;
    return gas.density * 0.06 +
           smoothRamp(0.0, 0.08, body) * gas.density * (1.1 + 3.0 * gas.density);
}

// The light sources of smoke, constant along one ray.
struct SmokeLighting {
    vec3 toSun;
    vec3 sun;
    vec3 sky;
    vec3 fire;
};

SmokeLighting getSmokeLighting(vec3 direction) {
    Daylight day = frame.daylight;
    float sunward = saturate(dot(direction, day.toSun) * 0.5 + 0.5);
    float phase = 0.62 + 1.1 * pow(sunward, 6.0);
    return SmokeLighting(day.toSun, day.sunlight * phase, getSkylight(kUp),
                         kFirelight * day.firelight);
}

// `sun` is the sun's transmittance to the sample, and `glow` the firelight there.
vec3 shadeSmoke(SmokeLighting air, Gas gas, SmokeNoise noise, float sun, float glow) {
    vec3 albedo =
        mix(vec3(0.30, 0.30, 0.31), vec3(0.125, 0.118, 0.115), ramp(0.0, 0.45, gas.density));
    albedo = mix(albedo, vec3(0.17, 0.085, 0.29), gas.contamination);
    albedo = mix(albedo, vec3(0.88, 0.90, 0.93), gas.steam);
    float facing = saturate(0.42 + 1.1 * dot(noise.normal, air.toSun));
    float skyVisibility = saturate(0.6 + 0.6 * noise.normal.z) * (0.5 + 0.5 * sun);
    float underside = saturate(0.4 - 1.1 * noise.normal.z);
    vec3 daylight = air.sun * sun * facing * 1.3 + air.sky * skyVisibility;
    return albedo * (daylight + air.fire * glow * underside * 3.2);
}

#endif
