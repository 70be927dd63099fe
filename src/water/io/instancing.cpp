#include "water/io/instancing.hpp"

#include "base/checks.hpp"
#include "base/paths.hpp"
#include "formats/input_file.hpp"
#include "water/io/entry.hpp"
#include "water/io/resource_path.hpp"

#include <algorithm>
#include <ranges>

namespace wildfire::formats::scn {
namespace {

constexpr std::size_t kMaxInstanceDepth = 32;
constexpr std::size_t kMaxFileCount = 4096;

/// Instances nest, so a few small files could otherwise expand without bound.
constexpr std::size_t kMaxInstanceBytes = 64 * kMebibyte;

const Field* findRootOfField(const Node& node) {
    for (const Field& field : std::views::reverse(node.header)) {
        if (namesMatch(field.name, "root_of"))
            return &field;
    }
    return nullptr;
}

std::size_t estimateBytes(const std::vector<Field>& fields) {
    std::size_t byteCount = 0;
    for (const Field& field : fields)
        byteCount += sizeof(Field) + field.name.size();
    return byteCount;
}

bool isUnsetMarker(const Term& term) {
    return (term.kind == TermKind::Name || term.kind == TermKind::String) &&
           term.text == "__unset__";
}

} // namespace

ExpandedScene::ExpandedScene(const Source& source, const ScnSettings& settings)
    : settings_(settings) {
    const Path path = pathFromUtf8(source.name).lexically_normal();
    stack_.push_back({path});
    appendNodes(files_.try_emplace(path, sources_, source).first->second, std::nullopt);
}

void ExpandedScene::appendNodes(const Syntax& syntax, std::optional<std::size_t> hostIndex) {
    const std::vector<Node>& fileNodes = syntax.nodes();
    const std::size_t rootIndex =
        hostIndex ? static_cast<std::size_t>(syntax.getRoot() - fileNodes.data())
                  : fileNodes.size();
    const std::size_t firstIndex = nodes_.size();
    const auto remapIndex = [&](std::size_t index) {
        return index == rootIndex ? *hostIndex : firstIndex + index - (index > rootIndex ? 1 : 0);
    };
    const std::string prefix = hostIndex ? nodes_[*hostIndex].key + "/" : "";
    for (std::size_t index = 0; index < fileNodes.size(); ++index) {
        if (index == rootIndex)
            continue;
        Node& node = nodes_.emplace_back(fileNodes[index]);
        node.key.insert(0, prefix);
        node.parent = node.parent.transform(remapIndex);
        if (hostIndex)
            accountMemory(sizeof(Node) + node.key.size() + node.type.size() +
                          estimateBytes(node.header) + estimateBytes(node.fields));
    }
    for (std::size_t index = 0; index < fileNodes.size(); ++index) {
        if (const Field* rootOfField = findRootOfField(fileNodes[index]);
            rootOfField && index != rootIndex)
            expandInstance(remapIndex(index), *rootOfField);
    }
}

void ExpandedScene::expandInstance(std::size_t hostIndex, const Field& rootOfField) {
    const std::size_t outerDepth = stack_.size();
    // A file's root may be an instance itself, so the host has a chain of bases, outermost first.
    std::vector<const Node*> roots;
    for (const Field* reference = &rootOfField; reference != nullptr;) {
        const Path path = resolvePath(*reference);
        const Syntax& syntax = loadFile(path, *reference);
        stack_.push_back({path, reference->offset});
        appendNodes(syntax, hostIndex);
        roots.push_back(syntax.getRoot());
        reference = findRootOfField(*roots.back());
    }
    Node base;
    for (const Node* root : std::views::reverse(roots)) {
        accountMemory(estimateBytes(root->fields));
        Node derived = *root;
        mergeRoot(derived, base);
        base = std::move(derived);
    }
    mergeRoot(nodes_[hostIndex], base);
    stack_.resize(outerDepth);
}

ExpandedScene::Path ExpandedScene::resolvePath(const Field& rootOfField) const {
    const Entry entry(sources_, rootOfField);
    if (!entry.is(TermKind::String))
        entry.failExpecting(R"(a path in quotes, as in "res://crate.scn")");
    const std::string& reference = entry.term().text;
    Path path;
    try {
        path = resolveScenePath(reference, stack_.front().path, stack_.back().path);
    } catch (const Error& error) {
        sources_.failAt(rootOfField.offset,
                        formatText("root_of \"{}\": {}", abbreviate(reference), error.what()));
    }
    if (const auto first = std::ranges::find(stack_, path, &StackFrame::path);
        first != stack_.end()) {
        std::string cycle;
        for (const StackFrame& frame : std::ranges::subrange(first, stack_.end()))
            cycle += frame.path.string() + " -> ";
        sources_.failAt(rootOfField.offset, "root_of forms a cycle: " + cycle + path.string());
    }
    if (stack_.size() > kMaxInstanceDepth)
        sources_.failAt(rootOfField.offset,
                        formatText("root_of nests more than {} files deep, which is the limit",
                                   kMaxInstanceDepth));
    return path;
}

const Syntax& ExpandedScene::loadFile(const Path& path, const Field& rootOfField) {
    if (const auto cached = files_.find(path); cached != files_.end())
        return cached->second;
    try {
        if (files_.size() > kMaxFileCount)
            fail(ErrorCode::BadFile, "a scene may refer to at most {} files", kMaxFileCount);
        const std::vector<std::byte> bytes =
            settings_.readFile ? settings_.readFile(path) : readInputFile(path);
        referencedFileBytes_ += bytes.size();
        if (referencedFileBytes_ > kMaxScnBytes)
            fail(ErrorCode::BadFile, "the referenced files exceed the limit of {} in all",
                 formatByteLimit(kMaxScnBytes));
        const Syntax& syntax =
            files_.try_emplace(path, sources_, Source{bytes, path.string()}).first->second;
        if (syntax.getRoot() == nullptr)
            fail(ErrorCode::BadFile, "{} has no root node; add $root = @KEY", path.string());
        return syntax;
    } catch (const Error& error) {
        sources_.failAt(
            rootOfField.offset,
            formatText("root_of \"{}\": {}", abbreviate(rootOfField.term->text), error.what()));
    }
}

/// As in Perro, a block of another type replaces the root's block, and inherits no field.
void ExpandedScene::mergeRoot(Node& host, const Node& root) {
    // The host keeps its own parent, which Node::parent already holds.
    host.header = mergeFields(root.header, host.header, 0);
    if (host.type.empty()) {
        host.type = root.type;
        host.typeOffset = root.typeOffset;
    }
    if (namesMatch(host.type, root.type))
        host.fields = mergeFields(root.fields, host.fields, 0);
}

/// The fields of `base` that `overrides` lacks, then `overrides`. Objects merge recursively, and
/// the value `__unset__` restores a field's default.
std::vector<Field> ExpandedScene::mergeFields(const std::vector<Field>& base,
                                              const std::vector<Field>& overrides, int depth) {
    accountMemory(sizeof(Term) + estimateBytes(base) + estimateBytes(overrides));
    if (depth > Syntax::kMaxNestingDepth)
        sources_.failAt(
            stack_.at(1).rootOfOffset,
            formatText("the instance's values nest more than {} deep, which is the limit",
                       Syntax::kMaxNestingDepth));
    std::map<std::string, const Term*> overriddenTerms;
    for (const Field& field : overrides)
        overriddenTerms[foldName(field.name)] = nullptr;

    std::vector<Field> merged;
    for (const Field& field : base) {
        if (const auto entry = overriddenTerms.find(foldName(field.name));
            entry != overriddenTerms.end())
            entry->second = field.term;
        else
            merged.push_back(field);
    }
    for (Field field : overrides) {
        const Term* baseTerm = overriddenTerms.at(foldName(field.name));
        if (isUnsetMarker(*field.term))
            continue;
        if (baseTerm && baseTerm->kind == TermKind::Object && field.term->kind == TermKind::Object)
            field.term = &mergedTerms_.emplace_back(
                Term{.kind = TermKind::Object,
                     .offset = field.term->offset,
                     .parts = mergeFields(baseTerm->parts, field.term->parts, depth + 1)});
        merged.push_back(std::move(field));
    }
    return merged;
}

void ExpandedScene::accountMemory(std::size_t byteCount) {
    instanceBytes_ += byteCount;
    if (instanceBytes_ > kMaxInstanceBytes)
        sources_.failAt(
            stack_.at(1).rootOfOffset,
            formatText("the root_of instances expand to more than {}, which is the limit",
                       formatByteLimit(kMaxInstanceBytes)));
}

} // namespace wildfire::formats::scn
