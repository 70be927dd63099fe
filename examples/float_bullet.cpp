// A crate falls into a lake. Wildfire computes the water's forces, and Bullet moves the crate.
#include <wildfire/water.hpp>

#include <btBulletDynamicsCommon.h>

#include <cstdio>

namespace {

wildfire::Vector3 fromBullet(const btVector3& vector) {
    return {vector.x(), vector.y(), vector.z()};
}

wildfire::Motion getMotion(const btRigidBody& body) {
    const btQuaternion turn = body.getOrientation();
    return {.position = fromBullet(body.getCenterOfMassPosition()),
            .rotation = {turn.x(), turn.y(), turn.z(), turn.w()},
            .velocity = fromBullet(body.getLinearVelocity()),
            .angularVelocity = fromBullet(body.getAngularVelocity())};
}

} // namespace

int main() {
    const wildfire::Floater crate = {.hulls = {{.size = {2, 1, 2}}}, .density = 0.4F};
    const wildfire::WaterBody lake = {.name = "Lake", .size = {64, 64}, .depth = 8};
    const wildfire::Device device;
    wildfire::WaterSim water(device, {}, {.bodies = {lake}, .floaters = {crate}});

    // The engine must have the solver's mass and gravity.
    const wildfire::MassProperties weight = massProperties(crate);
    btBoxShape shape({1, 0.5F, 1});
    btRigidBody body(weight.mass, nullptr, &shape,
                     {weight.inertia[0].x, weight.inertia[1].y, weight.inertia[2].z});
    body.translate({0, 3, 0});
    body.setActivationState(DISABLE_DEACTIVATION);

    btDefaultCollisionConfiguration configuration;
    btCollisionDispatcher dispatcher(&configuration);
    btDbvtBroadphase broadphase;
    btSequentialImpulseConstraintSolver solver;
    btDiscreteDynamicsWorld world(&dispatcher, &broadphase, &solver, &configuration);
    world.setGravity({0, -water.settings().gravity, 0});
    world.addRigidBody(&body);

    for (int step = 0; step < 10 * wildfire::kWaterTicksPerSecond; ++step) {
        water.queue(wildfire::FloaterMove{crate.id, getMotion(body)});
        const wildfire::WaterTick tick = water.tick();
        for (const wildfire::FloaterForce& push : tick.forces) {
            body.applyCentralForce({push.force.x, push.force.y, push.force.z});
            body.applyTorque({push.torque.x, push.torque.y, push.torque.z});
        }
        for (const wildfire::WaterEvent& event : tick.events) {
            if (event.kind != wildfire::WaterEventKind::Occupied)
                std::printf("tick %d: %s\n", step + 1, water.signalName(event).c_str());
        }
        world.stepSimulation(1.0F / wildfire::kWaterTicksPerSecond, 0);
    }
    std::printf("The crate floats at y = %.2f\n", body.getCenterOfMassPosition().y());
}
