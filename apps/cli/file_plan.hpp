#pragma once

#include <cstddef>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace wildfire::cli {

/// The files that one command reads and writes. It finds conflicts and unwritable paths before the
/// work starts. A role, such as "--image", is what messages call a file.
class FilePlan {
public:
    using Path = std::filesystem::path;
    using NameFilter = bool (*)(const std::string& fileName);

    /// Reads an input and records its path.
    std::vector<std::byte> read(const std::string& role, const Path& path);

    /// Does nothing without `path`.
    void addOutput(const std::string& role, const std::optional<Path>& path);
    /// The same, but it may replace the input that has the role `inputRole`.
    void addUpdate(const std::string& role, const std::optional<Path>& path,
                   const std::string& inputRole);

    /// Makes an update of that input a conflict, because the output would lack some of its state.
    /// `loss` is a clause for the message, such as "--no-colony drops its colony".
    void forbidUpdate(const std::string& inputRole, const std::string& loss);

    std::size_t countOutputs() const;

    /// A directory that receives files with the names that `isOutputName` accepts.
    void addOutputDirectory(const std::string& role, const Path& path, NameFilter isOutputName);

    /// Throws InvalidArgument if an output would replace an input or another output. Then it
    /// creates the directories, and throws WriteFailed if anything cannot be written.
    void prepareOutputs() const;

    /// The first of those checks alone, for an output that is appended to.
    void checkConflicts() const;

private:
    struct Entry {
        std::string role;
        Path path;
        bool isOutput = false;
        NameFilter isOutputName = nullptr; ///< Set for a directory.
        std::string updatedRole = {};
        std::string loss = {}; ///< Set by forbidUpdate.

        bool overwrites(const Entry& other) const;
    };

    std::vector<Entry> entries_;
};

/// The files in `directory` whose names pass `filter`; none if it cannot be read.
std::vector<std::filesystem::path> listFiles(const std::filesystem::path& directory,
                                             FilePlan::NameFilter filter);

} // namespace wildfire::cli
