// The rotation of a fallen module, for the solver and the renderer.
#ifndef WILDFIRE_FOREST_TILT_GLSL
#define WILDFIRE_FOREST_TILT_GLSL

// Rotates `offset` by `tilt` radians, from up towards the direction `heading` radians from x to z.
vec3 applyTilt(vec3 offset, float heading, float tilt) {
    vec3 forward = vec3(cos(heading), 0.0, sin(heading));
    vec2 before = vec2(dot(offset, forward), offset.y);
    vec2 change = mat2(cos(tilt), -sin(tilt), sin(tilt), cos(tilt)) * before - before;
    return offset + change.x * forward + vec3(0.0, change.y, 0.0);
}

#endif
