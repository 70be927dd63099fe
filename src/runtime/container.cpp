#include "runtime/container.hpp"

#include "base/checks.hpp"
#include "base/input_limits.hpp"
#include "runtime/checksum.hpp"

#define ZLIB_CONST
#include <zlib.h>

#include <algorithm>
#include <memory>
#include <new>

namespace wildfire::binary {
namespace {

constexpr std::uint32_t kFormatVersion = 1;
constexpr std::size_t kMagicSize = 8;
constexpr std::size_t kHeaderSize = kMagicSize + sizeof(std::uint32_t) + sizeof(std::uint64_t);
constexpr std::size_t kChecksumSize = sizeof(std::uint64_t);

/// Of all of a file's sections, unpacked. zlib counts in 32 bits on Windows, and a file must load
/// everywhere.
constexpr std::uint64_t kMaxContentBytes = kMaxInputFileBytes;
constexpr std::size_t kMaxSections = 1024;
/// No deflate stream expands by more, so a larger stated size is rejected before any allocation.
constexpr std::uint64_t kMaxDeflateRatio = 1032;

/// As in PNG, a transfer that treats the file as text corrupts these bytes.
std::span<const std::byte> getMagic(FileKind kind) {
    constexpr std::array kMagics = {"\x89WFS\r\n\x1a\n", "\x89WFR\r\n\x1a\n", "\x89WFM\r\n\x1a\n"};
    return std::as_bytes(std::span(kMagics.at(static_cast<std::size_t>(kind)), kMagicSize));
}

const char* getKindName(FileKind kind) {
    constexpr std::array kNames = {"save", "replay log", "sweep"};
    return kNames.at(static_cast<std::size_t>(kind));
}

/// True as well for a file that ends within the magic.
bool matchesMagic(FileKind kind, std::span<const std::byte> file) {
    const std::size_t size = std::min(file.size(), kMagicSize);
    return std::ranges::equal(file.first(size), getMagic(kind).first(size));
}

void checkKind(FileKind kind, std::span<const std::byte> file) {
    if (file.empty())
        fail(ErrorCode::BadFile, "it is empty");
    if (matchesMagic(kind, file))
        return;
    for (const FileKind other : {FileKind::Save, FileKind::Log, FileKind::Sweep}) {
        if (matchesMagic(other, file))
            fail(ErrorCode::BadFile, "it is a {}, not a {}", getKindName(other), getKindName(kind));
    }
    fail(ErrorCode::BadFile, "it is not a Wildfire {}, or its first bytes are damaged",
         getKindName(kind));
}

/// What lies between the header and the checksum.
std::span<const std::byte> validateEnvelope(FileKind kind, std::span<const std::byte> file) {
    checkKind(kind, file);
    if (file.size() < kHeaderSize + kChecksumSize)
        fail(ErrorCode::BadFile, "it is cut short, at byte {}", file.size());

    Reader header(file.subspan(kMagicSize));
    const auto version = header.fixed<std::uint32_t>();
    if (version > kFormatVersion)
        failNewer(formatText("format version {}, only {}", version, kFormatVersion));
    if (version == 0)
        failDamaged("its format version is 0");

    const auto size = header.fixed<std::uint64_t>();
    if (file.size() < size)
        fail(ErrorCode::BadFile, "it is cut short: it has {} of its {} bytes", file.size(), size);
    if (file.size() > size)
        failDamaged(formatText("it has {} bytes, and should have {}", file.size(), size));

    const std::span<const std::byte> covered = file.first(file.size() - kChecksumSize);
    if (Reader(file.last(kChecksumSize)).fixed<std::uint64_t>() != checksum(covered))
        failDamaged("its checksum does not match its content");
    return covered.subspan(kHeaderSize);
}

void requireContentFits(std::uint64_t size) {
    if (size > kMaxContentBytes)
        fail(ErrorCode::LimitExceeded, "its sections unpack to {} bytes, and the limit is {}", size,
             formatByteLimit(kMaxContentBytes));
}

Bytes compressSection(std::span<const std::byte> content) {
    const auto contentSize = static_cast<uLong>(content.size());
    uLongf size = compressBound(contentSize);
    Bytes bytes(size);
    // With a buffer of compressBound bytes, only an allocation can fail.
    if (compress2(reinterpret_cast<Bytef*>(bytes.data()), &size,
                  reinterpret_cast<const Bytef*>(content.data()), contentSize,
                  Z_BEST_SPEED) != Z_OK)
        throw std::bad_alloc();
    bytes.resize(size);
    return bytes;
}

Bytes decompress(std::span<const std::byte> bytes, std::uint32_t contentSize) {
    if (contentSize > bytes.size() * kMaxDeflateRatio)
        failDamaged(formatText("a section of {} bytes claims {}", bytes.size(), contentSize));

    z_stream stream = {.next_in = reinterpret_cast<const Bytef*>(bytes.data()),
                       .avail_in = static_cast<uInt>(bytes.size())};
    int status = inflateInit(&stream);
    const std::unique_ptr<z_stream, decltype(&inflateEnd)> streamGuard(&stream, inflateEnd);

    // The stated size may be false, so memory is touched only for bytes that really arrive. One
    // extra byte of capacity detects a longer stream.
    const std::size_t capacity = std::size_t{contentSize} + 1;
    Bytes content;
    content.reserve(capacity);
    while (status == Z_OK) {
        const std::size_t done = stream.total_out;
        content.resize(std::min<std::size_t>(done + kMebibyte, capacity));
        stream.next_out = reinterpret_cast<Bytef*>(content.data() + done);
        stream.avail_out = static_cast<uInt>(content.size() - done);
        status = inflate(&stream, Z_NO_FLUSH);
    }
    if (status == Z_MEM_ERROR)
        throw std::bad_alloc();
    if (status != Z_STREAM_END || stream.total_out != contentSize)
        failDamaged("a section does not decompress to its stated size");
    content.resize(contentSize);
    return content;
}

} // namespace

void ContainerWriter::add(const SectionType& type, std::span<const std::byte> content) {
    contentSize_ += content.size();
    requireContentFits(contentSize_);

    const Bytes bytes = compressSection(content);
    sections_.text(type.tag);
    sections_.number(type.version);
    sections_.number(type.isEssential ? 1 : 0);
    sections_.number(content.size());
    sections_.number(bytes.size());
    sections_.raw(bytes);
}

Bytes ContainerWriter::finish() const {
    Writer file;
    file.raw(getMagic(kind_));
    file.fixed(kFormatVersion);
    file.fixed<std::uint64_t>(kHeaderSize + sections_.bytes().size() + kChecksumSize);
    file.raw(sections_.bytes());
    file.fixed(checksum(file.bytes()));
    return std::move(file).bytes();
}

ContainerReader::ContainerReader(FileKind kind, std::span<const std::byte> file) {
    Reader body(validateEnvelope(kind, file));
    std::uint64_t contentSize = 0;
    while (!body.atEnd()) {
        const std::string tag = body.text();
        Section section;
        section.version = body.number<std::uint32_t>();
        section.isEssential = body.number<bool>();
        section.contentSize = body.number<std::uint32_t>();
        section.compressed = body.raw(body.number<std::uint32_t>());
        if (!sections_.emplace(tag, section).second)
            failDamaged(formatText("it has two \"{}\" sections", tag));
        if (sections_.size() > kMaxSections)
            failDamaged(formatText("it has more than the limit of {} sections", kMaxSections));
        contentSize += section.contentSize;
    }
    requireContentFits(contentSize);
}

std::optional<Bytes> ContainerReader::take(const SectionType& type) {
    const auto entry = sections_.find(std::string(type.tag));
    if (entry == sections_.end())
        return std::nullopt;

    const Section section = entry->second;
    if (section.version <= type.version) {
        sections_.erase(entry);
        return decompress(section.compressed, section.contentSize);
    }
    if (section.isEssential)
        failNewer(formatText("version {} of the \"{}\" section", section.version, type.tag));
    return std::nullopt;
}

std::vector<OptionalSection> ContainerReader::readRemaining() const {
    requireEssentialsTaken();
    std::vector<OptionalSection> remaining;
    remaining.reserve(sections_.size());
    for (const auto& [tag, section] : sections_)
        remaining.push_back(
            {tag, section.version, decompress(section.compressed, section.contentSize)});
    return remaining;
}

void ContainerReader::requireEssentialsTaken() const {
    for (const auto& [tag, section] : sections_) {
        if (section.isEssential)
            failNewer(formatText("the \"{}\" section", tag));
    }
}

} // namespace wildfire::binary
