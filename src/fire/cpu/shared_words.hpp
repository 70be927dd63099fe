// Updates of words that several threads of one parallel loop may write. Each skips a store that
// would change nothing, which keeps the cache line shared.
#pragma once

#include <atomic>
#include <type_traits>

namespace wildfire::fire {

/// All threads must store the same `value`.
template <typename Word>
void storeShared(Word& word, std::type_identity_t<Word> value) {
    const std::atomic_ref shared(word);
    if (shared.load(std::memory_order_relaxed) != value)
        shared.store(value, std::memory_order_relaxed);
}

/// Returns whether any of `bits` was clear. Without `isConcurrent`, no other thread may access it.
template <typename Word>
bool setBits(Word& word, std::type_identity_t<Word> bits, bool isConcurrent) {
    const std::atomic_ref shared(word);
    const Word before = shared.load(std::memory_order_relaxed);
    if (!isConcurrent)
        word = before | bits;
    else if ((before & bits) != bits)
        shared.fetch_or(bits, std::memory_order_relaxed);
    return (before & bits) != bits;
}

} // namespace wildfire::fire
