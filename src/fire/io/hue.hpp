// The classes of colour from which importers infer materials.
#pragma once

namespace wildfire::levels {

enum class Hue { White, Grey, Brown, Sandy, Green, Blue, Other };

/// `colour` is 0xRRGGBB.
Hue classifyHue(int colour);

} // namespace wildfire::levels
