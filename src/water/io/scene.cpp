// Converts each type of node to its part of a WaterScene.
#include "base/format.hpp"
#include "water/io/shapes.hpp"
#include "water/io/water_node.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <ranges>

namespace wildfire::formats::scn {
namespace {

/// In the order of kTypeStems.
enum class NodeRole {
    Plain,
    Water,
    Rigid,
    Static,
    Area,
    Character,
    Shape,
    Emitter,
    Camera,
    Mesh,
    Other
};

constexpr std::array<std::string_view, 10> kTypeStems = {
    "Node",          "WaterBody",      "RigidBody",           "StaticBody", "Area",
    "CharacterBody", "CollisionShape", "PhysicsForceEmitter", "Camera",     "MeshInstance"};

/// The type without its 2D or 3D.
std::string_view getTypeStem(const Node& node) {
    const std::string folded = foldName(node.type);
    const bool hasSuffix = folded.ends_with("2d") || folded.ends_with("3d");
    return std::string_view(node.type).substr(0, node.type.size() - (hasSuffix ? 2 : 0));
}

NodeRole getRole(const Node& node) {
    if (node.type.empty() || namesMatch(node.type, "Node"))
        return NodeRole::Plain;
    const std::string_view stem = getTypeStem(node);
    const std::optional<std::size_t> index = findName(stem, kTypeStems);
    return index && stem != node.type ? static_cast<NodeRole>(*index) : NodeRole::Other;
}

bool isPhysicsBody(NodeRole role) {
    return role >= NodeRole::Rigid && role <= NodeRole::Character;
}

/// Perro removes a node with this tag, and its descendants, from all but playtest builds.
bool isPlaytestOnly(const Node& node) {
    constexpr int kMaxTagCount = 256; // Bounds the cost of one long list that many nodes share.
    const auto isTag = [](const Field& item) {
        return item.term->text == "playtest_include";
    };
    return std::ranges::any_of(node.header, [&](const Field& field) {
        return field.name == "tags" &&
               std::ranges::any_of(std::views::take(field.term->parts, kMaxTagCount), isTag);
    });
}

FieldRules makeContactRules(Contact& contact, bool& isEnabled) {
    return {bindField("friction", contact.friction, kNonNegative),
            bindField("restitution", contact.restitution, kUnitRange),
            bindField("enabled", isEnabled)};
}

EmitterProfile readProfile(const Entry& entry) {
    using enum EmitterProfile;
    return entry.choice<EmitterProfile>({{"lift", Lift},
                                         {"explosion", Explosion},
                                         {"current", Current},
                                         {"vortex", Vortex},
                                         {"custom", Custom}});
}

class SceneBuilder {
public:
    SceneBuilder(const ExpandedScene& scene, FieldReader& reader, ScnFile& file)
        : nodes_(scene.nodes()),
          tree_(scene),
          reader_(reader),
          file_(file),
          content_(file.scene.content),
          roles_(nodes_.size()),
          owningBodies_(nodes_.size()),
          parts_(nodes_.size()),
          isExcluded_(nodes_.size()) {
        std::ranges::transform(nodes_, roles_.begin(), getRole);
        for (const std::size_t index : tree_.getTopologicalOrder()) {
            const std::optional<std::size_t> parent = tree_.getParent(index);
            isExcluded_[index] = isPlaytestOnly(nodes_[index]) || (parent && isExcluded_[*parent]);
            if (parent && !isExcluded_[index] &&
                (roles_[index] == NodeRole::Shape || !tree_.isTopLevel(index)))
                owningBodies_[index] =
                    isPhysicsBody(roles_[*parent]) ? parent : owningBodies_[*parent];
        }
        for (std::size_t index = 0; index < nodes_.size(); ++index) {
            if (const std::optional<std::size_t> body = owningBodies_[index])
                parts_[*body].push_back(index);
        }
    }

    void build() {
        for (std::size_t index = 0; index < nodes_.size(); ++index) {
            if (isExcluded_[index]) {
                file_.skipped.push_back({nodes_[index].key, "playtest-only node"});
                continue;
            }
            readHeader(nodes_[index]);
            add(index);
        }
    }

private:
    void readHeader(const Node& node) {
        const auto skipScript = [&](const Entry& entry) {
            if (!entry.isKeyword("null"))
                file_.skipped.push_back({node.key, std::string(entry.name())});
        };
        reader_.apply(
            node.header,
            {{"script", skipScript}, {"parent root_of name tags script_vars clear_script"}},
            formatText("outside its [Type] block, [{}]", node.key));
    }

    void add(std::size_t index) {
        const Node& node = nodes_[index];
        switch (roles_[index]) {
        case NodeRole::Plain:
            return reader_.apply(node, {});
        case NodeRole::Water:
            warnIfParentIsRigid(index);
            return content_.bodies.push_back(
                readWaterNode(reader_, node, tree_.getWorldTransform(index)));
        case NodeRole::Rigid:
            return addRigidBody(index);
        case NodeRole::Character:
            return addCharacter(index);
        case NodeRole::Static:
            return addStaticBody(index);
        case NodeRole::Shape:
            return checkShapeHasBody(index);
        case NodeRole::Emitter:
            return addEmitter(index);
        case NodeRole::Camera:
            return addCamera(index);
        default:
            warnIfMisspelt(node);
            file_.skipped.push_back({node.key, node.type});
        }
    }

    void warnIfMisspelt(const Node& node) {
        const std::string_view stem = getTypeStem(node);
        const NearestName nearest = findNearestName(stem, kTypeStems);
        const bool isExact = namesMatch(stem, nearest.name) && stem != node.type;
        if (nearest.isTypo && !isExact)
            reader_.warn(node.typeOffset,
                         formatText("{} is not a type that is simulated; did you mean {}{}?",
                                    node.type, nearest.name, isPlanarNode(node) ? "2D" : "3D"));
    }

    void warnIfParentIsRigid(std::size_t index) {
        const std::optional<std::size_t> body = owningBodies_[index];
        if (body && roles_[*body] == NodeRole::Rigid)
            reader_.warn(nodes_[index].offset,
                         formatText("[{}] starts where [{}] puts it, but does not move with it",
                                    nodes_[index].key, nodes_[*body].key));
    }

    void checkShapeHasBody(std::size_t index) {
        const Node& node = nodes_[index];
        const std::optional<std::size_t> body = owningBodies_[index];
        if (!body)
            reader_.warn(node.offset,
                         formatText("[{}] has no effect, since its parent is no body", node.key));
        else if (isPlanarNode(nodes_[*body]) != isPlanarNode(node))
            reader_.sources().failAt(node.typeOffset,
                                     formatText("a {} cannot belong to the {} [{}]", node.type,
                                                nodes_[*body].type, nodes_[*body].key));
    }

    /// In the body's own axes, unless it is static.
    std::vector<Hull> readHulls(std::size_t body) {
        const bool planar = isPlanarNode(nodes_[body]);
        const auto frame = roles_[body] != NodeRole::Static ? std::optional(body) : std::nullopt;
        std::vector<Hull> hulls;
        for (const std::size_t part : parts_[body]) {
            if (roles_[part] != NodeRole::Shape)
                continue;
            checkShapeHasBody(part);
            std::optional<Hull> hull = Hull{planar ? HullShape::Rectangle : HullShape::Box};
            const auto readShape = [&](const Entry& entry) {
                hull = readHull(reader_, entry, planar);
            };
            const auto skipMesh = [&](const Entry& entry) {
                warnAboutMeshShape(reader_, entry);
                hull.reset();
            };
            float wallThickness = 0;
            reader_.apply(nodes_[part], {{"shape", readShape},
                                         {"trimesh", skipMesh},
                                         bindField("wall_thickness", wallThickness, kNonNegative)});
            if (!hull)
                continue;
            hull->wallThickness = wallThickness;
            hulls.push_back(tree_.transformHull(std::move(*hull), part, frame));
        }
        return hulls;
    }

    /// Takes the colour of the body's first mesh that has one. Meshes are not validated, so this
    /// never throws.
    void readMeshColour(std::size_t body, Rgba& colour) const {
        for (const std::size_t part : parts_[body]) {
            for (const Field& field : nodes_[part].fields) {
                const auto base = Entry(reader_.sources(), field).find("base_color_factor");
                if (!base || !base->is(TermKind::Vector) || base->term().parts.size() < 3)
                    continue;
                const auto channel = [&](std::size_t index) {
                    const double number = base->term().parts[index].term->number;
                    return static_cast<float>(std::clamp(number, 0.0, 1.0));
                };
                colour = {channel(0), channel(1), channel(2)};
                return;
            }
        }
    }

    void addRigidBody(std::size_t index) {
        const Node& node = nodes_[index];
        const bool planar = isPlanarNode(node);
        Floater floater;
        RigidBody rigid = {.name = node.key};
        Motion& motion = floater.motion;
        bool isEnabled = true;
        FieldRules rules = makeContactRules(rigid.contact, isEnabled);
        const auto readAngularVelocity = [&](const Entry& entry) {
            motion.angularVelocity = planar ? Vector3{0, 0, entry.number()} : entry.vector(false);
        };
        const auto readMass = [&](const Entry& entry) {
            const float mass = entry.number(kNonNegative);
            floater.mass = mass > 0 ? std::optional(mass) : std::nullopt;
        };
        const auto readDrag = [&](const Entry& entry) {
            const Vector3 drag = entry.vector(planar, kPositive);
            floater.drag = {drag.x, drag.y, planar ? 1 : drag.z};
        };
        rules.insert(rules.end(),
                     {bindField("density", floater.density, kPositive),
                      {"mass", readMass},
                      {"water_drag", readDrag},
                      bindField("water_angular_drag", floater.angularDrag, kPositive),
                      bindField("flooded", floater.flooded, kUnitRange),
                      bindField("gravity_scale", rigid.gravityScale, {-1000, 1000}),
                      bindField("linear_damping", rigid.linearDamping, kNonNegative),
                      bindField("angular_damping", rigid.angularDamping, kNonNegative),
                      bindField("lock_rotation", rigid.lockRotation),
                      {"linear_velocity velocity",
                       [&](const Entry& entry) { motion.velocity = entry.vector(planar); }},
                      {"angular_velocity", readAngularVelocity},
                      {"can_sleep continuous_collision_detection ccd"}});
        reader_.apply(node, std::move(rules), &floater.collision);
        if (!isEnabled)
            return file_.skipped.push_back({node.key, "disabled " + node.type});
        addFloater(index, std::move(floater), std::move(rigid));
    }

    /// A character is skipped unless it asks for the water's events.
    void addCharacter(std::size_t index) {
        const Node& node = nodes_[index];
        const auto isSensorField = [&](const Field& field) {
            return namesMatch(field.name, "water_sensor");
        };
        Floater floater;
        if (std::ranges::any_of(node.fields, isSensorField))
            reader_.apply(node, {bindField("water_sensor", floater.sensor)}, &floater.collision);
        if (!floater.sensor)
            return file_.skipped.push_back({node.key, node.type});
        addFloater(index, std::move(floater), {.name = node.key});
    }

    /// Gives `floater` its id, and the node's pose, hulls and colour.
    void addFloater(std::size_t index, Floater floater, RigidBody rigid) {
        const Node& node = nodes_[index];
        const bool planar = isPlanarNode(node);
        const Transform pose = tree_.getWorldTransform(index).transform;
        floater.id = static_cast<FloaterId>(content_.floaters.size());
        floater.motion.position = pose.position;
        floater.motion.rotation = pose.rotation;
        floater.hulls = readHulls(index);
        if (floater.hulls.empty()) {
            reader_.warn(node.offset, formatText("[{}] has no shape, so it is given a unit {}",
                                                 node.key, planar ? "square" : "cube"));
            floater.hulls = {tree_.transformHull({planar ? HullShape::Rectangle : HullShape::Box},
                                                 index, index)};
        }
        readMeshColour(index, floater.colour);
        reader_.checkAt(node, [&] { validate(floater); });
        content_.floaters.push_back(std::move(floater));
        file_.scene.rigidBodies.push_back(std::move(rigid));
    }

    void addStaticBody(std::size_t index) {
        const Node& node = nodes_[index];
        WaterSolid solid;
        Contact contact;
        bool isEnabled = true;
        FieldRules rules = makeContactRules(contact, isEnabled);
        rules.push_back({"density"});
        reader_.apply(node, std::move(rules), &solid.collision);
        if (!isEnabled)
            return file_.skipped.push_back({node.key, "disabled " + node.type});

        warnIfParentIsRigid(index);
        readMeshColour(index, solid.colour);
        const std::vector<Hull> hulls = readHulls(index);
        if (hulls.empty())
            reader_.warn(node.offset, formatText("[{}] has no shape, so no effect", node.key));
        for (const Hull& hull : hulls) {
            solid.id = static_cast<SolidId>(content_.solids.size());
            solid.hull = hull;
            reader_.checkAt(node, [&] { validate(solid); });
            content_.solids.push_back(solid);
            file_.scene.solidContacts.push_back(contact);
        }
    }

    void addEmitter(std::size_t index) {
        const Node& node = nodes_[index];
        std::vector<DelayedEmitter>& delayed = file_.scene.delayedEmitters;
        WaterEmitter emitter = {
            .id = static_cast<EmitterId>(content_.emitters.size() + delayed.size()),
            .planar = isPlanarNode(node),
            .position = tree_.getWorldTransform(index).transform.position};
        // Perro's defaults differ between 2D and 3D.
        emitter.profile = emitter.planar ? EmitterProfile::Lift : EmitterProfile::Explosion;
        emitter.pulse = !emitter.planar;
        float delay = 0;
        const auto readVectors = [&](const Entry& entry) {
            emitter.vectors = entry.vectors(emitter.planar);
        };
        reader_.apply(
            node,
            {{"profile", [&](const Entry& entry) { emitter.profile = readProfile(entry); }},
             {"vectors forces", readVectors},
             bindField("radius range", emitter.radius, kPositive),
             bindField("strength intensity", emitter.strength),
             bindField("falloff", emitter.falloff, kNonNegative),
             bindField("duration", emitter.duration, kNonNegative),
             bindField("pulse", emitter.pulse),
             bindField("interval", emitter.interval, kNonNegative),
             bindField("delay", delay, kNonNegative),
             bindField("affect_bodies bodies", emitter.affectBodies),
             bindField("affect_water water", emitter.affectWater),
             bindField("enabled", emitter.enabled)},
            &emitter.collision);
        warnIfParentIsRigid(index);
        reader_.checkAt(node, [&] { validate(emitter); });
        if (const std::uint64_t ticks = std::llround(delay * kWaterTicksPerSecond); ticks > 0)
            delayed.push_back({std::move(emitter), ticks + 1});
        else
            content_.emitters.push_back(std::move(emitter));
    }

    void addCamera(std::size_t index) {
        bool isActive = false;
        for (const Field& field : nodes_[index].fields) {
            if (namesMatch(field.name, "active"))
                isActive = Entry(reader_.sources(), field).boolean();
        }
        if (isActive)
            content_.camera = tree_.getWorldTransform(index).transform.position;
        else
            file_.skipped.push_back({nodes_[index].key, "inactive " + nodes_[index].type});
    }

    const std::vector<Node>& nodes_;
    NodeTree tree_;
    FieldReader& reader_;
    ScnFile& file_;
    WaterContent& content_;
    std::vector<NodeRole> roles_;
    std::vector<std::optional<std::size_t>>
        owningBodies_;                            ///< The nearest ancestor that holds shapes.
    std::vector<std::vector<std::size_t>> parts_; ///< For each body, its descendants.
    std::vector<bool> isExcluded_;
};

} // namespace
} // namespace wildfire::formats::scn

namespace wildfire {

ScnFile readScn(const Source& source, const ScnSettings& settings) {
    using namespace formats::scn;
    const ExpandedScene scene(source, settings);
    ScnFile file = {.scene = {.name = formats::getFileStem(source.name)}};
    FieldReader reader(scene.sources(), source.name, file);
    SceneBuilder(scene, reader, file).build();
    reader.finish();
    return file;
}

} // namespace wildfire
