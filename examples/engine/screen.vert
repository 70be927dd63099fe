// One triangle that covers the target.
#version 450

layout(location = 0) out vec2 onScreen; // -1 to 1, with y down.

void main() {
    onScreen = vec2(gl_VertexIndex == 1 ? 3 : -1, gl_VertexIndex == 2 ? 3 : -1);
    gl_Position = vec4(onScreen, 0, 1);
}
