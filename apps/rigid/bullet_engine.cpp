#include "rigid/engine.hpp"

#include <BulletCollision/CollisionShapes/btHeightfieldTerrainShape.h>
#include <btBulletDynamicsCommon.h>

#include <algorithm>
#include <cmath>

namespace wildfire::rigid {
namespace {

/// Bullet pads a hull by its margin, and the default of 4 cm shows as a gap.
constexpr float kHullMargin = 0.01F;

btVector3 toBullet(Vector3 vector) {
    return {vector.x, vector.y, vector.z};
}

Vector3 fromBullet(const btVector3& vector) {
    return {vector.x(), vector.y(), vector.z()};
}

btTransform toBullet(Vector3 position, Quaternion rotation) {
    return btTransform(btQuaternion(rotation.x, rotation.y, rotation.z, rotation.w).normalized(),
                       toBullet(position));
}

std::unique_ptr<btCollisionShape> makeHullShape(const btAlignedObjectArray<btVector3>& points) {
    auto shape = std::make_unique<btConvexHullShape>(points[0], points.size());
    shape->setMargin(kHullMargin);
    return shape;
}

std::unique_ptr<btCollisionShape> makeCylinderShape(const btVector3& half) {
    if (btFabs(half.x() - half.z()) < kHullMargin)
        return std::make_unique<btCylinderShape>(half);
    constexpr int kSides = 32;
    btAlignedObjectArray<btVector3> points;
    for (int side = 0; side < kSides; ++side) {
        const float angle = SIMD_2_PI * static_cast<float>(side) / kSides;
        for (const float end : {-1.0F, 1.0F})
            points.push_back(half * btVector3(btCos(angle), end, btSin(angle)));
    }
    return makeHullShape(points);
}

std::unique_ptr<btCollisionShape> makeSphereShape(const btVector3& half) {
    if (half[half.maxAxis()] - half[half.minAxis()] < kHullMargin)
        return std::make_unique<btSphereShape>(half.x());
    const btVector3 centre(0, 0, 0);
    const float radius = 1;
    auto ellipsoid = std::make_unique<btMultiSphereShape>(&centre, &radius, 1);
    ellipsoid->setMargin(kHullMargin);
    ellipsoid->setLocalScaling(half);
    return ellipsoid;
}

/// Owns its triangles.
class TriangleMeshShape : public btBvhTriangleMeshShape {
public:
    explicit TriangleMeshShape(std::unique_ptr<btTriangleMesh> triangles)
        : btBvhTriangleMeshShape(triangles.get(), true), triangles_(std::move(triangles)) {}

private:
    std::unique_ptr<btTriangleMesh> triangles_;
};

std::unique_ptr<btCollisionShape> makeMeshShape(const Hull& hull) {
    const auto getCorner = [&](std::size_t index) {
        return toBullet(hull.points[hull.triangles[index]]) * toBullet(hull.transform.scale);
    };
    auto triangles = std::make_unique<btTriangleMesh>();
    for (std::size_t first = 0; first < hull.triangles.size(); first += 3)
        triangles->addTriangle(getCorner(first), getCorner(first + 1), getCorner(first + 2));
    return std::make_unique<TriangleMeshShape>(std::move(triangles));
}

std::unique_ptr<btCollisionShape> makeBulletShape(const Hull& hull) {
    const btVector3 scale = toBullet(hull.transform.scale);
    const btVector3 half = (toBullet(hull.size) * scale).absolute() / 2;
    if (hull.shape == HullShape::Box)
        return std::make_unique<btBoxShape>(half);
    if (hull.shape == HullShape::Sphere)
        return makeSphereShape(half);
    if (hull.shape == HullShape::Cylinder)
        return makeCylinderShape(half);
    if (hull.shape == HullShape::Mesh)
        return makeMeshShape(hull);
    btAlignedObjectArray<btVector3> points;
    for (const Vector3 point : hull.points)
        points.push_back(toBullet(point) * scale);
    return makeHullShape(points);
}

/// A proxy's group and mask hold a LayerFilter, whose mask lists what to ignore.
struct BulletLayers : btOverlapFilterCallback {
    static LayerFilter getFilter(const btBroadphaseProxy* proxy) {
        return {static_cast<std::uint32_t>(proxy->m_collisionFilterGroup),
                static_cast<std::uint32_t>(proxy->m_collisionFilterMask)};
    }

    static bool isFixed(const btBroadphaseProxy* proxy) {
        return static_cast<const btCollisionObject*>(proxy->m_clientObject)->isStaticObject();
    }

    bool needBroadphaseCollision(btBroadphaseProxy* one, btBroadphaseProxy* other) const override {
        return !(isFixed(one) && isFixed(other)) && interact(getFilter(one), getFilter(other));
    }
};

/// Bullet multiplies the two coefficients, so nothing would bounce off a default floor. These are
/// Box2D's mixing rules.
void setContactMixingRules() {
    gCalculateCombinedRestitutionCallback = [](const btCollisionObject* one,
                                               const btCollisionObject* other) {
        return std::max(one->getRestitution(), other->getRestitution());
    };
    gCalculateCombinedFrictionCallback = [](const btCollisionObject* one,
                                            const btCollisionObject* other) {
        return std::sqrt(one->getFriction() * other->getFriction());
    };
}

/// The default pools take megabytes, and Bullet goes to the heap when they are full.
btDefaultCollisionConstructionInfo makePoolSettings() {
    btDefaultCollisionConstructionInfo pools;
    pools.m_defaultMaxPersistentManifoldPoolSize = 256;
    pools.m_defaultMaxCollisionAlgorithmPoolSize = 256;
    return pools;
}

btVector3 clampSpeed(const btVector3& velocity) {
    const float speed = velocity.length();
    return speed > kMaxSpeed ? velocity * (kMaxSpeed / speed) : velocity;
}

class BulletEngine : public PhysicsEngine {
public:
    explicit BulletEngine(const WorldDefinition& world)
        : configuration_(makePoolSettings()),
          dispatcher_(&configuration_),
          world_(&dispatcher_, &broadphase_, &solver_, &configuration_) {
        [[maybe_unused]] static const bool kMixed = (setContactMixingRules(), true);
        world_.getPairCache()->setOverlapFilterCallback(&layers_);
        world_.setForceUpdateAllAabbs(false);
        for (const DynamicBody& part : world.dynamicBodies)
            addDynamicBody(part, world.gravity);
        for (const StaticBody& part : world.staticBodies) {
            const Hull& hull = part.solid.hull;
            btRigidBody::btRigidBodyConstructionInfo info(0, nullptr,
                                                          retainShape(makeBulletShape(hull)));
            info.m_startWorldTransform = toBullet(hull.transform.position, hull.transform.rotation);
            add(info, part.contact, part.solid.collision);
        }
        for (const HeightMap& map : world.heightMaps)
            addHeightMap(map);
    }

    void applyForce(std::size_t part, Vector3 force, Vector3 torque) override {
        bodies_[part]->applyCentralForce(toBullet(force));
        bodies_[part]->applyTorque(toBullet(torque));
    }

    void step() override {
        world_.stepSimulation(kStepSeconds, 0);
        for (std::size_t part = 0; part < bodyData_.size(); ++part) {
            btRigidBody& body = *bodies_[part];
            body.setLinearVelocity(
                clampSpeed(body.getLinearVelocity() * bodyData_[part].linearRetention));
            body.setAngularVelocity(
                clampSpeed(body.getAngularVelocity() * bodyData_[part].angularRetention));
        }
    }

    Motion getMotion(std::size_t part) const override {
        const btRigidBody& body = *bodies_[part];
        const btTransform pose = body.getWorldTransform() * bodyData_[part].originFromCentre;
        const btQuaternion rotation = pose.getRotation();
        return {fromBullet(pose.getOrigin()),
                {rotation.x(), rotation.y(), rotation.z(), rotation.w()},
                fromBullet(body.getLinearVelocity()),
                fromBullet(body.getAngularVelocity())};
    }

private:
    struct BodyData {
        btTransform originFromCentre;
        float linearRetention;
        float angularRetention;
    };

    btCollisionShape* retainShape(std::unique_ptr<btCollisionShape> shape) {
        return shapes_.emplace_back(std::move(shape)).get();
    }

    btRigidBody& add(btRigidBody::btRigidBodyConstructionInfo info, Contact contact,
                     LayerFilter filter) {
        info.m_friction = contact.friction;
        info.m_restitution = contact.restitution;
        btRigidBody& body = *bodies_.emplace_back(std::make_unique<btRigidBody>(info));
        world_.addRigidBody(&body, static_cast<int>(filter.layers), static_cast<int>(filter.mask));
        return body;
    }

    /// Bullet centres the shape on its bounding box, and needs two heights a side.
    void addHeightMap(const HeightMap& map) {
        constexpr int kUpAxis = 1;
        if (map.columns < 2 || map.rows < 2)
            return;
        const auto [min, max] = std::ranges::minmax(map.heights);
        auto shape = std::make_unique<btHeightfieldTerrainShape>(
            map.columns, map.rows, map.heights.data(), min, max, kUpAxis, false);
        shape->setLocalScaling({map.cellSize, 1, map.cellSize});
        btRigidBody::btRigidBodyConstructionInfo info(0, nullptr, retainShape(std::move(shape)));
        info.m_startWorldTransform.setOrigin(
            toBullet(map.origin) + btVector3(static_cast<float>(map.columns) * map.cellSize,
                                             min + max,
                                             static_cast<float>(map.rows) * map.cellSize) /
                                       2);
        add(info, {}, {});
    }

    /// Bullet puts a body's origin at its centre of mass, with its axes along those of inertia.
    void addDynamicBody(const DynamicBody& part, float gravity) {
        const MassProperties properties = massProperties(part.floater);
        btMatrix3x3 inertia(toBullet(properties.inertia[0]), toBullet(properties.inertia[1]),
                            toBullet(properties.inertia[2]));
        btTransform centre(btMatrix3x3::getIdentity(), toBullet(properties.centre));
        inertia.diagonalize(centre.getBasis(), 1e-6F, 32);

        auto compound = std::make_unique<btCompoundShape>(false);
        for (const Hull& hull : part.floater.hulls) {
            const btTransform transform =
                toBullet(hull.transform.position, hull.transform.rotation);
            compound->addChildShape(centre.inverse() * transform,
                                    retainShape(makeBulletShape(hull)));
        }
        btRigidBody::btRigidBodyConstructionInfo info(
            properties.mass, nullptr, retainShape(std::move(compound)),
            {inertia[0][0], inertia[1][1], inertia[2][2]});
        info.m_startWorldTransform = toBullet(part.motion.position, part.motion.rotation) * centre;

        btRigidBody& body = add(info, part.body.contact, part.floater.collision);
        body.setActivationState(DISABLE_DEACTIVATION);
        body.setGravity({0, -gravity * part.body.gravityScale, 0});
        body.setLinearVelocity(toBullet(part.motion.velocity));
        if (part.body.lockRotation)
            body.setAngularFactor(0);
        else
            body.setAngularVelocity(toBullet(part.motion.angularVelocity));
        bodyData_.push_back({centre.inverse(), 1 / (1 + kStepSeconds * part.body.linearDamping),
                             1 / (1 + kStepSeconds * part.body.angularDamping)});
    }

    // The world is last, so that it is destroyed before all that it refers to.
    std::vector<std::unique_ptr<btCollisionShape>> shapes_;
    std::vector<std::unique_ptr<btRigidBody>> bodies_; ///< The dynamic bodies come first.
    std::vector<BodyData> bodyData_;
    BulletLayers layers_;
    btDefaultCollisionConfiguration configuration_;
    btCollisionDispatcher dispatcher_;
    btDbvtBroadphase broadphase_;
    btSequentialImpulseConstraintSolver solver_;
    btDiscreteDynamicsWorld world_;
};

} // namespace

std::unique_ptr<PhysicsEngine> makeBulletEngine(const WorldDefinition& world) {
    return std::make_unique<BulletEngine>(world);
}

} // namespace wildfire::rigid
