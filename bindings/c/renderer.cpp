// The renderer, for every solver.
#include "fields.hpp"
#include "fire.hpp"
#include "forest.hpp"
#include "render_subjects.hpp"
#include "sand.hpp"
#include "water.hpp"

#include <wildfire/renderer.hpp>
#include <wildfire/world.hpp>

#include <bit>

namespace wildfire {

// clang-format off
WILDFIRE_FIELDS(Camera, WILDFIRE_FIELD(target), WILDFIRE_FIELD(azimuth), WILDFIRE_FIELD(elevation),
    WILDFIRE_FIELD(distance), WILDFIRE_FIELD(fieldOfView))
WILDFIRE_FIELDS(Viewpoint, WILDFIRE_FIELD(azimuth), WILDFIRE_FIELD(elevation), WILDFIRE_FIELD(zoom))
// clang-format on

} // namespace wildfire

namespace wildfire::c {

using SubjectPointer =
    std::variant<std::shared_ptr<const FireSim>, std::shared_ptr<const ForestSim>,
                 std::shared_ptr<const SandSim>, std::shared_ptr<const WaterSim>,
                 std::shared_ptr<const World>>;

struct RendererObject {
    /// Keeps the solver alive until its frame is read. First, so that it is destroyed last.
    SubjectPointer subject;
    Renderer renderer;
    std::vector<Marker> markers = {};
    Image image = Image();
    WfImage imageView = {};
    std::vector<std::byte> png = {};

    Image readFrame() {
        Image frame = renderer.read();
        subject = {};
        return frame;
    }
};

template <>
struct Kind<WfRenderer> {
    using Object = RendererObject;
    static constexpr const char* kName = "WfRenderer";
};

namespace {

constexpr Viewpoint kSandViewpoint = {.azimuth = 180, .elevation = 90};

SubjectPointer findSubject(const WfRenderSubject* given) {
    const auto [fire, forest, sand, water, world] = required(given, "subject");
    const std::array ids = {fire.id, forest.id, sand.id, water.id, world.id};
    const auto handleCount = std::ssize(ids) - std::ranges::count(ids, 0U);
    if (handleCount != 1)
        fail(ErrorCode::InvalidArgument,
             "subject has {} handles that are not null, but must have 1", handleCount);
    if (fire.id != 0)
        return find(fire)->sim;
    if (forest.id != 0)
        return find(forest)->sim;
    if (sand.id != 0)
        return find(sand)->sim;
    if (water.id != 0)
        return find(water)->sim;
    return findWorld(world);
}

WfRenderOptions makeDefaultRenderOptions() {
    const RenderOptions options;
    return {.structSize = sizeof(WfRenderOptions),
            .width = options.resolution.width,
            .height = options.resolution.height,
            .quality = fromEnum<Quality::Best, WF_RENDER_QUALITY_BEST>(options.quality),
            .sunAzimuth = options.sun.azimuth,
            .sunElevation = options.sun.elevation,
            .exposure = options.exposure,
            .blend = options.blend,
            .layer = -1,
            .clock = -1,
            .legend = options.legend};
}

WfRenderOptions readRenderOptions(const WfRenderOptions* given) {
    return given != nullptr ? requireSized(given, "options") : makeDefaultRenderOptions();
}

Marker toMarker(const WfRenderMarker& marker) {
    return {fromCVector<Vector3>(marker.foot), fromCVector<Vector3>(marker.size),
            std::bit_cast<Pixel>(marker.colour),
            toEnum<MarkerShape::Capsule, WF_MARKER_CAPSULE>(marker.shape, "a marker's shape")};
}

/// The result points into `markers`.
RenderOptions toRenderOptions(const WfRenderOptions& inC, std::vector<Marker>& markers) {
    constexpr Camera kZeroCamera = {{}, 0, 0, 0, 0};
    const auto camera = copyFromC<Camera>(inC.camera);
    convertInto(markers, toSpan(inC.markers, inC.markerCount, "markers"), toMarker);
    return {.resolution = {inC.width, inC.height},
            .quality = toEnum<Quality::Best, WF_RENDER_QUALITY_BEST>(inC.quality, "quality"),
            .camera = camera != kZeroCamera ? std::optional(camera) : std::nullopt,
            .sun = {inC.sunAzimuth, inC.sunElevation},
            .exposure = inC.exposure,
            .blend = inC.blend,
            .clock = inC.clock < 0 ? std::nullopt : std::optional(inC.clock),
            .overlay = toEnum<Overlay::Temperature, WF_OVERLAY_TEMPERATURE>(inC.overlay, "overlay"),
            .layer = inC.layer != -1 ? std::optional(inC.layer) : std::nullopt,
            .legend = inC.legend,
            .markers = markers,
            .amortizesUpdate = inC.amortizesUpdate};
}

template <typename Solver>
void submitFrame(RendererObject& object, const Solver& solver, const WfRenderOptions& inC) {
    const RenderOptions options = toRenderOptions(inC, object.markers);
    const WaterPicture picture = {.surroundings = toEnum<Surroundings::None, WF_SURROUNDINGS_NONE>(
                                      inC.surroundings, "surroundings")};
    if constexpr (std::same_as<Solver, World>)
        object.renderer.submit(solver.ensemble(options.blend), options);
    else if constexpr (std::same_as<Solver, WaterSim>)
        object.renderer.submit(solver, options, picture);
    else
        object.renderer.submit(solver, options);
}

template <typename Solver>
Camera frameSolver(const Solver& solver, Resolution resolution, const WfViewpoint* given) {
    Viewpoint viewpoint;
    if (given != nullptr)
        viewpoint = copyFromC<Viewpoint>(*given);
    else if constexpr (std::same_as<Solver, WaterSim>)
        viewpoint = viewpointFor(solver);
    else if constexpr (std::same_as<Solver, SandSim>)
        viewpoint = kSandViewpoint;

    if constexpr (std::same_as<Solver, World>)
        return frame(findAction(solver.ensemble()), resolution, viewpoint);
    else
        return frame(findAction(solver), resolution, viewpoint);
}

} // namespace

extern "C" {

WF_API WfResult wfDefaultRenderOptions(WfRenderOptions* options, size_t size) {
    return guard(__func__, [&] { writeDefault(options, size, makeDefaultRenderOptions()); });
}

WF_API WfResult wfFrameSubject(const WfRenderSubject* subject, int32_t width, int32_t height,
                               const WfViewpoint* viewpoint, WfOrbitCamera* camera) {
    return guard(__func__, [&] {
        required(camera, "camera");
        *camera = copyToC<WfOrbitCamera>(std::visit(
            [&](const auto& solver) { return frameSolver(*solver, {width, height}, viewpoint); },
            findSubject(subject)));
    });
}

WF_API WfResult wfRendererCreate(WfDevice device, WfRenderer* renderer) {
    return create(__func__, renderer, [&] { return RendererObject{{}, Renderer(*find(device))}; });
}

WF_API WfResult wfRendererSubmit(WfRenderer renderer, const WfRenderSubject* subject,
                                 const WfRenderOptions* options) {
    return guard(__func__, [&] {
        const auto object = find(renderer);
        SubjectPointer pointer = findSubject(subject);
        const WfRenderOptions inC = readRenderOptions(options);
        std::visit([&](const auto& solver) { submitFrame(*object, *solver, inC); }, pointer);
        object->subject = std::move(pointer);
    });
}

WF_API WfResult wfRendererIsFinished(WfRenderer renderer, bool* finished) {
    return guard(__func__,
                 [&] { required(finished, "finished") = find(renderer)->renderer.finished(); });
}

WF_API WfResult wfRendererRead(WfRenderer renderer, const WfImage** image) {
    return guard(__func__, [&] {
        const auto object = find(renderer);
        required(image, "image");
        object->image = object->readFrame();
        const std::span<const Pixel> pixels = object->image.pixels();
        object->imageView = {.structSize = sizeof(WfImage),
                             .width = object->image.width(),
                             .height = object->image.height(),
                             .pixels = reinterpretArray<WfPixel>(pixels.data()),
                             .pixelCount = pixels.size(),
                             .gpuMicroseconds = object->renderer.gpuMicroseconds().value_or(0)};
        *image = &object->imageView;
    });
}

WF_API WfResult wfRendererEncodePng(WfRenderer renderer, const uint8_t** bytes, size_t* size) {
    return guard(__func__, [&] {
        const auto object = find(renderer);
        required(bytes, "bytes");
        required(size, "size");
        object->png = encodePng(object->readFrame());
        exportBytes(object->png, bytes, size);
    });
}

WF_API WfResult wfRendererPickCell(WfRenderer renderer, WfFire fire, const WfRenderOptions* options,
                                   float x, float y, WfCellPick* pick) {
    return guard(__func__, [&] {
        const auto object = find(renderer);
        requireSized(pick, "pick");
        const std::optional<Pick> found = object->renderer.pick(
            *find(fire)->sim, toRenderOptions(readRenderOptions(options), object->markers), {x, y});
        const Pick values = found.value_or(Pick{});
        *pick = {.structSize = sizeof(WfCellPick),
                 .cell = toCPosition(values.cell),
                 .face = toCPosition(values.face),
                 .point = toCVector(values.point),
                 .isHit = found.has_value()};
    });
}

WF_API WfResult wfRendererDestroy(WfRenderer renderer) {
    return destroy(__func__, renderer);
}

} // extern "C"
} // namespace wildfire::c
