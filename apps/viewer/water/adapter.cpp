#include "viewer/adapter.hpp"

#include "base/format.hpp"
#include "viewer/play/picking.hpp"
#include "viewer/ui/widgets.hpp"
#include "viewer/water/flow_tools.hpp"
#include "viewer/water/panels.hpp"
#include "viewer/water/tools.hpp"

#include <algorithm>
#include <utility>

namespace wildfire::viewer {
namespace {

constexpr std::size_t kSignalsShown = 12;

class WaterAdapter : public ViewerAdapter {
public:
    WaterAdapter(const LoadedScene& scene, const AdapterContext& context)
        : ViewerAdapter(scene, context), picture_(scene.waterPicture) {
        setListeners({.water = [this](const WaterTick& tick) { logSignals(tick); }});
        if (FlowTools::isAvailable(session_))
            tools_.assign(FlowTools::kTools.begin(), FlowTools::kTools.end());
        flowToolCount_ = static_cast<int>(tools_.size());
        tools_.insert(tools_.end(), getWaterTools().begin(), getWaterTools().end());
    }

    std::span<const Tool> tools() const override { return tools_; }

    ViewTraits traits() const override {
        return {.space = isPlanar_ ? ViewSpace::Planar : ViewSpace::Metres,
                .ticksPerSecond = kWaterTicksPerSecond,
                .viewpoint = viewpointFor(water(), picture_),
                .brush = {.initialRadius = 2, .maxRadius = 24, .step = 0.5F, .unit = "m"}};
    }

    Bounds extent() const override {
        Bounds bounds = getFocusBounds();
        for (const WaterBody& body : bodies_) {
            const Vector3 centre = toCamera(body.transform.position);
            const Vector3 scale = body.transform.scale;
            const float reach =
                std::max(body.size.x * scale.x, body.size.y * (isPlanar_ ? scale.y : scale.z)) / 2;
            water::extend(bounds, {centre.x - reach, centre.y - reach, bounds.minCorner.z});
            water::extend(bounds, {centre.x + reach, centre.y + reach, bounds.maxCorner.z});
        }
        return bounds;
    }

    Bounds getFocusBounds() const override { return findAction(water(), picture_); }

    void showTabs(const ViewportState& view) override {
        showTab("Water", [&] {
            const WaterPicture before = picture_;
            if (flowToolCount_ > 0 && bodies_.empty())
                showHint("The Pour, Dam and Trench tools change this water.");
            else
                showWaterBodies(bodies_, selectedBody_, view.camera);
            showWaterPicture(picture_, isPlanar_);
            isImageStale_ |=
                picture_.debug != before.debug || picture_.surroundings != before.surroundings;
        });
        showTab("Readings", [&] { showWaterReadings(sample_, inspected_, signals_); });
    }

    bool refresh() override { return std::exchange(isImageStale_, false); }

    void draw(Renderer& renderer, const RenderOptions& options) override {
        if (options.camera)
            eye_ = toWater(isPlanar_ ? options.camera->target : options.camera->eye());
        renderer.submit(water(), options, picture_);
    }

    std::optional<Hit> pick(Renderer& renderer, const RenderOptions& options,
                            ScreenPoint point) override {
        const std::optional<WaterPick> picked = renderer.pick(water(), options, point, picture_);
        std::optional<Hit> hit;
        // In 2D, tools also apply to the sky.
        if (isPlanar_)
            hit = ViewerAdapter::pick(renderer, options, point);
        else if (picked)
            hit = makeHit(toCamera(picked->point));
        if (hit && picked && picked->floater)
            hit->objectId = std::to_underlying(*picked->floater);
        return hit;
    }

    void inspect(Hit& hit) override {
        const std::vector<Floater>& floaters = water().content().floaters;
        const auto floater =
            std::ranges::find(floaters, hit.objectId, [](const Floater& candidate) {
                return std::to_underlying(candidate.id);
            });
        const bool isFloater = floater != floaters.end();
        hit = isFloater ? makeHit(toCamera(floater->motion.position), hit.objectId)
                        : makeHit(hit.point);
        sample_ = water().sample({toWater(hit.point), isPlanar_});
        inspected_ = isFloater ? getFloaterName(floater->id) : "";
    }

protected:
    std::optional<Mark> queueTool(const ToolEvent& event) override {
        if (event.tool >= flowToolCount_)
            toolbox_.apply(session_,
                           {static_cast<WaterTool>(event.tool - flowToolCount_), isPlanar_,
                            toWater(event.point), toWater(event.from), event.reach});
        else if (!flowTools_.applyTool(session_, event.tool, event))
            return std::nullopt;
        return Mark{event.point, 0.7F};
    }

    void queueEdits() override {
        const WaterContent& content = water().content();
        notifier_.runReportingErrors([&] {
            for (std::uint32_t index = 0; index < bodies_.size(); ++index) {
                if (bodies_[index] != content.bodies[index])
                    session_.water()->queueBody(index, bodies_[index]);
            }
            if (eye_ && eye_ != content.camera)
                session_.water()->queueCamera(eye_);
        });
    }

    /// `bodies_` is kept, so the panel's edits survive a reset.
    void onReset() override { signals_.clear(); }

private:
    const WaterSim& water() const { return *session_.water(); }
    Vector3 toCamera(Vector3 point) const { return isPlanar_ ? point : toCameraSpace(point); }
    Vector3 toWater(Vector3 point) const { return isPlanar_ ? point : toWaterSpace(point); }

    std::string getFloaterName(FloaterId id) const {
        const std::vector<Floater>& floaters = water().content().floaters;
        const auto index = std::ranges::find(floaters, id, &Floater::id) - floaters.begin();
        const std::vector<RigidBody>& bodies = session_.rigidState().bodies;
        return index < std::ssize(bodies) ? bodies[index].name : "";
    }

    void logSignals(const WaterTick& tick) {
        for (const WaterEvent& event : tick.events) {
            if (event.kind == WaterEventKind::Occupied)
                continue;
            signals_.push_front(
                formatText("{}: {}", water().signalName(event), getFloaterName(event.floater)));
            signals_.resize(std::min(signals_.size(), kSignalsShown));
        }
    }

    WaterPicture picture_;
    bool isPlanar_ = isPlanar(water());
    std::vector<Tool> tools_;
    int flowToolCount_ = 0;
    FlowTools flowTools_;
    WaterToolbox toolbox_;
    std::vector<WaterBody> bodies_ = water().content().bodies; ///< As of the next tick.
    std::optional<Vector3> eye_;
    int selectedBody_ = 0;
    bool isImageStale_ = false;
    std::optional<WaterSample> sample_;
    std::string inspected_;
    std::deque<std::string> signals_; ///< The latest first.
};

} // namespace

std::unique_ptr<ViewerAdapter> makeWaterAdapter(const LoadedScene& scene,
                                                const AdapterContext& context) {
    return std::make_unique<WaterAdapter>(scene, context);
}

} // namespace wildfire::viewer
