// The drawn surface: idle waves and ripples, blended over linked bodies. A position is world x and
// z. The includer includes waves.h and body.h, and defines WATER_PARAMS and the memory accesses:
// waterLinked, waterWave, waterHeightAndFoam and waterTerrain.

// NOLINTBEGIN(readability-make-member-function-const): GLSL has no const functions.

// -1 to 1 across the grid.
WATER_FUNCTION vec2 waterUv(WATER_IN(WaterBody) body, vec2 position) {
    return vec2(evaluateLinear(body.footprint.u, position.x, position.y),
                evaluateLinear(body.footprint.v, position.x, position.y));
}

WATER_FUNCTION BoolLanes waterCovers(WATER_IN(WaterBody) body, vec2 position) {
    vec2 uv = waterUv(body, position);
    return containsUv(body.isRound, uv.x, uv.y);
}

// The four cells around a position, and the bilinear weights.
struct WaterQuad {
    IntLanes lowLeft;
    IntLanes lowRight;
    IntLanes highLeft;
    IntLanes highRight;
    vec2 along;
};

WATER_FUNCTION WaterQuad waterQuad(WATER_IN(WaterBody) body, vec2 position) {
    vec2 at = (waterUv(body, position) * 0.5f + vec2(0.5f)) * vec2(body.cells) - vec2(0.5f);
    at = vec2(clamp(at.x, 0.0f, FloatLanes(body.cells.x - 1)),
              clamp(at.y, 0.0f, FloatLanes(body.cells.y - 1)));
    IntLanes column = IntLanes(at.x);
    IntLanes row = IntLanes(at.y);
    IntLanes nextColumn = min(column + 1, body.cells.x - 1);
    IntLanes low = row * body.cells.x + int(body.firstCell);
    IntLanes high = min(row + 1, body.cells.y - 1) * body.cells.x + int(body.firstCell);
    WaterQuad quad;
    quad.lowLeft = low + column;
    quad.lowRight = low + nextColumn;
    quad.highLeft = high + column;
    quad.highRight = high + nextColumn;
    quad.along = at - vec2(FloatLanes(column), FloatLanes(row));
    return quad;
}

// The ripple's height in metres, the foam and the cavitation.
WATER_FUNCTION vec3 waterCell(IntLanes cell) {
    ivec2 words = waterHeightAndFoam(cell);
    return vec3(FloatLanes(words.x) * (1.0f / kHeightUnitsPerMetre),
                FloatLanes(words.y & int(kFullFoam)) / float(kFullFoam),
                FloatLanes(shiftRightUnsigned(words.y, 16)) / float(kFullFoam));
}

// The bed's depth under the rest surface, and the distance to a solid, which is negative inside.
WATER_FUNCTION vec2 waterShore(WATER_IN(WaterBody) body, vec2 position) {
    WaterQuad quad = waterQuad(body, position);
    return mix(mix(waterTerrain(quad.lowLeft), waterTerrain(quad.lowRight), quad.along.x),
               mix(waterTerrain(quad.highLeft), waterTerrain(quad.highRight), quad.along.x),
               quad.along.y);
}

// The idle waves' height, and its slopes along x and z, `seconds` after the tick.
WATER_FUNCTION vec3 waterIdle(WATER_IN(WaterBody) body, vec2 position, float seconds) {
    vec3 sum = vec3(0.0f);
    for (uint index = 0u; index < body.waveCount; ++index) {
        WaveParams wave = waterWave(body, index);
        float phase = wavePhase(wave.start, wave.stepPerTick, WATER_PARAMS.tick) -
                      wave.turnsPerSecond * seconds;
        WavePoint point =
            wavePoint(wave.perX * position.x + wave.perZ * position.y + phase, wave.sharpness);
        FloatLanes slope = kTurn * point.slope;
        sum = sum + vec3(point.height, slope * wave.perX, slope * wave.perZ) * wave.amplitude;
    }
    return sum;
}

struct WaterSurface {
    FloatLanes rest;  // World y.
    FloatLanes waves; // Idle waves and ripples, above `rest`.
    vec2 slope;       // Of the waves, along x and z.
    FloatLanes ripple;
    FloatLanes foam;
    FloatLanes cavitation;
    FloatLanes bedDepth;
    FloatLanes shoreDistance;
    vec3 flow;
};

#ifdef WATER_SMOOTH_SLOPES
// The inverse of waterUv.
WATER_FUNCTION vec2 waterPosition(WATER_IN(WaterBody) body, vec2 uv) {
    LinearFunction u = body.footprint.u;
    LinearFunction v = body.footprint.v;
    vec2 along = uv - vec2(u.atOrigin, v.atOrigin);
    if (body.cells.y == 1)
        return vec2(along.x / u.perX, 0.0f);
    float area = u.perX * v.perZ - u.perZ * v.perX;
    return vec2(along.x * v.perZ - along.y * u.perZ, along.y * u.perX - along.x * v.perX) *
           (1.0f / area);
}

WATER_FUNCTION FloatLanes waterRipple(WATER_IN(WaterBody) body, vec2 uv) {
    WaterQuad quad = waterQuad(body, waterPosition(body, uv));
    return mix(mix(waterCell(quad.lowLeft).x, waterCell(quad.lowRight).x, quad.along.x),
               mix(waterCell(quad.highLeft).x, waterCell(quad.highRight).x, quad.along.x),
               quad.along.y);
}

// The ripples' gradient in u and v, by central differences over two cells.
WATER_FUNCTION vec2 waterSmoothGradient(WATER_IN(WaterBody) body, vec2 position) {
    vec2 uv = waterUv(body, position);
    vec2 column = vec2(2.0f / float(body.cells.x), 0.0f);
    vec2 row = vec2(0.0f, 2.0f / float(body.cells.y));
    return vec2(waterRipple(body, uv + column) - waterRipple(body, uv - column),
                waterRipple(body, uv + row) - waterRipple(body, uv - row)) *
           vec2(body.cells) * 0.25f;
}
#endif

// The surface of `body` alone, without blending.
WATER_FUNCTION WaterSurface waterOwnSurface(WATER_IN(WaterBody) body, vec2 position,
                                            float seconds) {
    WaterQuad quad = waterQuad(body, position);
    vec3 lowLeft = waterCell(quad.lowLeft);
    vec3 lowRight = waterCell(quad.lowRight);
    vec3 highLeft = waterCell(quad.highLeft);
    vec3 highRight = waterCell(quad.highRight);
    vec3 low = mix(lowLeft, lowRight, quad.along.x);
    vec3 high = mix(highLeft, highRight, quad.along.x);
    vec3 cell = mix(low, high, quad.along.y);

#ifdef WATER_SMOOTH_SLOPES
    vec2 perUv = waterSmoothGradient(body, position);
#else
    FloatLanes perColumn = mix(lowRight.x - lowLeft.x, highRight.x - highLeft.x, quad.along.y);
    vec2 perUv = vec2(perColumn, high.x - low.x) * 0.5f * vec2(body.cells);
#endif
    vec2 slope = vec2(body.footprint.u.perX, body.footprint.u.perZ) * perUv.x +
                 vec2(body.footprint.v.perX, body.footprint.v.perZ) * perUv.y;

    vec2 shore = waterShore(body, position);
    vec3 idle =
        waterIdle(body, position, seconds) * shelter(shore.y, body.waveDamping, body.shelterWidth);
    return WaterSurface(restHeight(body.footprint, position.x, position.y), idle.x + cell.x,
                        vec2(idle.y, idle.z) + slope, cell.x, cell.y, cell.z, shore.x, shore.y,
                        body.flow);
}

// The body itself counts even just outside its border, where rounding may put a vertex.
WATER_FUNCTION FloatLanes waterWeight(WATER_IN(WaterBody) body, vec2 position, bool isOwn) {
    vec2 uv = waterUv(body, position);
    FloatLanes weight = blendWeight(body.footprint, body.isRound, uv.x, uv.y);
    return isOwn ? weight : selectLanes(containsUv(body.isRound, uv.x, uv.y), weight, 0.0f);
}

// Blended with the linked bodies: all of them give the same surface where they overlap.
WATER_FUNCTION WaterSurface waterSurface(WATER_IN(WaterBody) body, vec2 position, float seconds) {
    FloatLanes total = waterWeight(body, position, true);
    for (uint link = 0u; link < body.linkCount; ++link)
        total += waterWeight(waterLinked(body, link), position, false);

    WaterSurface sum =
        WaterSurface(0.0f, 0.0f, vec2(0.0f), 0.0f, 0.0f, 0.0f, 0.0f, 0.0f, vec3(0.0f));
    for (uint member = 0u; member <= body.linkCount; ++member) {
        WaterBody part = body;
        if (member > 0u)
            part = waterLinked(body, member - 1u);
        FloatLanes weight = waterWeight(part, position, member == 0u) / total;
        if (isZeroInAllLanes(weight))
            continue;
        WaterSurface unblended = waterOwnSurface(part, position, seconds);
        FloatLanes waveWeight = getTransferWeight(weight, part.waveTransfer);
        sum.rest += weight * unblended.rest;
        sum.waves += waveWeight * unblended.waves;
        sum.slope = sum.slope + unblended.slope * waveWeight;
        sum.ripple += waveWeight * unblended.ripple;
        sum.foam += weight * unblended.foam;
        sum.cavitation += weight * unblended.cavitation;
        sum.bedDepth += weight * unblended.bedDepth;
        sum.shoreDistance += weight * unblended.shoreDistance;
        sum.flow = sum.flow + unblended.flow * getTransferWeight(weight, part.flowTransfer);
    }
    return sum;
}

// NOLINTEND(readability-make-member-function-const)
