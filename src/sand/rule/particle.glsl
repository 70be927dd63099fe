// A cell with its state word and its material's table words, for C++, Vulkan GLSL and GLSL ES 3.00.
// It follows state.h and block.glsl.

struct Particle {
    Word cell;
    Word state;
    Word traits;
    Word physics;
};

// Two cells that share an edge. `first` is the left or the upper one.
struct Pair {
    Particle first;
    Particle second;
    Mask canChange; // As in Outcome. A change that every hash makes need not set it.
};

Word readPhysics(Table table, Word cell) {
    return readTable(table, getCellMaterial(cell) + kPhysicsStart);
}

Particle readParticle(Table table, Word cell, Word state) {
    return Particle(cell, state, readTraits(table, cell), readPhysics(table, cell));
}

// WebGL has no conditional operator for structs.
Particle selectParticle(Mask condition, Particle ifTrue, Particle ifFalse) {
    return Particle(select(condition, ifTrue.cell, ifFalse.cell),
                    select(condition, ifTrue.state, ifFalse.state),
                    select(condition, ifTrue.traits, ifFalse.traits),
                    select(condition, ifTrue.physics, ifFalse.physics));
}

Pair swapPairIf(Mask swaps, Pair pair) {
    return Pair(selectParticle(swaps, pair.second, pair.first),
                selectParticle(swaps, pair.first, pair.second), pair.canChange);
}

Mask hasMomentum(Particle particle) {
    return (particle.physics & kHasMomentum) != 0u;
}

// Gas, or empty and not a bubble.
Mask isOpenGas(Particle particle) {
    return (particle.physics & kIsGas) != 0u && !hasPressure(particle.state);
}

Word getDistance(Word first, Word second) {
    return max(first, second) - min(first, second);
}
