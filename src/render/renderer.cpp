// Renderer methods that draw a single solver. ensemble.cpp has those for several.
#include <wildfire/renderer.hpp>

#include "base/checks.hpp"
#include "render/fire/render_pass.hpp"
#include "render/forest/picking.hpp"
#include "render/forest/render_pass.hpp"
#include "render/renderer_impl.hpp"
#include "render/water/render_pass.hpp"
#include "sand/gpu/view.hpp"

#include <wildfire/fire.hpp>
#include <wildfire/forest.hpp>
#include <wildfire/sand.hpp>

namespace wildfire {
namespace {

using render::RendererImpl;
using render::RenderView;

/// Validates `options` for a solver that supports neither overlays nor layers.
void validateWithoutOverlay(const RenderOptions& options, const char* solverName) {
    render::validate(options);
    if (options.overlay != Overlay::None || options.layer)
        fail(ErrorCode::InvalidArgument,
             "a picture of {} has no overlay and no layer; only a fire grid has them", solverName);
}

template <typename Sim>
RenderView resolveView(const Sim& sim, const RenderOptions& options) {
    return {.options = options,
            .camera = options.camera ? *options.camera : frame(findAction(sim), options.resolution),
            .clock = render::getAnimationClock(options, sim.tickCount())};
}

RenderView makeView(const RendererImpl& impl, const FireSim& sim, const RenderOptions& options) {
    render::validate(options);
    requireRange("the layer", options.layer.value_or(0), 0, sim.grid().depth() - 1);
    impl.requireSameDevice(*fire::getLastView(sim).context);
    RenderView view = resolveView(sim, options);
    view.rain = render::getRainIntensity(sim);
    return view;
}

RenderView makeView(const RendererImpl& impl, const ForestSim& sim, const RenderOptions& options) {
    validateWithoutOverlay(options, "a forest");
    impl.requireSameDevice(*forest::view(sim).context);
    RenderView view = resolveView(sim, options);
    view.rain = render::getRainIntensity(sim);
    return view;
}

RenderView makeView(const RendererImpl& impl, const WaterSim& sim, RenderOptions options,
                    const WaterPicture& picture) {
    validateWithoutOverlay(options, "water");
    requireRange("the surroundings", static_cast<int>(picture.surroundings), 0,
                 static_cast<int>(Surroundings::None));
    impl.requireSameDevice(*water::view(sim).context);

    const Viewpoint viewpoint = viewpointFor(sim, picture);
    if (!options.camera)
        options.camera = frame(findAction(sim, picture), options.resolution, viewpoint);
    if (render::isPlanarView(sim, picture)) {
        options.camera->azimuth = viewpoint.azimuth;
        options.camera->elevation = viewpoint.elevation;
        options.camera->target.z = 0;
    }
    return resolveView(sim, options);
}

/// Returns the render pass of type `Pass`, after calling its setSolver() with `arguments`.
template <typename Pass, typename... Arguments>
Pass& bindPass(RendererImpl& impl, const Arguments&... arguments) {
    Pass& pass = impl.renderPass<Pass>();
    pass.setSolver(arguments...);
    return pass;
}

} // namespace

render::Output render::getOutput(const Renderer& renderer) {
    return Renderer::Impl::get(renderer).output();
}

Renderer::Renderer(const Device& device) : impl_(std::make_unique<Impl>(device)) {}
Renderer::~Renderer() = default;
Renderer::Renderer(Renderer&&) noexcept = default;
Renderer& Renderer::operator=(Renderer&&) noexcept = default;

void Renderer::reserve(Size grid, Resolution resolution) {
    impl_->reserve(resolution);
    impl_->renderPass<render::FireRenderPass>().reserve(Grid(grid).size());
}

bool Renderer::finished() {
    return impl_->drawCommands().finished();
}

void Renderer::wait() {
    impl_->drawCommands().wait();
}

Image Renderer::read() {
    return impl_->read();
}

std::optional<double> Renderer::gpuMicroseconds() {
    return impl_->gpuMicroseconds();
}

Image Renderer::draw(const FireSim& sim, const RenderOptions& options) {
    fire::getSynchronizedView(sim);
    submit(sim, options);
    return read();
}

void Renderer::submit(const FireSim& sim, const RenderOptions& options) {
    const RenderView view = makeView(*impl_, sim, options);
    impl_->submit(bindPass<render::FireRenderPass>(*impl_, sim), view);
}

std::optional<Pick> Renderer::pick(const FireSim& sim, const RenderOptions& options,
                                   ScreenPoint point) {
    render::requirePickPoint(point);
    const RenderView view = makeView(*impl_, sim, options);
    return impl_->pick(bindPass<render::FireRenderPass>(*impl_, sim), view, point);
}

Image Renderer::draw(const ForestSim& sim, const RenderOptions& options) {
    submit(sim, options);
    return read();
}

void Renderer::submit(const ForestSim& sim, const RenderOptions& options) {
    const RenderView view = makeView(*impl_, sim, options);
    impl_->submit(bindPass<render::ForestRenderPass>(*impl_, sim), view);
}

std::optional<ForestPick> Renderer::pick(const ForestSim& sim, const RenderOptions& options,
                                         ScreenPoint point) {
    render::requirePickPoint(point);
    const Camera camera = makeView(*impl_, sim, options).camera;
    return render::pickForest(sim, camera.rayThrough(point, options.resolution));
}

Image Renderer::draw(const WaterSim& sim, const RenderOptions& options,
                     const WaterPicture& picture) {
    submit(sim, options, picture);
    return read();
}

void Renderer::submit(const WaterSim& sim, const RenderOptions& options,
                      const WaterPicture& picture) {
    const RenderView view = makeView(*impl_, sim, options, picture);
    impl_->submit(bindPass<render::WaterRenderPass>(*impl_, sim, picture), view);
}

std::optional<WaterPick> Renderer::pick(const WaterSim& sim, const RenderOptions& options,
                                        ScreenPoint point, const WaterPicture& picture) {
    render::requirePickPoint(point);
    const RenderView view = makeView(*impl_, sim, options, picture);
    return impl_->pick(bindPass<render::WaterRenderPass>(*impl_, sim, picture), view, point);
}

Image Renderer::draw(const SandSim& sim, const RenderOptions& options) {
    submit(sim, options);
    return read();
}

void Renderer::submit(const SandSim& sim, const RenderOptions& options) {
    RenderOptions others = options;
    others.overlay = Overlay::None;
    validateWithoutOverlay(others, "sand");
    if (options.overlay != Overlay::None && options.overlay != Overlay::Temperature)
        fail(ErrorCode::InvalidArgument, "a picture of sand has no overlay but the temperature");
    if (!options.markers.empty())
        fail(ErrorCode::InvalidArgument, "a picture of sand has no markers");
    impl_->requireSameDevice(*sand::view(sim).context);
    impl_->submitSand(sim, options);
}

Bounds findAction(const SandSim& sim) {
    return {{}, {static_cast<float>(sim.width()), static_cast<float>(sim.height()), 0}};
}

} // namespace wildfire
