#include "viewer/adapter.hpp"

#include "base/format.hpp"
#include "session/camera_space.hpp"
#include "viewer/fire/build_tools.hpp"
#include "viewer/fire/panels.hpp"
#include "viewer/forest/panels.hpp"
#include "viewer/play/picking.hpp"
#include "viewer/ui/widgets.hpp"
#include "viewer/water/flow_tools.hpp"

#include <array>
#include <cctype>
#include <utility>

namespace wildfire::viewer {
namespace {

enum class WorldTool { Fire, Water, Splash, Crate };

/// In the order of WorldTool. The first two need fuel, and the others water.
constexpr std::array<Tool, 4> kWorldTools = {{
    {"Fire", "Click or drag to light the ground and the trees", Icon::Flame, {255, 138, 52}},
    {"Water", "Drag to put out fire and soak what is there", Icon::Drop, {110, 184, 255}},
    {"Splash",
     "Strike the water; near the shore, its waves put out fire",
     Icon::Ripple,
     {150, 220, 240}},
    {"Crate", "Click to drop a crate", Icon::Crate, {222, 186, 134}, ToolMode::Click},
}};
constexpr std::size_t kFirstWaterTool = 2;

constexpr std::array kWorldOverlays = {Overlay::Heat, Overlay::Fuel, Overlay::Water, Overlay::Ash};

/// The cell of a hit on a tree or on water. No grid contains it or its neighbours.
constexpr Position kNoCell = {-2, -2, -2};

constexpr float kCrateDropHeight = 4;        ///< Metres.
constexpr float kSplashDepthFraction = 0.1F; ///< Of the brush's radius.

Bounds getWorldExtent(const World& world) {
    if (const FireSim* fire = world.fire()) {
        const Size size = fire->grid().size();
        const GridPlacement& placement = world.settings().placement;
        const Vector3 corner = toVector({size.width, size.height, size.depth});
        return {toCameraSpace(placement.origin), toCameraSpace(placement.toWorld(corner))};
    }
    return findAction(world.ensemble());
}

/// "wavesWashAsh" becomes "Waves wash ash".
std::string toSentenceCase(std::string_view name) {
    std::string message;
    for (const unsigned char letter : name) {
        if (std::isupper(letter) != 0)
            message += ' ';
        message += static_cast<char>(message.empty() ? std::toupper(letter) : std::tolower(letter));
    }
    return message;
}

/// True if the user changed one.
bool showWorldLinks(WorldLinks& links) {
    showHeading("LINKS");
    bool hasChanged = false;
    for (const WorldLinkField& field : worldLinkFields()) {
        hasChanged |= ImGui::Checkbox(toSentenceCase(field.name).c_str(), &(links.*field.member));
        showTooltip(field.meaning);
    }
    return hasChanged;
}

void showWorldActivity(const World& world, std::uint32_t burningCells) {
    showHeading("ACTIVITY");
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, px(6, 3));
    showValueRow("Time", formatText("{:.1f} s", world.seconds()));
    if (world.fire() != nullptr)
        showValueRow("Burning cells", formatWithCommas(burningCells));
    if (const ForestSim* forest = world.forest())
        showValueRow("Burning modules", formatWithCommas(forest->totals().burningModules));
    if (const WaterSim* water = world.water())
        showValueRow("Floaters", formatWithCommas(water->content().floaters.size()));
    for (const WorldCounterField& field : worldCounterFields())
        showValueRow(toSentenceCase(field.name).c_str(),
                     formatWithCommas(world.counters().*field.member));
    ImGui::PopStyleVar();
}

class WorldAdapter : public ViewerAdapter {
public:
    WorldAdapter(const LoadedScene& scene, const AdapterContext& context)
        : ViewerAdapter(scene, context) {
        setListeners({.fire = [this](const FireTick& tick) { burningCells_ = tick.burningCells; }});
        const bool hasFuel = world().fire() != nullptr || world().forest() != nullptr;
        firstTool_ = hasFuel ? 0 : kFirstWaterTool;
        endOfTools_ = world().water() != nullptr ? kWorldTools.size() : kFirstWaterTool;
        tools_.assign(kWorldTools.data() + firstTool_, kWorldTools.data() + endOfTools_);
        if (world().fire() != nullptr)
            tools_.insert(tools_.end(), BuildTools::kTools.begin(), BuildTools::kTools.end());
        firstFlowTool_ = tools_.size();
        if (FlowTools::isAvailable(session_))
            tools_.insert(tools_.end(), FlowTools::kTools.begin(), FlowTools::kTools.end());
    }

    Bounds extent() const override { return extent_; }

    std::span<const Tool> tools() const override { return tools_; }

    std::span<const Overlay> overlays() const override {
        return std::span(kWorldOverlays)
            .first(world().fire() != nullptr ? kWorldOverlays.size() : 0);
    }

    ViewTraits traits() const override {
        return {.space = ViewSpace::Metres,
                .ticksPerSecond = world().tickRate(),
                .viewpoint = session_.scene().plan.show.viewpoint.value_or(Viewpoint()),
                .brush = {.initialRadius = 2,
                          .step = world().settings().placement.cellSize,
                          .unit = "m"}};
    }

    void showTabs(const ViewportState& view) override {
        showTab("World", [&] {
            WorldWind wind = wind_.value_or(world().settings().wind);
            if (showWindSpeedDial(wind.east, wind.north, view.camera))
                wind_ = wind;
            const FireSim* fire = world().fire();
            if (world().forest() != nullptr && (fire == nullptr || !fire->rules().materialSpread))
                editForestWeather(*world().forest());
            else if (fire != nullptr)
                editWeather(*fire);
            showWorldActivity(world(), burningCells_);
        });
        if (const FireSim* fire = world().fire())
            showTab("Build", [&] { buildTools_.showPalette(fire->settings().fireMaterials); });
        showTab("Links", [&] {
            WorldLinks links = links_.value_or(world().settings().links);
            if (showWorldLinks(links))
                links_ = links;
        });
    }

    Bounds getFocusBounds() const override {
        const std::optional<Bounds>& subject = session_.scene().plan.show.subject;
        return subject ? session::toCameraBounds(*subject) : extent_;
    }

    void draw(Renderer& renderer, const RenderOptions& options) override {
        const Ensemble ensemble = world().ensemble(options.blend);
        const std::vector<Marker> markers = session::getColonyMarkers(session_, ensemble);
        RenderOptions withMarkers = options;
        withMarkers.markers = markers;
        // The viewer's clock counts the world's ticks, and each solver has its own.
        withMarkers.clock.reset();
        renderer.submit(ensemble, withMarkers);
    }

    std::optional<Hit> pick(Renderer& renderer, const RenderOptions& options,
                            ScreenPoint point) override {
        const std::optional<EnsemblePick> hit = renderer.pick(world().ensemble(), options, point);
        return hit.transform([](const EnsemblePick& found) {
            return Hit{{found.cell.value_or(kNoCell), found.face, toCameraSpace(found.point)}};
        });
    }

protected:
    std::optional<Mark> queueTool(const ToolEvent& event) override {
        if (std::cmp_greater_equal(event.tool, firstFlowTool_)) {
            if (!flowTools_.applyTool(session_, event.tool - firstFlowTool_, event))
                return std::nullopt;
            return Mark{event.point, world().settings().placement.cellSize / 2};
        }
        if (const std::size_t tool = firstTool_ + event.tool; tool >= endOfTools_) {
            if (!buildTools_.applyTool(session_, tool - endOfTools_, event))
                return std::nullopt;
            return Mark{event.point, world().settings().placement.cellSize / 2};
        }
        const Vector3 from = toWaterSpace(event.from);
        const Vector3 to = toWaterSpace(event.point);
        const WorldArea area = {from.x, from.z, event.reach, to.x - from.x, to.z - from.z};
        switch (static_cast<WorldTool>(firstTool_ + event.tool)) {
        case WorldTool::Fire:
            session_.world().queue(WorldIgnition{area});
            break;
        case WorldTool::Water:
            session_.world().queue(WorldDousing{area});
            break;
        case WorldTool::Splash:
            session_.world().queue(Splash{to, event.reach, kSplashDepthFraction * event.reach});
            break;
        case WorldTool::Crate:
            session_.addRigidBody({.motion = {{to.x, to.y + kCrateDropHeight, to.z}}});
            break;
        }
        return std::nullopt;
    }

    /// The user's edits override the scene's own events, and survive a reset.
    void queueEdits() override {
        if (links_ && *links_ != world().settings().links)
            session_.world().queue(*links_);
        if (wind_ && *wind_ != world().settings().wind)
            session_.world().queue(*wind_);
        const FireSim* fire = world().fire();
        if (fire != nullptr && applyConditions(fire->rules(), conditions_) != fire->rules())
            session_.world().queue(conditions_);
        const ForestSim* forest = world().forest();
        if (forest != nullptr && applyWeather(forest->weather(), weather_) != forest->weather())
            session_.world().queue(ForestChange(weather_));
    }

    void onReset() override { burningCells_ = countBurningCells(); }

private:
    const World& world() const { return session_.world(); }

    void editWeather(const FireSim& fire) {
        const FireConditions edited = showWeather(applyConditions(fire.rules(), conditions_));
        conditions_.rain = edited.rain ? edited.rain : conditions_.rain;
        conditions_.humidity = edited.humidity ? edited.humidity : conditions_.humidity;
    }

    void editForestWeather(const ForestSim& forest) {
        weather_ =
            applyWeather(weather_, showForestWeather(applyWeather(forest.weather(), weather_)));
    }

    std::uint32_t countBurningCells() const {
        const FireSim* fire = session_.fire();
        return fire != nullptr ? static_cast<std::uint32_t>(fire->counts().burningCells) : 0;
    }

    Bounds extent_ = getWorldExtent(world());
    std::size_t firstTool_ = 0;
    std::size_t endOfTools_ = 0;
    std::size_t firstFlowTool_ = 0;
    std::uint32_t burningCells_ = countBurningCells();
    std::optional<WorldWind> wind_;
    std::optional<WorldLinks> links_;
    FireConditions conditions_;
    ForestWeather weather_;
    std::vector<Tool> tools_;
    BuildTools buildTools_;
    FlowTools flowTools_;
};

} // namespace

std::unique_ptr<ViewerAdapter> makeWorldAdapter(const LoadedScene& scene,
                                                const AdapterContext& context) {
    return std::make_unique<WorldAdapter>(scene, context);
}

} // namespace wildfire::viewer
