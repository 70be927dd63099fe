#include "rigid/engine.hpp"

#include "base/checks.hpp"

namespace wildfire::rigid {

std::unique_ptr<PhysicsEngine> makeBulletEngine(const WorldDefinition& /*world*/) {
    fail(ErrorCode::InvalidArgument,
         "this build has no physics engine to move rigid bodies; install Bullet and Box2D, and "
         "configure with -DWILDFIRE_BUILD_RIGID=ON");
}

std::unique_ptr<PhysicsEngine> makeBox2dEngine(const WorldDefinition& world) {
    return makeBulletEngine(world);
}

} // namespace wildfire::rigid
