// Replaces the material word of a cell if it has just burnt through.
void replaceMaterial(uint before, uint after, uvec3 position) {
    if (!hasBurntThrough(before, after))
        return;
    uint low = extractHalf(materialLowPairs[pairIndex(position)], position);
    uint high = extractHalf(materialHighPairs[pairIndex(position)], position);
    uint product =
        fuels[identifyFireMaterial(before, low, getRule(kMaterialCount))].productMaterial;
    REPLACE_HALF(materialLowPairs, position, low, product & 0xffffu);
    REPLACE_HALF(materialHighPairs, position, high, product >> 16u);
}
