#pragma once

#include <wildfire/field_changes.hpp>
#include <wildfire/grid.hpp>

#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

namespace wildfire {

class FireSim;
struct VulkanVisualField;

/// What to draw in one cell. Each channel is 0 to 255; on the GPU they are R, G, B and A.
struct VisualTexel {
    std::uint8_t fire = 0;       ///< The heat of a burning cell: 255 is 15. 0 for any other.
    std::uint8_t smoke = 0;      ///< The simulated smoke: 255 is 7.
    std::uint8_t ash = 0;        ///< The simulated ash, falling or settled: 85 for each unit.
    std::uint8_t visibility = 0; ///< The largest of the three and the heat, burning or not.

    bool operator==(const VisualTexel&) const = default;
};

/// The same four bytes in a field with VisualChannels::Effects.
struct EffectTexel {
    std::uint8_t flame = 0;         ///< The heat of air, from 8 up: 255 is 15. 0 for an ember.
    std::uint8_t steam = 0;         ///< 255 is 7.
    std::uint8_t contamination = 0; ///< The larger of the smoke's and the ash's: 255 is 7.
    std::uint8_t ember = 0;         ///< The heat of a cell with Cell::hasEmber: 255 is 15.

    bool operator==(const EffectTexel&) const = default;
};

constexpr EffectTexel toEffectTexel(VisualTexel texel) {
    return {texel.fire, texel.smoke, texel.ash, texel.visibility};
}

/// What a field holds. For both, create two fields.
enum class VisualChannels {
    Fire,    ///< The members of VisualTexel.
    Effects, ///< The members of EffectTexel.
};

enum class VisualForm {
    Texture, ///< A texture of the field's size.
    Buffer,  ///< Its texels end to end, in the grid's order.
    Host,    ///< That buffer, and changes() for a renderer on another graphics API.
};

struct VisualFieldSettings {
    VisualForm form = VisualForm::Texture;
    VisualChannels channels = VisualChannels::Fire;
};

struct VisualUpdate {
    std::uint64_t tick = 0;         ///< The field shows the state after this tick.
    std::uint32_t tilesWritten = 0; ///< A tile is 16x8x4 cells.
};

/// A solver's fire, smoke and ash for drawing, kept on its device in 4 bytes a cell. An update
/// writes only the tiles that changed since the last. vulkan_visual.hpp hands the field to a
/// renderer.
///
/// Call it on the thread that ticks. It accepts any solver with the device and grid size of the
/// first, such as one loaded from a save, and throws InvalidArgument for another.
class VisualField {
public:
    /// All zeros until the first update. Throws LimitExceeded if the device cannot hold it.
    explicit VisualField(const FireSim& fire, const VisualFieldSettings& settings = {});

    ~VisualField();
    VisualField(VisualField&&) noexcept;
    VisualField& operator=(VisualField&&) noexcept;

    /// Brings the field up to the last tick submitted, and waits for both.
    VisualUpdate update(const FireSim& fire);

    /// Requests the same without blocking. If an update is running, poll() starts this one after
    /// it.
    void request(const FireSim& fire);

    /// The newest update that has finished since the last was returned, if any. Never blocks. Poll
    /// the solver too: an update cannot complete while a tick's deltas have overflowed.
    std::optional<VisualUpdate> poll(const FireSim& fire);

    /// Whether a request is outstanding. If not, nothing is writing the field.
    bool pending() const;

    /// Waits for a running update, and reads the device. A box's values are in the order of a grid
    /// of its size.
    std::vector<VisualTexel> read(const Box& box) const;
    std::vector<VisualTexel> read() const;

    /// The texels that finished updates have changed since the last call. Never blocks. Throws
    /// InvalidState unless the form is Host.
    FieldChanges<VisualTexel> changes();

private:
    friend VulkanVisualField vulkanHandles(const VisualField& field);

    struct Impl;
    std::unique_ptr<Impl> impl_;
};

} // namespace wildfire
