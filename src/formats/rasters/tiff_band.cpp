// Converts the tiles or strips of a TIFF to floats.
#include "formats/rasters/tiff_band.hpp"

#include "base/format.hpp"
#include "base/input_limits.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <limits>
#include <memory>

namespace wildfire::formats {
namespace {

constexpr std::uint64_t kMaxDecodedTiffBytes = 4 * kMaxTiffBlockBytes;

/// Returns the sample at `index` of a row whose samples have `bitCount` bits.
using SampleLoader = double (*)(const std::byte* row, std::uint64_t index, unsigned bitCount);

template <typename Sample>
double loadSample(const std::byte* row, std::uint64_t index, unsigned /*bitCount*/) {
    Sample sample;
    std::memcpy(&sample, row + index * sizeof sample, sizeof sample);
    return static_cast<double>(sample);
}

/// Packed samples have their most significant bit first.
double loadPackedSample(const std::byte* row, std::uint64_t index, unsigned bitCount) {
    unsigned sample = 0;
    for (std::uint64_t bit = index * bitCount; bit < (index + 1) * bitCount; ++bit)
        sample = sample << 1U | (std::to_integer<unsigned>(row[bit / 8]) >> (7 - bit % 8) & 1U);
    return sample;
}

template <typename Unsigned>
SampleLoader selectIntegerLoader(bool isSigned) {
    return isSigned ? loadSample<std::make_signed_t<Unsigned>> : loadSample<Unsigned>;
}

/// Null if the type is not supported.
SampleLoader findSampleLoader(int format, unsigned bitCount) {
    if (format == SAMPLEFORMAT_IEEEFP && bitCount == 32)
        return loadSample<float>;
    if (format == SAMPLEFORMAT_IEEEFP && bitCount == 64)
        return loadSample<double>;
    const bool isSigned = format == SAMPLEFORMAT_INT;
    if (!isSigned && format != SAMPLEFORMAT_UINT && format != SAMPLEFORMAT_VOID)
        return nullptr;
    switch (bitCount) {
    case 8:
        return selectIntegerLoader<std::uint8_t>(isSigned);
    case 16:
        return selectIntegerLoader<std::uint16_t>(isSigned);
    case 32:
        return selectIntegerLoader<std::uint32_t>(isSigned);
    case 64:
        return selectIntegerLoader<std::uint64_t>(isSigned);
    default:
        return !isSigned && bitCount > 0 && bitCount < 16 ? loadPackedSample : nullptr;
    }
}

/// A block is a tile or a strip.
class BandDecoder {
public:
    BandDecoder(const TiffFile& file, int band, std::optional<double> noData)
        : file_(file),
          width_(file.getInteger<std::uint32_t>(TIFFTAG_IMAGEWIDTH)),
          height_(file.getInteger<std::uint32_t>(TIFFTAG_IMAGELENGTH)),
          isTiled_(file.tiff.TIFFIsTiled(file.handle()) != 0),
          blockWidth_(isTiled_ ? file.getInteger<std::uint32_t>(TIFFTAG_TILEWIDTH) : width_),
          blockHeight_(isTiled_
                           ? file.getInteger<std::uint32_t>(TIFFTAG_TILELENGTH)
                           : std::min<std::uint64_t>(
                                 file.getInteger<std::uint32_t>(TIFFTAG_ROWSPERSTRIP), height_)),
          bitCount_(file.getInteger<std::uint16_t>(TIFFTAG_BITSPERSAMPLE)),
          noData_(noData) {
        const int format = file.getInteger<std::uint16_t>(TIFFTAG_SAMPLEFORMAT);
        loadSample_ = findSampleLoader(format, bitCount_);
        if (loadSample_ == nullptr)
            file.failBecause(formatText("its samples have {} bits and SampleFormat {}, which is "
                                        "not supported; convert it with gdal_translate -ot Float32",
                                        bitCount_, format));
        // The tag is decimal text, which may have more or fewer digits than a float.
        if (noData && loadSample_ == loadSample<float> && std::abs(*noData) <= kMaxValue)
            noData_ = static_cast<float>(*noData);

        file.require(blockWidth_ > 0 && blockHeight_ > 0);
        blockCount_ = ((width_ - 1) / blockWidth_ + 1) * ((height_ - 1) / blockHeight_ + 1);
        if (file.getInteger<std::uint16_t>(TIFFTAG_PLANARCONFIG) == PLANARCONFIG_SEPARATE) {
            firstBlock_ = band * blockCount_;
        } else {
            firstSample_ = band;
            sampleStride_ = file.getInteger<std::uint16_t>(TIFFTAG_SAMPLESPERPIXEL);
        }
        rowBytes_ = (blockWidth_ * sampleStride_ * bitCount_ + 7) / 8;
        if (rowBytes_ > kMaxTiffBlockBytes / blockHeight_ ||
            rowBytes_ * blockHeight_ > kMaxDecodedTiffBytes / blockCount_)
            file.failBecause(formatText(
                "its blocks of {}x{} pixels decode to more than the limit of {} each, or {} in all",
                blockWidth_, blockHeight_, formatByteLimit(kMaxTiffBlockBytes),
                formatByteLimit(kMaxDecodedTiffBytes)));
    }

    std::vector<float> decode() const {
        const auto buffer = std::make_unique_for_overwrite<std::byte[]>(rowBytes_ * blockHeight_);
        std::vector<float> values;
        values.reserve(width_ * height_);
        auto block = static_cast<std::uint32_t>(firstBlock_);
        for (std::uint64_t top = 0; top < height_; top += blockHeight_) {
            const std::uint64_t rowCount = std::min(blockHeight_, height_ - top);
            for (std::uint64_t left = 0; left < width_; left += blockWidth_) {
                const bool isStored = readBlock(block++, buffer.get(), rowCount);
                values.resize((top + rowCount) * width_, noData_ ? kNoValue : 0);
                for (std::uint64_t row = 0; isStored && row < rowCount; ++row)
                    convertRow(&buffer[row * rowBytes_], {&values[(top + row) * width_ + left],
                                                          std::min(blockWidth_, width_ - left)});
            }
        }
        return values;
    }

private:
    static constexpr float kNoValue = std::numeric_limits<float>::quiet_NaN();
    /// Tools write the lowest float for no data, and some omit the tag.
    static constexpr double kMaxValue = 1e30;

    /// Returns false for a block that a sparse file omits.
    bool readBlock(std::uint32_t block, std::byte* buffer, std::uint64_t rowCount) const {
        const TiffFunctions& tiff = file_.tiff;
        int hasError = 0;
        if (tiff.TIFFGetStrileByteCountWithErr(file_.handle(), block, &hasError) == 0) {
            file_.require(hasError == 0);
            return false;
        }
        // Some codecs decode only whole tiles.
        const auto size = static_cast<tmsize_t>(rowBytes_ * (isTiled_ ? blockHeight_ : rowCount));
        const auto read = isTiled_ ? tiff.TIFFReadEncodedTile : tiff.TIFFReadEncodedStrip;
        file_.require(read(file_.handle(), block, buffer, size) == size);
        return true;
    }

    void convertRow(const std::byte* row, std::span<float> values) const {
        for (std::size_t x = 0; x < values.size(); ++x) {
            const double sample = loadSample_(row, x * sampleStride_ + firstSample_, bitCount_);
            const bool isData = std::abs(sample) <= kMaxValue && sample != noData_;
            values[x] = isData ? static_cast<float>(sample) : kNoValue;
        }
    }

    const TiffFile& file_;
    std::uint64_t width_;
    std::uint64_t height_;
    bool isTiled_;
    std::uint64_t blockWidth_;
    std::uint64_t blockHeight_;
    unsigned bitCount_;
    std::optional<double> noData_;
    SampleLoader loadSample_ = nullptr;
    std::uint64_t blockCount_ = 0; ///< Of one band.
    std::uint64_t firstBlock_ = 0;
    std::uint64_t firstSample_ = 0;
    std::uint64_t sampleStride_ = 1;
    std::uint64_t rowBytes_ = 0;
};

} // namespace

std::vector<float> decodeTiffBand(const TiffFile& file, int band, std::optional<double> noData) {
    return BandDecoder(file, band, noData).decode();
}

} // namespace wildfire::formats
