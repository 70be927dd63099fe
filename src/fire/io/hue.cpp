#include "fire/io/hue.hpp"

#include <algorithm>

namespace wildfire::levels {
namespace {

/// From 0 to 359. The colour must not be grey.
int getHueAngle(int red, int green, int blue) {
    const int maxChannel = std::max({red, green, blue});
    const int chroma = maxChannel - std::min({red, green, blue});
    if (maxChannel == red)
        return (360 + 60 * (green - blue) / chroma) % 360;
    return maxChannel == green ? 120 + 60 * (blue - red) / chroma
                               : 240 + 60 * (red - green) / chroma;
}

} // namespace

Hue classifyHue(int colour) {
    const int red = colour >> 16;
    const int green = colour >> 8 & 0xff;
    const int blue = colour & 0xff;
    const int maxChannel = std::max({red, green, blue});
    const int chroma = maxChannel - std::min({red, green, blue});
    if (chroma * 100 <= maxChannel * 15)
        return maxChannel >= 0xd0 ? Hue::White : Hue::Grey;
    const int angle = getHueAngle(red, green, blue);
    if (angle >= 15 && angle <= 65)
        return maxChannel >= 0xc0 ? Hue::Sandy : Hue::Brown;
    if (angle > 65 && angle <= 165)
        return Hue::Green;
    return angle > 165 && angle <= 255 ? Hue::Blue : Hue::Other;
}

} // namespace wildfire::levels
