// Draws 2D water from the side, with its floaters, solids and surroundings.
#version 460
#include "render/water/planar.glsl"
#include "render/water/planar_backdrop.glsl"

layout(local_size_x = kGroupSide, local_size_y = kGroupSide) in;

struct PlanarSample {
    uint mesh;
    WaveSample wave;
    float under; // How far below the surface; negative in the air.
    vec2 tiles;
    vec2 wobble; // The ripples' slope.
};

vec3 getPropColour(uint texel, vec2 position, float inside, bool isDry, float footprint) {
    Prop prop = loadProp(texel);
    vec3 point = vec3(position, 0.0);
    vec2 scaled = toPropSpace(prop, point).xy / prop.halfSize.xy;
    vec3 bulge = vec3(scaled, sqrt(saturate(1.0 - dot(scaled, scaled)))) * prop.toLocal;
    vec3 normal = prop.shape == kBallProp ? bulge : kUp;
    SurfaceMaterial material = getPropMaterial(prop, SurfacePoint(point, normal, -1.0, footprint));
    vec3 facing = normalize(normal + material.bump + 1e-3 * kUp);
    vec3 colour = material.albedo * (0.35 + 0.95 * saturate(dot(facing, vec3(-0.4, 0.55, 0.73))));
    colour += material.gloss * 0.5 * smoothRamp(0.96, 0.99, dot(facing, vec3(-0.4, 0.55, 0.73)));
    if ((prop.finish & ~kFixedProp) == kEarthFinish) {
        float rise =
            getPropDistance(prop, toPropSpace(prop, point + vec3(0.0, 0.05, 0.0))) + inside;
        // Where the nearest edge is not above, the turf is far away.
        float under = rise > 1e-3 ? 0.05 * inside / rise : max(50.0 * inside, 5.0);
        return getPlanarEarth(position, under, isDry, footprint);
    }
    return colour * mix(0.45, 1.0, smoothRamp(0.0, 1.6 * footprint, inside));
}

// Returns the colour without the water. `bent` is `position` after refraction.
vec3 getBackgroundColour(vec2 position, vec2 bent, PlanarSample planar, PropsNear near,
                         float footprint) {
    vec3 colour = getPlanarSky(position, footprint);
    if (constants.surroundings == kLandscape) {
        float outside = findNearestMesh(vec3(position, 0.0)).distance;
        float bank = constants.maxWaveHeight + 0.3 +
                     0.06 * constants.shelf * (1.0 - cos(min(outside / constants.shelf, 4.0)));
        float under = constants.level + bank - position.y;
        if (planar.mesh == kNoMesh) {
            vec3 earth = getPlanarEarth(position, under, true, footprint) *
                         mix(0.55, 1.0, smoothRamp(0.0, 1.5, outside));
            colour = mix(colour, earth * getPlanarDaylight(), getEdgeCoverage(under, footprint));
        } else if (planar.under > 0.0) {
            float depth = 2.0 * meshes[planar.mesh].halfY;
            vec3 bed = getPlanarBed(bent, bent.y - meshes[planar.mesh].centre.y + 0.5 * depth,
                                    depth, footprint);
            colour = bed * getPlanarDaylight();
        }
    }
    uint front = getFrontProp(near);
    if (front == 0u)
        return colour;
    float inside = -(front == near.movingProp ? near.moving : near.fixture);
    vec3 prop = getPropColour(front, bent, inside, position.y > constants.level, footprint);
    return mix(colour, prop * getPlanarDaylight(), saturate(inside / footprint));
}

// The body of the water, over what is in it.
vec3 getWaterBodyColour(vec2 position, PlanarSample planar, vec3 behind, bool isProp,
                        float footprint) {
    uint mesh = planar.mesh;
    WaterTints tints = meshes[mesh].tints;
    float under = max(planar.under, 0.0);
    float caustics = getCaustics(mesh, vec3(0.6 * position + 0.3 * planar.wobble, -0.6), footprint);
    behind *= mix(1.0, caustics, exp(-2.5 * under / tints.shallowDepth));

    // Something in the water is nearer than the far bank, so less water lies before it.
    float path = (0.22 * tints.shallowDepth + under) * (isProp ? 0.3 : 1.0);
    // From the side, one looks through less water than from above.
    tints.transparency = mix(tints.transparency, 1.0, 0.15);
    vec3 daylight = getTransmittedLight(1.0) * 1.25;
    vec3 colour = attenuateInWater(tints, behind, path, daylight);

    float beam =
        sampleRipples(vec2((position.x + 0.3 * position.y) / (5.0 * meshes[mesh].rippleTile), 0.3))
            .x;
    float fading = exp(-2.5 * under / tints.shallowDepth);
    colour += tints.shallow.rgb * daylight * tints.scattering * fading *
              (0.6 + 3.5 * smoothRamp(-0.2, 1.0, beam));
    float fog = 1.0 - exp(-0.12 * meshes[mesh].fog * under / tints.shallowDepth);
    return mix(colour, 0.4 * getClearSkyColour(vec3(0.0, 1.0, 0.0)), fog);
}

// The bright line of the surface, and foam on it.
vec3 applySurfaceLine(vec3 colour, vec2 position, PlanarSample planar, PropsNear near,
                      float footprint) {
    uint mesh = planar.mesh;
    float thickness = max(0.05 + 0.6 * meshes[mesh].roughness, 1.5 * footprint);
    float tilt = (planar.wave.slope.x + 0.25 * planar.wobble.x) * meshes[mesh].normalStrength;
    float grazing = saturate(0.5 * planar.under / thickness + 0.1 + 0.3 * tilt);
    float sheen = getFresnel(mesh, grazing) * exp(-0.4 * max(planar.under, 0.0) / thickness);
    colour = mix(colour, getPlanarDaylight(), saturate(1.3 * sheen));

    float noise = samplePerlinNoise(vec3(position / 19.0, 8.0 * constants.rippleClock)).x;
    float toCoast = min(max(near.fixture, 0.0),
                        constants.surroundings == kLandscape
                            ? meshes[mesh].halfX - abs(position.x - meshes[mesh].centre.x)
                            : kMaxDistance);
    float width = meshes[mesh].coastWidth * max(1.0 + 2.5 * meshes[mesh].coastNoise * noise, 0.3);
    float coast =
        meshes[mesh].coastFoam * 1.3 * (1.0 - smoothRamp(-0.3, 1.2, toCoast / (width + 1e-4)));
    float wake = meshes[mesh].foamAmount * 1.5 *
                 max(planar.wave.foam, getCrestFoam(mesh, planar.wave, noise));
    vec4 white =
        mix(meshes[mesh].foamColour, meshes[mesh].coastColour, coast / (coast + wake + 1e-5));
    float reach = 0.6 + 2.0 * planar.wave.foam + 4.0 * planar.wave.cavitation + 3.0 * footprint;
    float amount = max(coast, wake) * exp(-max(planar.under, 0.0) / reach);
    float cover =
        white.a * getFoamCoverage(amount, planar.tiles, footprint / meshes[mesh].rippleTile);
    return mix(colour, white.rgb * getPlanarDaylight() * 1.3, cover);
}

// Draws the solver's columns.
vec3 getDebugColour(vec2 position, PlanarSample planar, vec3 behind, float footprint) {
    WaterBody body = waterBody(meshes[planar.mesh].body);
    float perColumn = 0.5 * float(body.cells.x);
    float column = (waterUv(body, vec2(position.x, 0.0)).x + 1.0) * perColumn;
    float pixel = abs(body.footprint.u.perX) * perColumn * footprint;
    float line =
        getLineCoverage(fract(column + 0.5) - 0.5, 0.5 * pixel, pixel) * ramp(0.6, 0.3, pixel);
    return mix(behind, getDebugTint(planar.wave, vec3(0.2, 0.3, 0.33)) * (1.0 - 0.7 * line), 0.8);
}

void main() {
    ivec2 pixel;
    if (!findPixel(pixel))
        return;
    vec2 position = getPlanarPosition(getPrimaryRay(pixel));
    float footprint = frame.eye.z * frame.pixelAngle;

    PlanarSample planar;
    planar.mesh = findPlanarMesh(position);
    planar.under = -kMaxDistance;
    vec2 bent = position;
    float reach = footprint;
    if (planar.mesh != kNoMesh) {
        planar.wave = sampleWaves(planar.mesh, vec2(position.x, 0.0));
        planar.under = planar.wave.level - position.y;
        planar.tiles = toRippleTiles(planar.mesh, position);
        planar.wobble = sampleRipples(0.5 * planar.tiles).xy;
        bent += planar.wobble * meshes[planar.mesh].refraction * 0.8 * saturate(2.0 * planar.under);
        reach = max(reach, 1.5 * meshes[planar.mesh].coastWidth);
    }
    PropsNear near = findPropsNear(vec3(bent, 0.0), vec3(reach));
    vec3 colour = getBackgroundColour(position, bent, planar, near, footprint);

    if (planar.under > -footprint && !near.isInDryHull) {
        vec3 wet =
            getWaterBodyColour(position, planar, colour, getFrontProp(near) != 0u, footprint);
        wet = applySurfaceLine(wet, position, planar, near, footprint);
        // The water fades out over a solid, and wholly over a bank of earth.
        float open = smoothRamp(-meshes[planar.mesh].coastSoftness - footprint, 0.0, near.fixture);
        bool isBank = near.fixtureProp != 0u &&
                      (loadProp(near.fixtureProp).finish & ~kFixedProp) == kEarthFinish &&
                      near.moving >= 0.0;
        if (meshes[planar.mesh].isDebugged != 0u)
            wet = getDebugColour(position, planar, colour, footprint);
        colour = mix(colour, wet,
                     getEdgeCoverage(planar.under, footprint) * mix(isBank ? 0.0 : 0.8, 1.0, open));
    }
    storeSurface(pixel, colour, frame.eye.z);
}
