// The functions of vector_lanes.hpp for one lane, which is faster than emulated vectors. A part of
// lanes.hpp.

using sand::isAnyLaneSet;
using sand::select;
using std::max;
using std::min;

constexpr uint kLaneCount = 1;

inline Word loadPairs(const std::uint16_t* cells) {
    return cells[0] | (Word{cells[1]} << 16U);
}

inline uint storePairs(Word left, Word right, std::uint16_t* cells) {
    const uint changedBits = uint{cells[0] != left} | (uint{cells[1] != right} << 2U);
    cells[0] = static_cast<std::uint16_t>(left);
    cells[1] = static_cast<std::uint16_t>(right);
    return changedBits;
}

inline std::array<Word, 2> loadStatePairs(const std::uint32_t* states) {
    return {states[0], states[1]};
}

inline uint storeStatePairs(Word left, Word right, const std::array<Word, 2>& before,
                            std::uint32_t* states) {
    states[0] = left;
    states[1] = right;
    return uint{before[0] != left} | (uint{before[1] != right} << 2U);
}

inline Word loadStates(const std::uint32_t* states) {
    return *states;
}

inline Word loadCells(const std::uint16_t* cells) {
    return *cells;
}

inline Word getLaneIndices() {
    return 0;
}

inline uint sumLanes(Word word) {
    return word;
}
