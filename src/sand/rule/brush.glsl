// Applies a stroke to a cell, in C++, Vulkan GLSL and GLSL ES 3.00. It follows a scalar state.h.

// As SandStroke, whose limits keep every product below within 32 bits.
struct Stroke {
    ivec2 from;
    ivec2 to;
    int radius;
    uint material;
    uint percent;
    bool isBox;
    bool onlyEmpty;
};

// Rounded down. The corrections remove the differences between devices in sqrt's last bits.
int integerSqrt(int square) {
    int root = int(sqrt(float(square)));
    root -= root * root > square ? 1 : 0;
    return root + ((root + 1) * (root + 1) <= square ? 1 : 0);
}

int integerDot(ivec2 first, ivec2 second) {
    return first.x * second.x + first.y * second.y;
}

// The inclusive corners of the stroke's bounding box.
ivec2 getStrokeMin(Stroke stroke) {
    return min(stroke.from, stroke.to) - stroke.radius;
}

ivec2 getStrokeMax(Stroke stroke) {
    return max(stroke.from, stroke.to) + stroke.radius;
}

bool strokeCovers(Stroke stroke, ivec2 position) {
    ivec2 minimum = getStrokeMin(stroke);
    ivec2 maximum = getStrokeMax(stroke);
    if (position.x < minimum.x || position.y < minimum.y || position.x > maximum.x ||
        position.y > maximum.y)
        return false;
    if (stroke.isBox)
        return true;

    // Each shape reaches half a cell past the radius, so that the thinnest line has no gaps.
    ivec2 line = stroke.to - stroke.from;
    ivec2 offset = position - stroke.from;
    int along = integerDot(offset, line);
    int lengthSquared = integerDot(line, line);
    if (along <= 0 || along >= lengthSquared) {
        ivec2 fromEnd = along <= 0 ? offset : offset - line;
        return integerDot(fromEnd, fromEnd) <= stroke.radius * (stroke.radius + 1);
    }
    int across = abs(offset.x * line.y - offset.y * line.x);
    return 2 * across <= (2 * stroke.radius + 1) * integerSqrt(lengthSquared);
}

// A filter is the words of SandStroke::excluded. This one holds the bit of `cell`'s material.
uint getFilterWordIndex(uint cell) {
    return getCellMaterial(cell) / 32u;
}

bool isExcluded(uint cell, uint filterWord) {
    return ((filterWord >> (getCellMaterial(cell) % 32u)) & 1u) != 0u;
}

// The cell after the stroke, which applies at the start of `tick`.
uint paintCell(uint cell, ivec2 position, Stroke stroke, uint tick, uint seed) {
    uint hash =
        hashPosition(uint(position.x), uint(position.y), ~tickKey(tick, seed) + stroke.material);
    bool sprayed = ((hash >> 16u) * 100u) >> 16u < stroke.percent;
    bool isPaintable = stroke.onlyEmpty ? cell == 0u : true;
    bool paints = sprayed && isPaintable && getCellMaterial(cell) != stroke.material;
    return paints && strokeCovers(stroke, position) ? newCell(stroke.material, hash) : cell;
}

// The values of SandEffectKind.
const uint kSetsTemperature = 0u;
const uint kSetsVelocity = 1u;

// Away from the stroke's start along x, and upwards at half of `speed` or more.
uint getBlastVelocity(ivec2 position, Stroke stroke, uint speed, uint hash) {
    int offset = position.x - stroke.from.x;
    uint range = uint(stroke.radius) + 1u;
    uint distance = uint(abs(offset));
    uint spread = 2u * distance < range ? (2u * distance * 16u) / range : 16u;
    uint sideways = (speed * (8u + spread + (hash & 7u))) >> 6u;
    bool isLeftwards = offset == 0 ? (hash & 8u) != 0u : offset < 0;
    return packVelocity(isLeftwards ? kBiasX - sideways : kBiasX + sideways,
                        kBiasY - speed + (((hash >> 16u) * speed) >> 17u));
}

// The state word of a cell after an effect. `stroke` has the effect's shape, with its kind as the
// material. `value` is a temperature, a velocity or a speed, and `physics` is the cell's.
uint applyEffect(uint state, uint physics, ivec2 position, Stroke stroke, uint value, uint tick,
                 uint seed) {
    if (!strokeCovers(stroke, position))
        return state;
    if (stroke.material == kSetsTemperature)
        return physics >> kConductivityShift == 0u
                   ? state
                   : encodeHeat(value, getCapacityShift(physics)) | (state & kMotionMask);
    if ((physics & kHasMomentum) == 0u)
        return state;
    uint hash = hashPosition(uint(position.x), uint(position.y), ~tickKey(tick, seed) - 1u);
    return setMotion(state, stroke.material == kSetsVelocity
                                ? value
                                : getBlastVelocity(position, stroke, value, hash));
}
