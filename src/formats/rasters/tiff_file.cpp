#include "formats/rasters/tiff_file.hpp"

#include "base/checks.hpp"
#include "base/error_context.hpp"

#include <algorithm>
#include <array>
#include <cstring>

namespace wildfire::formats {
namespace {

/// Stores the first message in the std::string at `target`, if that is not null. Returning 1 keeps
/// libtiff from also printing it.
int recordTiffMessage(TIFF* /*handle*/, void* target, const char* /*module*/, const char* format,
                      va_list arguments) {
    auto* message = static_cast<std::string*>(target);
    if (message != nullptr && message->empty()) {
        std::array<char, 256> text = {};
        std::vsnprintf(text.data(), text.size(), format, arguments);
        *message = text.data();
    }
    return 1;
}

} // namespace

TiffFile::TiffFile(const Source& source)
    : tiff(*callWithContext(source.name, [] { return &loadTiffFunctions(); })),
      name_(source.name),
      content_(source.bytes) {
    open("rm");
}

TiffFile::TiffFile(std::string name)
    : tiff(loadTiffFunctions()), name_(std::move(name)), isWriting_(true) {
    open("wl");
}

TiffFile::~TiffFile() {
    tiff.TIFFCleanup(handle_);
}

void TiffFile::open(const char* mode) {
    TIFFOpenOptions* options = tiff.TIFFOpenOptionsAlloc();
    tiff.TIFFOpenOptionsSetMaxSingleMemAlloc(options, kMaxTiffBlockBytes);
    tiff.TIFFOpenOptionsSetErrorHandlerExtR(options, recordTiffMessage, &firstError_);
    tiff.TIFFOpenOptionsSetWarningHandlerExtR(options, recordTiffMessage, nullptr);
    handle_ = tiff.TIFFClientOpenExt(
        "TIFF", mode, this, readBytes, writeBytes, seekTo, [](thandle_t) { return 0; }, getSize,
        nullptr, nullptr, options);
    tiff.TIFFOpenOptionsFree(options);
    require(handle_ != nullptr);
    firstError_.clear();
}

void TiffFile::failBecause(std::string_view cause) const {
    fail(isWriting_ ? ErrorCode::WriteFailed : ErrorCode::BadFile, "{}: {}", name_, cause);
}

void TiffFile::require(bool isSuccess) const {
    if (!isSuccess)
        failBecause(formatText("cannot {} it as TIFF: {}", isWriting_ ? "encode" : "decode",
                               firstError_.empty() ? "it is truncated or damaged" : firstError_));
}

/// The calling convention of a tag depends on whether libtiff knows it, which varies with its
/// version and with what else in the process has registered tags.
template <typename Element>
std::span<const Element> TiffFile::getArray(std::uint32_t tag, TIFFDataType type) const {
    const TIFFField* field = tiff.TIFFFindField(handle_, tag, TIFF_ANY);
    if (field == nullptr || tiff.TIFFFieldDataType(field) != type)
        return {};
    const Element* elements = nullptr;
    const auto getCounted = [&](auto count) {
        tiff.TIFFGetField(handle_, tag, &count, &elements);
        return std::span(elements, elements != nullptr ? count : 0);
    };
    if (tiff.TIFFFieldPassCount(field) != 0)
        return tiff.TIFFFieldReadCount(field) == TIFF_VARIABLE2 ? getCounted(std::uint32_t{0})
                                                                : getCounted(std::uint16_t{0});
    if constexpr (std::same_as<Element, char>) {
        if (tiff.TIFFGetField(handle_, tag, &elements) == 1)
            return std::string_view(elements);
    }
    return {};
}

std::vector<std::uint16_t> TiffFile::getShorts(std::uint32_t tag) const {
    const std::span elements = getArray<std::uint16_t>(tag, TIFF_SHORT);
    return {elements.begin(), elements.end()};
}

std::vector<double> TiffFile::getDoubles(std::uint32_t tag) const {
    const std::span elements = getArray<double>(tag, TIFF_DOUBLE);
    return {elements.begin(), elements.end()};
}

std::string TiffFile::getText(std::uint32_t tag) const {
    const std::span elements = getArray<char>(tag, TIFF_ASCII);
    return {elements.begin(), std::ranges::find(elements, '\0')};
}

std::vector<std::byte> TiffFile::finish() {
    require(tiff.TIFFFlush(handle_) == 1);
    return output_;
}

tmsize_t TiffFile::readBytes(thandle_t self, void* buffer, tmsize_t size) {
    TiffFile& file = *static_cast<TiffFile*>(self);
    if (file.position_ >= file.content_.size())
        return 0;
    const std::span rest = file.content_.subspan(file.position_);
    const std::size_t count = std::min<std::size_t>(size, rest.size());
    std::memcpy(buffer, rest.data(), count);
    file.position_ += count;
    return static_cast<tmsize_t>(count);
}

tmsize_t TiffFile::writeBytes(thandle_t self, void* buffer, tmsize_t size) {
    TiffFile& file = *static_cast<TiffFile*>(self);
    file.output_.resize(std::max<std::size_t>(file.output_.size(), file.position_ + size));
    std::memcpy(file.output_.data() + file.position_, buffer, size);
    file.content_ = file.output_;
    file.position_ += size;
    return size;
}

toff_t TiffFile::seekTo(thandle_t self, toff_t offset, int origin) {
    TiffFile& file = *static_cast<TiffFile*>(self);
    if (origin != SEEK_SET)
        offset += origin == SEEK_CUR ? file.position_ : file.content_.size();
    return file.position_ = offset;
}

toff_t TiffFile::getSize(thandle_t self) {
    return static_cast<TiffFile*>(self)->content_.size();
}

} // namespace wildfire::formats
