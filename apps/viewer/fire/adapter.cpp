#include "viewer/adapter.hpp"

#include "formats/input_file.hpp"
#include "session/camera_space.hpp"
#include "viewer/fire/brushes.hpp"
#include "viewer/fire/build_tools.hpp"
#include "viewer/fire/colony_panel.hpp"
#include "viewer/fire/panels.hpp"
#include "viewer/play/edited_setting.hpp"
#include "viewer/play/picking.hpp"

#include <wildfire/import.hpp>

#include <algorithm>
#include <array>

namespace wildfire::viewer {
namespace {

/// In the order of Brush.
constexpr std::array<Tool, 4> kTools = {{
    {"Fire", "Click or drag to start a fire", Icon::Flame, {255, 138, 52}},
    {"Water", "Drag to put out fire and soak the fuel", Icon::Drop, {110, 184, 255}},
    {"Fuel", "Drag to regrow and dry the fuel, and to sow grass", Icon::Tree, {132, 204, 92}},
    {"Firebreak", "Drag to clear all that burns, down to bare soil", Icon::Spade, {222, 186, 134}},
}};

constexpr std::array kOverlays = {Overlay::Heat, Overlay::Fuel,          Overlay::Water,
                                  Overlay::Ash,  Overlay::Contamination, Overlay::ActiveTiles};

constexpr float kFocusMargin = 32; ///< Cells around a fire, so that it stays in view as it spreads.

/// Returns the bounds of the creatures' homes. The colony must have at least one creature.
Bounds getHomeBounds(const colony::Colony& colony) {
    const Grid& grid = colony.fire().grid();
    Bounds bounds = water::makeEmptyBounds();
    for (const colony::Agent& agent : colony.state().agents) {
        const Vector3 corner = toVector(grid.position(agent.home));
        water::extend(bounds, corner);
        water::extend(bounds, corner + Vector3{1, 1, 1});
    }
    return bounds;
}

class FireAdapter : public ViewerAdapter {
public:
    FireAdapter(const LoadedScene& scene, const AdapterContext& context)
        : ViewerAdapter(scene, context) {
        tools_.insert(tools_.end(), BuildTools::kTools.begin(), BuildTools::kTools.end());
        if (session_.colony() != nullptr)
            tools_.insert(tools_.end(), ColonyPanel::tools().begin(), ColonyPanel::tools().end());
        setListeners({.beforeSubmit = [this] { ++submissionCount_; },
                      .fire = [this](const FireTick& tick) { addToHistory(tick); }});
    }

    std::span<const Tool> tools() const override { return tools_; }
    std::span<const Overlay> overlays() const override { return kOverlays; }

    Bounds extent() const override {
        const Size size = sim().grid().size();
        return {{}, toVector({size.width, size.height, size.depth})};
    }

    Bounds getFocusBounds() const override {
        Bounds bounds = findAction(sim());
        // Without a fire, that is the whole map, in which a colony may be too small to see.
        const colony::Colony* colony = session_.colony();
        const bool isWholeMap = bounds.maxCorner.x - bounds.minCorner.x == extent().maxCorner.x;
        if (isWholeMap && colony != nullptr && !colony->state().hasBurnt &&
            !colony->state().agents.empty())
            bounds = getHomeBounds(*colony);
        bounds.minCorner.x = std::max(bounds.minCorner.x - kFocusMargin, 0.0F);
        bounds.minCorner.y = std::max(bounds.minCorner.y - kFocusMargin, 0.0F);
        bounds.maxCorner.x = std::min(bounds.maxCorner.x + kFocusMargin, extent().maxCorner.x);
        bounds.maxCorner.y = std::min(bounds.maxCorner.y + kFocusMargin, extent().maxCorner.y);
        return bounds;
    }

    void showTabs(const ViewportState& view) override {
        const FireRules rules = rules_.pending().value_or(sim().rules());
        if (session_.colony() != nullptr)
            showTab("Colony", [&] { colonyPanel_.show(session_); });
        showTab("Fire", [&] {
            Wind wind = wind_.pending().value_or(sim().wind());
            if (showWind(wind, rules, view.camera))
                wind_.set(wind);
            if (const FireConditions edited = showWeather(rules); edited != FireConditions())
                setRules(applyConditions(rules, edited));
            showPlots(history_);
            showInspector(inspected_, rules);
        });
        showTab("Build", [&] { buildTools_.showPalette(sim().settings().fireMaterials); });
        showTab("Rules", [&] {
            FireRules edited = rules;
            showRules(edited, name(), notifier_);
            if (edited != rules)
                setRules(edited);
        });
    }

    void drawMarks(const ViewportState& view) override {
        ViewerAdapter::drawMarks(view);
        if (const colony::Colony* colony = session_.colony())
            drawAlertMarks(*colony, view);
    }

    void draw(Renderer& renderer, const RenderOptions& options) override {
        const std::vector<Marker> markers = session::getColonyMarkers(session_, options.blend);
        RenderOptions withMarkers = options;
        withMarkers.markers = markers;
        renderer.submit(sim(), withMarkers);
    }

    std::optional<Hit> pick(Renderer& renderer, const RenderOptions& options,
                            ScreenPoint point) override {
        return renderer.pick(sim(), options, point).transform([](const Pick& cell) {
            return Hit{cell};
        });
    }

    void inspect(Hit& hit) override {
        const Grid& grid = sim().grid();
        const Position position = hit.cell;
        const std::array indices = {
            grid.index(position),
            grid.index(position.x, position.y, std::min(position.z + 1, grid.depth() - 1))};
        const std::vector<FireSample> samples = sim().query(indices);
        InspectedCell inspected = {position, samples[0], samples[1].transport};
        const FireMaterials materials = sim().settings().fireMaterials;
        if (const std::optional<int> index = samples[0].material.fireMaterial();
            index && *index < materials.size())
            inspected.materialName = materials.at(*index).name;
        inspected_ = std::move(inspected);
    }

    bool importFile(const Path& path) override {
        if (getLowerCaseExtension(path) != ".toml")
            return false;
        setRules(readRules({readInputFile(path), path.string()}));
        notifier_.reportSuccess("The rules are now those of " + path.filename().string());
        return true;
    }

protected:
    std::optional<Mark> queueTool(const ToolEvent& event) override {
        const Position from = event.continues ? lastCell_ : event.cell;
        lastCell_ = event.cell;
        if (!applyStroke(event, from))
            return std::nullopt;
        return Mark{getCellTop(event.cell), static_cast<float>(event.radius) + 0.5F};
    }

    void queueEdits() override {
        if (const std::optional<Wind> wind = wind_.pending())
            session_.fire()->queueWind(*wind);
        if (const std::optional<FireRules> rules = rules_.pending())
            session_.fire()->queueRules(*rules);
    }

    void onReset() override {
        wind_.reapply();
        rules_.reapply();
        history_ = {};
        submissionCount_ = 0;
        inspected_.reset();
    }

private:
    const FireSim& sim() const { return *session_.fire(); }

    void setRules(const FireRules& rules) {
        validate(rules);
        rules_.set(rules);
    }

    /// Returns whether the tool changed anything.
    bool applyStroke(ToolEvent event, Position from) {
        if (event.tool < std::ssize(kTools))
            return paintStroke(session_, {static_cast<Brush>(event.tool), from, event.cell,
                                          event.radius, event.layer}) > 0;
        event.tool -= static_cast<int>(kTools.size());
        if (event.tool < std::ssize(BuildTools::kTools))
            return buildTools_.applyTool(session_, event.tool, event);
        event.tool -= static_cast<int>(BuildTools::kTools.size());
        return colonyPanel_.applyTool(session_, event, from, notifier_);
    }

    void addToHistory(const FireTick& tick) {
        history_.burningCells.add(tick.burningCells);
        // The first submission visits every tile, and its time would flatten the plot.
        if (tick.gpuMicroseconds && submissionCount_ > 1)
            history_.tickSeconds.add(*tick.gpuMicroseconds / 1e6);
    }

    std::vector<Tool> tools_ = {kTools.begin(), kTools.end()};
    BuildTools buildTools_;
    ColonyPanel colonyPanel_;
    EditedSetting<Wind> wind_{session_};
    EditedSetting<FireRules> rules_{session_};
    FireHistory history_;
    std::uint64_t submissionCount_ = 0;
    std::optional<InspectedCell> inspected_;
    Position lastCell_; ///< Of the previous tool event.
};

} // namespace

std::unique_ptr<ViewerAdapter> makeFireAdapter(const LoadedScene& scene,
                                               const AdapterContext& context) {
    return std::make_unique<FireAdapter>(scene, context);
}

} // namespace wildfire::viewer
