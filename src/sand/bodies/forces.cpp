#include "sand/bodies/forces.hpp"

#include "runtime/capacity.hpp"
#include "sand/bodies/multiply_divide.hpp"

#include <cstdlib>

namespace wildfire::sand {
namespace {

constexpr std::int64_t kMaxSpeed = 256 * kUnitSpeed;
constexpr int kContactIterations = 6;
constexpr int kMaxPacking = 3;

/// The drag of a cell of waterline, relative to a wet edge. Displaced liquid heaps up beside a body
/// and lifts it late, which would otherwise keep it bobbing.
constexpr std::int64_t kWaveDampingFactor = 3;

/// A powder's bearing pressure per cell of depth, in multiples of its own weight.
constexpr std::int64_t kDownwardBearingFactor = 4;
constexpr std::int64_t kSidewaysBearingFactor = 2;

/// The share of its penetration that a contact removes in a step. Unlike a limit on speed alone,
/// that also holds loads of which only the engine knows, such as a body on top.
constexpr std::int64_t kRecoveryPercent = 30;
constexpr std::int64_t kFrictionPercent = 60;

std::int64_t scaleSpeed(std::int64_t value, std::int64_t numerator, std::int64_t denominator) {
    return multiplyDivide(value, numerator, denominator, kMaxSpeed);
}

std::int64_t getLiquidDensity(const BodyMaterial& material) {
    return material.phase == SandPhase::Liquid ? material.density : 0;
}

/// The torque of a unit force along `direction` at `arm`.
std::int64_t getLever(SandPoint arm, SandPoint direction) {
    return (std::int64_t{arm.x} * direction.y) - (std::int64_t{arm.y} * direction.x);
}

} // namespace

class ForceSolver::Step {
public:
    Step(ForceSolver& solver, const Body& body, const FixedMotion& motion,
         const FixedSettings& settings, const TileCache& cache)
        : rows_(solver.rows_),
          contacts_(solver.contacts_),
          body_(body),
          motion_(motion),
          settings_(settings),
          cache_(cache),
          transform_(body, motion.pose),
          bounds_(computeBounds(body, motion.pose)),
          centre_(transform_.rotate(motion.centreOfMass)),
          velocity_(motion.velocity) {}

    BodyImpulse run() {
        rows_.assign(bounds_.height, {bounds_.x + bounds_.width, bounds_.x - 1});
        contacts_.clear();
        for (const BodyCell& cell : body_.cells)
            addCell(cell);
        if (motion_.mass == 0)
            return result_;
        addRows();
        velocity_.y += settings_.gravity;
        velocity_.y -= scaleSpeed(settings_.gravity, lift_, motion_.mass * kUnitLength);
        if (motion_.gyration != 0)
            velocity_.angular -=
                scaleSpeed(settings_.gravity, liftMoment_, motion_.mass) / motion_.gyration;
        applyDrag();
        for (Contact& contact : contacts_)
            prepareContact(contact);
        for (int iteration = 0; iteration < kContactIterations; ++iteration) {
            for (Contact& contact : contacts_)
                solveContact(contact);
            std::ranges::reverse(contacts_);
        }
        result_.change = {velocity_.x - motion_.velocity.x,
                          velocity_.y - motion_.velocity.y - settings_.gravity,
                          velocity_.angular - motion_.velocity.angular};
        return result_;
    }

private:
    /// To the centre of the cell at `position`.
    SandPoint getArm(SandPoint position) const {
        constexpr auto kUnit = static_cast<int>(kUnitLength);
        const SandPoint origin = motion_.pose.position;
        return {((position.x - origin.x) * kUnit) + (kUnit / 2) - centre_.x,
                ((position.y - origin.y) * kUnit) + (kUnit / 2) - centre_.y};
    }

    /// How far along `direction` the body's point at `arm` is from where its cell lies.
    std::int64_t getPenetration(SandPoint arm, SandPoint direction) const {
        const SandPoint fromOrigin = {arm.x + centre_.x, arm.y + centre_.y};
        return (motion_.offset.x * direction.x) + (motion_.offset.y * direction.y) +
               (motion_.angleOffset * getLever(fromOrigin, direction) / kUnitSpeed);
    }

    /// `mass` is in densities times cells times kUnitLength.
    void addLift(SandPoint arm, std::int64_t mass) {
        lift_ += mass;
        liftMoment_ += mass * (arm.x - (motion_.angleOffset * arm.y / kUnitSpeed)) / kUnitLength;
    }

    void addCell(const BodyCell& cell) {
        const SandPoint position = transform_.apply(cell);
        Row& row = rows_[position.y - bounds_.y];
        row.left = std::min(row.left, position.x);
        row.right = std::max(row.right, position.x);
        if (!cell.isPlaced) {
            // Cancels the term of addRows, since this liquid is inside the body and no cargo.
            addLift(getArm(position),
                    getLiquidDensity(cache_.getMaterialAt(position)) * kUnitLength);
            return;
        }
        for (const SandPoint normal : {SandPoint{0, 1}, {-1, 0}, {1, 0}, {0, -1}}) {
            const BodyMaterial& neighbour =
                cache_.getMaterialAt({position.x + normal.x, position.y + normal.y});
            if (neighbour.phase == SandPhase::Liquid)
                addLiquidEdge(position, normal, neighbour);
            else if (neighbour.phase == SandPhase::Powder)
                addPowderEdge(position, normal, neighbour);
        }
    }

    void addLiquidEdge(SandPoint position, SandPoint normal, const BodyMaterial& liquid) {
        ++result_.liquidContacts;
        const SandPoint arm = getArm(position);
        const std::int64_t lever = std::abs(getLever(arm, normal)) / kUnitLength;
        const std::int64_t viscosity = std::int64_t{liquid.density} * liquid.viscosity;
        (normal.x != 0 ? formDrag_.x : formDrag_.y) += liquid.density;
        formDrag_.angular += liquid.density * lever * lever * lever;
        linearDrag_ += viscosity;
        linearAngularDrag_ += viscosity * ((lever * lever) + motion_.gyration / kUnitLength) / 2;
    }

    void addPowderEdge(SandPoint position, SandPoint normal, const BodyMaterial& powder) {
        const auto getMaterialAlong = [&](int distance) -> const BodyMaterial& {
            return cache_.getMaterialAt(
                {position.x + (distance * normal.x), position.y + (distance * normal.y)});
        };
        if (normal.y < 0) {
            int depth = 0;
            while (depth < kForceReach && getMaterialAlong(depth + 1).phase == SandPhase::Powder)
                addLift(getArm(position), -getMaterialAlong(++depth).density * kUnitLength);
            coverSum_ += depth;
            ++coverCount_;
            return;
        }
        int packing = 0;
        while (packing < kMaxPacking && (getMaterialAlong(packing + 2).phase == SandPhase::Powder ||
                                         getMaterialAlong(packing + 2).phase == SandPhase::Solid))
            ++packing;
        if (packing == 0)
            return;
        result_.powderContacts += normal.y;
        contacts_.push_back(
            {normal, getArm(position), position.y - bounds_.y, powder.density, packing});
    }

    /// The first material from `position` along x that is not part of a body.
    const BodyMaterial& findSide(SandPoint position, int direction) const {
        for (int step = 1; step < kForceReach && cache_.isOwned(cache_.find(position)); ++step)
            position.x += direction;
        return cache_.getMaterialAt(position);
    }

    /// Each row displaces the liquid at its sides, less the liquid that it holds.
    void addRows() {
        std::int64_t density = 0;
        int powderDepth = 0;
        bool isTopRow = true;
        for (int y = bounds_.y; y < bounds_.y + bounds_.height; ++y) {
            Row& row = rows_[y - bounds_.y];
            if (row.left > row.right)
                continue;
            const BodyMaterial& left = findSide({row.left - 1, y}, -1);
            const BodyMaterial& right = findSide({row.right + 1, y}, 1);
            const int openSideCount =
                int{left.phase != SandPhase::Solid} + int{right.phase != SandPhase::Solid};
            const std::int64_t densityAbove = density;
            if (openSideCount > 0)
                density = (getLiquidDensity(left) + getLiquidDensity(right)) / openSideCount;
            powderDepth += left.phase == SandPhase::Powder || right.phase == SandPhase::Powder;
            row.powderDepth = powderDepth;
            // A waterline's term makes the force continuous between two poses.
            const std::int64_t densityStep =
                std::exchange(isTopRow, false) ? 0 : density - densityAbove;
            if (result_.liquidContacts == 0 && density == 0 && densityStep == 0)
                continue;
            for (int x = row.left; x <= row.right; ++x) {
                const SandPoint arm = getArm({x, y});
                const std::int64_t held = getLiquidDensity(cache_.getMaterialAt({x, y}));
                addLift(arm, ((density - held) * kUnitLength) +
                                 (densityStep * getPenetration(arm, {0, 1})));
                const std::int64_t waves = kWaveDampingFactor * std::abs(densityStep);
                waveDrag_ += waves;
                linearAngularDrag_ += waves * (arm.x / kUnitLength) * (arm.x / kUnitLength);
            }
        }
    }

    /// Implicit, so it never reverses a velocity. Half of the edges lead, with a drag coefficient
    /// of 1.
    void applyDrag() {
        const auto damp = [&](std::int64_t& speed, std::int64_t form, std::int64_t linear,
                              std::int64_t inertia) {
            const std::int64_t rate = scaleSpeed(std::abs(speed), form, 4 * inertia) +
                                      scaleSpeed(settings_.waveSpeed, linear, inertia);
            speed = speed * kUnitSpeed / (kUnitSpeed + rate);
        };
        damp(velocity_.x, formDrag_.x, linearDrag_, motion_.mass);
        damp(velocity_.y, formDrag_.y, linearDrag_ + waveDrag_, motion_.mass);
        if (motion_.gyration != 0)
            damp(velocity_.angular, formDrag_.angular, linearAngularDrag_,
                 motion_.mass * std::max<std::int64_t>(motion_.gyration / kUnitLength, 1));
    }

    std::int64_t getSpeedAlong(SandPoint arm, SandPoint direction) const {
        return (velocity_.x * direction.x) + (velocity_.y * direction.y) +
               (velocity_.angular * getLever(arm, direction) / kUnitLength);
    }

    /// A contact yields above the powder's bearing pressure plus its dynamic pressure.
    void prepareContact(Contact& contact) const {
        const std::int64_t cover = coverCount_ > 0 ? coverSum_ / coverCount_ : 0;
        const std::int64_t depth = (rows_[contact.row].powderDepth + cover) * kUnitLength;
        const std::int64_t bearing =
            contact.normal.y != 0 ? settings_.bearingDepth + (kDownwardBearingFactor * depth)
                                  : (settings_.bearingDepth / 4) + (kSidewaysBearingFactor * depth);
        const std::int64_t speed =
            std::clamp<std::int64_t>(getSpeedAlong(contact.arm, contact.normal), 0, kMaxSpeed);
        const std::int64_t pressure =
            (settings_.gravity * bearing / kUnitLength) + (speed * speed / kUnitSpeed);
        contact.maxImpulse = scaleSpeed(pressure, std::int64_t{contact.density} * contact.packing,
                                        motion_.mass * kMaxPacking);
        contact.maxSpeed = -getPenetration(contact.arm, contact.normal) * kRecoveryPercent *
                           (kUnitSpeed / kUnitLength) / 100;
    }

    /// Adds to `total`, within its limits, the impulse against `direction` that leaves `speed`.
    void solveAxis(SandPoint arm, SandPoint direction, std::int64_t speed, std::int64_t& total,
                   std::int64_t minTotal, std::int64_t maxTotal) {
        const std::int64_t gyration = motion_.gyration;
        const std::int64_t lever = getLever(arm, direction);
        std::int64_t impulse =
            std::clamp(getSpeedAlong(arm, direction) - speed, -kMaxSpeed, kMaxSpeed);
        if (gyration != 0)
            impulse = impulse * gyration / (gyration + (lever * lever / kUnitLength));
        impulse = std::clamp(total + impulse, minTotal, maxTotal) - total;
        total += impulse;
        velocity_.x -= impulse * direction.x;
        velocity_.y -= impulse * direction.y;
        if (gyration != 0)
            velocity_.angular -= impulse * lever / gyration;
    }

    void solveContact(Contact& contact) {
        solveAxis(contact.arm, contact.normal, contact.maxSpeed, contact.impulse, 0,
                  contact.maxImpulse);
        const std::int64_t friction = contact.impulse * kFrictionPercent / 100;
        if (contact.normal.y != 0)
            solveAxis(contact.arm, {1, 0}, 0, contact.frictionImpulse, -friction, friction);
    }

    std::vector<Row>& rows_;
    std::vector<Contact>& contacts_;
    const Body& body_;
    const FixedMotion& motion_;
    const FixedSettings& settings_;
    const TileCache& cache_;
    BodyTransform transform_;
    SandRect bounds_;
    SandPoint centre_; ///< Of mass, from the body's origin along the world's axes.

    BodyVelocity velocity_;
    BodyImpulse result_;
    std::int64_t lift_ = 0;
    std::int64_t liftMoment_ = 0;
    BodyVelocity formDrag_; ///< Sums over the wet edges, as are the next two.
    std::int64_t linearDrag_ = 0;
    std::int64_t linearAngularDrag_ = 0;
    std::int64_t waveDrag_ = 0; ///< A sum over the waterlines.
    std::int64_t coverSum_ = 0; ///< The depths of powder on the `coverCount_` edges that face up.
    std::int64_t coverCount_ = 0;
};

BodyImpulse ForceSolver::solve(const Body& body, const FixedMotion& motion,
                               const FixedSettings& settings, const TileCache& cache) {
    return Step(*this, body, motion, settings, cache).run();
}

std::uint64_t ForceSolver::getHeapBytes() const {
    return getCapacityBytes(rows_, contacts_);
}

} // namespace wildfire::sand
