// Renderer methods that draw several solvers in one image.
#include <wildfire/renderer.hpp>

#include "base/checks.hpp"
#include "render/fire/render_pass.hpp"
#include "render/forest/geometry.hpp"
#include "render/forest/render_pass.hpp"
#include "render/map_camera.hpp"
#include "render/renderer_impl.hpp"
#include "render/water/render_pass.hpp"
#include "world/grid_flow.hpp"

#include <wildfire/fire.hpp>
#include <wildfire/forest.hpp>

#include <glm/matrix.hpp>

#include <vector>

namespace wildfire {
namespace render {
namespace {

/// The transform from a solver's local space to camera space. Only the fire grid's is not identity.
struct SolverSpace {
    vec3 origin = {};
    float unit = 1; ///< Metres per local unit.

    static SolverSpace fromGrid(const GridPlacement& placement) {
        return {toGlm(toCameraSpace(placement.origin)), placement.cellSize};
    }

    Vector3 toLocal(Vector3 point) const { return fromGlm((toGlm(point) - origin) / unit); }

    Camera toLocal(Camera camera) const {
        camera.target = toLocal(camera.target);
        camera.distance /= unit;
        return camera;
    }

    BoundingBox toWorld(const Bounds& bounds) const {
        return {origin + toGlm(bounds.minCorner) * unit, origin + toGlm(bounds.maxCorner) * unit};
    }
};

void validateEnsemble(const Ensemble& ensemble) {
    if (ensemble.fire == nullptr && ensemble.forest == nullptr && ensemble.water == nullptr)
        fail(ErrorCode::InvalidArgument, "the ensemble has no solver to draw");
    requireRange("the cell size", ensemble.placement.cellSize, 0.01F, 1000);
    requirePosition("the grid's origin", ensemble.placement.origin);
    requireRange("the fire's blend", ensemble.fireBlend, 0, 1);
    requireRange("the forest's blend", ensemble.forestBlend, 0, 1);
    requireRange("the water's blend", ensemble.waterBlend, 0, 1);
}

/// Validates the arguments, and returns `ensemble` without the solvers that `options` hides.
Ensemble selectVisibleSolvers(const RendererImpl& impl, Ensemble ensemble,
                              const RenderOptions& options) {
    validateEnsemble(ensemble);
    validate(options);
    if (ensemble.fire != nullptr)
        impl.requireSameDevice(*fire::getLastView(*ensemble.fire).context);
    if (ensemble.forest != nullptr)
        impl.requireSameDevice(*forest::view(*ensemble.forest).context);
    if (ensemble.water != nullptr)
        impl.requireSameDevice(*water::view(*ensemble.water).context);
    if (options.overlay == Overlay::None && !options.layer)
        return ensemble;
    if (ensemble.fire == nullptr)
        fail(ErrorCode::InvalidArgument,
             "only a fire grid has overlays and layers, and the ensemble has none");
    requireRange("the layer", options.layer.value_or(0), 0, ensemble.fire->grid().depth() - 1);
    ensemble.forest = nullptr;
    ensemble.water = nullptr;
    return ensemble;
}

Camera chooseCamera(const Ensemble& ensemble, const RenderOptions& options) {
    return options.camera ? *options.camera : frame(findAction(ensemble), options.resolution);
}

WaterPicture getWaterPicture(const Ensemble& ensemble) {
    const bool hasGround = ensemble.fire != nullptr || ensemble.forest != nullptr;
    return {.surroundings = hasGround ? Surroundings::None : Surroundings::Landscape,
            .planar = false};
}

const FlowingWater* findGridFlow(const Ensemble& ensemble) {
    if (ensemble.fire == nullptr || ensemble.water == nullptr)
        return nullptr;
    return world::findGridFlow(ensemble.water->content().flows, ensemble.fire->grid().size(),
                               ensemble.placement);
}

/// Covers the whole grid: a world's links soak the air under its flowing water.
Flood makeFlowFlood(Size size) {
    const vec3 half = vec3(size.width, size.height, size.depth) / 2.0F;
    return {.centre = half,
            .perX = {1 / half.x, 0, 0},
            .restHeight = 1e9F, // Over any land.
            .perY = {0, 1 / half.y, 0},
            .keepsWaterKind = 1,
            .perZ = {0, 0, 1 / half.z}};
}

std::vector<Flood> listFloods(const Ensemble& ensemble) {
    constexpr float kSplashedCells = 2; // Above the highest crest.
    if (ensemble.water == nullptr)
        return {};
    const SolverSpace grid = SolverSpace::fromGrid(ensemble.placement);
    const WaterContent& content = ensemble.water->content();
    const water::View view = water::view(*ensemble.water);
    std::vector<Flood> floods;
    for (const std::uint32_t index : listVisibleBodies(content, false)) {
        const water::BodyParams& params = view.bodies[index];
        const Outline outline = getOutline(content.bodies[index], params);
        const float top = params.highestCrest + kSplashedCells * grid.unit;
        const float bottom = -params.depth - grid.unit;
        const vec3 centre = outline.centre + vec3(0, 0, (top + bottom) / 2);
        const glm::mat3 halves(outline.halfX, outline.halfY, vec3(0, 0, (top - bottom) / 2));
        const glm::mat3 toLocal = glm::transpose(glm::inverse(halves / grid.unit));
        floods.push_back({.centre = (centre - grid.origin) / grid.unit,
                          .isRound = outline.isRound,
                          .perX = toLocal[0],
                          .restHeight = (outline.centre.z - grid.origin.z) / grid.unit,
                          .perY = toLocal[1],
                          .perZ = toLocal[2]});
    }
    if (findGridFlow(ensemble) != nullptr)
        floods.push_back(makeFlowFlood(ensemble.fire->grid().size()));
    return floods;
}

std::shared_ptr<const LandMap> getLandMap(RendererImpl& impl, const Ensemble& ensemble) {
    if (ensemble.water == nullptr)
        return nullptr;
    return impl.renderPass<WaterRenderPass>().getLandMap(ensemble);
}

/// Whether `pick` hit a water surface in a column where land replaces the water.
bool isOverLand(RendererImpl& impl, const Ensemble& ensemble, const WaterPick& pick) {
    const std::shared_ptr<const LandMap> land = getLandMap(impl, ensemble);
    if (!land || !pick.body || *pick.body >= kFirstFlowBody)
        return false;
    const float level = ensemble.water->content().bodies[*pick.body].transform.position.y;
    return land->contains(toGlm(toCameraSpace(Vector3{pick.point.x, level, pick.point.z})));
}

/// The grid's rain, or else the forest's.
float getEnsembleRain(const Ensemble& ensemble) {
    const float rain = ensemble.fire != nullptr ? getRainIntensity(*ensemble.fire) : 0;
    return rain == 0 && ensemble.forest != nullptr ? getRainIntensity(*ensemble.forest) : rain;
}

/// The render passes of one image, each with a view in its solver's own space and time.
class PassList {
public:
    PassList(const RenderOptions& options, const Camera& camera, float rain)
        : options_(options), camera_(camera), rain_(rain) {}

    void add(RenderPass& renderPass, const SolverSpace& space, std::uint64_t tickCount,
             float blend) {
        RenderView renderView = {.options = options_,
                                 .camera = space.toLocal(camera_),
                                 .clock = getTickTime(tickCount, blend),
                                 .passIndex = static_cast<std::uint32_t>(renderViews_.size()),
                                 .unit = space.unit,
                                 .rain = rain_};
        renderView.options.blend = blend;
        renderView.options.markers = {};
        if (renderViews_.empty()) {
            renderView.clock = options_.clock.value_or(renderView.clock);
            renderView.options.markers = transformMarkers(space);
        }
        renderPasses_.push_back(&renderPass);
        renderViews_.push_back(renderView);
    }

    void submit(RendererImpl& impl) const { impl.submit(renderPasses_, renderViews_); }

private:
    std::span<const Marker> transformMarkers(const SolverSpace& space) {
        markers_.assign(options_.markers.begin(), options_.markers.end());
        for (Marker& marker : markers_) {
            marker.foot = space.toLocal(marker.foot);
            marker.size = fromGlm(toGlm(marker.size) / space.unit);
        }
        return markers_;
    }

    RenderOptions options_;
    Camera camera_;
    float rain_;
    std::vector<Marker> markers_;
    std::vector<RenderPass*> renderPasses_;
    std::vector<RenderView> renderViews_;
};

std::optional<EnsemblePick> pickInGrid(RendererImpl& impl, const Ensemble& ensemble,
                                       RenderOptions options, const Camera& camera,
                                       ScreenPoint point) {
    options.blend = ensemble.fireBlend;
    const RenderView renderView = {
        .options = options, .camera = SolverSpace::fromGrid(ensemble.placement).toLocal(camera)};
    auto& renderPass = impl.renderPass<FireRenderPass>();
    renderPass.setSolver(*ensemble.fire, listFloods(ensemble), getLandMap(impl, ensemble));
    const std::optional<Pick> found = impl.pick(renderPass, renderView, point);
    if (!found)
        return std::nullopt;
    return EnsemblePick{.point = ensemble.placement.toWorld(found->point),
                        .cell = found->cell,
                        .face = found->face};
}

} // namespace

Camera makeMapCamera(const Ensemble& ensemble, Resolution resolution) {
    BoundingBox all;
    if (ensemble.forest != nullptr)
        all.add(SolverSpace{}.toWorld(getForestBounds(ensemble.forest->forest())));
    if (ensemble.water != nullptr)
        all.add(SolverSpace{}.toWorld(getWaterBounds(*ensemble.water, false)));
    return makeMapCamera(Bounds{fromGlm(all.minCorner), fromGlm(all.maxCorner)}, resolution);
}

} // namespace render

Bounds findAction(const Ensemble& ensemble) {
    using render::SolverSpace;
    render::validateEnsemble(ensemble);
    render::BoundingBox action;
    if (ensemble.fire != nullptr)
        action.add(SolverSpace::fromGrid(ensemble.placement).toWorld(findAction(*ensemble.fire)));
    if (ensemble.forest != nullptr)
        action.add(SolverSpace{}.toWorld(findAction(*ensemble.forest)));
    // Empty water may reach to the horizon.
    if (ensemble.water != nullptr &&
        (action.isEmpty() || !ensemble.water->content().floaters.empty()))
        action.add(
            SolverSpace{}.toWorld(findAction(*ensemble.water, render::getWaterPicture(ensemble))));
    return {render::fromGlm(action.minCorner), render::fromGlm(action.maxCorner)};
}

Image Renderer::draw(const Ensemble& ensemble, const RenderOptions& options) {
    if (ensemble.fire != nullptr)
        fire::getSynchronizedView(*ensemble.fire);
    submit(ensemble, options);
    return read();
}

void Renderer::submit(const Ensemble& ensemble, const RenderOptions& options) {
    const Ensemble visible = render::selectVisibleSolvers(*impl_, ensemble, options);
    render::PassList passList(options, render::chooseCamera(ensemble, options),
                              render::getEnsembleRain(visible));
    if (visible.fire != nullptr) {
        auto& renderPass = impl_->renderPass<render::FireRenderPass>();
        renderPass.setSolver(*visible.fire, render::listFloods(visible),
                             render::getLandMap(*impl_, visible));
        passList.add(renderPass, render::SolverSpace::fromGrid(visible.placement),
                     visible.fire->tickCount(), visible.fireBlend);
    }
    if (visible.forest != nullptr) {
        auto& renderPass = impl_->renderPass<render::ForestRenderPass>();
        renderPass.setSolver(*visible.forest);
        passList.add(renderPass, {}, visible.forest->tickCount(), visible.forestBlend);
    }
    if (visible.water != nullptr) {
        auto& renderPass = impl_->renderPass<render::WaterRenderPass>();
        renderPass.setSolver(*visible.water, render::getWaterPicture(visible),
                             renderPass.getLandMap(visible), render::findGridFlow(visible));
        passList.add(renderPass, {}, visible.water->tickCount(), visible.waterBlend);
    }
    passList.submit(*impl_);
}

std::optional<EnsemblePick> Renderer::pick(const Ensemble& ensemble, const RenderOptions& options,
                                           ScreenPoint point) {
    render::requirePickPoint(point);
    const Ensemble visible = render::selectVisibleSolvers(*impl_, ensemble, options);
    const Camera camera = render::chooseCamera(ensemble, options);
    RenderOptions pickOptions = options;
    pickOptions.camera = camera;
    pickOptions.blend = visible.waterBlend;

    std::optional<EnsemblePick> nearest;
    const auto distanceTo = [&](const EnsemblePick& found) {
        return glm::distance(render::toGlm(toCameraSpace(found.point)),
                             render::toGlm(camera.eye()));
    };
    const auto keepNearest = [&](const EnsemblePick& found) {
        if (!nearest || distanceTo(found) < distanceTo(*nearest))
            nearest = found;
    };
    if (visible.fire != nullptr)
        nearest = render::pickInGrid(*impl_, visible, options, camera, point);
    if (visible.forest != nullptr) {
        const std::optional<ForestPick> found = pick(*visible.forest, pickOptions, point);
        if (found && (found->module || visible.fire == nullptr))
            keepNearest({.point = {found->point.x, found->point.y, found->point.z},
                         .module = found->module});
    }
    if (visible.water != nullptr) {
        auto& renderPass = impl_->renderPass<render::WaterRenderPass>();
        renderPass.setSolver(*visible.water, render::getWaterPicture(visible), nullptr,
                             render::findGridFlow(visible));
        const std::optional<WaterPick> found =
            impl_->pick(renderPass, {.options = pickOptions, .camera = camera}, point);
        if (found && !render::isOverLand(*impl_, visible, *found))
            keepNearest({.point = found->point,
                         .body = found->body,
                         .floater = found->floater,
                         .solid = found->solid});
    }
    return nearest;
}

} // namespace wildfire
