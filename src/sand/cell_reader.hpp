// Read access to a grid's cells. It is all that the rigid bodies need of a back end.
#pragma once

#include "sand/tile_geometry.hpp"
#include "sand/window.hpp"

#include <span>

namespace wildfire::sand {

class CellReader {
public:
    explicit CellReader(const SandSettings& settings) : params_(makeParams(settings)) {}

    virtual ~CellReader() = default;
    CellReader(const CellReader&) = delete;
    CellReader& operator=(const CellReader&) = delete;

    /// Appends the words of the first `wordRectCount` rectangles and the materials of the others,
    /// in one readback. A rectangle may reach outside the grid, up to the edge of a tile. It waits
    /// for all that has been submitted.
    virtual void readMixed(std::span<const SandRect> rects, std::size_t wordRectCount,
                           std::vector<SandWord>& words, std::vector<SandId>& materials) = 0;

    /// With the window of the last tick submitted, so only the solver's thread may call it.
    SandParams getParams(std::uint64_t tick = 0) const {
        SandParams params = params_;
        params.tick = static_cast<std::uint32_t>(tick);
        return params;
    }

protected:
    SandParams params_;
};

} // namespace wildfire::sand
