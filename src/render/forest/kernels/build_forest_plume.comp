// Copies the solver's smoke, and extrapolates it upwards and downwind beyond the solver's air grid.
#version 460
#include "render/forest/forest_frame.glsl"

layout(binding = 48, rgba16f) writeonly uniform image3D plume;

const float kThickSmoke = 4e-4; // kg/m2 across a detail, like the vapour.
const float kThickVapour = 1e-1;
const int kBackwardRays = 12;

vec4 loadAmounts(ivec3 cell) {
    ForestGas gas = forestGas(cell);
    float flame = smoothRamp(300.0, 800.0, gas.temperature) * smoothRamp(1e4, 2e5, gas.flame);
    // Fine cells resolve even a burner's flame, which is too small to make them hot.
    float smallFlame = ramp(5e3, 1.2e5, gas.flame) * ramp(1.0, 0.5, forestFrame.params.cellSize);
    // Vapour shows only once it has cooled.
    float mist = gas.vapour * smoothRamp(120.0, 50.0, gas.temperature);
    return vec4(vec2(gas.smoke / kThickSmoke, mist / kThickVapour) * getDetailSize(), flame,
                smallFlame);
}

// `position` is in air cells and the forest's axes.
vec4 sampleAmounts(vec3 position) {
    vec4 sum = vec4(0.0);
    for (int corner = 0; corner < 8; ++corner) {
        ivec3 side = ivec3(corner, corner >> 1, corner >> 2) & 1;
        vec3 weights = mix(1.0 - fract(position - 0.5), fract(position - 0.5), vec3(side));
        sum += loadAmounts(ivec3(floor(position - 0.5)) + side) * weights.x * weights.y * weights.z;
    }
    return sum;
}

// Averages the smoke where a cone of upwind rays from `position` enters the air grid.
vec2 extrapolateSmoke(vec3 position, vec3 minCorner, vec3 maxCorner, int rays) {
    vec3 back = -normalize(toForest(vec3(forestFrame.wind, 3.0 + 0.2 * length(forestFrame.wind))));
    vec3 sideways = normalize(cross(back, vec3(0.3, 0.0, 1.0)));
    vec2 sum = vec2(0.0);
    for (int index = 0; index < rays; ++index) {
        float angle = 2.39996 * float(index);
        float radius = 0.24 * sqrt((float(index) + 0.5) / float(kBackwardRays));
        Ray ray = Ray(position,
                      back + radius * (sideways * cos(angle) + cross(back, sideways) * sin(angle)));
        vec2 span = intersectBox(ray, minCorner, maxCorner);
        sum += span.x < span.y ? loadAmounts(ivec3(getRayPoint(ray, span.x + 0.5))).xy : vec2(0.0);
    }
    return sum / float(kBackwardRays);
}

void main() {
    loadForestFrame();
    ivec3 voxel = ivec3(gl_GlobalInvocationID);
    if (any(greaterThanEqual(voxel, ivec3(forestFrame.plume.size))))
        return;
    vec3 position = (toForest(getCellCentre(forestFrame.plume, voxel)) - forestAirOrigin()) /
                    forestFrame.params.cellSize;
    vec3 minCorner = vec3(0.5, -1.0, 0.5);
    vec3 maxCorner = vec3(forestCells()) - 0.5;
    bool isInside = position == clamp(position, minCorner, maxCorner);
    vec2 carried = extrapolateSmoke(position, minCorner, maxCorner, isInside ? 0 : kBackwardRays);
    vec4 amounts = isInside ? sampleAmounts(position) : vec4(carried, 0.0, 0.0);

    vec3 size = forestFrame.plume.size;
    vec2 inwards = min(vec2(voxel.xy), size.xy - 1.0 - vec2(voxel.xy));
    float fade = smoothRamp(0.0, 0.3 * size.z, min(inwards.x, inwards.y)) *
                 smoothRamp(size.z - 1.0, 0.55 * size.z, float(voxel.z));
    imageStore(plume, voxel, vec4((1.0 - exp(-amounts.xy)) * fade, amounts.zw));
}
