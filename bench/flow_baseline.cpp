#include "flow_baseline.hpp"

#include "water/state.hpp"

namespace wildfire::bench {
namespace {

using std::int64_t;

constexpr int kLogOne = 1 << flow::kLogBits;

int findTopBit(int value) {
    return static_cast<int>(std::bit_width(static_cast<unsigned>(value))) - 1;
}

int correctLog(int fraction) {
    return fraction * (kLogOne - fraction) * 11 >> 17;
}

int toLog(int value) {
    const int exponent = findTopBit(value);
    const auto fraction = static_cast<int>((int64_t{value} * kLogOne >> exponent) - kLogOne);
    return exponent * kLogOne + fraction + correctLog(fraction);
}

int fromLog(int logarithm) {
    const unsigned bounded = std::clamp(logarithm, 0, 31 * kLogOne - 1);
    const auto fraction = static_cast<int>(bounded % kLogOne);
    return static_cast<int>(
        int64_t{kLogOne + fraction - correctLog(fraction)} << bounded / kLogOne >> flow::kLogBits);
}

/// Rounds towards zero.
int multiplyQ32(int64_t value, int64_t fraction) {
    return static_cast<int>(value * fraction / (int64_t{1} << 32));
}

/// Sums value * part / whole over several terms, with an approximate reciprocal.
class WeightedSum {
public:
    WeightedSum(int whole, bool isRefined) : shift_(30 - findTopBit(std::max(whole, 1))) {
        const int mantissa = std::max(whole, 1) << shift_ >> 15;
        const int fraction = mantissa - 32768;
        reciprocal_ = 32430 - ((26478 - (fraction * 10592 >> 15)) * fraction >> 15);
        if (isRefined)
            reciprocal_ = reciprocal_ * (65535 - ((mantissa + 1) * reciprocal_ >> 15)) >> 15;
    }

    void add(int value, int part) { sum_ += multiplyQ32(value, std::max(part, 0) << shift_); }
    int getResult() const { return static_cast<int>(sum_ * reciprocal_ / 8192); }

private:
    int shift_;
    int reciprocal_ = 0;
    int64_t sum_ = 0;
};

} // namespace

template <typename Visit>
void FlowBaseline::forEachCell(const Visit& visit) const {
    for (int row = 0; row < rows_; ++row) {
        const int first = getIndex(0, row);
        for (int cell = first, end = first + columns_; cell < end; ++cell)
            visit(cell);
    }
}

FlowBaseline::FlowBaseline(const WaterSnapshot& snapshot) {
    const water::State state = water::decodeState(snapshot);
    const FlowingWater& flow = state.content.flows.at(0);
    columns_ = flow.columns;
    rows_ = flow.rows;
    strides_ = {1, columns_ + 2};
    tick_ = state.tick;
    scheme_ = flow::makeScheme(flow, state.settings.gravity);

    const auto size = static_cast<std::size_t>(getIndex(0, rows_ + 1));
    grounds_ = surfaces_ = nextSurfaces_ = std::vector(size, flow::kMaxSurface);
    contaminations_ = nextContaminations_ = std::vector(size, 0);
    velocities_ = nextVelocities_ = fluxes_ = {contaminations_, contaminations_};
    auto words = state.flowCells[0].cells.begin();
    forEachCell([&](int cell) {
        grounds_[cell] = words->ground;
        surfaces_[cell] = words->getSurface();
        velocities_[0][cell] = words->velocityX;
        velocities_[1][cell] = words->velocityZ;
        contaminations_[cell] = (words++)->contamination;
    });
}

bool FlowBaseline::matches(const WaterSnapshot& snapshot) const {
    std::vector<flow::CellWords> cells;
    forEachCell([&](int cell) {
        cells.push_back({grounds_[cell], surfaces_[cell] - grounds_[cell], velocities_[0][cell],
                         velocities_[1][cell], contaminations_[cell]});
    });
    return cells == water::decodeState(snapshot).flowCells.at(0).cells;
}

inline int FlowBaseline::getFaceDepth(int cell, int axis, int velocity,
                                      const std::vector<int>& surfaces) const {
    const int next = cell + strides_[axis];
    const int upwind = surfaces[velocity > 0 ? cell : next];
    const int downwind = surfaces[velocity > 0 ? next : cell];
    const int depth = std::min({upwind - std::max(grounds_[cell], grounds_[next]),
                                flow::kMaxSurface - downwind, params_.maxFaceDepth});
    return depth > flow::kFilmDepth ? depth : 0;
}

inline int FlowBaseline::getFilledSurface(int cell, int& rain) const {
    const int surface = surfaces_[cell] + fluxes_[0][cell - 1] - fluxes_[0][cell] +
                        fluxes_[1][cell - strides_[1]] - fluxes_[1][cell];
    rain = std::clamp(flow::kMaxSurface - surface, 0, params_.rain);
    return surface + rain;
}

inline int FlowBaseline::stepSurface(int cell) const {
    int rain = 0;
    int surface = getFilledSurface(cell, rain);
    const int depth = surface - grounds_[cell];
    if ((grounds_[cell] & flow::kOutletBit) != 0 && depth > flow::kFilmDepth) {
        const int spilling = std::min(depth, params_.maxFaceDepth);
        const int velocity = std::max({fromLog(params_.criticalLog + toLog(spilling) / 2),
                                       velocities_[0][cell - 1] - velocities_[0][cell],
                                       velocities_[1][cell - strides_[1]] - velocities_[1][cell]});
        surface -= multiplyQ32(spilling, std::min(velocity, params_.maxVelocity)) + 1;
    }
    return std::max(surface - params_.evaporation, grounds_[cell]);
}

inline int FlowBaseline::stepContamination(int cell) const {
    const int* own = &contaminations_[cell];
    const int pitch = strides_[1];
    if ((own[0] | own[-1] | own[1] | own[-pitch] | own[pitch]) == 0 ||
        nextSurfaces_[cell] == grounds_[cell])
        return 0;
    int rain = 0;
    WeightedSum change(getFilledSurface(cell, rain) - grounds_[cell], true);
    for (int axis = 0; axis < 2; ++axis) {
        change.add(own[-strides_[axis]] - *own, fluxes_[axis][cell - strides_[axis]]);
        change.add(own[strides_[axis]] - *own, -fluxes_[axis][cell]);
    }
    change.add(-*own, rain);
    return *own + change.getResult();
}

inline int FlowBaseline::getAdvection(int cell, int axis) const {
    const int along = strides_[axis];
    const int across = strides_[1 - axis];
    const int* flux = &fluxes_[axis][cell];
    const int* crossFlux = &fluxes_[1 - axis][cell];
    const int inflowAlong = std::max(flux[-along] + std::min(flux[-along], *flux), 0) +
                            std::min(flux[along] + std::max(flux[along], *flux), 0);
    const int inflowAcross = std::max(crossFlux[-across] + crossFlux[along - across], 0) +
                             std::min(crossFlux[0] + crossFlux[along], 0);
    const auto getDepth = [&](int index) {
        return std::min(nextSurfaces_[index] - grounds_[index], 1 << 29);
    };
    WeightedSum change(std::max(getDepth(cell) + getDepth(cell + along),
                                std::abs(inflowAlong) + std::abs(inflowAcross)),
                       false);
    const int* velocity = &velocities_[axis][cell];
    change.add(velocity[inflowAlong > 0 ? -along : along] - *velocity, std::abs(inflowAlong));
    change.add(velocity[inflowAcross > 0 ? -across : across] - *velocity, std::abs(inflowAcross));
    return change.getResult();
}

inline int FlowBaseline::stepVelocity(int cell, int axis) const {
    const int next = cell + strides_[axis];
    const int drop = std::clamp(nextSurfaces_[cell] - nextSurfaces_[next], -(1 << 30), 1 << 30) +
                     (nextSurfaces_[cell] - surfaces_[cell]) -
                     (nextSurfaces_[next] - surfaces_[next]);
    const int velocity = velocities_[axis][cell];
    const int accelerated =
        velocity + getAdvection(cell, axis) +
        multiplyQ32(std::clamp(drop, -params_.maxDrop, params_.maxDrop) << params_.dropShift,
                    params_.gravity);
    const int depth = getFaceDepth(cell, axis, accelerated, nextSurfaces_);
    if (depth == 0)
        return 0;

    const std::vector<int>& cross = velocities_[1 - axis];
    const int across = strides_[1 - axis];
    const int crossSpeed = (std::abs(cross[cell - across] + cross[cell]) >> 2) +
                           (std::abs(cross[next - across] + cross[next]) >> 2);
    const int major = std::max(std::abs(velocity), crossSpeed);
    const int minor = std::min(std::abs(velocity), crossSpeed);
    const int speed = std::max(major, major - (major >> 3) + (minor >> 1));
    const int friction =
        fromLog(params_.frictionLog + toLog(std::max(speed, 1)) - (toLog(depth) * 5461 >> 12));
    const int loss = multiplyQ32(std::abs(velocity), friction) +
                     (speed < params_.slowVelocity ? params_.restFriction : 0);
    const int magnitude = std::clamp(std::abs(accelerated) - loss, 0, params_.maxVelocity);
    return accelerated < 0 ? -magnitude : magnitude;
}

[[gnu::flatten]] void FlowBaseline::tick() {
    ++tick_;
    for (int substep = 0; substep < scheme_.substeps; ++substep) {
        params_ = scheme_.getSubstepParams(tick_, substep);
        const auto computeFlux = [&](int cell, int axis) {
            const int velocity = velocities_[axis][cell];
            const int depth = getFaceDepth(cell, axis, velocity, surfaces_);
            const int flux =
                (multiplyQ32(depth << flow::kDitherBits, std::abs(velocity)) + params_.dither) >>
                flow::kDitherBits;
            fluxes_[axis][cell] = velocity < 0 ? -flux : flux;
        };
        forEachCell([&](int cell) {
            computeFlux(cell, 0);
            computeFlux(cell, 1);
        });
        forEachCell([&](int cell) { nextSurfaces_[cell] = stepSurface(cell); });
        forEachCell([&](int cell) {
            nextContaminations_[cell] = stepContamination(cell);
            nextVelocities_[0][cell] = stepVelocity(cell, 0);
            nextVelocities_[1][cell] = stepVelocity(cell, 1);
        });
        surfaces_.swap(nextSurfaces_);
        contaminations_.swap(nextContaminations_);
        velocities_.swap(nextVelocities_);
    }
}

} // namespace wildfire::bench
