// The 7-point stencil of a run. Lane i of each member holds that neighbour of cell i.
struct Stencil {
    Words here;
    Words east;
    Words west;
    Words north;
    Words south;
    Words above;
    Words below;
};

struct ByteStencil {
    Bytes here;
    Bytes east;
    Bytes west;
    Bytes north;
    Bytes south;
    Bytes above;
    Bytes below;
};

// Applies a function from Words to Bytes to all seven members.
#define MAP_STENCIL(function, stencil)                                                             \
    ByteStencil(function(stencil.here), function(stencil.east), function(stencil.west),            \
                function(stencil.north), function(stencil.south), function(stencil.above),         \
                function(stencil.below))

Bytes sumNeighbours(ByteStencil values) {
    return values.east + values.west + values.north + values.south + values.above + values.below;
}

// Whether any lane of the stencil has one of `bits` set.
bool anyInStencil(Stencil words, uint bits) {
    Words merged = words.here | words.east | words.west | words.north | words.south | words.above |
                   words.below;
    return anyBitSet(merged, bits);
}
