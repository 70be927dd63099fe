// The surface of a body of water, for a game's own renderer. Link wildfire::water.
#pragma once

#include <wildfire/fire/visual_field.hpp>
#include <wildfire/half.hpp>

#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

namespace wildfire {

class WaterSim;

/// The surface at one position, as four 16-bit floats; on the GPU they are R, G, B and A.
struct HeightTexel {
    std::uint16_t height = 0; ///< Metres along y over the rest surface: idle waves and ripples.
    std::uint16_t slopeX = 0; ///< The rise of the waves for each metre along world x.
    std::uint16_t slopeZ = 0;
    std::uint16_t foam = 0; ///< 0 to 1.

    bool operator==(const HeightTexel&) const = default;
};

struct HeightFieldSettings {
    static constexpr int kMaxSide = 4096;

    std::uint32_t body = 0; ///< An index into WaterContent::bodies, or toBodyIndex(FlowId).
    int columns = 0;        ///< 0 selects the size of the body's ripple grid.
    int rows = 0;           ///< Likewise, which is 1 in 2D.
    VisualForm form = VisualForm::Texture;
};

/// A body's surface as a grid of texels, blended with the bodies linked to it. Texture
/// coordinates 0 to 1 span the body's size along its local x and z; in 2D, its extent along world
/// x. vulkan_visual.hpp hands it to a renderer. It is for drawing: devices may round differently.
///
/// For flowing water, `height` is the depth over the ground, and each texel takes the cell under
/// its centre. The host evaluates those over changed tiles, so request() waits for the last tick.
///
/// Call it on the thread that ticks. It accepts any solver that has the body and is on the same
/// device, such as one loaded from a save. The CPU back end needs no Vulkan for it; if Vulkan is in
/// use, request() there waits for the field and then starts its upload.
class HeightField {
public:
    /// All zeros until the first update.
    explicit HeightField(const WaterSim& water, const HeightFieldSettings& settings = {});

    ~HeightField();
    HeightField(HeightField&&) noexcept;
    HeightField& operator=(HeightField&&) noexcept;

    /// Columns, rows and 1.
    Size size() const;

    /// Updates the field to the last tick submitted, waits, and returns that tick. Idle waves are
    /// advanced by `seconds`, 0 to 1, so that they are smooth at any frame rate.
    std::uint64_t update(const WaterSim& water, float seconds = 0);

    /// As update(), but never waits. If four updates are running, a later poll() starts this one.
    void request(const WaterSim& water, float seconds = 0);

    /// The tick of the newest update that has finished since the last was returned. Never waits.
    std::optional<std::uint64_t> poll(const WaterSim& water);

    /// Whether a request is outstanding. If not, nothing is writing the field.
    bool pending() const;

    /// Waits for the running updates, and reads the device, row by row.
    std::vector<HeightTexel> read() const;

    /// The texels changed by the updates collected since the last call. It never waits. Throws
    /// InvalidState unless the form is Host.
    FieldChanges<HeightTexel> changes();

    struct Impl; ///< Not defined in any public header.

private:
    std::unique_ptr<Impl> impl_;
};

} // namespace wildfire
