#include "render/fire/render_pass.hpp"

#include "render/common/camera_basis.hpp"
#include "render/common/daylight.hpp"

#include <wildfire/fire.hpp>

namespace wildfire::render {
namespace {

constexpr double kDriftSpeed = 0.7; ///< Cells a tick, in full wind.

static_assert(static_cast<std::uint32_t>(Overlay::ActiveTiles) == kActiveTilesOverlay);

static_assert(sizeof(FireConstants) <= 128, "Vulkan guarantees 128 bytes of push constants");

std::uint32_t getRuleFlags(const FireRules& rules) {
    return (rules.materialSpread ? kMaterialSpreadFlag : 0) | (rules.hotAir ? kHotAirFlag : 0) |
           (rules.indoorSmoke ? kIndoorSmokeFlag : 0) | (rules.burnThrough ? kBurnThroughFlag : 0);
}

/// The buffer of pick_cell.comp.
struct Query {
    glm::vec4 origin;
    glm::vec4 direction;
    PickResult result;
};

} // namespace

float getRainIntensity(const FireSim& sim) {
    return static_cast<float>(sim.rules().rain) / 100;
}

FireRenderPass::FireRenderPass(gpu::Context& context, FrameResources& frameResources)
    : context_(context),
      frameResources_(frameResources),
      query_(context, sizeof(Query), gpu::Memory::Coherent) {}

void FireRenderPass::reserve(Size size) {
    if (cache_ && cache_->size() == size)
        return;
    cache_.reset();
    cache_ = std::make_unique<FireRenderCache>(context_, frameResources_, size);
}

/// An amortized update reads its changes once, so its later frames need no upload.
fire::View FireRenderPass::getView(const RenderOptions& options) const {
    const bool continuesUpdate = options.amortizesUpdate && cache_ && cache_->isUpdating();
    return continuesUpdate ? fire::getLastView(*sim_) : fire::view(*sim_);
}

void FireRenderPass::update(gpu::Commands& commands, const fire::View& view,
                            const RenderView& renderView, Portion amortizedPortion) {
    reserve(sim_->grid().size());
    const RenderOptions& options = renderView.options;
    constants_ = {.params = view.params,
                  .layer = options.layer.value_or(kAllLayers),
                  .toSun = computeDaylight(options.sun).toSun,
                  .blend = options.amortizesUpdate ? 1 : options.blend,
                  .wind = {sim_->wind().x, sim_->wind().y},
                  .overlay = static_cast<std::uint32_t>(options.overlay),
                  .ruleFlags = getRuleFlags(sim_->rules()),
                  .rain = renderView.rain};
    cache_->update(commands, view, constants_, floods_, land_,
                   {.isIdle = sim_->ticksInFlight() == 0,
                    .portion = options.amortizesUpdate ? amortizedPortion : Portion::Whole});
}

void FireRenderPass::prepare(gpu::Commands& commands, const RenderView& renderView) {
    const fire::View view = getView(renderView.options);
    update(commands, view, renderView, Portion::OneFrame);
    // Sparks and flakes are far smaller than a cell, so a coarse draft would hardly show them.
    const float cellsInPixel =
        renderView.camera.distance *
        CameraBasis(renderView.camera, renderView.options.resolution).pixelAngle;
    drawsSparks_ = renderView.options.quality != Quality::Draft || cellsInPixel < 0.5F;
    constants_.drift =
        drift_.getOffset(renderView.clock, glm::dvec2(constants_.wind) * kDriftSpeed);
    bindings_ = frameResources_.appendBindings(cache_->bindings(view), renderView.passIndex);
    bindings_.buffers.push_back(cache_->particleBricks().whole());
}

void FireRenderPass::drawSurfaces(gpu::Commands& commands, const PassContext& passContext) {
    constants_.sampleInfo = passContext.sampleInfo;
    frameResources_.traceRays(commands, constants_.overlay != 0 ? overlay_ : surfaces_, bindings_,
                              constants_);
}

void FireRenderPass::lightOtherPasses(gpu::Commands& commands, const PassContext& passContext) {
    constants_.sampleInfo = passContext.sampleInfo;
    frameResources_.traceRays(commands, lightOtherPasses_, bindings_, constants_);
}

void FireRenderPass::drawVolumes(gpu::Commands& commands, const PassContext& passContext) {
    constants_.sampleInfo = passContext.sampleInfo;
    constants_.isLast = passContext.isLast;
    if (constants_.overlay == 0)
        frameResources_.traceRays(commands, volumes_, bindings_, constants_);
}

void FireRenderPass::drawParticles(gpu::Commands& commands) {
    if (constants_.overlay != 0)
        return;
    if (drawsSparks_)
        scatterParticles_.start(commands, bindings_, constants_, cache_->particleBricks());
    if (constants_.rain > 0)
        rain_.start(commands, bindings_, constants_,
                    VkExtent3D{kRainDispatchSide, kRainDispatchSide, 1});
}

void FireRenderPass::pick(gpu::Commands& commands, const RenderView& renderView, const Ray& ray) {
    const fire::View view = getView(renderView.options);
    update(commands, view, renderView, Portion::None);
    query_.mapped<Query>().front() = {.origin = glm::vec4(toGlm(ray.origin), 0),
                                      .direction = glm::vec4(toGlm(ray.direction), 0)};
    Bindings bindings = cache_->bindings(view);
    bindings.buffers.push_back(query_.whole());
    pick_.run(commands, bindings, constants_, VkExtent3D{1, 1, 1});
}

std::optional<Pick> FireRenderPass::getPickResult() const {
    const auto& [origin, direction, result] = query_.mapped<Query>().front();
    if (result.isFound == 0)
        return std::nullopt;
    return Pick{.cell = {result.cell[0], result.cell[1], result.cell[2]},
                .face = {result.face[0], result.face[1], result.face[2]},
                .point = fromGlm(origin + direction * result.distance)};
}

} // namespace wildfire::render
