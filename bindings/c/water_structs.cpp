// Conversions of the water's structs to and from C, and their defaults.
#include "fields.hpp"
#include "water.hpp"

namespace wildfire::c {
namespace {

static_assert(kEnumNames<WaterShape>.size() == WF_WATER_CIRCLE + 1);
static_assert(kEnumNames<WaterQuality>.size() == WF_QUALITY_ULTRA + 1);
static_assert(kEnumNames<IdleMode>.size() == WF_IDLE_RIVER + 1);
static_assert(kEnumNames<HullShape>.size() == WF_HULL_MESH + 1);
static_assert(kEnumNames<EmitterProfile>.size() == WF_EMITTER_CUSTOM + 1);

/// The sizes in the header of release 0.1.
constexpr std::size_t kVersion1WaterSettingsSize = offsetof(WfWaterSettings, timing);
constexpr std::size_t kVersion1HullSize = offsetof(WfHull, triangles);

/// Copies a struct of this release or of `oldSize`. The fields that it lacks are 0.
template <typename Struct>
Struct readGrownStruct(const Struct* given, std::size_t oldSize, const char* name) {
    Struct value = {};
    std::memcpy(&value, given,
                requireKnownSize<Struct>(required(given, name).structSize, oldSize, name));
    return value;
}

std::vector<Vector3> fromCVectors(const WfVector3* vectors, std::size_t count, const char* name) {
    return convertAll(toSpan(vectors, count, name), fromCVector<Vector3>);
}

Hull fromCHull(const WfHull* source) {
    const WfHull given = readGrownStruct(source, kVersion1HullSize, "a hull");
    auto hull = copyFromC<Hull, 2>(given);
    const std::span triangles = toSpan(given.triangles, given.indexCount, "triangles");
    hull.triangles.assign(triangles.begin(), triangles.end());
    hull.points = fromCVectors(given.points, given.pointCount, "points");
    if (!hull.points.empty() && given.shape != WF_HULL_CONVEX && given.shape != WF_HULL_POLYGON &&
        given.shape != WF_HULL_MESH)
        fail(ErrorCode::InvalidArgument,
             "a hull has {} points, but its shape is not WF_HULL_CONVEX, WF_HULL_POLYGON or "
             "WF_HULL_MESH",
             given.pointCount);
    return hull;
}

/// Each hull lies its `structSize` bytes before the next.
std::vector<Hull> fromCHulls(const WfHull* first, std::size_t count) {
    std::vector<Hull> hulls;
    for (const WfHull* hull = toSpan(first, count, "hulls").data(); hulls.size() < count;) {
        hulls.push_back(fromCHull(hull));
        hull = reinterpret_cast<const WfHull*>(reinterpret_cast<const std::byte*>(hull) +
                                               hull->structSize);
    }
    return hulls;
}

WfHull toCHull(const Hull& hull) {
    auto result = copyToC<WfHull, 2>(hull);
    result.triangles = hull.triangles.data();
    result.indexCount = hull.triangles.size();
    result.structSize = sizeof(WfHull);
    result.points = reinterpretArray<WfVector3>(hull.points.data());
    result.pointCount = hull.points.size();
    return result;
}

} // namespace

WaterSettings fromCSettings(const WfWaterSettings* given) {
    if (given == nullptr)
        return {};
    const WfWaterSettings inC = readGrownStruct(given, kVersion1WaterSettingsSize, "settings");
    auto settings = copyFromC<WaterSettings, 1>(inC);
    settings.readback = inC.exact ? Readback::Exact : Readback::WhenReady;
    return settings;
}

WaterBody fromCBody(const WfWaterBody& given) {
    auto body = copyFromC<WaterBody, 6>(requireSized(&given, "a body"));
    if (given.name != nullptr)
        body.name = given.name;
    body.readbackRate = given.readbackRate < 0 ? std::nullopt : std::optional(given.readbackRate);
    body.link = {copyFromC<LayerFilter>(given.linkFilter), given.linkBlendWidth,
                 given.linkWaveTransfer, given.linkFlowTransfer};
    body.coastline = {.cutoffSoftness = given.coastCutoffSoftness,
                      .waveReflection = given.coastWaveReflection,
                      .waveDamping = given.coastWaveDamping};
    return body;
}

Floater fromCFloater(const WfFloater* source) {
    const WfFloater given = readGrownStruct(source, kVersion1FloaterSize, "floater");
    auto floater = copyFromC<Floater, 6>(given);
    floater.id = FloaterId{given.id};
    floater.hulls = fromCHulls(given.hulls, given.hullCount);
    if (fromCVector<Vector3>(given.drag) != Vector3{})
        floater.drag = fromCVector<Vector3>(given.drag);
    if (given.angularDrag == 0)
        floater.angularDrag = Floater().angularDrag;
    if (given.mass != 0)
        floater.mass = given.mass;
    if (given.hasCentreOfMass)
        floater.centreOfMass = fromCVector<Vector3>(given.centreOfMass);
    else if (fromCVector<Vector3>(given.centreOfMass) != Vector3{})
        fail(ErrorCode::InvalidArgument,
             "floater {} has a centreOfMass that is not 0, but hasCentreOfMass is false", given.id);
    return floater;
}

WaterSolid fromCSolid(const WfWaterSolid& given) {
    auto solid = copyFromC<WaterSolid, 3>(given);
    solid.id = SolidId{given.id};
    solid.hull = fromCHull(&required(given.hull, "hull"));
    return solid;
}

WaterEmitter fromCEmitter(const WfWaterEmitter& given) {
    auto emitter = copyFromC<WaterEmitter, 2>(given);
    emitter.id = EmitterId{given.id};
    emitter.vectors = fromCVectors(given.vectors, given.vectorCount, "vectors");
    return emitter;
}

Splash fromCSplash(const WfSplash& given) {
    return copyFromC<Splash>(given);
}

FloaterMove fromCMove(const WfFloaterMove& given) {
    return {FloaterId{given.id}, copyFromC<Motion>(given.motion)};
}

WfWaterBody toCBody(const WaterBody& body) {
    auto result = copyToC<WfWaterBody, 6>(body);
    result.structSize = sizeof(WfWaterBody);
    result.name = body.name.c_str();
    result.readbackRate = body.readbackRate.value_or(-1);
    result.linkFilter = copyToC<WfLayerFilter>(body.link.filter);
    result.linkBlendWidth = body.link.blendWidth;
    result.linkWaveTransfer = body.link.waveTransfer;
    result.linkFlowTransfer = body.link.flowTransfer;
    result.coastWaveReflection = body.coastline.waveReflection;
    result.coastWaveDamping = body.coastline.waveDamping;
    result.coastCutoffSoftness = body.coastline.cutoffSoftness;
    return result;
}

WfFloater toCFloater(const Floater& floater, std::vector<WfHull>& hulls) {
    auto result = copyToC<WfFloater, 6>(floater);
    result.structSize = sizeof(WfFloater);
    result.id = static_cast<std::uint32_t>(floater.id);
    result.hulls = convertInto(hulls, floater.hulls, toCHull);
    result.hullCount = floater.hulls.size();
    result.mass = floater.mass.value_or(0);
    result.centreOfMass = toCVector(floater.centreOfMass.value_or(Vector3{}));
    result.drag = toCVector(floater.drag.value_or(Vector3{}));
    result.hasCentreOfMass = floater.centreOfMass.has_value();
    return result;
}

WfWaterSolid toCSolid(const WaterSolid& solid, std::vector<WfHull>& hulls) {
    auto result = copyToC<WfWaterSolid, 3>(solid);
    result.structSize = sizeof(WfWaterSolid);
    result.id = static_cast<std::uint32_t>(solid.id);
    result.hull = convertInto(hulls, std::span(&solid.hull, 1), toCHull);
    return result;
}

WfMotion toCMotion(Motion motion) {
    return copyToC<WfMotion>(motion);
}

extern "C" {

WF_API WfResult wfDefaultWaterSettings(WfWaterSettings* settings, size_t size) {
    return guard(__func__, [&] {
        requireKnownSize<WfWaterSettings>(size, kVersion1WaterSettingsSize, "the struct");
        writeStructPrefix(settings, size, copyToC<WfWaterSettings, 1>(WaterSettings()));
    });
}

WF_API WfResult wfDefaultWaterBody(bool planar, WfWaterBody* body, size_t size) {
    return guard(__func__, [&] {
        WfWaterBody defaults = toCBody(planar ? WaterBody::planar() : WaterBody());
        defaults.name = nullptr;
        writeDefault(body, size, defaults);
    });
}

WF_API WfResult wfDefaultHull(WfHull* hull, size_t size) {
    return guard(__func__, [&] {
        requireKnownSize<WfHull>(size, kVersion1HullSize, "the struct");
        writeStructPrefix(hull, size, copyToC<WfHull, 2>(Hull()));
    });
}

WF_API WfResult wfDefaultFloater(WfFloater* floater, size_t size) {
    return guard(__func__, [&] {
        std::vector<WfHull> noHulls;
        requireKnownSize<WfFloater>(size, kVersion1FloaterSize, "the struct");
        writeStructPrefix(floater, size, toCFloater({.hulls = {}}, noHulls));
    });
}

WF_API WfResult wfDefaultWaterSolid(WfWaterSolid* solid, size_t size) {
    return guard(__func__,
                 [&] { writeDefault(solid, size, copyToC<WfWaterSolid, 3>(WaterSolid())); });
}

WF_API WfResult wfDefaultWaterEmitter(WfWaterEmitter* emitter, size_t size) {
    return guard(__func__,
                 [&] { writeDefault(emitter, size, copyToC<WfWaterEmitter, 2>(WaterEmitter())); });
}

WF_API WfResult wfDefaultSplash(WfSplash* splash, size_t size) {
    return guard(__func__, [&] { writeDefault(splash, size, copyToC<WfSplash>(Splash())); });
}

} // extern "C"
} // namespace wildfire::c
