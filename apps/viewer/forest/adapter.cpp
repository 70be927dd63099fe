#include "viewer/adapter.hpp"

#include "viewer/forest/panels.hpp"
#include "viewer/play/edited_setting.hpp"
#include "viewer/play/picking.hpp"

#include <wildfire/forest/picture.hpp>

#include <algorithm>
#include <array>
#include <cmath>

namespace wildfire::viewer {
namespace {

enum class ForestTool { Fire, Water, Fell };

/// In the order of ForestTool.
constexpr std::array<Tool, 3> kForestTools = {{
    {"Fire", "Click or drag to light the trees and the litter", Icon::Flame, {255, 138, 52}},
    {"Water", "Drag to put out fire and soak what is there", Icon::Drop, {110, 184, 255}},
    {"Fell", "Drag to fell trees and rake away the litter", Icon::Axe, {222, 186, 134}},
}};

ForestArea getSweptArea(const ToolEvent& event) {
    const ForestPoint from = toForest(event.from);
    const ForestPoint to = toForest(event.point);
    return {from.x, from.z, event.reach, to.x - from.x, to.z - from.z};
}

Bounds getForestExtent(const Forest& forest) {
    const ForestGround& ground = forest.ground();
    auto [minHeight, maxHeight] = std::ranges::minmax(ground.height.values);
    for (const ForestTree& tree : forest.trees())
        maxHeight = std::max(maxHeight, tree.foot.y + tree.height);
    return {{-ground.width / 2, -ground.length / 2, minHeight},
            {ground.width / 2, ground.length / 2, maxHeight}};
}

class ForestAdapter : public ViewerAdapter {
public:
    ForestAdapter(const LoadedScene& scene, const AdapterContext& context)
        : ViewerAdapter(scene, context) {
        setListeners({.forest = [this](const ForestTick& tick) { addToHistory(tick.totals); }});
    }

    Bounds extent() const override { return extent_; }
    Bounds getFocusBounds() const override { return findAction(sim()); }
    std::span<const Tool> tools() const override { return kForestTools; }

    /// A forest plays in real time, and a small plot has a finer brush.
    ViewTraits traits() const override {
        constexpr float kSmallPlot = 10;
        const ForestGround& ground = sim().forest().ground();
        const float step = std::max(ground.width, ground.length) < kSmallPlot ? 0.1F : 0.5F;
        return {.space = ViewSpace::Metres,
                .ticksPerSecond = static_cast<int>(std::lround(1 / sim().settings().timeStep)),
                .brush = {.initialRadius = 4, .step = step, .unit = "m"}};
    }

    void showTabs(const ViewportState& view) override {
        showTab("Forest", [&] {
            const ForestWind wind = wind_.pending().value_or(sim().wind());
            float east = wind.x;
            float north = -wind.z;
            if (showWindSpeedDial(east, north, view.camera))
                wind_.set({east, -north});
            const ForestWeather weather = weather_.pending().value_or(sim().weather());
            if (const ForestWeather edited = showForestWeather(weather); edited != ForestWeather())
                weather_.set(applyWeather(weather, edited));
            showForestActivity(sim(), history_);
            showForestInspector(inspected_);
        });
    }

    void draw(Renderer& renderer, const RenderOptions& options) override {
        renderer.submit(sim(), options);
    }

    std::optional<Hit> pick(Renderer& renderer, const RenderOptions& options,
                            ScreenPoint point) override {
        const std::optional<ForestPick> hit = renderer.pick(sim(), options, point);
        if (!hit)
            return std::nullopt;
        return makeHit(toPicture(hit->point), hit->module);
    }

    void inspect(Hit& hit) override {
        const std::array positions = {toForest(hit.point)};
        InspectedPoint inspected = {positions[0], sim().air(positions)[0],
                                    sim().litter(positions)[0]};
        if (hit.objectId)
            inspected.limb = {getTree(*hit.objectId), sim().modules({*hit.objectId, 1})[0]};
        inspected_ = inspected;
    }

protected:
    std::optional<Mark> queueTool(const ToolEvent& event) override {
        switch (static_cast<ForestTool>(event.tool)) {
        case ForestTool::Fire:
            session_.forest()->queue(ForestIgnition{getSweptArea(event)});
            break;
        case ForestTool::Water:
            session_.forest()->queue(ForestWater{getSweptArea(event)});
            break;
        case ForestTool::Fell:
            fell(event);
            break;
        }
        return Mark{event.point, event.reach};
    }

    void queueEdits() override {
        if (const std::optional<ForestWind> wind = wind_.pending())
            session_.forest()->queue(*wind);
        if (const std::optional<ForestWeather> weather = weather_.pending())
            session_.forest()->queue(*weather);
    }

    void onReset() override {
        wind_.reapply();
        weather_.reapply();
        history_ = {};
        lastTotals_ = sim().totals();
    }

private:
    const ForestSim& sim() const { return *session_.forest(); }

    const ForestTree& getTree(std::uint32_t module) const {
        return sim().forest().trees()[sim().forest().modules()[module].tree];
    }

    /// Also fells the picked tree, whose base may lie outside the brush.
    void fell(const ToolEvent& event) {
        constexpr float kAroundFoot = 0.01F;
        session_.forest()->queue(ForestFelling{getSweptArea(event)});
        if (event.objectId) {
            const ForestPoint foot = getTree(*event.objectId).foot;
            session_.forest()->queue(ForestFelling{{foot.x, foot.z, kAroundFoot}, false});
        }
    }

    void addToHistory(const ForestTotals& totals) {
        const ForestTotals before = std::exchange(lastTotals_, totals);
        const double lost = totals.burnt - before.burnt + totals.evaporated - before.evaporated;
        history_.massLossRate.add(lost / sim().settings().timeStep);
        history_.burningModules.add(totals.burningModules);
    }

    Bounds extent_ = getForestExtent(sim().forest());
    EditedSetting<ForestWind> wind_{session_};
    EditedSetting<ForestWeather> weather_{session_};
    ForestHistory history_;
    ForestTotals lastTotals_ = sim().totals();
    std::optional<InspectedPoint> inspected_;
};

} // namespace

std::unique_ptr<ViewerAdapter> makeForestAdapter(const LoadedScene& scene,
                                                 const AdapterContext& context) {
    return std::make_unique<ForestAdapter>(scene, context);
}

} // namespace wildfire::viewer
