// Rain streaks in a cube in front of the camera, so that their density in the image does not depend
// on the zoom. Each thread draws one.
#ifndef WILDFIRE_RENDER_RAIN_GLSL
#define WILDFIRE_RENDER_RAIN_GLSL

#include "render/common/particles.glsl"

struct RainDrop {
    vec3 head;
    vec3 tail;
    float minRain; // It falls if the rain, from 0 to 1, is above this.
};

// `wind` has a length of at most 1.
RainDrop getRainDrop(vec2 wind) {
    const float kFallSpeed = 0.125;   // Sides of the cube a tick.
    const float kStreakLength = 0.02; // Sides of the cube.
    ivec3 drop = ivec3(gl_GlobalInvocationID);
    vec4 random =
        vec4(unpackUnorm2x16(hashPosition(drop, 50u)), unpackUnorm2x16(hashPosition(drop, 51u)));
    float side = 1.2 * frame.daylight.focus;
    vec3 upstream = vec3(-0.5 * wind, 1.0);
    vec3 offset = fract(random.xyz - upstream * fract(random.w + frame.clock * kFallSpeed)) - 0.5;
    vec3 head = frame.eye + (0.7 * frame.forward + offset) * side;
    return RainDrop(head, head + upstream * kStreakLength * side, random.w);
}

// A streak is about a pixel wide, and fainter where pixels are larger.
void drawRainDrop(RainDrop drop) {
    float radius = 0.8 * frame.pixelAngle * dot(drop.head - frame.eye, frame.forward);
    float opacity = min(float(frame.resolution.y) / 1200.0, 0.7);
    drawParticle(kRainDrop, drop.head, drop.tail, radius, opacity);
}

#endif
