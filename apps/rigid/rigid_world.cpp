#include "rigid/rigid_world.hpp"

#include "base/format.hpp"
#include "runtime/checksum.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace wildfire::rigid {
namespace {

/// Water has no floor, so a sinking body would eventually leave the solver's coordinate range.
constexpr float kMaxCoordinate = 9e6F;

bool isOutOfBounds(Vector3 position) {
    return std::max({std::abs(position.x), std::abs(position.y), std::abs(position.z)}) >
           kMaxCoordinate;
}

} // namespace

RigidWorld::RigidWorld(const WaterSim& water, State state)
    : water_(water),
      floaters_(water.content().floaters),
      solids_(water.content().solids),
      state_(std::move(state)) {
    const std::vector<Motion> saved = std::exchange(state_.motions, state_.checkpoint);
    const std::vector<std::vector<FloaterForce>> steps = std::move(state_.steps);
    restart();
    for (const std::vector<FloaterForce>& forces : steps)
        step(forces);
    // Another build of an engine may round differently. The bodies then resume from their saved
    // motions.
    if (state_.motions != saved) {
        state_.motions = saved;
        restart();
    }
}

bool RigidWorld::updateHeightMaps() {
    const std::vector<FlowingWater>& flows = water_.content().flows;
    const auto getRevision = [&](const FlowingWater& flow) {
        return std::pair(flow.id, water_.getFlowGroundRevision(flow.id));
    };
    if (floaters_.empty() || std::ranges::equal(groundRevisions_, flows, {}, {}, getRevision))
        return false;
    std::vector<HeightMap> maps;
    groundRevisions_.clear();
    for (const FlowingWater& flow : flows) {
        groundRevisions_.push_back(getRevision(flow));
        HeightMap& map = maps.emplace_back(flow.origin, flow.columns, flow.rows, flow.cellSize);
        for (int row = 0; row < flow.rows; ++row) {
            for (const FlowCell& cell : water_.readFlow(flow.id, {0, row, flow.columns, 1}))
                map.heights.push_back(static_cast<float>(cell.ground) / FlowCell::kUnitsPerMetre);
        }
    }
    if (maps == heightMaps_)
        return false;
    heightMaps_ = std::move(maps);
    return true;
}

void RigidWorld::restart() {
    updateHeightMaps();
    state_.checkpoint = state_.motions;
    state_.steps.clear();
    handles_.assign(floaters_.size(), {});
    for (const bool planar : {false, true}) {
        WorldDefinition world = {.gravity = state_.gravity, .heightMaps = heightMaps_};
        std::vector<std::size_t> indices;
        for (std::size_t index = 0; index < floaters_.size(); ++index) {
            const Floater& floater = floaters_[index];
            const Motion& motion = state_.motions[index];
            if (floater.sensor || isPlanar(floater.hulls.front().shape) != planar ||
                isOutOfBounds(motion.position))
                continue;
            world.dynamicBodies.push_back({floater, state_.bodies[index], motion});
            indices.push_back(index);
        }
        for (std::size_t index = 0; index < solids_.size(); ++index) {
            if (isPlanar(solids_[index].hull.shape) == planar)
                world.staticBodies.push_back({solids_[index], state_.solidContacts[index]});
        }

        std::unique_ptr<PhysicsEngine>& engine = engines_[planar ? 1 : 0];
        engine.reset();
        if (!indices.empty())
            engine = planar ? makeBox2dEngine(world) : makeBulletEngine(world);
        for (std::size_t part = 0; part < indices.size(); ++part)
            handles_[indices[part]] = {engine.get(), part};
    }
}

void RigidWorld::schedule(const Drop& drop) {
    validate(drop.floater({}));
    state_.drops.push_back(drop);
}

std::span<const Floater> RigidWorld::admit(std::uint64_t tick) {
    const std::size_t before = floaters_.size();
    const auto later = std::ranges::upper_bound(state_.drops, tick, {}, &Drop::tick);
    for (const Drop& drop : std::span(state_.drops.begin(), later)) {
        const std::uint32_t id =
            floaters_.empty() ? 0 : static_cast<std::uint32_t>(floaters_.back().id) + 1;
        floaters_.push_back(drop.floater(FloaterId{id}));
        state_.bodies.push_back({formatText("Dropped{}", id)});
        state_.motions.push_back(drop.motion);
    }
    state_.drops.erase(state_.drops.begin(), later);
    if (floaters_.size() > before)
        restart();
    return std::span(floaters_).subspan(before);
}

void RigidWorld::step(std::span<const FloaterForce> forces) {
    if (updateHeightMaps() || state_.steps.size() == kStepsBetweenCheckpoints)
        restart();
    state_.steps.emplace_back(forces.begin(), forces.end());
    for (const FloaterForce& force : forces) {
        const auto found = std::ranges::lower_bound(floaters_, force.floater, {}, &Floater::id);
        if (found == floaters_.end() || found->id != force.floater)
            continue;
        if (const BodyHandle handle = handles_[found - floaters_.begin()]; handle.engine != nullptr)
            handle.engine->applyForce(handle.part, force.force, force.torque);
    }
    for (const std::unique_ptr<PhysicsEngine>& engine : engines_) {
        if (engine)
            engine->step();
    }
    for (std::size_t index = 0; index < handles_.size(); ++index) {
        if (const BodyHandle handle = handles_[index]; handle.engine != nullptr)
            state_.motions[index] = handle.engine->getMotion(handle.part);
    }
}

std::span<const FloaterMove> RigidWorld::moves() {
    moves_.clear();
    for (std::size_t index = 0; index < floaters_.size(); ++index)
        moves_.push_back({floaters_[index].id, state_.motions[index]});
    return moves_;
}

Digest RigidWorld::digest() const {
    return {binary::checksum(encodeState({.motions = state_.motions}))};
}

} // namespace wildfire::rigid
