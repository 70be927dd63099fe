// A minimal kernel, to measure submission latency.
#version 450

layout(local_size_x = 64) in;

layout(binding = 0) buffer Counter {
    uint counter;
};

void main() {
    if (gl_LocalInvocationIndex == 0u)
        atomicAdd(counter, 1u);
}
