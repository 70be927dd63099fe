#version 460
// Copies the counters to the host, and resets the per-tick ones.
#define PASS_CONSTANTS RangeConstants
#include "forest/kernels/bindings.glsl"

void main() {
    uint word = gl_GlobalInvocationID.x;
    if (word >= kReportWords)
        return;
    reports[constants.first * kReportWords + word] = work[word];
    if (word == kActiveGroupsOffset || word == kActiveCountOffset ||
        word >= kCountersOffset + kBurningCounter * kCounterWords)
        work[word] = 0u;
}
