// No edge is stored. Each adds a hash to its component's checksum, and its reverse cancels that.
#include "fire/mesh/closed_surfaces.hpp"

#include "fire/visual/disjoint_set.hpp"

#include <wildfire/shared/words.h>

#include <algorithm>
#include <bit>

namespace wildfire::meshes {
namespace {

/// The finaliser of SplitMix64.
std::uint64_t mixBits(std::uint64_t bits) {
    bits = (bits ^ (bits >> 30U)) * 0xbf58476d1ce4e5b9U;
    bits = (bits ^ (bits >> 27U)) * 0x94d049bb133111ebU;
    return bits ^ (bits >> 31U);
}

std::uint64_t hashPosition(const FixedPoint& position) {
    const auto getBits = [&](int axis) {
        return std::uint64_t{static_cast<std::uint32_t>(position[axis])};
    };
    return mixBits(mixBits(getBits(0) << 32U | getBits(1)) + getBits(2));
}

struct EdgeChecksum {
    std::uint64_t directed = 0;
    std::uint64_t undirected = 0;

    void addEdge(const FixedPoint& from, const FixedPoint& to) {
        const std::uint64_t fromHash = hashPosition(from);
        const std::uint64_t toHash = hashPosition(to);
        const unsigned axes = (from[0] != to[0] ? 1U : 0U) | (from[1] != to[1] ? 2U : 0U) |
                              (from[2] != to[2] ? 4U : 0U);
        // The parts of a split axis-parallel edge share a salt, so they sum to the whole edge.
        const std::uint64_t salt = std::has_single_bit(axes) ? axes : fromHash + toHash;
        directed += mixBits(toHash + salt) - mixBits(fromHash + salt);
        undirected ^= mixBits(toHash + salt) ^ mixBits(fromHash + salt);
    }

    Closure getClosure() const {
        if (directed == 0)
            return Closure::Oriented;
        return undirected == 0 ? Closure::Unoriented : Closure::Open;
    }
};

/// Joins the boundary vertices that have equal positions, with an open-addressed hash table.
void weldBoundaries(std::span<const FixedPoint> vertices,
                    std::span<const std::uint32_t> fanChecksums, fire::DisjointSet& components) {
    constexpr std::uint32_t kEmptySlot = ~0U;
    const std::size_t boundaryCount = vertices.size() - std::ranges::count(fanChecksums, 0U);
    std::vector<std::uint32_t> slots(std::bit_ceil(2 * boundaryCount), kEmptySlot);
    const std::size_t mask = slots.size() - 1;
    for (std::uint32_t vertex = 0; vertex < vertices.size(); ++vertex) {
        if (fanChecksums[vertex] == 0)
            continue;
        std::size_t slot = hashPosition(vertices[vertex]) & mask;
        while (slots[slot] != kEmptySlot && vertices[slots[slot]] != vertices[vertex])
            slot = (slot + 1) & mask;
        if (slots[slot] == kEmptySlot)
            slots[slot] = vertex;
        else
            components.unite(slots[slot], vertex);
    }
}

} // namespace

std::vector<Closure> findClosures(const FixedMesh& mesh) {
    const std::span<const FixedPoint> vertices = mesh.vertices;
    // Nonzero for each vertex whose triangles do not form a closed fan, by index.
    std::vector<std::uint32_t> fanChecksums(vertices.size());
    fire::DisjointSet components(vertices.size());
    mesh.forEachTriangle([&](std::uint32_t /*number*/, const VertexIndices& triangle) {
        using shared::scramble;
        const auto [a, b, c] = triangle;
        fanChecksums[a] += scramble(b) - scramble(c);
        fanChecksums[b] += scramble(c) - scramble(a);
        fanChecksums[c] += scramble(a) - scramble(b);
        components.unite(a, b);
        components.unite(a, c);
    });
    weldBoundaries(vertices, fanChecksums, components);

    // Component indices, in the order of their first vertices.
    constexpr std::uint32_t kUnassigned = ~0U;
    std::vector<std::uint32_t> componentIndices(vertices.size(), kUnassigned);
    std::uint32_t componentCount = 0;
    for (std::uint32_t vertex = 0; vertex < vertices.size(); ++vertex) {
        std::uint32_t& rootIndex = componentIndices[components.findRoot(vertex)];
        if (rootIndex == kUnassigned)
            rootIndex = componentCount++;
        componentIndices[vertex] = rootIndex;
    }

    std::vector<EdgeChecksum> checksums(componentCount);
    mesh.forEachTriangle([&](std::uint32_t /*number*/, const VertexIndices& triangle) {
        for (int corner = 0; corner < 3; ++corner) {
            const std::uint32_t from = triangle[corner];
            const std::uint32_t to = triangle[(corner + 1) % 3];
            // The edges of a closed fan cancel each other.
            if (fanChecksums[from] != 0 && fanChecksums[to] != 0)
                checksums[componentIndices[from]].addEdge(vertices[from], vertices[to]);
        }
    });
    std::vector<Closure> closures(vertices.size());
    std::ranges::transform(componentIndices, closures.begin(),
                           [&](std::uint32_t index) { return checksums[index].getClosure(); });
    return closures;
}

} // namespace wildfire::meshes
