// The digest is a sum over the cells. Replay logs store digests, so this can never change;
// docs/formats.md states it. `Uints` holds one 32-bit word for each of one or more cells.

struct DigestTerm {
    Uints low;
    Uints high;
};

// `words` is the cell, with the transport word above it.
DigestTerm hashCellWords(Uints index, Uints words, Uints material) {
    Uints low = scramble(scramble(index + 0x9e3779b9u) ^ words);
    Uints high = scramble(scramble(index + 0x7f4a7c15u) ^ material);
    return DigestTerm(scramble(low + material), scramble(high + words));
}
