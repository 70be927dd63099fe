// A software rasteriser for strokes. Millions of pixel-sized triangles would be slower.
#ifndef WILDFIRE_RENDER_FOREST_STROKES_GLSL
#define WILDFIRE_RENDER_FOREST_STROKES_GLSL

#include "render/forest/branches.glsl"

#include "render/common/particles.glsl"

// Two words for each part of a stroke that a whole group draws: the branch, and which part.
layout(binding = 4) buffer LargeStrokes WORK_LIST largeStrokes;

const int kPixelsInPart = 8192;

// A stroke in screen space. It is scanned in columns along its longer axis, called x here.
struct Footprint {
    vec2 from;
    vec2 span;
    vec2 radii;
    vec2 nearness;  // One over the depth of each end.
    bool isUpright; // Then x and y are swapped.
    float halfColumn;
    int firstColumn;
    int rows;
    int pixels;
};

Footprint getFootprint(Stroke stroke) {
    float near = forestFrame.depths.x;
    vec2 depths = vec2(dot(stroke.from - frame.eye, frame.forward),
                       dot(stroke.to - frame.eye, frame.forward));
    vec3 cut = mix(stroke.from, stroke.to, ramp(depths.x, depths.y + 1e-6, near));
    vec3 from = project(depths.x < near ? cut : stroke.from);
    vec3 to = project(depths.y < near ? cut : stroke.to);

    Footprint footprint;
    footprint.nearness = 1.0 / vec2(from.z, to.z);
    footprint.radii = stroke.radii * footprint.nearness / frame.pixelAngle;
    footprint.from = from.xy - constants.sampleInfo.jitter;
    footprint.span = to.xy - from.xy + vec2(1e-4, 0.0);
    footprint.isUpright = abs(footprint.span.y) > abs(footprint.span.x);
    ivec2 size = footprint.isUpright ? frame.resolution.yx : frame.resolution;
    footprint.from = footprint.isUpright ? footprint.from.yx : footprint.from;
    footprint.span = footprint.isUpright ? footprint.span.yx : footprint.span;

    float radius = max(footprint.radii.x, footprint.radii.y);
    vec2 first = max(ceil(footprint.from + min(footprint.span, 0.0) - radius), 0.0);
    vec2 last = min(floor(footprint.from + max(footprint.span, 0.0) + radius), vec2(size - 1));
    footprint.halfColumn = radius * length(footprint.span) / abs(footprint.span.x);
    footprint.firstColumn = int(first.x);
    footprint.rows = int(min(2.0 * footprint.halfColumn + 1.0, float(size.y)));
    bool isSeen = max(depths.x, depths.y) > near && all(lessThanEqual(first, last));
    footprint.pixels = isSeen ? (int(last.x - first.x) + 1) * footprint.rows : 0;
    return footprint;
}

// Whether a tuft has a needle at `position`, in units of its radius. Small tufts are solid.
bool isOnNeedle(vec2 position, float radius, inout Appearance look) {
    const float kNeedlesInRadius = 5.0;
    float detail = ramp(1.2, 4.0, radius);
    float row =
        (position.x - 0.9 * abs(position.y)) * kNeedlesInRadius + (position.y > 0.0 ? 0.5 : 0.0);
    float chance = fract(43.7585 * sin(floor(row) * 12.9898 + look.tint * 78.0 + sign(position.y)));
    float reach = mix(0.62, 0.65 + 0.35 * chance, detail);
    float width = mix(1.0, 0.85 - 0.6 * abs(position.y) / reach, detail);
    look.tint += detail * (0.25 * abs(position.y) + 0.16 * chance - 0.2);
    return abs(position.y) < reach && fract(row) <= width;
}

// Draws every `stride`th of the footprint's pixels from `first` up to `end`.
void drawStroke(Stroke stroke, Footprint footprint, int first, int end, int stride) {
    ivec2 resolution = frame.resolution;
    vec3 toEye = normalize(frame.eye - stroke.from);
    vec2 ahead = normalize(footprint.span);
    vec2 across = footprint.isUpright ? vec2(ahead.x, -ahead.y) : vec2(-ahead.y, ahead.x);
    vec3 sideways = across.x * normalize(frame.right) - across.y * normalize(frame.up);
    vec3 axis = normalize(stroke.to - stroke.from + 1e-6);
    vec3 facing = normalize(toEye - 0.99 * axis * dot(axis, toEye));
    float spanLength = length(footprint.span);
    uint materialId = stroke.look.materialId;

    for (int index = first; index < end; index += stride) {
        int column = int((float(index) + 0.5) / float(footprint.rows));
        float x = float(footprint.firstColumn + column);
        float centre = footprint.from.y + (x - footprint.from.x) * ahead.y / ahead.x;
        vec2 position = vec2(x, max(ceil(centre - footprint.halfColumn), 0.0) +
                                    float(index - column * footprint.rows));
        vec2 offset = position - footprint.from;
        vec2 local = vec2(dot(offset, ahead), ahead.x * offset.y - ahead.y * offset.x);
        float along = saturate(local.x / spanLength);
        float radius = mix(footprint.radii.x, footprint.radii.y, along);
        float away = length(local - vec2(along * spanLength, 0.0)) / radius;
        float side = clamp(local.y / radius, -1.0, 1.0);

        Appearance look = stroke.look;
        bool isInside = away < 1.0;
        vec3 normal = stroke.normal + 0.3 * sign(side) * sideways;
        float depth = 1.0 / mix(footprint.nearness.x, footprint.nearness.y, along);
        if (materialId == kBark) {
            float bulge = sqrt(1.0 - side * side);
            normal = side * sideways + bulge * facing;
            depth -= bulge * mix(stroke.radii.x, stroke.radii.y, along);
        } else if (materialId == kConifer) {
            isInside = isInside && isOnNeedle(local / footprint.radii.x, radius, look);
        } else {
            isInside = abs(local.y) < radius * 2.6 * sqrt(along) * (1.0 - along);
        }
        ivec2 pixel = ivec2(footprint.isUpright ? position.yx : position);
        if (isInside && all(lessThan(uvec2(pixel), uvec2(resolution))))
            storeVisibility(getVisibilityOffset(pixel, resolution.x), depth, normalize(normal),
                            look);
    }
}

#endif
