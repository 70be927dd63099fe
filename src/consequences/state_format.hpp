// The binary format of a ConsequenceSnapshot, and the digest of a tick.
#pragma once

#include "consequences/world.hpp"
#include "runtime/bytes.hpp"

namespace wildfire::consequences {

binary::Bytes encodeWorld(World& world);

/// Throws BadFile if the bytes are damaged or belong with another fire.
std::unique_ptr<World> decodeWorld(std::span<const std::byte> bytes, const FireSnapshot& fire);

bool haveEqualSettings(const World& first, const World& second);

/// Covers the events of the last tick, and the changes that it queued.
Digest computeTickDigest(World& world);

} // namespace wildfire::consequences
