// Each word becomes word * kFactor + offset.
#version 450

layout(local_size_x = 1) in;
layout(constant_id = 0) const uint kFactor = 1u;
layout(push_constant) uniform Push {
    uint offset;
};
layout(binding = 0) buffer Words {
    uint words[];
};

void main() {
    words[gl_GlobalInvocationID.x] = words[gl_GlobalInvocationID.x] * kFactor + offset;
}
