// Reads a visual field that is a buffer. A transfer would take microseconds for each row.
#version 450

#include "fire/visual/gpu/kernels/read.glsl"

layout(binding = 1) readonly buffer Field {
    uint field[];
};

uint loadTexel(ivec3 position) {
    return field[position.x + push.grid.width * (position.y + push.grid.height * position.z)];
}
