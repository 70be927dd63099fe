#pragma once

#include <wildfire/device.hpp>
#include <wildfire/ensemble.hpp>
#include <wildfire/forest/picture.hpp>
#include <wildfire/grid.hpp>
#include <wildfire/render_options.hpp>
#include <wildfire/water/picture.hpp>

#include <memory>
#include <optional>

namespace wildfire {

class FireSim;
class SandSim;

/// The cell that a pixel shows.
struct Pick {
    Position cell; ///< Solid, or water. With RenderOptions::layer, any cell of that layer.
    Position face; ///< The normal of the visible face, such as {0, 0, 1} for the top.
    Vector3 point;
};

/// Draws a solver in 3D, on the solver's device. It needs no window, and never changes the solver.
///
/// Every option may change between frames. A renderer caches data about the last solver that it
/// drew, so use one renderer per solver. Call it from the thread that ticks. Calls throw if an
/// option is out of range, or the grid or image is too large for the device.
class Renderer {
public:
    explicit Renderer(const Device& device);
    ~Renderer();
    Renderer(Renderer&&) noexcept;
    Renderer& operator=(Renderer&&) noexcept;

    /// Allocates the memory for frames of these sizes now, so that a size error is thrown early.
    void reserve(Size grid, Resolution resolution);

    /// Waits for the ticks in flight, draws, and reads the image back.
    Image draw(const FireSim& sim, const RenderOptions& options = {});

    /// Starts a frame that runs after the ticks in flight, and leaves it on the device. It waits
    /// only for the previous frame.
    void submit(const FireSim& sim, const RenderOptions& options = {});

    /// Whether the last frame submitted is complete. Never waits.
    bool finished();

    /// Each waits for the last frame submitted, and read() throws if there is none.
    void wait();
    Image read();

    /// The device's time on the last frame, if it can tell. Waits for that frame.
    std::optional<double> gpuMicroseconds();

    /// Returns the cell that a frame with `options` shows at `point`; nothing for the sky or the
    /// backdrop. Flames, smoke and markers are ignored. Waits for the device.
    std::optional<Pick> pick(const FireSim& sim, const RenderOptions& options, ScreenPoint point);

    /// The same for a forest, in the axes of toPicture(). It has no overlay and no layer.
    Image draw(const ForestSim& sim, const RenderOptions& options = {});
    void submit(const ForestSim& sim, const RenderOptions& options = {});
    std::optional<ForestPick> pick(const ForestSim& sim, const RenderOptions& options,
                                   ScreenPoint point);

    /// The same for water, with its floaters and solids. It has no overlay and no layer.
    Image draw(const WaterSim& sim, const RenderOptions& options = {},
               const WaterPicture& picture = {});
    void submit(const WaterSim& sim, const RenderOptions& options = {},
                const WaterPicture& picture = {});
    std::optional<WaterPick> pick(const WaterSim& sim, const RenderOptions& options,
                                  ScreenPoint point, const WaterPicture& picture = {});

    /// The same for sand, which lies in the plane z = 0 with its top row at the greatest y. It is
    /// drawn face on, so only the camera's target, distance and field of view count. It has no sun,
    /// and takes no overlay, layer or markers.
    Image draw(const SandSim& sim, const RenderOptions& options = {});
    void submit(const SandSim& sim, const RenderOptions& options = {});

    /// The same for several solvers as one scene. An overlay or a layer shows the grid alone.
    Image draw(const Ensemble& ensemble, const RenderOptions& options = {});
    void submit(const Ensemble& ensemble, const RenderOptions& options = {});
    std::optional<EnsemblePick> pick(const Ensemble& ensemble, const RenderOptions& options,
                                     ScreenPoint point);

    struct Impl; ///< Internal; no public header defines it.

private:
    std::unique_ptr<Impl> impl_;
};

/// Returns the bounds to pass to frame(): the fire and its surroundings; the burnt area if the fire
/// is nearly out; otherwise the whole grid. Waits for the solver and reads it back.
Bounds findAction(const FireSim& sim);

/// Returns the union of the bounds for the grid, the forest and the water's floaters.
Bounds findAction(const Ensemble& ensemble);

/// The whole field. Frame it from azimuth 180 and elevation 90.
Bounds findAction(const SandSim& sim);

} // namespace wildfire
