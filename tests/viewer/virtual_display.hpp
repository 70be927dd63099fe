// A private X server, with synthetic input and pixel readback.
#pragma once

#include "support/process.hpp"

#include <wildfire/image.hpp>

#include <string>

namespace wildfire::test {

class VirtualDisplay {
public:
    static constexpr Resolution kScreen = {1024, 640};

    VirtualDisplay();

    /// The environment variable that puts a program on this display.
    const std::string& getEnvironmentEntry() const { return environmentEntry_; }

    /// Runs xdotool, with spaces between the arguments, and returns what it prints.
    std::string xdotool(const std::string& arguments) const;

    Pixel getPixel(int column, int row) const;

private:
    ScratchDirectory directory_;
    Process server_;
    std::string environmentEntry_;
};

} // namespace wildfire::test
