// A libtiff handle on bytes in memory.
#pragma once

#include "formats/rasters/geo_libraries.hpp"

#include <wildfire/import.hpp>

#include <string_view>

namespace wildfire::formats {

/// The limit on one decoded tile or strip, and on any allocation of libtiff.
inline constexpr std::uint64_t kMaxTiffBlockBytes = std::uint64_t{1} << 30U;

class TiffFile {
public:
    /// For reading, at the first image. `source` must outlive it. Throws BadFile.
    explicit TiffFile(const Source& source);
    /// For writing. Throws WriteFailed.
    explicit TiffFile(std::string name);
    ~TiffFile();
    TiffFile(const TiffFile&) = delete;
    TiffFile& operator=(const TiffFile&) = delete;

    TIFF* handle() const { return handle_; }

    /// Throws with the file's name and `cause`.
    [[noreturn]] void failBecause(std::string_view cause) const;
    /// Throws with libtiff's first error message, unless `isSuccess`.
    void require(bool isSuccess) const;

    /// A baseline tag's value, or else its default, or else 0.
    template <typename Integer>
    Integer getInteger(std::uint32_t tag) const {
        Integer value = 0;
        tiff.TIFFGetFieldDefaulted(handle_, tag, &value);
        return value;
    }

    /// Each is empty if the tag is absent or has another type.
    std::vector<std::uint16_t> getShorts(std::uint32_t tag) const;
    std::vector<double> getDoubles(std::uint32_t tag) const;
    std::string getText(std::uint32_t tag) const;

    template <typename... Values>
    void setTag(std::uint32_t tag, Values... values) {
        require(tiff.TIFFSetField(handle_, tag, values...) == 1);
    }

    /// Returns the written file.
    std::vector<std::byte> finish();

    const TiffFunctions& tiff;

private:
    void open(const char* mode);

    template <typename Element>
    std::span<const Element> getArray(std::uint32_t tag, TIFFDataType type) const;

    static tmsize_t readBytes(thandle_t self, void* buffer, tmsize_t size);
    static tmsize_t writeBytes(thandle_t self, void* buffer, tmsize_t size);
    static toff_t seekTo(thandle_t self, toff_t offset, int origin);
    static toff_t getSize(thandle_t self);

    std::string name_;
    bool isWriting_ = false;
    std::vector<std::byte> output_;
    std::span<const std::byte> content_; ///< The source, or `output_`.
    std::uint64_t position_ = 0;
    std::string firstError_;
    TIFF* handle_ = nullptr;
};

} // namespace wildfire::formats
