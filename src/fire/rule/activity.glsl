// Which cells can cause a change in the next tick. Each result is 0 in the lanes that cannot. A
// back end steps at least the cells that the comments name, and may skip the rest.

// Affects the cell and its six neighbours.
Words getHeatActivity(Words cells) {
    return keepBits(cells, kHeatBits);
}

// Affects the cell, its four horizontal neighbours and the cell above.
Words getGasActivity(Words words) {
    return keepBits(words, kGasBits);
}

// Affects the cell, the cell below, and that one's four horizontal neighbours.
Words getFallingAshActivity(Words words, Bytes resting) {
    return keepBits(words, kAshBits) & ~interleaveBytes(resting, resting);
}

// Affects only the cell: contaminated ash fades, and the source flag lasts one tick. Settled, clean
// ash affects nothing.
Words getFadingActivity(Words words) {
    return keepBits(words, (kContaminationMax << kAshContaminationShift) | (1u << kSourceShift));
}
