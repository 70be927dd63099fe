// Reads a JSON object that has one very long array, in the memory of one of its items.
#pragma once

#include "formats/document.hpp"
#include "formats/seekable_source.hpp"

namespace wildfire::formats {

struct JsonCursor {
    std::uint64_t offset = 0;
    TextPosition position = {};
};

/// The content between an array's brackets. If the file is truncated, it ends with the file.
struct JsonArrayExtent {
    std::string key;
    JsonCursor begin;
    JsonCursor end;
};

/// Locates the root object's array `key`, without validating any syntax. Returns nothing if there
/// is none, if the root has a member `excludedKey`, or if the text is UTF-16 or UTF-32.
std::optional<JsonArrayExtent> findJsonArray(const SeekableSource& source, std::string_view key,
                                             std::string_view excludedKey);

/// The document in which that array is empty. Errors give positions in the whole file.
Document parseJsonWithoutArray(const SeekableSource& source, const JsonArrayExtent& array);

/// Parses the array's items one at a time. Each Value lasts for the call of `visit`.
void streamJsonArray(const SeekableSource& source, const JsonArrayExtent& array,
                     const Value::Visitor& visit);

} // namespace wildfire::formats
