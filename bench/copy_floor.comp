// Copies one buffer to another.
#version 450

layout(local_size_x = 128) in;

layout(binding = 0) readonly buffer From {
    uvec4 from[];
};
layout(binding = 1) writeonly buffer To {
    uvec4 to[];
};

void main() {
    uint at = gl_GlobalInvocationID.y * gl_NumWorkGroups.x * 128u + gl_GlobalInvocationID.x;
    if (at < from.length())
        to[at] = from[at];
}
