uniform sampler2D painting;
uniform ivec2 size;
uniform vec2 corner; // The field's top left, in pixels from the canvas's bottom left.
uniform vec2 pixelsPerCell;
out vec4 result;

void main() {
    vec2 point = (gl_FragCoord.xy - corner) * vec2(1.0, -1.0) / pixelsPerCell;
    bool isInside = all(greaterThanEqual(point, vec2(0.0))) && all(lessThan(point, vec2(size)));
    result =
        vec4(isInside ? upscalePoint(painting, size, point, pixelsPerCell.x) : kBorderColour, 1.0);
}
