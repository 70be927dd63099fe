// Converts the markers and bounds of a session to the renderer's coordinates.
#pragma once

#include "colony/markers.hpp"
#include "session/session.hpp"

namespace wildfire::session {

/// The markers of the session's colony, in cells. Empty without a colony.
inline std::vector<Marker> getColonyMarkers(const Session& session, float blend) {
    const colony::Colony* colony = session.colony();
    return colony != nullptr ? colony::makeColonyMarkers(*colony, blend) : std::vector<Marker>();
}

/// The markers of a World's colony, in camera space.
inline std::vector<Marker> getColonyMarkers(const Session& session, const Ensemble& ensemble) {
    std::vector<Marker> markers = getColonyMarkers(session, ensemble.fireBlend);
    for (Marker& marker : markers)
        marker = inCameraSpace(marker, ensemble.placement);
    return markers;
}

/// World +z is camera -y, and world +y is camera +z.
inline Bounds toCameraBounds(const Bounds& box) {
    return {{box.minCorner.x, -box.maxCorner.z, box.minCorner.y},
            {box.maxCorner.x, -box.minCorner.z, box.maxCorner.y}};
}

} // namespace wildfire::session
