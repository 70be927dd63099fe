// Casts the grid's shadows and firelight on the surfaces of other render passes.
#version 460
#include "render/fire/trace.glsl"

#define FRAME_BINDING 8
#define SAMPLE_INFO constants.sampleInfo
#include "render/fire/lighting.glsl"

#include "render/common/compositing.glsl"

layout(local_size_x = kGroupSide, local_size_y = kGroupSide) in;

void main() {
    ivec2 pixel;
    Receiver receiver;
    vec3 point;
    if (!findPixel(pixel) || !findReceiver(pixel, receiver, point))
        return;
    Ray toSun = Ray(point + 0.1 * receiver.normal, sampleSunDirection(pixel));
    float pastSmoke = getSunTransmittance(toSun);
    bool isShaded = isBlocked(toSun, maxComponent(receiver.sunlit) > 1e-3 ? kMaxDistance : 0.0);
    relight(pixel, receiver, vec3(isShaded ? 0.0 : pastSmoke), mix(pastSmoke, 1.0, 0.7),
            getSurfaceFirelight(point, receiver.normal, receiver.normal) *
                mix(receiver.skyVisibility, 1.0, 0.35));
}
