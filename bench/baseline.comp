// The textbook kernel, with the `classic` rules: a thread and 32 bits for each cell, every cell
// every tick, deltas appended atomically, and four floats a cell to draw from.
#version 450

#include <wildfire/shared/words.h>

layout(local_size_x = 8, local_size_y = 8, local_size_z = 4) in;

layout(constant_id = 0) const bool kWritesOutputs = true;

layout(push_constant) uniform Push {
    uvec3 size;
    uint tick;
    uint seed;
    uint deltaCapacity;
};

layout(binding = 0) readonly buffer Current {
    uint current[];
};
layout(binding = 1) writeonly buffer Next {
    uint next[];
};
layout(binding = 2) buffer Deltas {
    uint deltaCount;
    uvec4 deltas[];
};
layout(binding = 3) writeonly buffer Visual {
    vec4 visual[];
};

struct Fields {
    uint fuel;
    uint heat;
    uint flammability;
    uint water;
    bool terrain;
};

Fields unpack(uint cell) {
    return Fields(getBitField(cell, kFuelShift, kFuelMax), getBitField(cell, kHeatShift, kHeatMax),
                  getBitField(cell, kFlammabilityShift, kFlammabilityMax),
                  getBitField(cell, kWaterShift, kWaterMax),
                  getBitField(cell, kTerrainShift, kTerrainMax) != 0u);
}

bool isBurning(Fields cell) {
    return cell.terrain && cell.fuel > 0u && cell.heat >= 11u - cell.flammability + 2u * cell.water;
}

uint minus(uint value, uint loss) {
    return max(value, loss) - loss;
}

uint neighbours = 0u;
uint neighbourHeat = 0u;
uint flames = 0u;

void visit(bool inside, uint index) {
    if (!inside)
        return;
    Fields neighbour = unpack(current[index]);
    neighbours += 1u;
    neighbourHeat += neighbour.heat;
    flames += isBurning(neighbour) ? 1u : 0u;
}

Fields stepped(Fields cell, uint heatLoss, uint index) {
    uint mean = neighbours > 0u ? neighbourHeat / neighbours : 0u;
    cell.heat = min(15u, (2u * cell.heat + mean + 3u * flames) / 3u + min(3u, flames));
    if (cell.water > 0u) {
        cell.heat = minus(cell.heat, 2u * cell.water);
        cell.water -= cell.heat > 10u ? 1u : 0u;
    }
    uint pressure = min(15u, minus(cell.heat + 2u * cell.flammability, 3u * cell.water));
    if (isBurning(cell) && (hashCell(index, tick, seed) & 15u) < pressure) {
        cell.fuel -= 1u;
        cell.heat = min(15u, cell.heat + 1u + cell.flammability);
    }
    cell.heat = minus(cell.heat, 1u + heatLoss / 3u);
    return cell;
}

vec4 appearance(Fields cell) {
    float heat = float(cell.heat) / 15.0;
    float fire = isBurning(cell) ? heat : 0.0;
    float smoke = fire * float(cell.fuel) / 15.0;
    float ash = cell.terrain && cell.fuel == 0u ? heat : 0.0;
    return vec4(fire, smoke, ash, heat);
}

void main() {
    uvec3 position = gl_GlobalInvocationID;
    if (any(greaterThanEqual(position, size)))
        return;
    uint layer = size.x * size.y;
    uint index = position.x + position.y * size.x + position.z * layer;
    visit(position.x > 0u, index - 1u);
    visit(position.x + 1u < size.x, index + 1u);
    visit(position.y > 0u, index - size.x);
    visit(position.y + 1u < size.y, index + size.x);
    visit(position.z > 0u, index - layer);
    visit(position.z + 1u < size.z, index + layer);

    uint before = current[index];
    Fields cell = stepped(unpack(before), getBitField(before, kHeatLossShift, kHeatLossMax), index);
    uint after = withBitField(before, kFuelShift, kFuelMax, cell.fuel);
    after = withBitField(after, kHeatShift, kHeatMax, cell.heat);
    after = withBitField(after, kWaterShift, kWaterMax, cell.water);
    next[index] = after;

    if (kWritesOutputs) {
        visual[index] = appearance(cell);
        if (after != before) {
            uint slot = atomicAdd(deltaCount, 1u);
            if (slot < deltaCapacity)
                deltas[slot] = uvec4(index, before, after, 0u);
        }
    }
}
