// A forest's modules and air, for a game's own renderer. Link wildfire::forest.
#pragma once

#include <wildfire/fire/visual_field.hpp>
#include <wildfire/forest/plan.hpp>
#include <wildfire/half.hpp>

#include <array>

namespace wildfire {

class ForestSim;

/// What a field holds in R, G, B and A. For several, create a field of each.
enum class ForestChannels {
    /// For each module: ModuleState's radiusScale, foliageLeft, woodTemperature and
    /// foliageTemperature. The first two are 0 once it is gone.
    ModuleFuel,

    /// For each module: the char of its bark and the scorch of its foliage, from 0 to 1; 1 if it is
    /// burning; and 1 if it is standing.
    ModuleSurface,

    /// For each module: the metres along x, y and z that its centre has moved; and 1 if it has
    /// broken off.
    ModuleOffset,

    /// For each module: its rotation about its centre, as a quaternion x, y, z, w.
    ModuleRotation,

    /// For each cell: degrees Celsius, smoke in g/m3, vapour in g/m3, and flame in kW/m3.
    Air,

    /// For each cell: the velocity along x, y and z, and the speed, in m/s.
    AirVelocity,
};

/// R, G, B and A, as 16-bit floats for fromHalf().
using ForestTexel = std::array<std::uint16_t, 4>;

struct ForestFieldSettings {
    ForestChannels channels = ForestChannels::Air;
    VisualForm form = VisualForm::Texture;
};

/// In every field, the texel at x, y, z has the index x + width * (y + height * z).
struct ForestFieldLayout {
    static constexpr int kModuleSide = 256;

    /// For air, its cells along the forest's x, y (up) and z. For modules, the width is kModuleSide
    /// and the height at most that. A texel's index is its module's, and those beyond are zero.
    Size size = {};

    ForestPoint origin = {}; ///< The minimum corner of the air.
    float cellSize = 0;      ///< Of the air.

    bool operator==(const ForestFieldLayout&) const = default;
};

/// A copy of a forest's state for drawing, kept on its device in 8 bytes a texel. vulkan_visual.hpp
/// hands it to a renderer.
///
/// Call it on the thread that ticks. It accepts any solver with the device and layout of the first,
/// such as one loaded from a save, and throws InvalidArgument for another.
class ForestField {
public:
    /// All zeros until the first update. Throws LimitExceeded if the device cannot hold it.
    explicit ForestField(const ForestSim& forest, const ForestFieldSettings& settings = {});

    ~ForestField();
    ForestField(ForestField&&) noexcept;
    ForestField& operator=(ForestField&&) noexcept;

    const ForestFieldLayout& layout() const;

    /// Updates the field to the last tick submitted, waits, and returns that tick.
    std::uint64_t update(const ForestSim& forest);

    /// As update(), but never waits. If four updates are running, a later poll() starts this one.
    void request(const ForestSim& forest);

    /// The tick of the newest update that has finished since the last was returned. Never waits.
    std::optional<std::uint64_t> poll(const ForestSim& forest);

    /// Whether a request is outstanding. If not, nothing is writing the field.
    bool pending() const;

    /// Waits for the running updates, and reads the device.
    std::vector<ForestTexel> read() const;

    /// The texels changed by the updates collected since the last call. It never waits. Throws
    /// InvalidState unless the form is Host.
    FieldChanges<ForestTexel> changes();

    struct Impl; ///< Not defined in any public header.

private:
    std::unique_ptr<Impl> impl_;
};

} // namespace wildfire
