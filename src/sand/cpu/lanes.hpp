// The types of rule/lanes.h for one instruction set. It is included inside each HWY_NAMESPACE, so
// it has no include guard.

struct Table : TableHeader {
    const std::uint32_t* words;
    FlatTrees flatTrees;
};

inline uint readTable(const Table& table, uint index) {
    return table.words[index];
}

#include "sand/rule/tree.glsl"

#if HWY_TARGET == HWY_EMU128 || HWY_TARGET == HWY_SCALAR
#include "sand/cpu/scalar_lanes.hpp"
#else
#include "sand/cpu/vector_lanes.hpp"
#endif

struct Word2 {
    Word x, y;
};

struct Word4 {
    Word x, y, z, w;
};

inline Word2 select(Mask condition, Word2 ifTrue, Word2 ifFalse) {
    return {select(condition, ifTrue.x, ifFalse.x), select(condition, ifTrue.y, ifFalse.y)};
}

inline Word4 select(Mask condition, Word4 ifTrue, Word4 ifFalse) {
    return {select(condition, ifTrue.x, ifFalse.x), select(condition, ifTrue.y, ifFalse.y),
            select(condition, ifTrue.z, ifFalse.z), select(condition, ifTrue.w, ifFalse.w)};
}
