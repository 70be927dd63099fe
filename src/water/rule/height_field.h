// A texel of a height field. Include sampling.h first, with WATER_SMOOTH_SLOPES.

// Without -0, so that flat water is always the same bytes.
WATER_FUNCTION IntLanes packHalfPair(FloatLanes first, FloatLanes second) {
    IntLanes word = IntLanes(packHalf2x16(vec2(first, second)));
    return selectLanes((word & 0x7fff) == 0, 0, word & 0xffff) |
           selectLanes((word & 0x7fff0000) == 0, 0, word & ~0xffff);
}

// The two words of the HeightTexel at `texel`, in a field of `size` texels.
WATER_FUNCTION ivec2 evaluateHeightTexel(WATER_IN(WaterBody) body, vec2 texel, vec2 size,
                                         float seconds) {
    vec2 position = waterPosition(body, (texel + vec2(0.5f)) / size * 2.0f - vec2(1.0f));
    WaterSurface surface = waterSurface(body, position, seconds);

    // A linked body may rest at another level.
    FloatLanes height = surface.waves;
    if (body.linkCount > 0u)
        height += surface.rest - restHeight(body.footprint, position.x, position.y);
    return ivec2(packHalfPair(height, surface.slope.x),
                 packHalfPair(surface.slope.y, surface.foam));
}
