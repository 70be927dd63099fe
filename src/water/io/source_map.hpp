// The files of one scene in a single offset space, so that an offset identifies a file and a line.
#pragma once

#include "formats/text.hpp"

#include <map>

namespace wildfire::formats::scn {

struct SourceFile {
    std::string name;
    Text text;
    std::size_t baseOffset; ///< The offset of its first byte.
};

class SourceMap {
public:
    /// Decodes a file. The result stays valid for the lifetime of the map.
    const SourceFile& addFile(const Source& source);

    /// "FILE: line N".
    std::string formatLocation(std::size_t offset) const;

    /// Throws BadFile with the file's name, the line, the column and `cause`.
    [[noreturn]] void failAt(std::size_t offset, std::string_view cause) const;

    /// The first line is 1.
    std::size_t getLine(std::size_t offset) const;

private:
    const SourceFile& getFile(std::size_t offset) const;

    std::map<std::size_t, SourceFile> files_; ///< By base offset.
    std::size_t nextOffset_ = 0;
};

} // namespace wildfire::formats::scn
