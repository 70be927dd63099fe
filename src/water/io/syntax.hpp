// The grammar of `.scn`, with no knowledge of what any type or field means.
#pragma once

#include "water/io/source_map.hpp"

#include <cstddef>
#include <deque>
#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace wildfire::formats::scn {

enum class TermKind {
    Number,
    String,
    Name,      ///< A bare word, such as `cube` or `true`.
    Reference, ///< `@key`
    Variable,  ///< `$name`; Syntax has replaced all of them by their values.
    Vector,
    Object,
    Array,
    Call, ///< `only(1, 2)`
};

struct Term;

/// `name = value`, or an item of a list, which has no name. Offsets are those of the SourceMap.
struct Field {
    std::string name;
    std::size_t offset = 0;
    const Term* term = nullptr;
};

/// A value. Every use of a variable shares its term, so no file can expand to more than its size.
struct Term {
    TermKind kind = TermKind::Number;
    std::size_t offset = 0;
    double number = 0;
    std::string text = {};
    std::vector<Field> parts = {};
};

struct Node {
    std::string key;
    std::size_t offset = 0;
    std::vector<Field> header = {}; ///< The fields outside its block, such as `parent`.

    std::string type = {}; ///< Of the outermost block; empty if it has none.
    std::size_t typeOffset = 0;
    std::vector<Field> fields = {}; ///< Those of the innermost base first, and the block's last.

    std::optional<std::size_t> parent = {}; ///< An index into the list that holds this node.
    std::size_t parentOffset = 0;
};

/// A parsed file, whose keys are distinct and whose references all name nodes.
class Syntax {
public:
    static constexpr int kMaxNestingDepth = 64;

    /// Throws BadFile with the line and column.
    Syntax(SourceMap& sources, const Source& source);
    Syntax(const Syntax&) = delete;
    Syntax& operator=(const Syntax&) = delete;

    const std::vector<Node>& nodes() const { return nodes_; }

    /// The node that `$root` names, or null.
    const Node* getRoot() const { return root_; }

    /// The index in nodes() of the node with `key`. Throws, with the location `offset`, if there is
    /// none.
    std::size_t find(std::string_view key, std::size_t offset) const;

private:
    class Parser;

    const SourceMap& sources_;
    const Node* root_ = nullptr;
    std::deque<Term> terms_;
    std::vector<Node> nodes_;
    std::map<std::string, std::size_t, std::less<>> nodeIndices_;
};

} // namespace wildfire::formats::scn
