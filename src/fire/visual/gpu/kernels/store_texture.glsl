// The visual field as a 3D texture.

layout(binding = 48, rgba8) writeonly uniform image3D field;

void storeTexel(Shape shape, ivec3 position, uint texel) {
    imageStore(field, position, unpackUnorm4x8(texel));
}
