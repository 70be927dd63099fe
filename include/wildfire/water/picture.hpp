// What a picture of water needs beyond RenderOptions. Renderer draws it; link wildfire::render.
//
// A Camera has z up, and water y. The water's (x, y, z) is the camera's (x, -z, y), so -z is north.
// 2D water lies in the camera's x-y plane, and is always seen face on.
#pragma once

#include <wildfire/camera.hpp>
#include <wildfire/water/objects.hpp>

#include <optional>

namespace wildfire {

class WaterSim;

/// Scenery that is only rendered, not simulated.
enum class Surroundings {
    Landscape, ///< A bed, a shore and hills. Waters that are not on one level get Cutaway instead.
    Cutaway,   ///< Each water stands on a slab of sand, and its sides show.
    None,      ///< Only the sky.
};

struct WaterPicture {
    Surroundings surroundings = Surroundings::Landscape;
    bool debug = false;              ///< Draws every body as WaterLook::debug does.
    std::optional<bool> planar = {}; ///< Selects 2D or 3D; defaults to isPlanar().
};

/// The object at a pixel. At most one id is set; none means the surroundings.
struct WaterPick {
    Vector3 point;  ///< In the water's axes, as is the normal. In 2D, z is 0.
    Vector3 normal; ///< Of length 1.
    std::optional<std::uint32_t> body = {};
    std::optional<FloaterId> floater = {};
    std::optional<SolidId> solid = {};
};

/// Converts between the axes of 3D water and the camera's. It is a rotation, with no mirroring.
constexpr Vector3 toCameraSpace(Vector3 inWater) {
    return {inWater.x, -inWater.z, inWater.y};
}

constexpr Vector3 toWaterSpace(Vector3 inCamera) {
    return {inCamera.x, inCamera.z, -inCamera.y};
}

/// Whether all of the solver's water is 2D.
bool isPlanar(const WaterSim& sim);

/// The region of interest, in camera space: the floaters and emitters in or over water with a
/// margin, or else all the water. Pass it to frame(). With flowing water it is all of that, and
/// this and mapCamera() wait for the solver.
Bounds findAction(const WaterSim& sim, const WaterPicture& picture = {});

/// The viewpoint for frame() that suits the picture: face on in 2D, and in 3D towards the light.
Viewpoint viewpointFor(const WaterSim& sim, const WaterPicture& picture = {});

/// All the water from straight above and far away, with north up; in 2D, face on.
Camera mapCamera(const WaterSim& sim, Resolution resolution, const WaterPicture& picture = {});

} // namespace wildfire
