// Wakes a box of tiles, a thread to a tile.
#version 450

#include "fire/gpu/kernels/boxes.glsl"

void main() {
    if (control.halted == 0u && getItem() < push.count)
        wake(getBoxOrigin() + getPosition(getBoxSize(), getItem()), push.step);
}
