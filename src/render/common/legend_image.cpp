#include "render/common/legend_image.hpp"

#include <stb_easy_font.h>

#include <algorithm>
#include <array>

namespace wildfire::render {
namespace {

// In font pixels.
constexpr int kPadding = 5;
constexpr int kLineHeight = 12;
constexpr int kSwatchHeight = 8;
constexpr int kLabelGap = 4;

constexpr int kRowsPerDot = 300; ///< Image rows per unit of the font's scale.
constexpr Pixel kBackgroundColour = {12, 13, 16, 215};
constexpr Pixel kTextColour = {235, 235, 235};

int getTextWidth(std::string text) {
    return stb_easy_font_width(text.data());
}

class LegendCanvas {
public:
    LegendCanvas(int width, int height, int scale)
        : image_({width * scale, height * scale}), scale_(scale) {
        fill(0, 0, width, height, kBackgroundColour);
    }

    void fill(int left, int top, int width, int height, Pixel colour) {
        const int right = std::min((left + width) * scale_, image_.width());
        const int bottom = std::min((top + height) * scale_, image_.height());
        for (int y = top * scale_; y < bottom; ++y) {
            for (int x = left * scale_; x < right; ++x)
                image_.pixels()[y * image_.width() + x] = colour;
        }
    }

    void drawText(int left, int top, std::string text) {
        struct Vertex {
            float x;
            float y;
            float z;
            Pixel colour;
        };
        using Stroke = std::array<Vertex, 4>;
        constexpr std::size_t kMaxStrokesInLetter = 16;
        std::vector<Stroke> strokes(text.size() * kMaxStrokesInLetter);
        strokes.resize(stb_easy_font_print(0, 0, text.data(), nullptr, strokes.data(),
                                           static_cast<int>(strokes.size() * sizeof(Stroke))));
        for (const Stroke& stroke : strokes) {
            const Vertex& first = stroke[0];
            const Vertex& opposite = stroke[2];
            fill(left + static_cast<int>(first.x), top + static_cast<int>(first.y),
                 static_cast<int>(opposite.x - first.x), static_cast<int>(opposite.y - first.y),
                 kTextColour);
        }
    }

    const Image& image() const { return image_; }

private:
    Image image_;
    int scale_;
};

} // namespace

Image drawLegend(const Legend& legend, Resolution imageSize) {
    int swatchWidth = 0;
    for (const Legend::Entry& entry : legend.entries)
        swatchWidth = std::max(swatchWidth, getTextWidth(entry.label) + kLabelGap);
    const auto count = static_cast<int>(legend.entries.size());
    const int width = std::max(getTextWidth(legend.title), count * swatchWidth) + 2 * kPadding;
    const int keyHeight = count > 0 ? kSwatchHeight + kLineHeight + 2 : 0;
    const int height = kLineHeight + keyHeight + kPadding;
    const int scale =
        std::max(1, std::min(imageSize.height / kRowsPerDot, imageSize.width / 2 / width));

    LegendCanvas canvas(width, height, scale);
    canvas.drawText(kPadding, kPadding, legend.title);
    int left = kPadding;
    for (const Legend::Entry& entry : legend.entries) {
        const int top = kPadding + kLineHeight;
        canvas.fill(left, top, swatchWidth - 1, kSwatchHeight, entry.colour);
        canvas.drawText(left + (swatchWidth - getTextWidth(entry.label)) / 2,
                        top + kSwatchHeight + 2, entry.label);
        left += swatchWidth;
    }
    return canvas.image();
}

} // namespace wildfire::render
