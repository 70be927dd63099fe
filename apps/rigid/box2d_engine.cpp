#include "rigid/engine.hpp"

#include <box2d/box2d.h>

#include <algorithm>
#include <cmath>

namespace wildfire::rigid {
namespace {

constexpr int kVelocityIterations = 8;
constexpr int kPositionIterations = 3;

b2Vec2 toBox2d(Vector3 vector) {
    return {vector.x, vector.y};
}

float getAngle(Quaternion rotation) {
    return 2 * std::atan2(rotation.z, rotation.w);
}

/// Anticlockwise, by Andrew's monotone chain. Box2D's own takes no more than eight points.
std::vector<b2Vec2> computeConvexOutline(std::vector<b2Vec2> points) {
    std::ranges::sort(points, {}, [](b2Vec2 point) { return std::pair(point.x, point.y); });
    std::vector<b2Vec2> outline;
    for (int half = 0; half < 2; ++half) {
        const std::size_t start = outline.size();
        for (const b2Vec2 point : points) {
            while (outline.size() >= start + 2 &&
                   b2Cross(outline.back() - outline[outline.size() - 2], point - outline.back()) <=
                       0)
                outline.pop_back();
            outline.push_back(point);
        }
        outline.pop_back();
        std::ranges::reverse(points);
    }
    return outline;
}

/// Scaled, but not rotated or translated. An ellipse becomes a polygon.
std::vector<b2Vec2> getCorners(const Hull& hull) {
    constexpr int kEllipseSides = 20;
    const b2Vec2 half = 0.5F * toBox2d(hull.size);
    std::vector<b2Vec2> corners;
    if (hull.shape == HullShape::Rectangle) {
        corners = {-half, {half.x, -half.y}, half, {-half.x, half.y}};
    } else if (hull.shape == HullShape::Polygon) {
        std::ranges::transform(hull.points, std::back_inserter(corners), toBox2d);
    } else {
        for (int side = 0; side < kEllipseSides; ++side) {
            const b2Rot rotation(2 * b2_pi * static_cast<float>(side) / kEllipseSides);
            corners.emplace_back(half.x * rotation.c, half.y * rotation.s);
        }
    }
    for (b2Vec2& corner : corners)
        corner = {corner.x * hull.transform.scale.x, corner.y * hull.transform.scale.y};
    return corners;
}

/// b2PolygonShape::Set would abort on a sliver, which a scene may well hold.
b2PolygonShape makePolygon(std::span<const b2Vec2> corners) {
    b2PolygonShape polygon;
    polygon.m_count = static_cast<int>(corners.size());
    for (std::size_t i = 0; i < corners.size(); ++i) {
        polygon.m_vertices[i] = corners[i];
        polygon.m_normals[i] = b2Cross(corners[(i + 1) % corners.size()] - corners[i], 1.0F);
        polygon.m_normals[i].Normalize();
    }
    return polygon;
}

/// `origin` is the body's, in the hull's outer axes.
void attachHull(b2Body& body, b2FixtureDef fixture, const Hull& hull, b2Vec2 origin) {
    const b2Transform transform(toBox2d(hull.transform.position) - origin,
                                b2Rot(getAngle(hull.transform.rotation)));
    const float width = std::abs(hull.size.x * hull.transform.scale.x);
    const float height = std::abs(hull.size.y * hull.transform.scale.y);
    if (hull.shape == HullShape::Circle && std::abs(width - height) < b2_linearSlop) {
        b2CircleShape circle;
        circle.m_p = transform.p;
        circle.m_radius = width / 2;
        fixture.shape = &circle;
        body.CreateFixture(&fixture);
        return;
    }

    std::vector<b2Vec2> outline = getCorners(hull);
    for (b2Vec2& corner : outline)
        corner = b2Mul(transform, corner);
    outline = computeConvexOutline(std::move(outline));
    // A long outline is cut into a fan of pieces that share its first corner.
    while (outline.size() >= 3) {
        const auto count = std::min<std::ptrdiff_t>(std::ssize(outline), b2_maxPolygonVertices);
        const b2PolygonShape piece = makePolygon(std::span(outline).first(count));
        fixture.shape = &piece;
        body.CreateFixture(&fixture);
        outline.erase(outline.begin() + 1, outline.begin() + count - 1);
    }
}

/// Each fixture's user data is its index in `filters`.
struct Box2dLayers : b2ContactFilter {
    std::vector<LayerFilter> filters;

    bool ShouldCollide(b2Fixture* one, b2Fixture* other) override {
        return interact(filters[one->GetUserData().pointer], filters[other->GetUserData().pointer]);
    }
};

class Box2dEngine : public PhysicsEngine {
public:
    explicit Box2dEngine(const WorldDefinition& world) : world_({0, -world.gravity}) {
        world_.SetAllowSleeping(false);
        world_.SetContactFilter(&layers_);
        for (const DynamicBody& part : world.dynamicBodies)
            addDynamicBody(part);
        const b2BodyDef staticDefinition;
        b2Body& ground = *world_.CreateBody(&staticDefinition);
        for (const StaticBody& part : world.staticBodies)
            attachHull(ground, makeFixture(part.contact, part.solid.collision), part.solid.hull,
                       {0, 0});
    }

    void applyForce(std::size_t part, Vector3 force, Vector3 torque) override {
        bodies_[part]->ApplyForceToCenter(toBox2d(force), true);
        bodies_[part]->ApplyTorque(torque.z, true);
    }

    void step() override { world_.Step(kStepSeconds, kVelocityIterations, kPositionIterations); }

    Motion getMotion(std::size_t part) const override {
        const b2Body& body = *bodies_[part];
        const b2Vec2 origin = body.GetWorldPoint(-centres_[part]);
        const b2Rot halfRotation(body.GetAngle() / 2);
        return {{origin.x, origin.y, 0},
                {0, 0, halfRotation.s, halfRotation.c},
                {body.GetLinearVelocity().x, body.GetLinearVelocity().y, 0},
                {0, 0, body.GetAngularVelocity()}};
    }

private:
    b2FixtureDef makeFixture(Contact contact, LayerFilter filter) {
        b2FixtureDef fixture;
        fixture.friction = contact.friction;
        fixture.restitution = contact.restitution;
        fixture.userData.pointer = layers_.filters.size();
        layers_.filters.push_back(filter);
        return fixture;
    }

    /// The body's origin is put at its centre of mass, where its inertia is known exactly.
    void addDynamicBody(const DynamicBody& part) {
        const MassProperties properties = massProperties(part.floater);
        const b2Vec2 centre = toBox2d(properties.centre);
        b2BodyDef definition;
        definition.type = b2_dynamicBody;
        definition.angle = getAngle(part.motion.rotation);
        definition.position =
            toBox2d(part.motion.position) + b2Mul(b2Rot(definition.angle), centre);
        definition.linearVelocity = toBox2d(part.motion.velocity);
        definition.angularVelocity = part.body.lockRotation ? 0 : part.motion.angularVelocity.z;
        definition.linearDamping = part.body.linearDamping;
        definition.angularDamping = part.body.angularDamping;
        definition.gravityScale = part.body.gravityScale;
        definition.fixedRotation = part.body.lockRotation;

        b2Body& body = *bodies_.emplace_back(world_.CreateBody(&definition));
        centres_.push_back(centre);
        const b2FixtureDef fixture = makeFixture(part.body.contact, part.floater.collision);
        for (const Hull& hull : part.floater.hulls)
            attachHull(body, fixture, hull, centre);
        const b2MassData mass = {properties.mass, {0, 0}, properties.inertia[2].z};
        body.SetMassData(&mass);
    }

    Box2dLayers layers_;
    b2World world_;
    std::vector<b2Body*> bodies_;
    std::vector<b2Vec2> centres_;
};

} // namespace

std::unique_ptr<PhysicsEngine> makeBox2dEngine(const WorldDefinition& world) {
    return std::make_unique<Box2dEngine>(world);
}

} // namespace wildfire::rigid
