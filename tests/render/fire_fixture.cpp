#include "fire_fixture.hpp"

#include <cmath>
#include <numbers>

namespace wildfire::test {

FireImageTest::FireImageTest() {
    forEachInSquare(0, 0, kSide, [&](int x, int y) {
        map.set({x, y, 0}, cells::kBare, {MaterialKind::Soil});
        map.set({x, y, kGround}, cells::kGrass, {MaterialKind::Grass});
    });
    map.transport.resize(map.grid.cellCount());

    constexpr float kCentre = kSide / 2.0F;
    constexpr float kDegrees = 4;
    options.resolution = {kSide * kPixelsInCell, kSide * kPixelsInCell};
    options.camera =
        Camera{.target = {kCentre, kCentre, kGround + 1},
               .azimuth = 180,
               .elevation = 90,
               .distance = kCentre / std::tan(kDegrees * std::numbers::pi_v<float> / 360),
               .fieldOfView = kDegrees};
}

void FireImageTest::forEachInSquare(int west, int south, int side,
                                    const std::function<void(int, int)>& visit) {
    for (int y = south; y < south + side; ++y) {
        for (int x = west; x < west + side; ++x)
            visit(x, y);
    }
}

void FireImageTest::setTransport(Position position, const TransportFields& fields) {
    map.transport[map.grid.index(position)] = Transport(fields);
}

Position FireImageTest::getColumn(int column, int row) {
    return {column / kPixelsInCell, kSide - 1 - row / kPixelsInCell, kGround};
}

Pixel FireImageTest::getMeanColour(const Image& image, int west, int south, int side) {
    int red = 0;
    int green = 0;
    int blue = 0;
    const int pixels = side * kPixelsInCell;
    forEachInSquare(west * kPixelsInCell, (kSide - south - side) * kPixelsInCell, pixels,
                    [&](int column, int row) {
                        const Pixel pixel = image.at(column, row);
                        red += pixel.red;
                        green += pixel.green;
                        blue += pixel.blue;
                    });
    const auto mean = [&](int sum) {
        return static_cast<std::uint8_t>(sum / (pixels * pixels));
    };
    return {mean(red), mean(green), mean(blue)};
}

std::vector<Position> FireImageTest::findChangedColumns(const Image& one, const Image& other) {
    std::vector<Position> columns;
    forEachInSquare(0, 0, one.width(), [&](int column, int row) {
        if (one.at(column, row) != other.at(column, row))
            columns.push_back(getColumn(column, row));
    });
    return columns;
}

double FireImageTest::getMeanDifference(const Image& one, const Image& other) {
    double sum = 0;
    forEachInSquare(0, 0, one.width(), [&](int column, int row) {
        const Pixel first = one.at(column, row);
        const Pixel second = other.at(column, row);
        sum += std::abs(first.red - second.red) + std::abs(first.green - second.green) +
               std::abs(first.blue - second.blue);
    });
    return sum / 3 / static_cast<double>(one.pixels().size());
}

} // namespace wildfire::test
