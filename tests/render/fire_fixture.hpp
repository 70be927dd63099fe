// A fixture with a small fire grid, and helpers that measure images of it.
#pragma once

#include <wildfire/fire.hpp>
#include <wildfire/renderer.hpp>

#include <gtest/gtest.h>

#include <functional>

namespace wildfire::test {

/// Every test uses one size of grid and of image: lavapipe compiles kernels anew for some others.
class FireImageTest : public testing::Test {
protected:
    static constexpr int kSide = 40;
    static constexpr int kGround = 1; ///< The layer of the grass.
    static constexpr int kPixelsInCell = 4;

    /// Grass on soil, seen from straight above and far away, so that it fills the image.
    FireImageTest();

    /// Calls `visit(x, y)` for the columns of a square.
    static void forEachInSquare(int west, int south, int side,
                                const std::function<void(int, int)>& visit);

    void setTransport(Position position, const TransportFields& fields);
    FireSim makeSim() const { return {device, map}; }
    Image draw(const FireSim& sim) { return renderer.draw(sim, options); }

    /// The column of cells under a pixel.
    static Position getColumn(int column, int row);

    /// The mean of the pixels over a square of columns.
    static Pixel getMeanColour(const Image& image, int west, int south, int side = 1);

    /// The column under each pixel that differs between two images.
    static std::vector<Position> findChangedColumns(const Image& one, const Image& other);

    /// The mean difference of a channel, 0 to 255.
    static double getMeanDifference(const Image& one, const Image& other);

    Device device;
    Renderer renderer{device};
    FireMap map{{kSide, kSide, 10}};
    RenderOptions options;
};

inline int getBrightness(Pixel pixel) {
    return (pixel.red + pixel.green + pixel.blue) / 3;
}

} // namespace wildfire::test
