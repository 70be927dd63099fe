// Finds the cell along one ray.
#version 460
#include "render/fire/trace.glsl"

layout(local_size_x = 1) in;
layout(binding = 8) buffer Query {
    vec4 origin;
    vec4 direction;
    PickResult result;
};

void main() {
    Ray ray = Ray(origin.xyz, direction.xyz);
    Hit hit = traceFromEye(ray, kMaxDistance);
    ivec3 position = getVoxelCell(hit.voxel);
    if (hit.distance == kMaxDistance && showsOneLayer()) {
        hit = Hit(intersectFloor(ray), ivec3(0), ivec3(0, 0, 1));
        position = getFloorCell(getRayPoint(ray, hit.distance));
    }
    bool isFound = hit.distance < kMaxDistance && isVisible(position);
    result = PickResult(int[](position.x, position.y, position.z),
                        int[](hit.face.x, hit.face.y, hit.face.z), hit.distance, uint(isFound));
}
