// Rain streaks, for a forest without a fire grid.
#version 460
#include "render/forest/forest_frame.glsl"

#include "render/common/rain.glsl"

const float kFullWind = 12.0; // m/s

void main() {
    loadForestFrame();
    RainDrop drop = getRainDrop(forestFrame.wind / max(length(forestFrame.wind), kFullWind));
    if (drop.minRain < constants.rain)
        drawRainDrop(drop);
}
