#include "water/io/source_map.hpp"

#include "base/format.hpp"

namespace wildfire::formats::scn {

const SourceFile& SourceMap::addFile(const Source& source) {
    const SourceFile& file =
        files_
            .emplace(nextOffset_, SourceFile{source.name, Text(source, kMaxScnBytes), nextOffset_})
            .first->second;
    nextOffset_ += file.text.content().size() + 1; // The end of a file has an offset too.
    return file;
}

const SourceFile& SourceMap::getFile(std::size_t offset) const {
    return std::prev(files_.upper_bound(offset))->second;
}

std::size_t SourceMap::getLine(std::size_t offset) const {
    const SourceFile& file = getFile(offset);
    return file.text.lineAt(offset - file.baseOffset);
}

std::string SourceMap::formatLocation(std::size_t offset) const {
    return formatText("{}: line {}", getFile(offset).name, getLine(offset));
}

void SourceMap::failAt(std::size_t offset, std::string_view cause) const {
    const SourceFile& file = getFile(offset);
    file.text.failAt(offset - file.baseOffset, cause);
}

} // namespace wildfire::formats::scn
