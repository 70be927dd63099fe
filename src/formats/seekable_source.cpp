#include "formats/seekable_source.hpp"

#include "base/checks.hpp"
#include "base/text.hpp"

#include <cerrno>
#include <fstream>
#include <memory>

namespace wildfire::formats {

SeekableSource makeSeekable(const Source& source) {
    const std::string_view bytes = asText(source.bytes);
    return {source.name, bytes.size(), [bytes](std::uint64_t begin, std::uint64_t end) {
                return std::string(bytes.substr(begin, end - begin));
            }};
}

SeekableSource openSeekableFile(const std::filesystem::path& path) {
    const auto file = std::make_shared<std::ifstream>(path, std::ios::binary | std::ios::ate);
    if (!*file)
        fail(ErrorCode::BadFile, "{}: cannot read it: {}", path.string(),
             std::generic_category().message(errno));
    const auto read = [file, path](std::uint64_t begin, std::uint64_t end) {
        std::string bytes(end - begin, '\0');
        if (!file->seekg(static_cast<std::streamoff>(begin)).read(bytes.data(), std::ssize(bytes)))
            fail(ErrorCode::BadFile, "{}: cannot read bytes {} to {}", path.string(), begin, end);
        return bytes;
    };
    return {path.string(), static_cast<std::uint64_t>(file->tellg()), read};
}

} // namespace wildfire::formats
