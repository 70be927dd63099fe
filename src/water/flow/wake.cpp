#include "water/flow/wake.hpp"

#include "water/flow/reads.hpp"
#include "water/flow/scalar.hpp"

namespace wildfire::flow {
namespace {

/// In cells. A smaller wake is widened to this, which the grid can resolve.
constexpr float kMinWakeCells = 1.5F;

/// The shape of a wake's pressure. It is 0 in the outermost cells of getSurroundings, so a face
/// with a drop has both its cells within that rectangle.
class WakeProfile {
public:
    WakeProfile(const FlowGrid& grid, Vector3 position, float radius) {
        const FlowingWater& flow = grid.description();
        centre_ = {(position.x - flow.origin.x) / flow.cellSize - 0.5F,
                   (position.z - flow.origin.z) / flow.cellSize - 0.5F};
        perRadius_ = 1 / std::clamp(radius / flow.cellSize, kMinWakeCells, kMaxRadiusCells);
        const float widening = std::min(radius / flow.cellSize * perRadius_, 1.0F);
        acceleration_ = widening * widening * grid.gravity() / flow.cellSize / kWaterTicksPerSecond;
    }

    float getPressure(const water::Wake& wake, int column, int row) const {
        const float x = (static_cast<float>(column) - centre_.x) * perRadius_;
        const float z = (static_cast<float>(row) - centre_.y) * perRadius_;
        const float inside = std::max(1 - x * x - z * z, 0.0F);
        return inside * inside * (wake.pressure + wake.tilt.x * x + wake.tilt.z * z);
    }

    /// The m/s that a face gains in a tick for each metre of pressure across it.
    double getAcceleration() const { return acceleration_; }

private:
    Vector2 centre_; ///< In cells.
    float perRadius_ = 0;
    double acceleration_ = 0;
};

/// Returns `pressure` plus `damping` times the speed at which the surface will then rise under the
/// wake. That is solved implicitly, so it is stable at any depth.
float addWakeDamping(FlowGrid& grid, FlowRect rect, const WakeProfile& profile, float pressure,
                     float damping) {
    constexpr water::Wake kUnitWake = {.pressure = 1};
    double weightSum = 0;
    double outflow = 0;  // In depth units times velocity units.
    double response = 0; // In depth units.
    grid.editCells(rect, [&](const CellWords& words, int column, int row) {
        const float weight = profile.getPressure(kUnitWake, column, row);
        const auto addFace = [&](int velocity, int nextColumn, int nextRow) {
            const double drop = weight - profile.getPressure(kUnitWake, nextColumn, nextRow);
            if (drop == 0)
                return;
            const CellWords next = grid.getWords(nextColumn, nextRow);
            const int depth = scalar::getFaceDepth(grid.scheme().params, velocity,
                                                   {words.getSurface(), next.getSurface()},
                                                   {words.ground, next.ground});
            outflow += drop * depth * velocity;
            response += drop * depth * drop;
        };
        weightSum += double{weight};
        addFace(words.velocityX, column + 1, row);
        addFace(words.velocityZ, column, row + 1);
    });
    if (weightSum == 0)
        return pressure;
    const double scale =
        double{damping / grid.description().cellSize} / weightSum / FlowCell::kUnitsPerMetre;
    return static_cast<float>(
        (double{pressure} - scale * outflow / grid.scheme().velocityUnitsPerSpeed) /
        (1 + scale * response * profile.getAcceleration()));
}

} // namespace

void applyWake(FlowGrid& grid, Vector3 position, water::Wake wake, float damping) {
    const FlowRect rect = getSurroundings(grid.description(), position, wake.radius);
    const WakeProfile profile(grid, position, wake.radius);
    if (damping > 0)
        wake.pressure = addWakeDamping(grid, rect, profile, wake.pressure, damping);
    const double perDrop = profile.getAcceleration() * grid.scheme().velocityUnitsPerSpeed;
    const double limit = grid.scheme().params.maxVelocity;
    grid.editCells(rect, [&](CellWords& words, int column, int row) {
        if (words.depth <= kFilmDepth)
            return;
        const float pressure = profile.getPressure(wake, column, row);
        const auto push = [&](std::int32_t& velocity, int nextColumn, int nextRow) {
            const double drop = pressure - profile.getPressure(wake, nextColumn, nextRow);
            if (drop != 0 && grid.getWords(nextColumn, nextRow).depth > kFilmDepth)
                velocity = static_cast<int>(std::clamp(velocity + drop * perDrop, -limit, limit));
        };
        push(words.velocityX, column + 1, row);
        push(words.velocityZ, column, row + 1);
    });
}

} // namespace wildfire::flow
