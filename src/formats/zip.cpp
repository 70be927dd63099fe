#include "formats/zip.hpp"

#include "base/checks.hpp"
#include "base/input_limits.hpp"
#include "base/text.hpp"

#include <minizip/unzip.h>

#include <algorithm>
#include <array>
#include <memory>
#include <optional>

namespace wildfire::formats {
namespace {

/// The file callbacks of minizip, over bytes in memory.
struct MemoryStream {
    std::span<const std::byte> bytes;
    std::uint64_t position = 0;

    static MemoryStream& from(voidpf stream) { return *static_cast<MemoryStream*>(stream); }

    static uLong read(voidpf /*opaque*/, voidpf stream, void* destination, uLong size) {
        MemoryStream& self = from(stream);
        const auto count = std::min<std::uint64_t>(size, self.bytes.size() - self.position);
        std::ranges::copy(self.bytes.subspan(self.position, count),
                          static_cast<std::byte*>(destination));
        self.position += count;
        return static_cast<uLong>(count);
    }

    static long seek(voidpf /*opaque*/, voidpf stream, ZPOS64_T offset, int origin) {
        MemoryStream& self = from(stream);
        if (origin != ZLIB_FILEFUNC_SEEK_SET)
            offset += origin == ZLIB_FILEFUNC_SEEK_END ? self.bytes.size() : self.position;
        if (offset > self.bytes.size())
            return -1;
        self.position = offset;
        return 0;
    }

    /// `this` must outlive the result, which is null if the archive has no valid directory.
    unzFile openArchive() {
        zlib_filefunc64_def callbacks = {
            .zopen64_file = [](voidpf opaque, const void*, int) { return opaque; },
            .zread_file = read,
            .ztell64_file = [](voidpf, voidpf stream) -> ZPOS64_T { return from(stream).position; },
            .zseek64_file = seek,
            .zclose_file = [](voidpf, voidpf) { return 0; },
            .zerror_file = [](voidpf, voidpf) { return 0; },
            .opaque = this};
        return unzOpen2_64("", &callbacks);
    }
};

[[noreturn]] void throwDamagedArchive(const Source& archive) {
    fail(ErrorCode::BadFile, "{}: the zip archive is cut short or damaged", archive.name);
}

/// Makes `member` the current file of `zip`, and returns its header. A match at the archive's root
/// comes before one in a directory.
unz_file_info64 locateMember(unzFile zip, const Source& archive, const std::string& member) {
    const std::string expected = toLowerCase(member);
    std::optional<unz64_file_pos> match;
    unz_file_info64 header = {};
    for (int status = unzGoToFirstFile(zip); status != UNZ_END_OF_LIST_OF_FILE;
         status = unzGoToNextFile(zip)) {
        std::array<char, 1024> text = {};
        if (status != UNZ_OK || unzGetCurrentFileInfo64(zip, &header, text.data(), text.size() - 1,
                                                        nullptr, 0, nullptr, 0) != UNZ_OK)
            throwDamagedArchive(archive);
        const std::string name = toLowerCase(text.data());
        if (name == expected)
            return header;
        if (!match && name.substr(name.find_last_of("/\\") + 1) == expected)
            unzGetFilePos64(zip, &match.emplace());
    }
    if (!match)
        fail(ErrorCode::BadFile, "{}: the archive holds no {}", archive.name, member);
    unzGoToFilePos64(zip, &*match);
    unzGetCurrentFileInfo64(zip, &header, nullptr, 0, nullptr, 0, nullptr, 0);
    return header;
}

} // namespace

std::vector<std::byte> unzip(const Source& archive, const std::string& member,
                             std::size_t maxBytes) {
    if (archive.bytes.empty())
        fail(ErrorCode::BadFile, "{}: the file is empty", archive.name);
    MemoryStream stream = {archive.bytes};
    const std::unique_ptr<void, decltype(&unzClose)> zip(stream.openArchive(), unzClose);
    if (!zip && archive.bytes.front() == std::byte{'P'})
        throwDamagedArchive(archive);
    if (!zip)
        fail(ErrorCode::BadFile, "{}: it is not a zip archive", archive.name);

    const unz_file_info64 header = locateMember(zip.get(), archive, member);
    if (header.uncompressed_size > maxBytes)
        fail(ErrorCode::BadFile, "{}: {} unpacks to {} bytes, and the limit is {}", archive.name,
             member, header.uncompressed_size, formatByteLimit(maxBytes));
    if ((header.flag & 1) != 0)
        fail(ErrorCode::BadFile, "{}: cannot unpack {}: it is encrypted", archive.name, member);
    if (header.compression_method != 0 && header.compression_method != Z_DEFLATED)
        fail(
            ErrorCode::BadFile,
            "{}: cannot unpack {}: its compression method is {}, expected 0 (store) or 8 (deflate)",
            archive.name, member, header.compression_method);

    // The stated size may be false, so memory is touched only for bytes that really arrive.
    std::vector<std::byte> bytes;
    bytes.reserve(header.uncompressed_size);
    std::array<std::byte, 65536> block{};
    if (unzOpenCurrentFile(zip.get()) == UNZ_OK) {
        int count = 0;
        while ((count = unzReadCurrentFile(zip.get(), block.data(), block.size())) > 0)
            bytes.insert(bytes.end(), block.data(), block.data() + count);
        // Closing checks the CRC, but only of a file that has reached its stated size.
        if (count == 0 && bytes.size() == header.uncompressed_size &&
            unzCloseCurrentFile(zip.get()) == UNZ_OK)
            return bytes;
    }
    fail(ErrorCode::BadFile,
         "{}: {} is damaged: its data does not match its stated size of {} bytes and its CRC",
         archive.name, member, header.uncompressed_size);
}

} // namespace wildfire::formats
