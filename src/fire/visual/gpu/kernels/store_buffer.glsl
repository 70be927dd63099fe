// The visual field as a buffer. Define kFieldBinding first.

layout(binding = kFieldBinding) writeonly buffer Field {
    uint field[];
};

void storeTexel(Shape shape, ivec3 position, uint texel) {
    field[position.x + shape.width * (position.y + shape.height * position.z)] = texel;
}
