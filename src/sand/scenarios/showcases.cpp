#include "sand/scenarios/showcases.hpp"

namespace wildfire::scene {
namespace {

/// Outside the frame, on any map of a practical width.
constexpr int kFarLeft = -20'000;
constexpr int kFarRight = 20'000;

void drawOak(SandCanvas& canvas, int x, int height) {
    const int foot = canvas.findSurface(x);
    const CanvasPoint fork = {x, foot + height * 2 / 5};
    canvas.drawLine({"wood"}, {{x, foot - 10}, fork}, height / 11);
    for (const CanvasPoint reach : {CanvasPoint{-14, 66}, {2, 84}, {15, 62}}) {
        const CanvasPoint tip = {x + height * reach.x / 100, foot + height * reach.y / 100};
        canvas.drawLine({"wood"}, {fork, tip}, height / 22);
        canvas.fillBlob({"plant", "empty"}, tip, height / 4, height / 6);
    }
}

void drawTorch(SandCanvas& canvas, int x, int foot) {
    canvas.drawLine({"metal"}, {{x, foot}, {x, foot + 55}}, 7);
    canvas.fillBox({"torch"}, {x - 5, foot + 56}, {x + 4, foot + 64});
}

/// Fills the upper bulb with `layers`, from the bottom up.
void drawHourglass(SandCanvas& canvas, int x, std::initializer_list<std::string_view> layers) {
    constexpr int kFirstLayer = 505;
    constexpr int kLayersHeight = 330;
    const int thickness = kLayersHeight / static_cast<int>(layers.size());
    canvas.fillPolygon({"drain"}, {{x - 8, 490},
                                   {x - 78, 620},
                                   {x - 108, 730},
                                   {x - 108, 880},
                                   {x + 108, 880},
                                   {x + 108, 730},
                                   {x + 78, 620},
                                   {x + 8, 490}});
    int level = kFirstLayer;
    for (const std::string_view material : layers) {
        level += thickness;
        canvas.fillBox({material, "drain"}, {x - 110, 0}, {x + 110, level});
    }
    canvas.fillBox({"empty", "drain"}, {x - 110, 0}, {x + 110, 1000});
    for (const int side : {-1, 1}) {
        canvas.drawLine({"glass"},
                        {{x + side * 108, 900},
                         {x + side * 108, 730},
                         {x + side * 78, 620},
                         {x + side * 8, 490},
                         {x + side * 78, 360},
                         {x + side * 108, 250},
                         {x + side * 108, 80}},
                        12);
        canvas.drawLine({"metal"}, {{x + side * 127, 80}, {x + side * 127, 900}}, 12);
    }
    canvas.fillBox({"wall"}, {x - 138, 50}, {x + 138, 85});
    canvas.fillBox({"wall"}, {x - 138, 895}, {x + 138, 930});
}

/// Wooden walls around a filling.
void drawContainer(SandCanvas& canvas, CanvasPoint minimum, CanvasPoint maximum,
                   std::string_view filling) {
    canvas.fillBox({filling}, minimum, {maximum.x, minimum.y + (maximum.y - minimum.y) * 3 / 4});
    canvas.drawLine(
        {"wood"}, {minimum, {minimum.x, maximum.y}, maximum, {maximum.x, minimum.y}, minimum}, 14);
}

void drawRoof(SandCanvas& canvas, int left, int right, int eaves) {
    const CanvasPoint ridge = {(left + right) / 2, eaves + (right - left) * 2 / 3};
    canvas.fillPolygon({"wood"}, {{left - 18, eaves}, ridge, {right + 18, eaves}});
}

void drawStilts(SandCanvas& canvas, int left, int right, int foot, int top) {
    const int midpoint = (foot + top) / 2;
    for (const int x : {left, right})
        canvas.drawLine({"wood"}, {{x, foot}, {x, top}}, 14);
    canvas.drawLine({"wood"}, {{left, foot}, {right, midpoint}, {left, top}}, 7);
    canvas.drawLine({"wood"}, {{right, foot}, {left, midpoint}, {right, top}}, 7);
}

/// A floating island with a bed of mud.
void drawTerrace(SandCanvas& canvas, int left, int right, int level) {
    const int midpoint = (left + right) / 2;
    const int width = right - left;
    canvas.fillPolygon({"stone"}, {{left, level + 12},
                                   {left + width / 10, level - 45},
                                   {left + width / 4, level - 60},
                                   {midpoint - width / 12, level - 125},
                                   {midpoint + width / 8, level - 80},
                                   {right - width / 7, level - 55},
                                   {right, level}});
    canvas.fillBlob({"stone", "empty"}, {midpoint, level - 62}, width / 2, 40);
    canvas.fillPolygon({"mud"}, {{left + 12, level + 10},
                                 {left + width / 6, level - 22},
                                 {right - width / 6, level - 22},
                                 {right - 14, level},
                                 {midpoint, level + 16}});
}

} // namespace

void drawPine(SandCanvas& canvas, int x, int height) {
    const int foot = canvas.findSurface(x);
    canvas.drawLine({"wood"}, {{x, foot - 8}, {x, foot + height / 2}}, height / 14);
    for (int tier = 0; tier < 4; ++tier) {
        const int base = foot + height * (2 + 2 * tier) / 11;
        const int half = height * (6 - tier) / 42;
        canvas.fillPolygon({"plant"},
                           {{x - half, base}, {x, base + height * 4 / 11}, {x + half, base}});
    }
}

void drawVolcano(SandCanvas& canvas) {
    canvas.fillGround({"stone"},
                      {{0, 270},
                       {110, 235},
                       {230, 290},
                       {330, 480},
                       {405, 715},
                       {425, 715},
                       {445, 670},
                       {470, 670},
                       {490, 705},
                       {510, 690},
                       {580, 450},
                       {680, 270},
                       {780, 150},
                       {880, 70},
                       {1000, 55}},
                      22);
    canvas.coatSurface({"soil", "stone"}, kFarLeft, 235, 26);
    canvas.coatSurface({"sand", "stone"}, 735, kFarRight, 26);
    canvas.fillBox({"water", "empty"}, {650, 0}, {kFarRight, 215});

    canvas.fillBlob({"coal", "stone"}, {150, 130}, 120, 20);
    canvas.fillBlob({"coal", "stone"}, {650, 120}, 80, 16);
    canvas.fillBlob({"lava", "stone"}, {450, 125}, 165, 62);
    canvas.drawLine({"lava", "stone"}, {{450, 150}, {438, 300}, {462, 440}, {452, 560}, {458, 680}},
                    24);
    canvas.drawLine({"lava", "stone"}, {{440, 290}, {395, 350}, {378, 420}}, 10);
    canvas.drawLine({"lava", "stone"}, {{460, 230}, {525, 300}, {548, 370}}, 10);
    canvas.fillBox({"lava", "empty"}, {425, 640}, {490, 695});
    canvas.coatSurface({"lava", "stone"}, 340, 570, 20);
    canvas.fillPolygon({"vent", "empty", 45}, {{457, 720}, {385, 760}, {457, 810}, {530, 750}});

    for (const CanvasPoint pine :
         {CanvasPoint{25, 170}, {72, 125}, {168, 185}, {218, 135}, {270, 110}, {625, 105}})
        drawPine(canvas, pine.x, pine.y);
    drawOak(canvas, 118, 150);
    drawOak(canvas, 685, 130);
}

void drawHourglasses(SandCanvas& canvas) {
    canvas.fillGround({"stone"}, {{0, 50}}, 0);
    drawHourglass(canvas, 180, {"honey", "water", "oil"});
    drawHourglass(canvas, 500, {"sand", "rust", "salt", "sand", "gravel", "sand", "rust", "salt"});
    drawHourglass(canvas, 820, {"lava"});
}

void drawPowderKeg(SandCanvas& canvas) {
    canvas.fillGround({"stone"}, {{0, 95}}, 0);
    canvas.fillGround({"soil", "empty"}, {{0, 150}, {200, 125}, {800, 125}, {1000, 165}}, 8);
    drawOak(canvas, 925, 330);
    drawPine(canvas, 60, 260);

    drawContainer(canvas, {400, 130}, {600, 290}, "gunpowder");
    drawContainer(canvas, {420, 290}, {580, 440}, "coal");
    drawContainer(canvas, {440, 440}, {560, 600}, "gunpowder");
    drawRoof(canvas, 440, 560, 600);
    drawStilts(canvas, 230, 320, 120, 420);
    drawContainer(canvas, {215, 420}, {335, 610}, "oil");
    drawRoof(canvas, 215, 335, 610);
    drawStilts(canvas, 680, 770, 120, 520);
    drawContainer(canvas, {660, 520}, {790, 740}, "water");
    drawRoof(canvas, 660, 790, 740);
    canvas.drawLine({"wood"}, {{335, 440}, {420, 440}}, 10);
    canvas.drawLine({"wood"}, {{580, 400}, {680, 400}}, 10);

    drawTorch(canvas, 150, 125);
    canvas.drawLine({"fuse"},
                    {{156, 195}, {185, 240}, {200, 165}, {350, 165}, {375, 230}, {430, 200}}, 7);
}

void drawGarden(SandCanvas& canvas) {
    canvas.fillGround({"stone"},
                      {{0, 170}, {250, 130}, {400, 40}, {640, 40}, {760, 140}, {1000, 170}}, 12);
    canvas.coatSurface({"mud", "stone"}, kFarLeft, 330, 34);
    canvas.coatSurface({"soil", "stone"}, 690, kFarRight, 34);
    canvas.coatSurface({"sand", "stone"}, 330, 690, 18);
    canvas.fillBox({"water", "empty"}, {kFarLeft, 0}, {kFarRight, 115});
    drawOak(canvas, 890, 420);
    drawPine(canvas, 50, 300);
    canvas.fillBox({"seed", "empty", 6}, {100, 220}, {240, 280});
    canvas.fillBox({"drain", "empty"}, {668, 122}, {700, 126});

    drawTerrace(canvas, 110, 380, 680);
    drawTerrace(canvas, 520, 760, 600);
    drawTerrace(canvas, 290, 560, 380);
    canvas.fillBox({"seed", "empty", 11}, {130, 710}, {360, 770});
    canvas.fillBox({"seed", "empty", 11}, {540, 630}, {740, 690});
    canvas.fillBlob({"stone"}, {450, 950}, 60, 26);
    canvas.fillBox({"spring"}, {450, 915}, {450, 920});
}

void drawSandbox(SandCanvas& canvas) {
    canvas.drawLine({"wall"}, {{150, 620}, {400, 520}}, 14);
    canvas.drawLine({"wall"}, {{850, 480}, {560, 360}}, 14);
    canvas.drawLine({"wall"}, {{330, 260}, {360, 140}, {560, 140}, {590, 260}}, 14);
}

} // namespace wildfire::scene
