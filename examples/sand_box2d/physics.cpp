#include "physics.hpp"

namespace {

constexpr float kPieceDensity = 2400;

wildfire::SandVector toSand(b2Vec2 vector) {
    return {vector.x, vector.y};
}

wildfire::SandBodyMotion getMotion(wildfire::SandBodyId id, const b2Body& body) {
    // Box2D gives the inertia about the body's origin.
    const float inertia =
        body.GetInertia() - (body.GetMass() * body.GetLocalCenter().LengthSquared());
    return {.id = id,
            .position = toSand(body.GetPosition()),
            .angle = body.GetAngle(),
            .velocity = toSand(body.GetLinearVelocity()),
            .angularVelocity = body.GetAngularVelocity(),
            .mass = body.GetMass(),
            .inertia = body.IsFixedRotation() ? 0 : b2Max(inertia, 0.0F),
            .centreOfMass = toSand(body.GetLocalCenter())};
}

void destroyFixtures(b2Body& body) {
    while (body.GetFixtureList() != nullptr)
        body.DestroyFixture(body.GetFixtureList());
}

} // namespace

Physics::Physics(wildfire::SandSim& sand, const wildfire::SandBodySettings& settings)
    : sandBodies_(sand), settings_(settings), world_({0, settings.gravity}) {
    sandBodies_.configure(settings);
}

wildfire::SandBodyId Physics::addBody(const wildfire::SandShape& shape, b2Vec2 position,
                                      float density) {
    const wildfire::SandBodyId id = sandBodies_.add({shape});
    createBody(id, position, density);
    return id;
}

void Physics::createBody(wildfire::SandBodyId id, b2Vec2 position, float density) {
    b2BodyDef definition;
    definition.type = b2_dynamicBody;
    definition.position = position;
    bodies[id] = {world_.CreateBody(&definition), density};
}

void Physics::step() {
    motions_.clear();
    for (const auto& [id, body] : bodies)
        motions_.push_back(getMotion(id, *body.engineBody));
    const wildfire::SandBodyUpdate update = sandBodies_.update(motions_);

    for (const wildfire::SandOutline& outline : update.outlines)
        replaceOutline(outline);
    for (const wildfire::SandBodyReport& piece : update.pieces)
        createBody(piece.id, {piece.position.x, piece.position.y}, kPieceDensity);
    for (const wildfire::SandBodyReport& report : update.bodies)
        applyReport(report);
    world_.Step(settings_.timeStep, 8, 3);
}

void Physics::applyReport(const wildfire::SandBodyReport& report) {
    Body& body = bodies.at(report.id);
    b2Body& engineBody = *body.engineBody;
    if (report.cellCount == 0) {
        world_.DestroyBody(&engineBody);
        bodies.erase(report.id);
        sandBodies_.remove(report.id);
        return;
    }
    const float previousMass = engineBody.GetMass();
    if (report.hasNewShape && body.followsCells) {
        destroyFixtures(engineBody);
        for (const wildfire::SandRect& box : report.boxes) {
            const b2Vec2 half = (settings_.cellSize / 2) * b2Vec2(static_cast<float>(box.width),
                                                                  static_cast<float>(box.height));
            const b2Vec2 corner =
                settings_.cellSize * b2Vec2(static_cast<float>(box.x), static_cast<float>(box.y));
            b2PolygonShape shape;
            shape.SetAsBox(half.x, half.y, corner + half, 0);
            engineBody.CreateFixture(&shape, body.density)->SetFriction(0.6F);
        }
    }
    // The forces were computed for the mass before any cells burnt away.
    const float scale = previousMass > 0 ? engineBody.GetMass() / previousMass : 0;
    engineBody.ApplyForceToCenter(scale * b2Vec2(report.force.x, report.force.y), true);
    engineBody.ApplyTorque(scale * report.torque, true);
    body.report = report;
}

void Physics::replaceOutline(const wildfire::SandOutline& outline) {
    b2Body*& tile = tiles_[{outline.tile.x, outline.tile.y}];
    if (tile == nullptr) {
        const b2BodyDef definition;
        tile = world_.CreateBody(&definition);
    }
    destroyFixtures(*tile);
    const auto toMetres = [&](wildfire::SandPoint point) {
        return settings_.cellSize *
               b2Vec2(static_cast<float>(point.x), static_cast<float>(point.y));
    };
    for (const auto& [from, to] : outline.segments) {
        b2EdgeShape shape;
        shape.SetTwoSided(toMetres(from), toMetres(to));
        tile->CreateFixture(&shape, 0)->SetFriction(0.6F);
    }
}
