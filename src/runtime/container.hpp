// The envelope of saves and logs: a header, tagged and compressed sections, and a checksum.
// It knows nothing of what the sections hold.
#pragma once

#include "runtime/bytes.hpp"

#include <optional>

namespace wildfire::binary {

enum class FileKind { Save, Log, Sweep };

struct SectionType {
    std::string_view tag;
    std::uint32_t version = 1; ///< Written to new files, and the newest that can be read.
    bool isEssential = true;   ///< A release that does not know the tag must reject the file.
};

/// A section that is not essential, as plain data.
struct OptionalSection {
    std::string tag;
    std::uint32_t version = 1;
    Bytes content = {};

    bool operator==(const OptionalSection&) const = default;
};

class ContainerWriter {
public:
    explicit ContainerWriter(FileKind kind) : kind_(kind) {}

    void add(const SectionType& type, std::span<const std::byte> content);

    Bytes finish() const;

private:
    FileKind kind_;
    Writer sections_;
    std::uint64_t contentSize_ = 0;
};

class ContainerReader {
public:
    /// Checks the kind, version, length and checksum. The file's bytes must outlive the reader.
    ContainerReader(FileKind kind, std::span<const std::byte> file);

    /// Moves a section's content out, if the file has that section.
    std::optional<Bytes> take(const SectionType& type);

    /// Throws if an essential section is left.
    void requireEssentialsTaken() const;

    /// The sections that `take` has not returned, by tag. Throws if one is essential.
    std::vector<OptionalSection> readRemaining() const;

private:
    struct Section {
        std::uint32_t version = 0;
        bool isEssential = false;
        std::uint32_t contentSize = 0;
        std::span<const std::byte> compressed;
    };

    std::map<std::string, Section> sections_;
};

} // namespace wildfire::binary
