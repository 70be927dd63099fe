uniform sampler2D lamps;
uniform ivec2 size;
uniform ivec2 axis;
out vec4 result;

void main() {
    result = blurLight(lamps, size, ivec2(gl_FragCoord.xy), axis);
}
