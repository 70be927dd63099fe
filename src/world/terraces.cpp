#include "world/terraces.hpp"

#include <algorithm>

namespace wildfire::world {
namespace {

/// Covers the columns that have a top with few rectangles, each of one top.
class BoxMerger {
public:
    BoxMerger(const Grid& grid, std::vector<int> tops) : grid_(grid), tops_(std::move(tops)) {}

    /// Each box reaches from the lowest layer to its top.
    std::vector<Box> mergeColumns() && {
        std::vector<Box> boxes;
        for (std::uint32_t column = 0; column < tops_.size(); ++column) {
            if (tops_[column] != kNoTerrace)
                boxes.push_back(take(grid_.position(column), tops_[column]));
        }
        return boxes;
    }

private:
    bool isLevel(int x, int y, int width, int top) const {
        if (!grid_.contains(x + width - 1, y, 0))
            return false;
        const auto row = std::span(tops_).subspan(grid_.index(x, y, 0), width);
        return std::ranges::count(row, top) == width;
    }

    Box take(Position corner, int top) {
        Size size;
        while (isLevel(corner.x + size.width, corner.y, 1, top))
            ++size.width;
        while (isLevel(corner.x, corner.y + size.height, size.width, top))
            ++size.height;
        forEachPosition({corner, size},
                        [&](Position position) { tops_[grid_.index(position)] = kNoTerrace; });
        size.depth = top + 1;
        return {corner, size};
    }

    Grid grid_;
    std::vector<int> tops_;
};

} // namespace

Hull makeHull(const Box& box, const GridPlacement& placement) {
    const auto width = static_cast<float>(box.size.width);
    const auto length = static_cast<float>(box.size.height);
    const auto height = static_cast<float>(box.size.depth);
    const Vector3 middle = {static_cast<float>(box.origin.x) + width / 2,
                            static_cast<float>(box.origin.y) + length / 2, height / 2};
    const float metres = placement.cellSize;
    return {.size = {width * metres, height * metres, length * metres},
            .transform = {placement.toWorld(middle)}};
}

void addTerraces(const Ground& ground, std::vector<int> tops, WaterScene& scene) {
    std::vector<WaterSolid>& solids = scene.content.solids;
    for (const Box& box : BoxMerger(ground.grid, std::move(tops)).mergeColumns()) {
        solids.push_back({.id = static_cast<SolidId>(solids.size()),
                          .hull = makeHull(box, ground.placement),
                          .colour = {.alpha = 0}});
    }
    scene.solidContacts.resize(solids.size());
}

} // namespace wildfire::world
