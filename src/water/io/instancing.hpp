// Expands `root_of`, which makes a node an instance of another file's scene.
#pragma once

#include "water/io/syntax.hpp"

#include <wildfire/water/files.hpp>

namespace wildfire::formats::scn {

/// A scene with every instance expanded. It owns the files and terms that its nodes point to.
class ExpandedScene {
public:
    /// Throws BadFile for an error in any file, a missing file, a cycle or an exceeded limit.
    ExpandedScene(const Source& source, const ScnSettings& settings);

    const SourceMap& sources() const { return sources_; }

    /// An instance's root has the key of the node with `root_of`; its other nodes have `ROOT/KEY`.
    const std::vector<Node>& nodes() const { return nodes_; }

private:
    using Path = std::filesystem::path;

    void expandInstance(std::size_t hostIndex, const Field& rootOfField);
    Path resolvePath(const Field& rootOfField) const;
    const Syntax& loadFile(const Path& path, const Field& rootOfField);

    /// Appends the file's nodes other than the root, for which `hostIndex` stands.
    void appendNodes(const Syntax& syntax, std::optional<std::size_t> hostIndex);
    void mergeRoot(Node& host, const Node& root);
    std::vector<Field> mergeFields(const std::vector<Field>& base,
                                   const std::vector<Field>& overrides, int depth);
    void accountMemory(std::size_t byteCount);

    const ScnSettings& settings_;
    SourceMap sources_;
    std::map<Path, Syntax> files_;
    std::deque<Term> mergedTerms_;
    std::vector<Node> nodes_;

    struct StackFrame {
        Path path;
        std::size_t rootOfOffset = 0;
    };
    std::vector<StackFrame> stack_; ///< The files being expanded; the main scene is first.
    std::size_t referencedFileBytes_ = 0;
    std::size_t instanceBytes_ = 0;
};

} // namespace wildfire::formats::scn
