// The water's mesh, through the same functions that its vertex shader calls.
#include "render/water/visible_chunks.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <random>

namespace wildfire::render {
namespace {

using water::mesh::getStripVertex;
using water::mesh::kChunkSpan;

Outline makeLevelOutline(float width, float length, float trianglePixels = 32) {
    return {
        .halfX = {width / 2, 0, 0}, .halfY = {0, length / 2, 0}, .trianglePixels = trianglePixels};
}

std::vector<WaterChunk> makeChunks(const Outline& outline, const Camera& camera,
                                   Resolution resolution = {1280, 720}) {
    return tessellate(outline, CameraBasis(camera, resolution));
}

using Edge = std::array<int, 4>;

struct Seams {
    std::vector<Edge> forwards; ///< The edges on borders between chunks.
    std::vector<Edge> backwards;
    int foldedTriangles = 0;

    void addTriangle(std::array<ivec2, 3> corners, ivec2 latticeSize) {
        const ivec2 one = corners[1] - corners[0];
        const ivec2 other = corners[2] - corners[0];
        foldedTriangles += one.x * other.y < one.y * other.x ? 1 : 0;
        for (int corner = 0; corner < 3; ++corner) {
            const ivec2 from = corners.at(corner);
            const ivec2 to = corners.at((corner + 1) % 3);
            for (const int axis : {0, 1}) {
                const bool isOnBorder = from[axis] == to[axis] && from[axis] % kChunkSpan == 0;
                if (from == to || !isOnBorder || from[axis] % latticeSize[axis] == 0)
                    continue;
                forwards.push_back({from.x, from.y, to.x, to.y});
                backwards.push_back({to.x, to.y, from.x, from.y});
            }
        }
    }

    /// Each edge is run along once each way, and so is shared whole by the triangles beside it.
    bool areClosed() {
        std::ranges::sort(forwards);
        std::ranges::sort(backwards);
        return forwards == backwards;
    }
};

/// Of the triangles that touch the chunks' borders.
Seams findSeams(const std::vector<WaterChunk>& chunks) {
    Seams seams;
    for (const WaterChunk& chunk : chunks) {
        const ivec2 strips = getStripCounts(chunk);
        for (int row = 1; row < strips.y - 1; ++row) {
            const auto point = [&](int number) {
                return getLatticePoint(chunk, getStripVertex(row, number));
            };
            for (int first = 2; first < strips.x - 4; ++first) {
                if (first == 4 && row > 1 && row < strips.y - 2)
                    first = std::max(first, strips.x - 6);
                const int odd = first % 2;
                seams.addTriangle({point(first + odd), point(first + 1 - odd), point(first + 2)},
                                  chunk.latticeSize);
            }
        }
    }
    return seams;
}

int getMaxStrideRatio(const std::vector<WaterChunk>& chunks) {
    int maxRatio = 1;
    for (const WaterChunk& one : chunks) {
        for (const WaterChunk& other : chunks) {
            const ivec2 apart = glm::abs(one.corner - other.corner);
            if (apart.x + apart.y == kChunkSpan)
                maxRatio = std::max(
                    {maxRatio, one.stride.x / other.stride.x, one.stride.y / other.stride.y});
        }
    }
    return maxRatio;
}

TEST(WaterMesh, ChunkCountFollowsSizeUpToEightPerAxis) {
    EXPECT_EQ(getChunkCounts(makeLevelOutline(1, 12)), ivec2(1, 1));
    EXPECT_EQ(getChunkCounts(makeLevelOutline(24, 64)), ivec2(2, 5));
    EXPECT_EQ(getChunkCounts(makeLevelOutline(96, 5000)), ivec2(8, 8));
}

TEST(WaterMesh, TrianglesHaveTheTiersSizeOnScreenWhateverTheBodyDistanceOrWindow) {
    for (const float pixels : {32.0F, 20.0F, 12.0F, 8.0F}) {
        for (const float side : {10.0F, 60.0F, 500.0F}) {
            for (const Resolution resolution : {Resolution{960, 540}, Resolution{3840, 2160}}) {
                for (const float distance : {0.4F * side, 0.6F * side, 0.85F * side}) {
                    const Outline outline = makeLevelOutline(side, side / 3, pixels);
                    const Camera camera = {.azimuth = 180, .elevation = 90, .distance = distance};
                    const std::vector chunks = makeChunks(outline, camera, resolution);
                    const ivec2 count = getChunkCounts(outline);
                    const WaterChunk& centre = chunks[count.y / 2 * count.x + count.x / 2];
                    const vec2 edge =
                        vec2(side, side / 3) * vec2(centre.stride) / vec2(centre.latticeSize);
                    const ScreenPoint from = camera.project({}, resolution).value_or(ScreenPoint{});
                    const ScreenPoint to =
                        camera.project({edge.x, edge.y, 0}, resolution).value_or(from);
                    // Strides are powers of two, so the nearest is within a factor of root 2.
                    const vec2 excess = glm::log2(vec2(to.x - from.x, from.y - to.y) / pixels);
                    EXPECT_GT(std::min(excess.x, excess.y), -0.55) << side << " from " << distance;
                    // A chunk that is many screens wide runs out of lattice.
                    EXPECT_TRUE(excess.x < 0.55 || centre.stride.x == 1)
                        << side << " from " << distance;
                    EXPECT_TRUE(excess.y < 0.55 || centre.stride.y == 1)
                        << side << " from " << distance;
                }
            }
        }
    }
}

TEST(WaterMesh, DistantChunksAreCoarser) {
    const Outline outline = makeLevelOutline(500, 500);
    const Camera camera = {.target = {0, -150, 0}, .azimuth = 180, .elevation = 10, .distance = 20};
    const std::vector chunks = makeChunks(outline, camera);
    EXPECT_GE(chunks[7 * 8 + 4].stride.x, 16 * chunks[1 * 8 + 4].stride.x);
}

TEST(WaterMesh, ChunksBehindTheCameraAreCulled) {
    const Outline outline = makeLevelOutline(500, 500);
    const Camera camera = {.target = {0, -150, 0}, .azimuth = 180, .elevation = 10, .distance = 20};
    const std::vector chunks = makeChunks(outline, camera);
    const CameraBasis basis(camera, {1280, 720});
    EXPECT_TRUE(mayBeVisible(chunks[7 * 8 + 4], outline, basis));
    EXPECT_FALSE(mayBeVisible(chunks[4], outline, basis));
}

TEST(WaterMesh, ChunkSeamsAreValidFromManyCameras) {
    std::mt19937 random(8);
    const auto between = [&](float low, float high) {
        return std::uniform_real_distribution(low, high)(random);
    };
    int cappedMeshes = 0;
    int crackedWithoutSnapping = 0;
    for (int trial = 0; trial < 300; ++trial) {
        const float width = std::exp(between(3, 7));
        Outline outline = makeLevelOutline(width, std::exp(between(3, 7)), between(8, 32));
        outline.isRound = trial % 3 == 0;
        const Camera camera = {.target = {between(-0.6F, 0.6F) * width, between(-30, 30), 0},
                               .azimuth = between(0, 360),
                               .elevation = between(-30, 90),
                               .distance = std::exp(between(-1, 5)),
                               .fieldOfView = between(30, 110)};
        std::vector chunks = makeChunks(outline, camera, {640, 360});
        Seams seams = findSeams(chunks);
        ASSERT_FALSE(seams.forwards.empty());
        ASSERT_TRUE(seams.areClosed()) << "trial " << trial;
        ASSERT_EQ(seams.foldedTriangles, 0) << "trial " << trial;
        ASSERT_LE(getMaxStrideRatio(chunks), 4) << "trial " << trial;
        cappedMeshes += getMaxStrideRatio(chunks) == 4 ? 1 : 0;

        if (trial % 10 != 0)
            continue;
        for (WaterChunk& chunk : chunks)
            chunk.edgeStrides = {chunk.stride.y, chunk.stride.y, chunk.stride.x, chunk.stride.x};
        crackedWithoutSnapping += findSeams(chunks).areClosed() ? 0 : 1;
    }
    // These show that the cameras are hard enough, and that the check sees a crack.
    EXPECT_GT(cappedMeshes, 50);
    EXPECT_GT(crackedWithoutSnapping, 20);
}

} // namespace
} // namespace wildfire::render
