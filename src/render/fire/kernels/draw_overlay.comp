// Draws each cell in the false colour of one field, with just enough shading to show the relief.
#version 460
#include "render/fire/trace.glsl"

#define FRAME_BINDING 8
#define SAMPLE_INFO constants.sampleInfo
#include "render/common/markers.glsl"

layout(local_size_x = kGroupSide, local_size_y = kGroupSide) in;

const float kShadeOfAir = 0.45; // Open cells of the lowest layer shown are drawn on the floor.
const vec3 kBackdrop = HEX(0x14161b);

uint getOverlayValue(ivec3 position) {
    uint cell = fireCell(position);
    uint transport = fireTransport(position);
    uint material = fireMaterialLow(position);
    switch (constants.overlay) {
    case kHeatOverlay:
        return unpackHeat(cell);
    case kFuelOverlay:
        return unpackFuel(cell);
    case kWaterOverlay:
        return unpackWater(cell);
    case kAshOverlay:
        return unpackAsh(transport);
    case kContaminationOverlay:
        return max(max(getMaterialContamination(material, kSourceContaminationShift),
                       getMaterialContamination(material, kSoilContaminationShift)),
                   max(getMaterialContamination(transport, kSmokeContaminationShift),
                       getBitField(transport, kAshContaminationShift, kContaminationMax)));
    default:
        return uint(fireTileIsAwake(position / kFireTileSize));
    }
}

vec3 getOverlayColour(ivec3 position) {
    uint value = getOverlayValue(position);
    // Ash and contamination in the open cell above are shown on this cell.
    ivec3 above = position + ivec3(0, 0, 1);
    bool isCarried = constants.overlay == kAshOverlay || constants.overlay == kContaminationOverlay;
    if (isCarried && isVisible(above) && !isTerrain(fireCell(above)))
        value = max(value, getOverlayValue(above));
    return fromSrgb(unpackUnorm4x8(frame.key[value]).rgb);
}

float getReliefShade(vec3 point, vec3 face) {
    // Samplers clamp to the edge, which would darken the grid's outer walls.
    bool isInland = fireContains(ivec3(floor(point.xy + 0.5 * face.xy), 0));
    float near = isInland ? sampleCells(sourceTexture, point + 0.5 * face).a : 0.0;
    float far = isInland && !showsOneLayer() ? sampleAir(bodyTexture, point + 2.0 * face).b : 0.0;
    return (0.56 + dot(face, vec3(-0.10, -0.20, 0.44))) * (1.0 - 0.6 * near) * (1.0 - 0.7 * far);
}

void main() {
    ivec2 pixel;
    if (!findPixel(pixel))
        return;
    Ray ray = getPixelRay(pixel);
    MarkerHit marker = findMarker(pixel, ray);
    Hit hit = traceFromEye(ray, marker.distance);
    float distance = min(min(hit.distance, marker.distance), intersectFloor(ray));
    vec3 point = getRayPoint(ray, distance);

    bool isVoxel = distance == hit.distance;
    ivec3 position = isVoxel ? getVoxelCell(hit.voxel) : getFloorCell(point);
    vec3 colour = kBackdrop;
    if (distance < kMaxDistance && distance == marker.distance)
        colour = fromSrgb(unpackUnorm4x8(marker.colour).rgb) * getReliefShade(point, marker.normal);
    else if (distance < kMaxDistance && isVisible(position))
        colour = getOverlayColour(position) *
                 (isVoxel ? getReliefShade(point, vec3(hit.face)) : kShadeOfAir);
    accumulateRadiance(pixel, colour, distance);
}
