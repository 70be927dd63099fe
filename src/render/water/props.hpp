// The floaters and solids of an image, as convex props.
#pragma once

#include "render/water/water_frame.hpp"

#include <variant>

namespace wildfire::render {

/// Its shape is centred on its own origin; props.glsl reads it.
struct Prop {
    Placement placement;
    vec3 halfSize = {};
    std::uint32_t shape = kBoxProp;
    std::uint32_t finish = kPaintFinish;
    std::uint32_t colour = 0;     ///< As an Image's pixel.
    std::uint32_t firstPlane = 0; ///< In PropList::planes().
    std::uint32_t planeCount = 0;

    /// An open hull's cavity is its shape, scaled by this about the centre of its top. 0 for none.
    vec3 cavityScale = {};
    float flooded = 0; ///< As in Floater.

    std::variant<std::monostate, FloaterId, SolidId> owner = {};

    bool isOpen() const { return cavityScale.y > 0; }
    BoundingBox bounds() const;
};

/// Caches the shapes between frames, because computing a hull's faces is slow.
class PropList {
public:
    /// Extrapolates the floaters by `sinceTick` seconds, and adds a cutaway's slabs.
    void update(const WaterSim& sim, const water::View& view, const WaterFrame& waterFrame);

    std::span<const Prop> props() const { return props_; }

    /// Each is a face's normal, and its distance from the prop's origin.
    std::span<const vec4> planes() const { return planes_; }

private:
    struct Source {
        std::weak_ptr<const void> storage;
        std::uint64_t revision = 0;
        bool isPlanarView = false;
    };

    void shape(const WaterContent& content, bool isPlanarView);
    Prop makeProp(const Hull& hull);
    void addMeshTriangles(const WaterSolid& solid);
    void buildHullPlanes(Prop& prop, const Hull& hull);

    Source source_;
    std::vector<Prop> solids_;
    std::vector<Prop> hulls_; ///< In the order of their floaters, and in those floaters' axes.
    std::vector<vec4> planes_;
    std::vector<Prop> props_;
};

} // namespace wildfire::render
