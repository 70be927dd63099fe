#include "game.hpp"

#include <algorithm>
#include <cmath>

namespace {

using wildfire::SandPoint;
using wildfire::SandShape;

constexpr int kTicksPerFrame = 4;
constexpr float kWalkSpeed = 3;
constexpr float kWalkAcceleration = 30;
constexpr float kJumpSpeed = 5.5F;
constexpr float kClimbSpeed = 2;
constexpr float kMinerRadius = 0.35F;
constexpr float kMinerHalfHeight = 0.4F; ///< Between the centres of its two round ends.
constexpr float kDigDistance = 6;        ///< In cells, as is the radius.
constexpr int kDigRadius = 10;

wildfire::SandSettings makeSettings() {
    wildfire::SandSettings settings = {.width = Game::kWidth, .height = Game::kHeight};
    settings.materials.materials.push_back(
        {.name = "miner", .symbol = U'@', .look = {.colour = {240, 70, 60}, .grain = 0}});
    return settings;
}

bool isStandingOnSolid(const b2Body& body) {
    for (const b2ContactEdge* edge = body.GetContactList(); edge != nullptr; edge = edge->next) {
        b2WorldManifold manifold;
        edge->contact->GetWorldManifold(&manifold);
        if (edge->contact->IsTouching() &&
            manifold.points[0].y > body.GetPosition().y + kMinerHalfHeight + (kMinerRadius / 4))
            return true;
    }
    return false;
}

} // namespace

Game::Game()
    : sand(wildfire::Device(), makeSettings()),
      physics(sand, {.cellSize = kCellSize,
                     .timeStep = 1.0F / kFramesPerSecond,
                     .maxPieceCells = 2000,
                     .minPieceCells = 12}),
      pixels(std::size_t{kWidth} * kHeight) {
    buildLevel();
    addMiner();
    sand.tick();
    drawTile({{0, 0, kWidth, kHeight}, sand.cells()});
}

void Game::buildLevel() {
    const auto getId = [&](const char* name) {
        return sand.materials().id(name);
    };
    const auto paintBox = [&](const char* name, SandPoint from, SandPoint to) {
        sand.queue({getId(name), from, to, 0, wildfire::SandBrush::Box});
    };
    const auto paintLine = [&](const char* name, SandPoint from, SandPoint to, int radius) {
        sand.queue({getId(name), from, to, radius});
    };
    paintLine("stone", {250, 96}, {262, 70}, 22); // A hill, with a ledge over the pit.
    paintLine("stone", {250, 58}, {206, 50}, 3);
    paintLine("stone", {204, 48}, {204, 52}, 8);
    paintBox("stone", {0, 96}, {kWidth, kHeight});
    paintBox("wall", {0, kHeight - 4}, {kWidth, kHeight});
    paintLine("empty", {62, 96}, {104, 96}, 30);
    paintLine("empty", {160, 100}, {196, 100}, 22);
    paintBox("empty", {142, 100}, {214, 134});
    const auto fillEmpty = [&](const char* name, SandPoint from, SandPoint to) {
        sand.queue({getId(name), from, to, 0, wildfire::SandBrush::Box, 100, true});
    };
    fillEmpty("water", {30, 100}, {136, 130});
    fillEmpty("sand", {137, 96}, {220, 136});
    paintLine("torch", {298, 96}, {302, 96}, 0);

    const auto addCrate = [&](const char* name, b2Vec2 position, b2Vec2 size, float density) {
        return physics.addBody(SandShape::box(getId(name), size.x, size.y), position, density);
    };
    floatingCrate = addCrate("wood", {6.5F, 6}, {2, 1.2F}, 450);
    physics.bodies.at(floatingCrate).engineBody->SetAngularVelocity(1);
    addCrate("wood", {10, 4}, {1.4F, 1.4F}, 300);
    ironCrate = addCrate("metal", {16, 7}, {1.4F, 1.4F}, 7800);
    restingCrate = addCrate("wood", {18.5F, 8}, {1.2F, 1}, 500);
    burningCrate = addCrate("wood", {30, 8.8F}, {1.6F, 1.6F}, 500);
    addCrate("wood", {30.2F, 7}, {1.2F, 1.2F}, 500);
}

void Game::addMiner() {
    const SandShape capsule = {sand.materials().id("miner"),
                               {{0, -kMinerHalfHeight}, {0, kMinerHalfHeight}},
                               kMinerRadius};
    miner = physics.addBody(capsule, {1.5F, 8.8F}, 800);
    Physics::Body& body = physics.bodies.at(miner);
    body.followsCells = false;
    body.engineBody->SetFixedRotation(true);
    for (const float y : {-kMinerHalfHeight, 0.0F, kMinerHalfHeight}) {
        b2CircleShape circle;
        circle.m_p = {0, y};
        circle.m_radius = kMinerRadius;
        // The circles overlap, so they are lighter than the capsule that they approximate.
        body.engineBody->CreateFixture(&circle, body.density * 0.8F)->SetFriction(0);
    }
}

SandPoint Game::getPosition(wildfire::SandBodyId id) const {
    const b2Vec2 position = physics.bodies.at(id).engineBody->GetPosition();
    return {static_cast<int>(position.x / kCellSize), static_cast<int>(position.y / kCellSize)};
}

void Game::controlMiner(const GameInput& input) {
    const Physics::Body& body = physics.bodies.at(miner);
    b2Vec2 velocity = body.engineBody->GetLinearVelocity();
    const bool hasFooting = body.report.powderContacts > 0 || body.report.liquidContacts > 8 ||
                            isStandingOnSolid(*body.engineBody);
    const auto direction = static_cast<float>(input.walk);
    const bool isBlocked = input.walk != 0 && velocity.x * direction < kWalkSpeed / 2;
    if (hasFooting && (input.jumps || (isBlocked && body.report.powderContacts > 0)))
        velocity.y = std::min(velocity.y, input.jumps ? -kJumpSpeed : -kClimbSpeed);
    constexpr float kMaxChange = kWalkAcceleration / kFramesPerSecond;
    velocity.x += std::clamp((direction * kWalkSpeed) - velocity.x, -kMaxChange, kMaxChange);
    body.engineBody->SetLinearVelocity(velocity);

    const wildfire::SandMaterials& set = sand.materials();
    if (input.digs) {
        const auto [x, y] = getPosition(miner);
        b2Vec2 aim(static_cast<float>(input.target.x - x), static_cast<float>(input.target.y - y));
        aim.Normalize();
        aim *= kDigDistance;
        sand.queue({.from = {x + static_cast<int>(aim.x), y + static_cast<int>(aim.y) - 2},
                    .radius = kDigRadius,
                    .percent = 25,
                    .excluded = {wildfire::kSandWall, set.id("miner"), set.id("water")}});
    }
    if (input.ignites)
        sand.queue(
            {.material = set.id("fire"), .from = input.target, .radius = 3, .onlyEmpty = true});
}

void Game::runFrame(const GameInput& input) {
    controlMiner(input);
    physics.step();
    sand.submit(kTicksPerFrame);
    changedTiles_.clear();
    while (sand.ticksInFlight() > 0) {
        const auto bits = sand.wait().changed.bits;
        changedTiles_.resize(bits.size());
        std::ranges::transform(bits, changedTiles_, changedTiles_.begin(), std::bit_or());
    }
    for (const wildfire::SandRectCells& tile : sand.readTiles({kWidth, kHeight, changedTiles_}))
        drawTile(tile);
}

void Game::drawTile(const wildfire::SandRectCells& tile) {
    const wildfire::SandId* cell = tile.cells.data();
    for (int y = tile.rect.y; y < tile.rect.y + tile.rect.height; ++y) {
        const std::array sky = {40 + (y / 2), 60 + (y / 2), 110 + (y / 2)};
        for (int x = tile.rect.x; x < tile.rect.x + tile.rect.width; ++x, ++cell) {
            const wildfire::SandLook& look = sand.materials().materials[*cell].look;
            const double opacity = *cell == wildfire::kSandEmpty ? 0 : look.opacity;
            for (std::size_t channel = 0; channel < sky.size(); ++channel)
                pixels[(y * kWidth) + x][channel] = static_cast<std::uint8_t>(
                    std::lerp(sky[channel], look.colour[channel], opacity));
        }
    }
}
