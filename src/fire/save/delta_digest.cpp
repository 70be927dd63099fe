#include "fire/save/delta_digest.hpp"

#include "runtime/bytes.hpp"
#include "runtime/checksum.hpp"

namespace wildfire::binary {

Digest hashDeltas(std::span<const CellDelta> deltas) {
    Digest digest;
    for (const CellDelta& delta : deltas) {
        const std::uint64_t before = delta.before.bits();
        const std::uint64_t after = delta.after.bits();
        digest.value += checksum(littleEndian(delta.index | before << 32U | after << 48U));
    }
    return digest;
}

} // namespace wildfire::binary
