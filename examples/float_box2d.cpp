// A plank falls into a 2D pond. Wildfire computes the water's forces, and Box2D moves the plank.
#include <wildfire/water.hpp>

#include <box2d/box2d.h>

#include <cstdio>

namespace {

wildfire::Motion getMotion(const b2Body& body) {
    const b2Rot halfTurn(body.GetAngle() / 2);
    return {.position = {body.GetPosition().x, body.GetPosition().y},
            .rotation = {0, 0, halfTurn.s, halfTurn.c},
            .velocity = {body.GetLinearVelocity().x, body.GetLinearVelocity().y},
            .angularVelocity = {0, 0, body.GetAngularVelocity()}};
}

} // namespace

int main() {
    constexpr float kDensity = 0.4F; // Of water's 1,000 kg a cubic metre.
    const wildfire::Floater plank = {.hulls = {{wildfire::HullShape::Rectangle, {3, 1, 1}}},
                                     .density = kDensity};
    wildfire::WaterBody pond = wildfire::WaterBody::planar();
    pond.size = {32, 8};
    pond.transform.position.y = -4; // Its surface, the top edge, is then at y = 0.
    const wildfire::Device device;
    wildfire::WaterSim water(device, {}, {.bodies = {pond}, .floaters = {plank}});

    // The engine must have the solver's mass and gravity.
    b2World world({0, -water.settings().gravity});
    b2BodyDef definition;
    definition.type = b2_dynamicBody;
    definition.position = {0, 3};
    definition.angle = 0.5F;
    b2Body& body = *world.CreateBody(&definition);
    b2PolygonShape shape;
    shape.SetAsBox(1.5F, 0.5F);
    body.CreateFixture(&shape, 1000 * kDensity);

    for (int step = 0; step < 10 * wildfire::kWaterTicksPerSecond; ++step) {
        water.queue(wildfire::FloaterMove{plank.id, getMotion(body)});
        for (const wildfire::FloaterForce& push : water.tick().forces) {
            body.ApplyForceToCenter({push.force.x, push.force.y}, true);
            body.ApplyTorque(push.torque.z, true);
        }
        world.Step(1.0F / wildfire::kWaterTicksPerSecond, 8, 3);
    }
    std::printf("The plank floats at y = %.2f\n", body.GetPosition().y);
}
