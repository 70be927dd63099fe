// The lookup in the pattern tree, for one lane, in C++, Vulkan GLSL and GLSL ES 3.00. It follows
// table.h.

// The index of the action for a block of these materials, in the tree that starts at `root`.
SAND_FUNCTION uint findAction(Table table, uint root, uint x, uint y, uint z, uint w) {
    uint row = readTable(table, root + x);
    row = readTable(table, row + y);
    return readTable(table, row + z) + w;
}
