// A rigid body as plain data: its cells, and where they lie in the world.
#pragma once

#include <wildfire/sand/bodies.hpp>

namespace wildfire::sand {

/// A position in cells, and an angle in a body's own steps.
struct BodyPose {
    SandPoint position = {};
    int angleStep = 0; ///< From 0 to below 4 * Body::getQuarterTurnSteps().

    bool operator==(const BodyPose&) const = default;
};

struct BodyCell {
    std::int16_t x = 0; ///< With `y`, in the body's frame.
    std::int16_t y = 0;
    bool isPlaced = false; ///< The grid holds it, and `word` is as of the last update.
    SandWord word = 0;
};

/// Saves store these numbers.
enum class BodyRemoval : std::uint8_t { None, ErasesCells, KeepsCells };

struct Body {
    SandBodyId id = 0;
    std::vector<BodyCell> cells = {}; ///< Sorted by y, and then by x.
    std::optional<BodyPose> pose = {};

    /// No cell is farther from the origin. It stays as the body loses cells.
    int radius = 0;

    BodyRemoval removal = BodyRemoval::None;
    bool hasNewShape = true;

    /// Counts the updates in a row that found no room for displaced cells within their reach.
    int failedSearchCount = 0;

    std::vector<SandRect> boxes = {}; ///< Derived from `cells`.

    /// One step moves a cell by at most one cell.
    int getQuarterTurnSteps() const { return (radius * 8 / 5) + 1; }
};

/// Maps a body's cells to the world with a quarter turn and three shears. That is one to one, so a
/// body keeps its cell count at every angle, and has no holes.
class BodyTransform {
public:
    static constexpr int kFractionBits = 16;

    BodyTransform(const Body& body, const BodyPose& pose);

    SandPoint apply(const BodyCell& cell) const {
        const SandPoint turned = applyQuarterTurns({(2 * cell.x) + 1, (2 * cell.y) + 1});
        int x = turned.x >> 1;
        int y = turned.y >> 1;
        x -= getShear(halfTangent_, y);
        y += getShear(sine_, x);
        x -= getShear(halfTangent_, y);
        return {position_.x + x, position_.y + y};
    }

    /// Rotates a vector in any unit, without rounding to cells.
    SandPoint rotate(SandPoint vector) const;

private:
    SandPoint applyQuarterTurns(SandPoint vector) const {
        if ((quarterTurns_ & 1) != 0)
            vector = {-vector.y, vector.x};
        return (quarterTurns_ & 2) != 0 ? SandPoint{-vector.x, -vector.y} : vector;
    }

    /// `slope` times the centre of the cell at `coordinate`, rounded.
    static int getShear(int slope, int coordinate) {
        return ((slope * ((2 * coordinate) + 1)) + (1 << kFractionBits)) >> (kFractionBits + 1);
    }

    SandPoint position_;
    int quarterTurns_;
    int sine_; ///< These three are of the remaining angle, which is within an eighth of a turn.
    int cosine_;
    int halfTangent_;
};

/// The least `Body::radius` for `cells`.
int computeRadius(std::span<const BodyCell> cells);

/// Sets `body.boxes`.
void computeBoxes(Body& body);

/// The cells of the world that a body at `pose` may cover.
SandRect computeBounds(const Body& body, const BodyPose& pose);

/// Throws if a shape is invalid, or if the shapes cover no cell. `table` is the compiled `set`, and
/// `seed` selects the shades.
std::vector<BodyCell> rasteriseShapes(std::span<const SandShape> shapes, float cellSize,
                                      const SandMaterials& set,
                                      std::span<const std::uint32_t> table, std::uint32_t seed);

} // namespace wildfire::sand
