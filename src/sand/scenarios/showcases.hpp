#pragma once

#include "sand/scenarios/canvas.hpp"

namespace wildfire::scene {

/// Stands on the surface at `x`.
void drawPine(SandCanvas& canvas, int x, int height);

void drawVolcano(SandCanvas& canvas);
void drawHourglasses(SandCanvas& canvas);
void drawPowderKeg(SandCanvas& canvas);
void drawGarden(SandCanvas& canvas);
void drawSandbox(SandCanvas& canvas);

/// In physics_showcases.cpp.
void drawBoiler(SandCanvas& canvas);
void drawFountain(SandCanvas& canvas);
void drawDemolition(SandCanvas& canvas);

} // namespace wildfire::scene
