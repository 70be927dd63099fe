// The showcases of heat, pressure and momentum.
#include "sand/scenarios/showcases.hpp"

namespace wildfire::scene {
namespace {

/// A bowl whose rim is at `level`.
void drawBowl(SandCanvas& canvas, int centre, int halfWidth, int level, int depth) {
    canvas.drawLine({"stone"},
                    {{centre - halfWidth, level},
                     {centre - (halfWidth * 3 / 4), level - depth},
                     {centre + (halfWidth * 3 / 4), level - depth},
                     {centre + halfWidth, level}},
                    14);
}

/// Wooden storeys that hold `filling` on top of gunpowder, with a fuse up the middle.
void drawTower(SandCanvas& canvas, int left, int right, int storeyCount, std::string_view filling) {
    constexpr int kGround = 260;
    constexpr int kStoreyHeight = 90;
    for (int storey = 0; storey < storeyCount; ++storey) {
        const int floor = kGround + (storey * kStoreyHeight);
        const int ceiling = floor + kStoreyHeight;
        canvas.fillBox({filling}, {left, floor + 4}, {right, floor + (kStoreyHeight * 3 / 4)});
        canvas.fillBox({"gunpowder"}, {left, floor + 4}, {right, floor + (kStoreyHeight / 3)});
        canvas.drawLine(
            {"wood"},
            {{left, floor}, {left, ceiling}, {right, ceiling}, {right, floor}, {left, floor}}, 8);
    }
    const int top = kGround + (storeyCount * kStoreyHeight);
    canvas.fillBox({"gunpowder"}, {left, kGround - 70}, {right, kGround});
    canvas.drawLine({"fuse"}, {{(left + right) / 2, 100}, {(left + right) / 2, top}}, 7);
}

} // namespace

void drawBoiler(SandCanvas& canvas) {
    canvas.fillGround({"stone"}, {{0, 90}, {1000, 90}}, 4);
    canvas.fillBox({"stone"}, {290, 0}, {510, 215});
    canvas.fillBox({"torch"}, {375, 150}, {425, 215});

    // Two blocks of ice are equally far from the furnace. Only the metal conducts to one.
    canvas.fillBox({"metal"}, {310, 150}, {375, 185});
    canvas.fillBox({"ice"}, {265, 95}, {310, 200});
    canvas.fillBox({"ice"}, {490, 95}, {535, 200});

    canvas.drawLine({"glass"}, {{525, 500}, {570, 450}, {570, 240}, {780, 240}, {780, 500}}, 12);
    for (const int x : {590, 760})
        canvas.drawLine({"wood"}, {{x, 90}, {x, 230}}, 16);
    canvas.fillBox({"water", "empty"}, {570, 240}, {780, 390});
    canvas.fillBox({"metal"}, {280, 215}, {520, 245});
    canvas.drawLine({"metal"}, {{520, 225}, {520, 500}}, 14);
    canvas.fillBox({"glass"}, {520, 255}, {570, 365});
    canvas.fillBox({"water"}, {500, 270}, {590, 350});
    canvas.fillBox({"water", "empty"}, {280, 245}, {520, 390});

    // The steam condenses under the hood, and rains into the tank that feeds the boiler.
    canvas.drawLine({"metal"}, {{280, 225}, {280, 500}}, 14);
    canvas.drawLine({"glass"}, {{280, 500}, {340, 620}, {560, 800}}, 14);
    canvas.drawLine({"metal"}, {{560, 800}, {750, 860}, {750, 640}}, 14);
    for (int x = 590; x < 750; x += 40)
        canvas.drawLine({"metal"}, {{x, 800 + ((x - 560) * 60 / 190)}, {x, 930}}, 8);
}

void drawFountain(SandCanvas& canvas) {
    canvas.fillGround({"stone"}, {{0, 150}, {1000, 150}}, 4);
    drawPine(canvas, 130, 420);
    drawPine(canvas, 880, 340);
    canvas.fillBox({"stone"}, {240, 0}, {760, 125});
    canvas.fillBox({"empty"}, {340, 126}, {660, 200});
    drawBowl(canvas, 500, 110, 245, 36);
    canvas.fillBox({"water", "empty"}, {417, 215}, {583, 240});

    // The towers' water reaches the nozzle only by rising through the pipe.
    canvas.fillPolygon({"glass"},
                       {{462, 110}, {462, 262}, {490, 330}, {510, 330}, {538, 262}, {538, 110}});
    for (const int left : {240, 660}) {
        canvas.fillBox({"stone"}, {left, 0}, {left + 100, 930});
        canvas.fillBox({"empty"}, {left + 10, 25}, {left + 90, 930});
        canvas.fillBox({"water"}, {left + 10, 25}, {left + 90, 890});
        canvas.fillBox({"spring"}, {left + 10, 890}, {left + 40, 893});
    }
    for (const int left : {341, 650})
        canvas.fillBox({"drain"}, {left, 165}, {left + 9, 170});
    canvas.fillBox({"water"}, {250, 25}, {750, 110});
    canvas.fillPolygon({"water"},
                       {{470, 100}, {470, 258}, {496, 315}, {504, 315}, {530, 258}, {530, 100}});
    canvas.drawLine({"water"}, {{500, 260}, {500, 340}}, 7);
    canvas.drawLine({"empty"}, {{500, 325}, {500, 350}}, 7);
}

void drawDemolition(SandCanvas& canvas) {
    canvas.fillGround({"sand"}, {{0, 260}, {1000, 260}}, 3);
    canvas.fillGround({"soil"}, {{0, 170}, {1000, 150}}, 14);
    canvas.fillGround({"wall"}, {{0, 40}, {1000, 40}}, 6);
    drawTower(canvas, 250, 350, 3, "salt");
    drawTower(canvas, 470, 590, 5, "rust");
    drawTower(canvas, 720, 820, 4, "gravel");
    canvas.drawLine({"fuse"}, {{110, 320}, {130, 280}, {170, 100}, {770, 100}}, 7);
    canvas.drawLine({"metal"}, {{104, 250}, {104, 315}}, 7);
    canvas.fillBox({"torch"}, {100, 316}, {108, 326});
}

} // namespace wildfire::scene
