uniform usampler2D dyes;
uniform ivec2 size;
out vec4 result;

void main() {
    result = gatherLight(dyes, size, ivec2(gl_FragCoord.xy));
}
