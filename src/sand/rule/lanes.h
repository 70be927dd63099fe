// The types in which the rule is written, for C++, Vulkan GLSL and GLSL ES 3.00. The files of this
// directory include nothing, so a browser can concatenate them.
//
// A Word is an unsigned 32-bit integer for each lane, and a Mask is a boolean for each lane. A uint
// or a bool is the same in all lanes, and only those may control an `if` or a `?:`. This file
// defines one lane; sand/cpu/lanes.hpp defines a vector of them.
#ifndef WILDFIRE_SAND_RULE_LANES_H
#define WILDFIRE_SAND_RULE_LANES_H

#ifdef __cplusplus
#define SAND_FUNCTION inline
namespace wildfire::sand {
using uint = unsigned int;
using Word = uint;
using Mask = bool;
#else
#define SAND_FUNCTION
#define Word uint
#define Word2 uvec2
#define Word4 uvec4
#define Mask bool

// A shader's table is a global, which the includer reads with `uint sandTable(uint index)`.
#define Table TableHeader
#define readTable(table, index) sandTable(index)

Word2 select(Mask condition, Word2 ifTrue, Word2 ifFalse) {
    return condition ? ifTrue : ifFalse;
}

Word4 select(Mask condition, Word4 ifTrue, Word4 ifFalse) {
    return condition ? ifTrue : ifFalse;
}
#endif

SAND_FUNCTION Word select(Mask condition, Word ifTrue, Word ifFalse) {
    return condition ? ifTrue : ifFalse;
}

// For skipping work that would change no lane.
SAND_FUNCTION bool isAnyLaneSet(Mask mask) {
    return mask;
}

#ifdef __cplusplus
} // namespace wildfire::sand
#endif

#endif
