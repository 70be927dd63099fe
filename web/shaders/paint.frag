uniform usampler2D dyes;
uniform sampler2D nearLamps;
uniform sampler2D farLamps;
uniform ivec2 size;
uniform uint emptyLook;
uniform float clock;
out vec4 result;

void main() {
    vec2 position = floor(gl_FragCoord.xy);
    Lighting lighting =
        Lighting(getSkyColour(emptyLook, 1.0 - position.y / float(size.y)), position, clock, 1.0);
    result = vec4(shadeTexel(dyes, nearLamps, farLamps, size, ivec2(position), lighting), 1.0);
}
