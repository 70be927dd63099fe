#include "cli/frame_renderer.hpp"

#include "base/checks.hpp"
#include "cli/subcommand.hpp"
#include "cli/world/grid_rasterizer.hpp"
#include "gpu/context.hpp"
#include "render/map_camera.hpp"
#include "session/camera_space.hpp"

#include <wildfire/fire/picture.hpp>
#include <wildfire/forest/picture.hpp>

#include <algorithm>

namespace wildfire::cli {
namespace {

/// Whether the Renderer draws the scene's map, which is otherwise drawn without a device.
bool isMapRendered(const SceneDescription& scene) {
    return scene.kind == SolverKind::Water || (scene.kind == SolverKind::World && !scene.plan.fire);
}

void rejectForMap(const char* option, bool isGiven) {
    if (isGiven)
        fail(ErrorCode::InvalidArgument, "{} is for pictures in 3D, not for --camera map", option);
}

/// Converts --look-at from the solver's axes to the camera's, and applies the default viewpoint.
CameraController createCamera(const Session& session, ImageOptions images,
                              const WaterPicture& waterPicture) {
    const SceneDescription& scene = session.scene();
    float targetRadius = 28; // In cells or metres.
    if (scene.kind == SolverKind::Forest) {
        const ForestGround& ground = scene.forest().forest.ground();
        targetRadius = std::min(std::max(ground.width, ground.length), 16.0F);
        if (const std::optional<Vector3> target = images.target)
            images.target = toPicture({target->x, target->y, target->z});
    } else if (scene.kind == SolverKind::Water) {
        targetRadius = 10;
        const bool isFlat = isPlanar(*session.water());
        if (isFlat || !images.viewpoint) {
            Viewpoint viewpoint = viewpointFor(*session.water(), waterPicture);
            viewpoint.zoom *= images.viewpoint.value_or(Viewpoint()).zoom;
            images.viewpoint = viewpoint;
        }
        if (images.target && !isFlat)
            images.target = toCameraSpace(*images.target);
    } else if (!images.viewpoint) {
        images.viewpoint = scene.plan.show.viewpoint;
    }
    return {images, targetRadius};
}

Camera frameSand(const SandSim& sand, const ImageOptions& images, Resolution resolution) {
    const auto width = static_cast<float>(sand.width());
    const auto height = static_cast<float>(sand.height());
    const float zoom = images.viewpoint.value_or(Viewpoint()).zoom;
    Camera camera = frame({{}, {width, height, 0}}, resolution,
                          {.azimuth = 180, .elevation = 90, .zoom = zoom});
    if (images.target)
        camera.target = {images.target->x + 0.5F, height - images.target->y - 0.5F, 0};
    return camera;
}

} // namespace

void validateImageOptions(const SceneDescription& scene, const ImageOptions& images,
                          const FireOptions& fire) {
    if (images.isMap && scene.kind != SolverKind::Sand) {
        const bool usesRenderer = isMapRendered(scene);
        rejectForMap("--look-at", images.target.has_value());
        rejectForMap("--quality", images.quality && !usesRenderer);
        rejectForMap("--sun", images.sun && !usesRenderer);
        rejectForMap("--overlay", fire.overlay.has_value());
        rejectForMap("--layer", fire.layer.has_value());
    }
    if (fire.isTopView)
        fail(ErrorCode::InvalidArgument, "--layer top is for 'wildfire preview'; try --camera map");
    if (!fire.layer)
        return;
    if (const Grid& grid = scene.fire().map.grid; *fire.layer >= grid.depth())
        fail(ErrorCode::InvalidArgument, "--layer {}: the grid is {}, so its layers are 0 to {}",
             *fire.layer, toString(grid.size()), grid.depth() - 1);
}

FrameRenderer::FrameRenderer(const Session& session, const ImageOptions& images,
                             const SolverOptions& options)
    : session_(session),
      images_(images),
      waterPicture_(options.water.picture),
      camera_(createCamera(session, images, waterPicture_)) {
    const SolverKind kind = session.scene().kind;
    renderOptions_.resolution = images.resolution.value_or(renderOptions_.resolution);
    renderOptions_.overlay = options.fire.overlay.value_or(Overlay::None);
    if (const SandSim* sand = session.sand()) {
        renderOptions_.camera = frameSand(*sand, images, renderOptions_.resolution);
        renderer_ = std::make_unique<Renderer>(session.device());
        renderer_->submit(*sand, renderOptions_); // Fails now, and not after the run.
        return;
    }
    if (images.isMap && !isMapRendered(session.scene()))
        return;

    renderOptions_.sun = images.sun.value_or(renderOptions_.sun);
    renderOptions_.layer = options.fire.layer;
    try {
        renderer_ = std::make_unique<Renderer>(session.device());
        if (kind == SolverKind::Fire)
            renderer_->reserve(session.fire()->grid().size(), renderOptions_.resolution);
    } catch (const Error& error) {
        const bool isLimit =
            error.code() == ErrorCode::LimitExceeded || error.code() == ErrorCode::OutOfMemory;
        if (kind == SolverKind::Fire && isLimit)
            fail(error.code(), "{}; --camera map has no such limit", error.what());
        if (session.fire() != nullptr && isVulkanMissing(error))
            fail(error.code(), "{}; --camera map needs no Vulkan", error.what());
        throw;
    }
    const bool isSoftware = gpu::getContext(session.device())->info().kind == DeviceKind::Cpu;
    renderOptions_.quality = images.quality.value_or(isSoftware ? Quality::Normal : Quality::High);
}

Image FrameRenderer::draw(const FrameTime& time) {
    switch (session_.scene().kind) {
    case SolverKind::Fire:
        return drawFire(time);
    case SolverKind::Forest: {
        const ForestSim& forest = *session_.forest();
        if (!renderer_)
            return drawMap(forest, {images_.resolution, forest.tickCount()});
        return renderer_->draw(
            forest, updateCamera(time, forest.tickCount(), [&] { return findAction(forest); }));
    }
    case SolverKind::Sand:
        return renderer_->draw(*session_.sand(), renderOptions_);
    case SolverKind::Water:
        return drawWater(time);
    default:
        return drawWorld(time);
    }
}

Image FrameRenderer::drawFire(const FrameTime& time) {
    const FireSim& fire = *session_.fire();
    const std::vector<Marker> markers = session::getColonyMarkers(session_, time.blend);
    if (!renderer_)
        return drawMap(fire.grid(), fire.cells(),
                       session_.colony() != nullptr ? fire.materials()
                                                    : session_.scene().fire().map.materials,
                       fire.rules(), {images_.resolution, fire.tickCount(), markers});
    RenderOptions options = updateCamera(time, fire.tickCount(), [&] { return findAction(fire); });
    options.markers = markers;
    return renderer_->draw(fire, options);
}

Image FrameRenderer::drawWater(const FrameTime& time) {
    const WaterSim& water = *session_.water();
    RenderOptions options =
        updateCamera(time, water.tickCount(), [&] { return findAction(water, waterPicture_); });
    if (images_.isMap)
        options.camera = mapCamera(water, options.resolution, waterPicture_);
    return renderer_->draw(water, options, waterPicture_);
}

Image FrameRenderer::drawWorld(const FrameTime& time) {
    const World& world = session_.world();
    const Ensemble ensemble = world.ensemble(time.blend);
    if (!renderer_) {
        FireMap map = readGridWithWater(session_);
        if (const ForestSim* forest = world.forest())
            rasterizeTrees(map, ensemble.placement, forest->forest(), forest->modules());
        const std::vector<Marker> markers = session::getColonyMarkers(session_, ensemble.fireBlend);
        return drawMap(map.grid, map.cells, map.materials, world.fire()->rules(),
                       {images_.resolution, world.fire()->tickCount(), markers});
    }

    // The camera updates at the grid's tick rate, since findAction reads the solvers back.
    const int fireRate = world.settings().fireRate;
    FrameTime gridTime = time;
    if (time.elapsedTicks)
        gridTime.elapsedTicks = *time.elapsedTicks * (static_cast<float>(fireRate) /
                                                      static_cast<float>(world.tickRate()));
    RenderOptions options =
        updateCamera(gridTime, world.tickCount() * fireRate / world.tickRate(), [&] {
            const std::optional<Bounds>& subject = session_.scene().plan.show.subject;
            return subject ? session::toCameraBounds(*subject) : findAction(ensemble);
        });
    if (images_.isMap)
        options.camera = render::makeMapCamera(ensemble, options.resolution);
    const std::vector<Marker> markers = session::getColonyMarkers(session_, ensemble);
    options.markers = markers;
    return renderer_->draw(ensemble, options);
}

RenderOptions FrameRenderer::updateCamera(const FrameTime& time, std::uint64_t tick,
                                          const std::function<Bounds()>& findSubject) {
    RenderOptions options = renderOptions_;
    options.camera = camera_.update(time, tick, options.resolution, findSubject);
    options.blend = time.blend;
    return options;
}

} // namespace wildfire::cli
