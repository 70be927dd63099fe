// One substep of one module's heating and combustion. PASS_CONSTANTS is ModuleConstants.
#ifndef WILDFIRE_FOREST_BURN_GLSL
#define WILDFIRE_FOREST_BURN_GLSL

#include "forest/kernels/counters.glsl"
#include "forest/kernels/deposit.glsl"
#include "forest/kernels/fall.glsl"
#include "forest/kernels/filter.glsl"
#include "forest/kernels/surface_plume.glsl"

const float kNaturalConvectionSpeed = 0.3; // m/s of natural convection around warm fuel.
const float kBurningThreshold = 0.25; // The pyrolysis fraction at which fuel counts as burning.
const float kUnlimitedCoreMoisture = 1.0e4;
const vec2 kScorchRange = vec2(50.0, 130.0); // Foliage browns between these temperatures.
const vec2 kCharRange = vec2(250.0, 650.0);  // Bark blackens in gas between these.

// The heat flux into fuel is `conductance * (temperature - fuel temperature)`, in W/m2.
struct HeatSource {
    float temperature;
    float conductance;
};

// The result of one substep of one fuel.
struct FuelResult {
    float burnt;
    float evaporated; // Of its moisture, excluding the film.
    float film;       // The remaining film.
    float joulesToAir;
    bool burning;
};

float getPyrolysisFraction(float temperature) {
    return smoothstep(constants.pyrolysisStart, constants.pyrolysisFull, temperature);
}

// kg/m2/s
float getBurnFlux(Fuel fuel, FuelGeometry shape, float temperature, float speed) {
    float wind = mix(1.0, constants.windBoost, smoothstep(0.0, constants.windBoostSpeed, speed));
    float charDepth = (1.0 - fuel.scale) * shape.depth;
    float insulation = mix(constants.charFloor, 1.0, exp(-constants.charRate * charDepth));
    float moistureFactor = exp(-constants.moistureDamping * fuel.moisture);
    return constants.burnRate * wind * getPyrolysisFraction(temperature) * insulation *
           moistureFactor;
}

// W/m2/K, for a cylinder across the flow.
float getConvection(Fuel fuel, FuelGeometry shape, float speed) {
    float diameter = 2.0 * shape.depth * max(fuel.scale, 0.1);
    return constants.convection * sqrt((speed + kNaturalConvectionSpeed) / diameter);
}

// The fuel's radiative loss, linearised as a conductance to the surroundings.
float getRadiativeConductance(float temperature) {
    float hot = temperature + kFreezingInKelvin;
    float cold = params.ambientTemperature + kFreezingInKelvin;
    return kStefanBoltzmann * (hot * hot + cold * cold) * (hot + cold);
}

HeatSource combineSources(HeatSource first, HeatSource second) {
    float conductance = first.conductance + second.conductance;
    return HeatSource(mix(first.temperature, second.temperature, second.conductance / conductance),
                      conductance);
}

// Heats the fuel to the boiling point, evaporates `water` (kg/m2) and heats it further. Each stage
// is integrated analytically, so any time step is stable.
float heatFuel(float temperature, inout float water, float capacity, HeatSource source) {
    float rate = source.conductance / capacity;
    float seconds = constants.timeStep;
    float superheat = source.temperature - kBoilingPoint;
    if (water > 0.0 && superheat > 1.0e-3) {
        float secondsToBoil = log(max((source.temperature - temperature) / superheat, 1.0)) / rate;
        if (secondsToBoil < seconds) {
            float boilRate = source.conductance * superheat / kHeatOfVaporisation;
            float boilable = boilRate * (seconds - secondsToBoil);
            seconds = max(boilable - water, 0.0) / boilRate;
            water = max(water - boilable, 0.0);
            temperature = kBoilingPoint;
        }
    }
    return mix(source.temperature, temperature, exp(-rate * seconds));
}

// The surface of a needle or twig dries and ignites while its core is still wet. The core's
// moisture evaporates as the fuel burns, and cools it.
FuelResult stepFuel(inout Fuel fuel, FuelGeometry shape, float coreMoisture, float film,
                    Exposure air, HeatSource neighbours) {
    const float kMaxTemperature = 1500.0;
    Fuel before = fuel;
    float convection = getConvection(fuel, shape, air.speed);
    HeatSource radiativeLoss =
        HeatSource(params.ambientTemperature, getRadiativeConductance(fuel.temperature));
    HeatSource source = combineSources(
        combineSources(radiativeLoss, HeatSource(air.temperature, convection)), neighbours);
    float flameFeedback =
        getBurnFlux(fuel, shape, fuel.temperature, air.speed) *
        (constants.ownFlame * kHeatOfCombustion - fuel.moisture * kHeatOfVaporisation);
    float absorbed = kProjectedAreaRatio * air.radiation + flameFeedback;
    source.temperature = clamp(source.temperature + absorbed / source.conductance,
                               min(source.temperature, kBoilingPoint), kMaxTemperature);

    float load = getLoad(fuel, shape);
    float freeMoisture = max(fuel.moisture - coreMoisture, 0.0) * load;
    float water = freeMoisture + film;
    fuel.temperature = heatFuel(fuel.temperature, water, getHeatCapacity(fuel, shape), source);
    if (water < freeMoisture)
        fuel.moisture = min(coreMoisture + water / load, fuel.moisture);

    float mean = 0.5 * (before.temperature + fuel.temperature);
    float shrinkage =
        getBurnFlux(fuel, shape, mean, air.speed) * constants.timeStep / (2.0 * shape.load);
    if (shape.mass > 0.0)
        fuel.scale = max(fuel.scale - shrinkage, 0.0);

    float massBefore = getDryMass(before, shape);
    float mass = getDryMass(fuel, shape);
    return FuelResult(massBefore - mass, massBefore * before.moisture - mass * fuel.moisture,
                      mass > 0.0 ? max(water - freeMoisture, 0.0) : film,
                      convection * before.scale * shape.area * (mean - air.temperature) *
                          constants.timeStep,
                      mass > 0.0 && getPyrolysisFraction(fuel.temperature) >= kBurningThreshold);
}

HeatSource getConductionSource(ModuleGeometry geometry, float area) {
    float conductance = 0.0;
    float weighted = 0.0;
    for (uint linkIndex = 0u; linkIndex < geometry.linkCount; ++linkIndex) {
        Link link = readLink(geometry.firstLink + linkIndex);
        conductance += link.conductance;
        weighted +=
            link.conductance * uintBitsToFloat(work[woodTemperatureStart(params) + link.module]);
    }
    return HeatSource(weighted / max(conductance, 1.0e-20), conductance / max(area, 1.0e-6));
}

void emitEvent(uint index, uint kind) {
    events[atomicAdd(work[kEventCountOffset], 1u)] = index * kEventKindCount + kind;
}

// Exactly one module takes a tree's crown loss past the threshold, and the tick in which that
// happens does not depend on thread order.
void addCrownLoss(inout Module module, ModuleGeometry geometry) {
    const uint kThreshold = uint(kFatalCrownLoss * float(kCrownScale));
    module.flags |= kIsDead;
    uint lost = atomicAdd(work[crownLossStart(params) + geometry.tree], geometry.crownFraction);
    if (lost < kThreshold && lost + geometry.crownFraction >= kThreshold) {
        emitEvent(readTreeGeometry(geometry.tree).firstModule, kTreeDeadEvent);
        incrementIf(kDeadTreeCounter, true);
    }
}

// Raises the flag byte at `shift` to at least `fraction` of 255, and returns its value from 0 to 1.
float raiseDamageLevel(inout Module module, uint shift, float fraction) {
    uint level = max((module.flags >> shift) & 255u, uint(fraction * 255.0));
    module.flags = (module.flags & ~(255u << shift)) | (level << shift);
    return float(level) / 255.0;
}

// Moves the mass of a module that leaves its tree to the fallen total.
void detachModule(Module module, FuelGeometry wood, FuelGeometry foliage) {
    if (hasFlag(module, kHasFallen))
        return;
    addMass(kFallenCounter,
            getDryMass(module.wood, wood) * (1.0 + module.wood.moisture) +
                getDryMass(module.foliage, foliage) * (1.0 + module.foliage.moisture));
    incrementIf(kRemovedCounter, true);
}

// Whether the wood has burnt too thin, or is a decayed trunk whose sound shell has charred.
bool isBroken(uint index, Fuel wood, ModuleGeometry geometry) {
    TreeGeometry tree = readTreeGeometry(geometry.tree);
    return wood.scale < constants.breakingScale ||
           (index == tree.firstModule && wood.temperature > tree.trunkFailureTemperature);
}

// Removes the module if it is consumed or felled. Otherwise it starts or continues its fall.
void updateSupport(uint index, inout Module module, ModuleGeometry geometry, bool isOrphan) {
    Fall fall = Fall(kNoModule, 0.0, 0.0);
    if (hasFlag(module, kIsFalling))
        fall = readFall(index);
    else if (isOrphan)
        fall = inheritFall(geometry.parent, constants.timeStep);
    else if (isBroken(index, module.wood, geometry) && !hasFlag(module, kHasFallen))
        fall.pivot = index;

    bool falls = fall.pivot != kNoModule && !hasFlag(module, kWasFelled);
    bool vanishes = module.wood.scale == 0.0 || hasFlag(module, kWasFelled) || (isOrphan && !falls);
    if (falls || vanishes)
        detachModule(module, getWoodGeometry(geometry),
                     getFoliageGeometry(geometry, constants.foliageDepth));
    if (falls) {
        if (!hasFlag(module, kHasFallen))
            emitEvent(index, kFellEvent);
        module.flags |= kHasFallen | kIsFalling;
        if (stepFall(index, fall, constants.timeStep))
            module.flags &= ~kIsFalling;
    }
    if (vanishes) {
        if (!hasFlag(module, kWasFelled))
            emitEvent(index, kBurntOutEvent);
        Fuel none = Fuel(0.0, params.ambientTemperature, 0.0);
        module = Module(none, none, 0.0, (module.flags & ~(kIsBurning | kIsFalling)) | kIsGone);
    }
}

// Returns the wood's new radius scale.
float stepModule(uint index, bool isOrphan) {
    ModuleGeometry geometry = readModuleGeometry(index);
    Module module = readModule(index);
    FuelGeometry wood = getWoodGeometry(geometry);
    FuelGeometry foliage = getFoliageGeometry(geometry, constants.foliageDepth);
    float surfaceBefore = getSurfaceArea(module, wood, foliage);
    bool wasStanding = !hasFlag(module, kHasFallen);
    vec3 centre = getCurrentCentre(module, index, getCentre(geometry));
    Stencil stencil = makeFilteredStencil(toCellSpace(centre), index);
    Exposure air =
        unpackExposure(interpolate(gasTexels, exposureStart(params, params.tick - 1u), stencil));
    air = addSurfacePlume(air, centre);

    HeatSource neighbours = wasStanding
                                ? getConductionSource(geometry, module.wood.scale * wood.area)
                                : HeatSource(0.0, 0.0);
    float core = hasFlag(module, kWasIgnited) ? kUnlimitedCoreMoisture
                                              : readTreeGeometry(geometry.tree).coreMoisture;
    FuelResult woodResult = stepFuel(module.wood, wood, core, module.film, air, neighbours);
    FuelResult foliageResult =
        stepFuel(module.foliage, foliage, core, module.film, air, HeatSource(0.0, 0.0));

    float film = min(woodResult.film, foliageResult.film);
    float filmLost = max(module.film - film, 0.0) * surfaceBefore;
    float burnt = woodResult.burnt + foliageResult.burnt;
    float evaporated = woodResult.evaporated + foliageResult.evaporated;
    module.film = min(film, module.film);
    deposit(stencil, burnt, woodResult.joulesToAir + foliageResult.joulesToAir,
            evaporated + filmLost);
    addMass(kBurntCounter, burnt);
    addMass(kEvaporatedCounter, evaporated);
    subtractMass(kFallenCounter, wasStanding ? 0.0 : burnt + evaporated);

    bool burning = woodResult.burning || foliageResult.burning;
    bool burntAway = module.wood.scale == 0.0;
    dropEmbers(centre, burning ? burnt : 0.0);
    if (burning && !wasStanding && !hasFlag(module, kIsFalling))
        igniteLitter(centre);
    if ((burning || burntAway) && !hasFlag(module, kWasLit)) {
        module.flags |= kWasLit;
        emitEvent(index, kLitEvent);
    }
    module.flags = burning ? module.flags | kIsBurning : module.flags & ~kIsBurning;

    float charFraction = smoothstep(kCharRange.x, kCharRange.y, air.temperature);
    raiseDamageLevel(module, kCharShift,
                     max(charFraction, getPyrolysisFraction(module.wood.temperature)));
    float scorched =
        raiseDamageLevel(module, kScorchShift,
                         smoothstep(kScorchRange.x, kScorchRange.y, module.foliage.temperature));
    if (getDryMass(module.foliage, foliage) == 0.0)
        module.foliage.temperature = params.ambientTemperature;
    if (max(module.wood.temperature, module.foliage.temperature) < kBoilingPoint)
        module.flags &= ~kWasIgnited;

    updateSupport(index, module, geometry, isOrphan);
    if (!hasFlag(module, kIsDead) && (scorched > 0.5 || hasFlag(module, kIsGone | kHasFallen)))
        addCrownLoss(module, geometry);
    incrementIf(kBurningCounter, hasFlag(module, kIsBurning));
    if (wasStanding)
        updateAreaDensity(centre, surfaceBefore,
                          hasFlag(module, kHasFallen) ? 0.0
                                                      : getSurfaceArea(module, wood, foliage));
    writeModule(index, module);
    return module.wood.scale;
}

#endif
