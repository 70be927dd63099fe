#include "water/io/syntax.hpp"

#include "base/checks.hpp"
#include "formats/names.hpp"
#include "water/io/scanner.hpp"

#include <algorithm>

namespace wildfire::formats::scn {
namespace {

/// The suggestion of a near name takes time in proportion to both lengths.
constexpr std::size_t kMaxNameLength = 256;

} // namespace

class Syntax::Parser {
public:
    Parser(Syntax& syntax, const SourceFile& file)
        : syntax_(syntax), sources_(syntax.sources_), scanner_(file) {}

    void parseFile() {
        while (!scanner_.atEnd()) {
            if (scanner_.peek("$"))
                parseDefinition();
            else
                parseNode();
        }
        resolve();
    }

private:
    std::string parseName(std::string_view expected) {
        const std::size_t offset = scanner_.offset();
        std::string name = scanner_.readName(expected);
        if (name.size() > kMaxNameLength)
            sources_.failAt(offset, formatText("a name may have at most {} bytes", kMaxNameLength));
        return name;
    }

    /// A node's key may start with any number of `@`.
    std::string parseKey(std::string_view expected) {
        std::string prefix;
        while (prefix.size() < kMaxNameLength && scanner_.accept("@"))
            prefix += '@';
        return prefix + parseName(expected);
    }

    void parseAssignment(std::string_view name) {
        if (!scanner_.acceptAssignment())
            scanner_.failExpecting("'=' after " + abbreviate(name));
    }

    void parseDefinition() {
        scanner_.accept("$");
        const std::string name = parseName("a variable's name");
        parseAssignment("$" + name);
        inDefinition_ = true;
        const Term* term = parseTerm(0);
        inDefinition_ = false;
        variables_[name] = term;
    }

    void parseNode() {
        Node node = {.offset = scanner_.offset()};
        scanner_.expect("[", "a [node] or a $variable");
        if (scanner_.peek("/"))
            sources_.failAt(node.offset, "this tag closes a node that is not open");
        node.key = parseKey("a node's key");
        const auto [other, isNew] = syntax_.nodeIndices_.emplace(node.key, syntax_.nodes_.size());
        if (!isNew)
            sources_.failAt(node.offset,
                            formatText("the key {} is taken by the node on line {}", node.key,
                                       sources_.getLine(syntax_.nodes_[other->second].offset)));
        if (!parseTagEnd())
            parseContent(node, node.key, node.offset, 0);
        syntax_.nodes_.push_back(std::move(node));
    }

    /// Ends an opening tag.
    bool parseTagEnd() {
        const bool closes = scanner_.accept("/");
        scanner_.expect("]", "']'");
        return closes;
    }

    /// The inside of a node, at depth 0, or of a block, up to and with its closing tag.
    void parseContent(Node& node, const std::string& tag, std::size_t tagOffset, int depth) {
        checkDepth(depth);
        const auto describeClosingTag = [&] {
            return formatText("[/{}], to close the one on line {}", tag,
                              sources_.getLine(tagOffset));
        };
        std::vector<Field> ownFields;
        while (true) {
            const std::size_t offset = scanner_.offset();
            if (scanner_.peekName()) {
                ownFields.push_back(parseField(depth));
                scanner_.accept(",");
                continue;
            }
            if (!scanner_.accept("["))
                scanner_.failExpecting("a field or " + describeClosingTag());
            const bool closing = scanner_.accept("/");
            const std::string name = closing ? parseKey("a type or a key") : parseName("a type");
            const bool empty = parseTagEnd();
            if (closing && name == tag)
                break;
            if (closing || (depth == 0 && !node.type.empty()))
                sources_.failAt(offset, formatText("expected {}, but found [{}{}]",
                                                   describeClosingTag(), closing ? "/" : "", name));
            if (depth == 0) {
                node.type = name;
                node.typeOffset = offset;
            }
            if (!empty)
                parseContent(node, name, offset, depth + 1);
        }
        // Appended after those of its base, so that they override them.
        std::ranges::move(ownFields, std::back_inserter(depth == 0 ? node.header : node.fields));
    }

    Field parseField(int depth) {
        Field field = {.offset = scanner_.offset()};
        if (scanner_.peek("\""))
            field.name = scanner_.readString();
        else if (scanner_.peekNumber())
            field.name = formatText("{}", scanner_.readNumber());
        else
            field.name = parseName("a field's name or '}'");
        parseAssignment(field.name);
        field.term = parseTerm(depth + 1);
        return field;
    }

    const Term* parseTerm(int depth) {
        checkDepth(depth);
        Term term = {.offset = scanner_.offset()};
        if (scanner_.accept("$"))
            return useVariable(term.offset);
        if (scanner_.peekNumber()) {
            term.number = scanner_.readNumber();
        } else if (scanner_.peek("\"") || scanner_.peek("'")) {
            term.kind = TermKind::String;
            term.text = scanner_.readString();
        } else if (scanner_.peek("#")) {
            term.kind = TermKind::String;
            term.text = scanner_.readHexColour();
        } else if (scanner_.accept("@")) {
            term.kind = TermKind::Reference;
            term.text = parseKey("a node's key after '@'");
        } else if (scanner_.accept("%")) {
            term.kind = TermKind::String;
            term.text = parseLocalizationKey();
        } else if (scanner_.accept("(")) {
            parseVector(term, depth);
        } else if (scanner_.accept("[")) {
            term.kind = TermKind::Array;
            parseItems(term, "]", depth);
        } else if (scanner_.accept("{")) {
            term.kind = TermKind::Object;
            while (!scanner_.accept("}")) {
                term.parts.push_back(parseField(depth));
                scanner_.accept(",");
            }
        } else {
            term.text = parseName("a value");
            term.kind = scanner_.accept("(") ? TermKind::Call : TermKind::Name;
            if (term.kind == TermKind::Call)
                parseItems(term, ")", depth);
        }
        return &syntax_.terms_.emplace_back(std::move(term));
    }

    /// The part of `%loc:"menu.title"` or `%loc:title` after the percent sign.
    std::string parseLocalizationKey() {
        scanner_.expect("loc", "'loc' after '%'");
        scanner_.expect(":", "':' after %loc");
        return "%loc:" +
               (scanner_.peek("\"") ? scanner_.readString() : parseName("a key after %loc:"));
    }

    void parseItems(Term& list, std::string_view closingToken, int depth) {
        while (!scanner_.accept(closingToken)) {
            const std::size_t offset = scanner_.offset();
            list.parts.push_back({.offset = offset, .term = parseTerm(depth + 1)});
            if (!scanner_.peek(closingToken))
                scanner_.expect(",", formatText("',' or '{}'", closingToken));
        }
    }

    void parseVector(Term& vector, int depth) {
        vector.kind = TermKind::Vector;
        parseItems(vector, ")", depth);
        if (vector.parts.size() < 2 || vector.parts.size() > 4)
            sources_.failAt(vector.offset, formatText("a vector has two to four numbers, not {}",
                                                      vector.parts.size()));
        for (const Field& part : vector.parts) {
            if (part.term->kind != TermKind::Number && part.term->kind != TermKind::Variable)
                sources_.failAt(part.offset, "a vector holds only numbers");
        }
    }

    /// A node may use a variable that is defined below it. A definition may not, which rules out
    /// cycles.
    const Term* useVariable(std::size_t offset) {
        const std::string name = parseName("a variable's name");
        if (const auto known = variables_.find(name); known != variables_.end())
            return known->second;
        if (inDefinition_)
            sources_.failAt(offset, formatText("${} is not defined above this line", name));
        return &syntax_.terms_.emplace_back(
            Term{.kind = TermKind::Variable, .offset = offset, .text = name});
    }

    void checkDepth(int depth) const {
        if (depth > kMaxNestingDepth)
            sources_.failAt(
                scanner_.offset(),
                formatText("blocks and values nest more than {} deep, which is the limit",
                           kMaxNestingDepth));
    }

    void resolve(std::vector<Field>& fields) const {
        for (Field& field : fields) {
            if (field.term->kind != TermKind::Variable)
                continue;
            const auto known = variables_.find(field.term->text);
            if (known == variables_.end())
                sources_.failAt(field.term->offset,
                                formatText("${} is not defined", field.term->text));
            field.term = known->second;
        }
    }

    void resolve() {
        for (Term& term : syntax_.terms_) {
            resolve(term.parts);
            if (term.kind == TermKind::Reference)
                syntax_.find(term.text, term.offset);
        }
        for (Node& node : syntax_.nodes_) {
            resolve(node.header);
            resolve(node.fields);
            resolveParent(node);
        }
        if (const auto root = variables_.find("root"); root != variables_.end()) {
            if (const auto index = syntax_.nodeIndices_.find(root->second->text);
                index != syntax_.nodeIndices_.end())
                syntax_.root_ = &syntax_.nodes_[index->second];
        }
    }

    void resolveParent(Node& node) const {
        for (const Field& field : node.header) {
            if (!namesMatch(field.name, "parent"))
                continue;
            const Term& term = *field.term;
            if (term.kind != TermKind::Reference && term.kind != TermKind::Name &&
                term.kind != TermKind::String)
                sources_.failAt(term.offset, "parent must be a node, as in @Lake");
            node.parent = syntax_.find(term.text, term.offset);
            node.parentOffset = field.offset;
        }
    }

    Syntax& syntax_;
    const SourceMap& sources_;
    Scanner scanner_;
    std::map<std::string, const Term*> variables_;
    bool inDefinition_ = false;
};

Syntax::Syntax(SourceMap& sources, const Source& source) : sources_(sources) {
    Parser(*this, sources.addFile(source)).parseFile();
}

std::size_t Syntax::find(std::string_view key, std::size_t offset) const {
    if (const auto found = nodeIndices_.find(key); found != nodeIndices_.end())
        return found->second;
    std::vector<std::string_view> keys;
    keys.reserve(nodes_.size());
    for (const Node& node : nodes_)
        keys.emplace_back(node.key);
    const NearestName nearest = findNearestName(abbreviate(key), keys);
    sources_.failAt(
        offset, formatText("no node has the key {}{}", abbreviate(key),
                           nearest.isTypo ? formatText("; did you mean {}?", nearest.name) : ""));
}

} // namespace wildfire::formats::scn
