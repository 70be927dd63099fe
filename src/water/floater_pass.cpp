#include "water/floater_pass.hpp"

#include "water/cavity.hpp"
#include "water/cpu/floater_kernels.hpp"
#include "water/emitters.hpp"

namespace wildfire::water {

/// One floater's intermediate values, which the stages of a pass fill in from top to bottom.
struct FloaterWorkState {
    FloaterLanes* lanes = nullptr; ///< Holds its other values, at the index `lane`.
    std::size_t lane = 0;

    Floater* floater = nullptr;
    const FloaterShape* shape = nullptr;
    FilteredRippleSample* ripple = nullptr;
    Vector3 centre; ///< Of mass.

    bool isNear = false; ///< The following fields are valid only if this is set.
    SurfacePoint surface;
    std::optional<flow::FlowHit> flowHit; ///< If set, `surface` has no hits.

    bool isWet = false; ///< Its response is valid only if this is set.
};

namespace {

/// Each stage runs over this many floaters before the next starts. That gives the processor
/// independent work, where one floater's stages form a dependency chain.
constexpr std::size_t kBatchSize = 4 * kFloaterLaneCount;

constexpr std::size_t kTypicalHitCount = 4;

/// A floater this many metres above the idle waves is assumed to be above the ripples too.
constexpr float kMaxRippleHeight = 4;

/// On flowing water, a wake resists the surface's rise this many times as much as it follows the
/// floater's. Otherwise the waves of a crowded basin could keep its floaters heaving.
constexpr float kFlowWakeDamping = 3;

void applyLowPass(Ripple& filtered, const Ripple& sampled, float fraction) {
    // Smaller differences are flushed to 0, before they become slow denormals.
    constexpr float kMinDifference = 1e-9F;
    if (fraction == 1) {
        filtered = sampled;
        return;
    }
    const auto filter = [&](float Ripple::* field) {
        const float difference = (filtered.*field - sampled.*field) * (1 - fraction);
        return sampled.*field + (std::abs(difference) < kMinDifference ? 0 : difference);
    };
    filtered = {filter(&Ripple::height), filter(&Ripple::slopeX), filter(&Ripple::slopeZ),
                filter(&Ripple::flowX), filter(&Ripple::flowZ)};
}

/// `next` is the index of the first result that no floater has consumed.
void accumulateProbeResults(FloaterWorkState& state, const FloaterInputs& inputs,
                            const ProbeReadback& samples, std::size_t& next) {
    const auto ownerId = static_cast<std::uint32_t>(state.floater->id);
    Ripple& sum = state.ripple->sampled;
    sum = {};
    for (; next < samples.requests.size() && samples.requests[next].ownerId <= ownerId; ++next) {
        const ProbeRequest& request = samples.requests[next];
        if (request.ownerId == ownerId)
            addProbeResult(sum, inputs.bodySet.grids()[request.body], request,
                           samples.results[next]);
    }
}

void findBodies(FloaterWorkState& state, const BodySet& bodySet) {
    const FloaterShape& shape = *state.shape;
    state.isNear = bodySet.locate(state.centre, state.centre.y + shape.radius, shape.isPlanar(),
                                  state.floater->collision, state.surface);
}

/// A floater is in flowing water if that is higher than the rest surface of any other body.
void findFlow(FloaterWorkState& state, const flow::FlowSystem* flows) {
    const FloaterShape& shape = *state.shape;
    SurfacePoint& surface = state.surface;
    state.flowHit.reset();
    if (flows == nullptr || flows->isEmpty() || shape.isPlanar())
        return;
    const std::optional<flow::FlowHit> hit = flows->findSurface(
        state.centre, state.centre.y + shape.radius, shape.breadth, state.floater->collision);
    if (!hit || (state.isNear && surface.hits[surface.main].rest >= hit->surface.level))
        return;
    state.flowHit = hit;
    state.isNear = true;
    surface.hits.clear();
}

/// The fraction of the wave height that acts on a floater. It falls to 0 within `breadth` inland of
/// a coast, so a floater on a low quay stays dry, and one under a pontoon still has the rest
/// surface above it.
float getWaveExposure(const BodyHit& hit, float breadth) {
    const BodyGrid& grid = *hit.grid;
    return grid.shore.empty() ? 1 : smoothStep(1 + grid.getShoreDistance(hit.u, hit.v) / breadth);
}

DistanceLod getLod(const FloaterWorkState& state, const std::optional<Vector3>& camera) {
    return camera ? getDistanceLod(length(flatten(state.centre - *camera, state.shape->isPlanar())))
                  : DistanceLod{};
}

void computeFlowPlane(FloaterWorkState& state, const flow::FlowHit& hit,
                      const std::optional<Vector3>& camera) {
    const FlowSettings& settings = hit.flow->settings;
    state.lanes->planes.set(state.lane, {.lod = getLod(state, camera),
                                         .level = hit.surface.level - state.centre.y,
                                         .up = {-hit.surface.slope.x, 1, -hit.surface.slope.y},
                                         .steadyFlow = hit.surface.velocity,
                                         .buoyancy = settings.buoyancy,
                                         .drag = settings.drag,
                                         .wakeGain = kWakeGain * settings.wakeStrength});
}

void computeWaterPlane(FloaterWorkState& state, const std::optional<Vector3>& camera,
                       float gravity) {
    const FloaterShape& shape = *state.shape;
    const SurfacePoint& surface = state.surface;
    const WaveSample& idle = surface.idle;
    const Ripple& ripple = state.ripple->filtered;
    const float height = state.centre.y;
    state.isNear = height - shape.radius < surface.rest + idle.height + kMaxRippleHeight;

    const DistanceLod lod = getLod(state, camera);
    const float waves = idle.height + ripple.height;
    const bool exceedsDeadZone =
        gravity * lod.scale * std::abs(waves) >= lod.deadZone * shape.thickness;
    const BodyHit& main = surface.hits[surface.main];
    const float scale = exceedsDeadZone ? lod.scale * getWaveExposure(main, shape.breadth) : 0;

    // Orbital velocity decays with depth, and no trough goes below the body's bottom.
    const float depthFalloff =
        1 + main.grid->waveNumber * std::max(surface.rest - height - shape.radius, 0.0F);
    float wakeGain = 0;
    for (const BodyHit& hit : surface.hits)
        wakeGain += kWakeGain * hit.weight * hit.grid->wakeStrength;
    state.lanes->planes.set(
        state.lane,
        {.lod = lod,
         .level = surface.rest + std::max(scale * waves, main.bottom - main.rest) - height,
         .up = {-surface.restSlope.x - scale * (idle.slopeX + ripple.slopeX), 1,
                -surface.restSlope.y - scale * (idle.slopeZ + ripple.slopeZ)},
         .steadyFlow = surface.flow + idle.velocity * (scale / (depthFalloff * depthFalloff)),
         .rippleFlow = Vector3{ripple.flowX, 0, ripple.flowZ} * scale,
         .buoyancy = surface.buoyancy,
         .drag = surface.drag,
         .wakeGain = wakeGain});
}

/// Whether it is near water, and FloaterKernels::immerseCubes can compute its immersion.
bool isNearCube(const FloaterWorkState& state) {
    return state.isNear && state.shape->first.kind == PartKind::Cube && state.shape->others.empty();
}

void immerseHulls(const FloaterWorkState& state) {
    const WaterPlane plane = state.lanes->planes.get(state.lane);
    const Vector3 up = multiplyTransposed(state.lanes->rotations.get(state.lane), plane.up);
    state.lanes->immersions.set(state.lane, computeImmersion(*state.shape, up, plane.level));
}

/// Appends the floater's overlaps, and the probes for its ripples.
void addOverlapsAndProbes(FloaterWorkState& state, std::span<const char> isSampled,
                          FloaterResults& results) {
    const auto ownerId = static_cast<std::uint32_t>(state.floater->id);
    const Overlap owner = Overlap{ownerId} << 32U;
    const Immersion immersion = state.lanes->immersions.get(state.lane);
    const float blendedLevel = state.lanes->planes.get(state.lane).level;
    const auto addOverlap = [&](std::uint32_t body, float level, float bottom, bool blends) {
        if (level + immersion.below > 0 && state.centre.y + immersion.above > bottom) {
            results.overlaps.push_back(owner | body);
            state.isWet |= blends && immersion.volume > 0 && !state.floater->sensor;
        }
    };
    if (const auto& hit = state.flowHit)
        addOverlap(toBodyIndex(hit->flow->id), blendedLevel, hit->surface.bottom, true);
    for (const BodyHit& hit : state.surface.hits) {
        const bool blends = hit.weight > 0;
        if (blends && isSampled[hit.body] != 0)
            results.rippleInputs.addProbe(hit, ownerId, state.shape->breadth);
        addOverlap(hit.body, blends ? blendedLevel : hit.rest - state.centre.y, hit.bottom, blends);
    }
}

/// Fills or drains an open hull, and returns the load that it had before.
FloodLoad applyFlooding(const FloaterWorkState& state, float gravity) {
    const FloaterShape& shape = *state.shape;
    const Matrix rotation = state.lanes->rotations.get(state.lane);
    const WaterPlane plane = state.isNear ? state.lanes->planes.get(state.lane)
                                          : WaterPlane{.level = -shape.radius, .up = {0, 1, 0}};
    const FloodWater water = floodCavity(*shape.cavity, multiplyTransposed(rotation, plane.up),
                                         plane.level, gravity, state.floater->flooded);
    const float massRatio = shape.perDensity * plane.buoyancy * water.volume / shape.volume;
    return {massRatio, rotation * water.centroid * (massRatio / (1 + massRatio))};
}

/// Each linked body gets its own weight of the wake, plus what the others transfer of theirs.
void addWake(const FloaterWorkState& state, FloaterResults& results) {
    const auto [wake, pressurePerSpeed] = state.lanes->responses.get(state.lane).wake;
    if (wake.radius == 0)
        return;
    if (const auto& hit = state.flowHit; hit && hit->flow->settings.wakeStrength > 0) {
        const float strength = hit->flow->settings.wakeStrength;
        results.flowWakes.push_back({hit->flow->id,
                                     state.centre,
                                     {wake.radius, wake.pressure * strength, wake.tilt * strength},
                                     kFlowWakeDamping * pressurePerSpeed * strength});
    }
    float transferred = 0;
    for (const BodyHit& hit : state.surface.hits)
        transferred += hit.weight * hit.grid->params.waveTransfer;
    for (const BodyHit& hit : state.surface.hits) {
        const BodyGrid& grid = *hit.grid;
        if (hit.weight == 0 || grid.wakeStrength == 0)
            continue;
        const float fraction =
            std::max(transferred + hit.weight * (1 - grid.params.waveTransfer), 0.0F);
        const float strength = fraction * grid.wakeStrength;
        results.rippleInputs.addWake(grid, hit.body, {hit.u, hit.v},
                                     {wake.radius, wake.pressure * strength, wake.tilt * strength,
                                      wake.foam * fraction * grid.foamStrength});
    }
}

void addForce(const FloaterWorkState& state, std::span<const WaterEmitter* const> emitters,
              std::vector<FloaterForce>& forces) {
    if (state.floater->sensor)
        return;
    const FloaterShape& shape = *state.shape;
    const FloaterResponse response = state.lanes->responses.get(state.lane);
    Vector3 acceleration = state.isWet ? response.buoyancy.acceleration : Vector3{};
    bool isTouched = state.isWet;
    for (const WaterEmitter* emitter : emitters) {
        if (emitter->planar != shape.isPlanar() ||
            !interact(emitter->collision, state.floater->collision))
            continue;
        if (const std::optional<Vector3> emitted = getEmitterAcceleration(*emitter, state.centre)) {
            acceleration += *emitted;
            isTouched = true;
        }
    }
    if (!isTouched)
        return;
    FloaterForce& result = forces.emplace_back();
    result.floater = state.floater->id;
    result.force = acceleration * shape.mass;
    if (state.isWet) {
        const Vector3 torque = response.buoyancy.torque;
        result.torque = shape.isPlanar() ? Vector3{0, 0, torque.z} : torque;
        result.submerged = response.submerged;
    }
}

/// Calls `kernel(lanes)` for each FloaterLanes that holds a floater for which `isNeeded` is true.
template <typename IsNeeded, typename Kernel>
void runKernel(std::span<const FloaterWorkState> batch, const IsNeeded& isNeeded,
               const Kernel& kernel) {
    for (std::size_t index = 0; index < batch.size(); ++index) {
        if (!std::invoke(isNeeded, batch[index]))
            continue;
        kernel(*batch[index].lanes);
        index |= kFloaterLaneCount - 1;
    }
}

/// For the floaters of one FloaterLanes. Those in the same body as the first share one evaluation
/// of its idle waves.
void blendSurfaces(std::span<FloaterWorkState> states, const FloaterKernels& kernels) {
    const BodyGrid* sampledGrid = nullptr;
    for (FloaterWorkState& state : states) {
        if (!state.isNear || state.flowHit)
            continue;
        const BodyGrid* grid = state.surface.hits[state.surface.main].grid;
        if (sampledGrid == nullptr) {
            sampledGrid = grid;
            kernels.sampleIdleWaves(*state.lanes, grid->idle);
        }
        const WaveSample idle = state.lanes->idleWaves.get(state.lane);
        BodySet::blend(state.centre, state.shape->breadth, state.surface,
                       grid == sampledGrid ? &idle : nullptr);
    }
}

/// Computes each floater's pose, and the plane of the water at those that are near any.
[[gnu::flatten]] void findWaterPlanes(std::span<FloaterWorkState> batch,
                                      const FloaterInputs& inputs, const FloaterKernels& kernels,
                                      const std::optional<Vector3>& camera) {
    const float smoothing =
        std::clamp(inputs.bodySet.readbackRate() * kTickSeconds, kTickSeconds, 1.0F);
    for (FloaterWorkState& state : batch) {
        applyLowPass(state.ripple->filtered, state.ripple->sampled, smoothing);
        state.lanes->properties.set(state.lane, *state.shape);
        state.lanes->motions.set(state.lane, state.floater->motion);
        state.isWet = false;
    }
    runKernel(batch, [](const FloaterWorkState&) { return true; }, kernels.computePoses);
    for (FloaterWorkState& state : batch) {
        state.centre = state.lanes->centres.get(state.lane);
        findBodies(state, inputs.bodySet);
        findFlow(state, inputs.flows);
    }
    for (std::size_t first = 0; first < batch.size(); first += kFloaterLaneCount)
        blendSurfaces(batch.subspan(first, std::min(kFloaterLaneCount, batch.size() - first)),
                      kernels);
    for (FloaterWorkState& state : batch) {
        if (state.flowHit)
            computeFlowPlane(state, *state.flowHit, camera);
        else if (state.isNear)
            computeWaterPlane(state, camera, inputs.gravity);
        if (isNearCube(state))
            state.lanes->cubes.set(state.lane, state.shape->first.getFrame());
    }
}

[[gnu::flatten]] void computeBatchResults(std::span<FloaterWorkState> batch,
                                          const FloaterInputs& inputs,
                                          const FloaterKernels& kernels, FloaterResults& results) {
    runKernel(batch, isNearCube, kernels.immerseCubes);
    for (const FloaterWorkState& state : batch) {
        if (state.isNear && !isNearCube(state))
            immerseHulls(state);
    }
    for (FloaterWorkState& state : batch) {
        if (state.isNear)
            addOverlapsAndProbes(state, inputs.isSampled, results);
        state.lanes->loads.set(
            state.lane, state.shape->cavity ? applyFlooding(state, inputs.gravity) : FloodLoad{});
    }
    runKernel(batch, &FloaterWorkState::isWet,
              [&](FloaterLanes& lanes) { kernels.computeResponses(lanes, inputs.gravity); });
    for (const FloaterWorkState& state : batch) {
        if (state.isWet)
            addWake(state, results);
    }
    for (const FloaterWorkState& state : batch) {
        addForce(state, inputs.emitters, results.forces);
        if (!state.isNear)
            *state.ripple = {};
    }
}

void addEvent(WaterEventKind kind, Overlap overlap, std::vector<WaterEvent>& events) {
    WaterEvent& event = events.emplace_back();
    event.kind = kind;
    event.body = static_cast<std::uint32_t>(overlap);
    event.floater = getOverlapFloater(overlap);
}

} // namespace

void requestSurroundings(const FloaterShape& shape, const Motion& motion, flow::FlowSystem& flows) {
    flows.requestFetch(getCentreOfMass(shape, motion.position, toMatrix(motion.rotation)),
                       kWakeRadiusPerBreadth * shape.breadth);
}

FloaterPass::FloaterPass(InstructionSet instructionSet)
    : kernels_(&getFloaterKernels(instructionSet)),
      lanes_(kBatchSize / kFloaterLaneCount),
      states_(kBatchSize) {
    for (std::size_t index = 0; index < kBatchSize; ++index) {
        states_[index].lanes = &lanes_[index / kFloaterLaneCount];
        states_[index].lane = index % kFloaterLaneCount;

        // A worker may run its first job on any tick, which must not allocate.
        states_[index].surface.hits.reserve(kTypicalHitCount);
    }
}

FloaterPass::~FloaterPass() = default;
FloaterPass::FloaterPass(FloaterPass&&) noexcept = default;
FloaterPass& FloaterPass::operator=(FloaterPass&&) noexcept = default;

void FloaterPass::run(WaterObjects& objects, std::size_t first, std::size_t count,
                      const FloaterInputs& inputs, FloaterResults& results) {
    results.forces.clear();
    results.overlaps.clear();
    results.flowWakes.clear();
    results.rippleInputs.clear(inputs.isSampled.size());
    std::size_t nextResult = 0;
    if (inputs.samples && count > 0) {
        const std::span<const ProbeRequest> requests = inputs.samples->requests;
        const auto ownerId = static_cast<std::uint32_t>(objects.content.floaters[first].id);
        nextResult = lowerBoundNear(requests, first, ownerId, &ProbeRequest::ownerId);
    }
    for (std::size_t index = first; index < first + count;) {
        const std::span batch =
            std::span(states_).first(std::min(kBatchSize, first + count - index));
        for (FloaterWorkState& state : batch) {
            state.floater = &objects.content.floaters[index];
            state.shape = &objects.shapes[index];
            state.ripple = &objects.floaterRipples[index++];
            if (inputs.samples)
                accumulateProbeResults(state, inputs, *inputs.samples, nextResult);
        }
        findWaterPlanes(batch, inputs, *kernels_, objects.content.camera);
        computeBatchResults(batch, inputs, *kernels_, results);
    }
}

void appendOverlapEvents(std::span<const Overlap> previous, std::span<const Overlap> current,
                         std::vector<WaterEvent>& events) {
    auto old = previous.begin();
    for (const Overlap overlap : current) {
        for (; old != previous.end() && *old < overlap; ++old)
            addEvent(WaterEventKind::Exited, *old, events);
        if (old != previous.end() && *old == overlap)
            ++old;
        else
            addEvent(WaterEventKind::Entered, overlap, events);
        addEvent(WaterEventKind::Occupied, overlap, events);
    }
    for (; old != previous.end(); ++old)
        addEvent(WaterEventKind::Exited, *old, events);
}

} // namespace wildfire::water
