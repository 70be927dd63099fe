// Applies wake stamps, a thread to a stamp. It uses only atomicAdd and atomicMax, so the result is
// independent of thread order.
#version 450

#include "water/gpu/kernels/ripples.glsl"
#include "water/rule/stamp.h"

layout(local_size_x = kGroupItems) in;

layout(push_constant) uniform Push {
    ItemParams params;
};

layout(binding = 0) buffer Cells {
    uint cellWords[];
};

void addFlow(int word, int flow) {
    if (flow != 0)
        atomicAdd(cellWords[word], uint(flow));
}

void main() {
    uint item = gl_GlobalInvocationID.x;
    if (item >= params.count)
        return;
    uvec4 geometry = inputs[params.firstInput + 2u * item];
    uvec4 amplitudes = inputs[params.firstInput + 2u * item + 1u];
    Stamp stamp = Stamp(geometry.x, geometry.y, geometry.z, geometry.w, amplitudes.x, amplitudes.y,
                        amplitudes.z, amplitudes.w);
    StampAxis u = getStampAxis(stamp, 0);
    StampAxis v = getStampAxis(stamp, 1);

    for (int row = v.firstCell; row <= v.lastCell; ++row) {
        WakeTerms rowTerms = getWakeTerms(v, row);
        WakeTerms northTerms = getWakeTerms(v, row + 1);
        WakeTerms eastTerms = getWakeTerms(u, u.firstCell);
        WakePoint east = evaluateWake(stamp, eastTerms, rowTerms);
        for (int column = u.firstCell; column <= u.lastCell; ++column) {
            WakePoint centre = east;
            WakePoint north = evaluateWake(stamp, eastTerms, northTerms);
            eastTerms = getWakeTerms(u, column + 1);
            east = evaluateWake(stamp, eastTerms, rowTerms);

            int word = 4 * (int(params.plane + stamp.firstCell) + row * u.cellCount + column);
            addFlow(word + kFlowUWord,
                    getImpulse(stamp.strengthU, centre.pressure - east.pressure));
            addFlow(word + kFlowVWord,
                    getImpulse(stamp.strengthV, centre.pressure - north.pressure));
            int foamPair = getStampFoam(stamp, centre.profile);
            if (foamPair != 0)
                atomicMax(cellWords[word + kFoamWord], uint(foamPair));
        }
    }
}
