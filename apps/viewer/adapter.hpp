// Connects a Session to the viewer. Each solver's subclass adds its tools, panels and draw call.
#pragma once

#include "session/session.hpp"
#include "viewer/play/log_writer.hpp"
#include "viewer/play/notifier.hpp"
#include "viewer/tool.hpp"
#include "viewer/ui/layout.hpp"
#include "viewer/viewer.hpp"

#include <deque>

namespace wildfire::viewer {

enum class ViewSpace {
    Cells,  ///< A 3D grid with layers, and an orbit camera.
    Metres, ///< A 3D world with z up, and an orbit camera.
    Planar, ///< A 2D world that faces the camera, which only pans and zooms.
};

/// Shows the plane z = 0 with x to the right and y upwards.
inline constexpr Viewpoint kFaceOn = {.azimuth = 180, .elevation = 90};

/// How a scene is displayed and played. It is constant for the adapter's lifetime.
struct ViewTraits {
    ViewSpace space = ViewSpace::Cells;
    int ticksPerSecond = 10;  ///< The initial speed, rounded to one of Playback::kSpeeds.
    Viewpoint viewpoint = {}; ///< The initial viewpoint, which a 2D world keeps.
    BrushSizes brush = {};
    bool isCheapToDraw = false; ///< Starts with dynamic resolution off.
    int firstTool = 0;
};

/// The camera and the rectangle of the displayed frame, for drawing over it.
struct ViewportState {
    Camera camera;
    Rect area;
    ViewSpace space = ViewSpace::Cells;
};

struct AdapterContext {
    const Device& device;
    Notifier& notifier;        ///< Must outlive the adapter, as must `logs`.
    LogWriter* logs = nullptr; ///< If not null, the session is recorded.
};

class ViewerAdapter {
public:
    ViewerAdapter(const LoadedScene& scene, const AdapterContext& context);
    virtual ~ViewerAdapter() = default;
    ViewerAdapter(const ViewerAdapter&) = delete;
    ViewerAdapter& operator=(const ViewerAdapter&) = delete;

    // These never wait for the device.

    const Session& session() const { return session_; }
    std::string name() const { return escapeUnprintable(session_.scene().name()); }
    std::uint64_t tickCount() const { return session_.tickCount(); }

    void submit(int tickCount);
    /// Collects finished ticks. Returns true once none is pending.
    bool poll() { return session_.poll(); }

    virtual ViewTraits traits() const { return {}; }
    /// The bounds of the whole world, which limit the camera.
    virtual Bounds extent() const = 0;
    virtual std::span<const Tool> tools() const = 0;
    virtual std::span<const Overlay> overlays() const { return {}; }

    /// Adds the solver's tabs to the side panel.
    virtual void showTabs(const ViewportState& view) = 0;
    /// Draws over the viewport. The default marks the tool events that await the next tick.
    virtual void drawMarks(const ViewportState& view);

    // These are called only while the device is idle, so they may read from it.

    virtual Bounds getFocusBounds() const = 0;
    virtual void draw(Renderer& renderer, const RenderOptions& options) = 0;
    /// The default intersects the plane of a 2D world.
    virtual std::optional<Hit> pick(Renderer& renderer, const RenderOptions& options,
                                    ScreenPoint point);
    /// Reads the state at `hit` for the side panel. Updates `hit` if its object moved or is gone.
    virtual void inspect(Hit& /*hit*/) {}
    /// Called in every idle phase, even while paused. Returns true if a redraw is needed.
    virtual bool refresh() { return false; }
    /// Applies a file that modifies this world, such as rules. Returns false for other files.
    virtual bool importFile(const Path& /*path*/) { return false; }

    void applyTool(const ToolEvent& event);
    /// Writes the log, and restarts the scene with the settings that the user has edited.
    void reset();
    /// The save includes the tool events and edits that await the next tick.
    void save(const Path& path);
    /// Does nothing unless a tick has been recorded.
    void writeLog();

protected:
    /// A circle, in camera space, that marks a tool event until the next tick.
    struct Mark {
        Vector3 centre;
        float radius = 0;
    };

    /// Queues the tool's changes. Returns nothing if there is nothing to mark.
    virtual std::optional<Mark> queueTool(const ToolEvent& event) = 0;
    /// Queues the settings that the panels have edited. Called before each submission and save.
    virtual void queueEdits() = 0;
    /// Called after the session has restarted.
    virtual void onReset() = 0;

    /// Use this instead of Session::setListeners, so that queueEdits() still runs.
    void setListeners(TickListeners listeners);

    Session session_;
    Notifier& notifier_;

private:
    LogWriter* logs_;
    std::deque<std::pair<Mark, Pixel>> pendingMarks_;
};

/// Starts a session of `scene`, with the adapter for its kind.
std::unique_ptr<ViewerAdapter> makeAdapter(const LoadedScene& scene, const AdapterContext& context);

std::unique_ptr<ViewerAdapter> makeFireAdapter(const LoadedScene&, const AdapterContext&);
std::unique_ptr<ViewerAdapter> makeForestAdapter(const LoadedScene&, const AdapterContext&);
std::unique_ptr<ViewerAdapter> makeSandAdapter(const LoadedScene&, const AdapterContext&);
std::unique_ptr<ViewerAdapter> makeWaterAdapter(const LoadedScene&, const AdapterContext&);
std::unique_ptr<ViewerAdapter> makeWorldAdapter(const LoadedScene&, const AdapterContext&);

} // namespace wildfire::viewer
