// Keeps a Box2D world and a sand solver's bodies in step. Both use metres, with y down.
#pragma once

#include <wildfire/sand/bodies.hpp>

#include <box2d/box2d.h>

#include <map>

class Physics {
public:
    Physics(wildfire::SandSim& sand, const wildfire::SandBodySettings& settings);

    /// Its fixtures follow its cells, from the next step on.
    wildfire::SandBodyId addBody(const wildfire::SandShape& shape, b2Vec2 position, float density);

    /// Exchanges motions and forces, and steps Box2D. Tick the sand between two calls.
    void step();

    struct Body {
        b2Body* engineBody = nullptr;
        float density = 0;
        bool followsCells = true;             ///< If false, the caller provides its fixtures.
        wildfire::SandBodyReport report = {}; ///< Of the last step. Its boxes have expired.
    };

    /// A body disappears from here with its last cell.
    std::map<wildfire::SandBodyId, Body> bodies;

private:
    void createBody(wildfire::SandBodyId id, b2Vec2 position, float density);
    void applyReport(const wildfire::SandBodyReport& report);
    void replaceOutline(const wildfire::SandOutline& outline);

    wildfire::SandBodies sandBodies_;
    wildfire::SandBodySettings settings_;
    b2World world_;
    std::map<std::pair<int, int>, b2Body*> tiles_; ///< A static body for each tile's outline.
    std::vector<wildfire::SandBodyMotion> motions_;
};
