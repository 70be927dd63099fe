#include "formats/document.hpp"

#include "base/format.hpp"

#include <array>
#include <cmath>
#include <set>
#include <utility>

namespace wildfire::formats {

ValueKind Value::kind() const {
    return static_cast<ValueKind>(document_->nodes_[index_].kind);
}

std::string_view Value::key() const {
    return document_->keys_[document_->nodes_[index_].key];
}

std::optional<double> Value::tryGetNumber() const {
    if (kind() == ValueKind::String)
        return parseNumber(string());
    if (kind() == ValueKind::Number && std::isfinite(document_->nodes_[index_].number))
        return document_->nodes_[index_].number;
    return std::nullopt;
}

double Value::number() const {
    const std::optional<double> value = tryGetNumber();
    if (!value)
        failExpecting("a number");
    return *value;
}

std::int64_t Value::integer(std::int64_t min, std::int64_t max) const {
    const std::optional<double> value = tryGetNumber();
    if (!value || *value != std::floor(*value))
        failExpecting(formatText("a whole number, {} to {}", min, max));
    if (*value < static_cast<double>(min) || *value > static_cast<double>(max))
        failExpecting(formatText("{} to {}", min, max));
    return static_cast<std::int64_t>(*value);
}

bool Value::boolean() const {
    constexpr std::array<std::string_view, 6> kSpellings = {"false", "true", "no",
                                                            "yes",   "off",  "on"};
    if (kind() == ValueKind::Boolean)
        return document_->nodes_[index_].number != 0;
    if (kind() == ValueKind::String) {
        if (const std::optional<std::size_t> word = findName(string(), kSpellings))
            return *word % 2 == 1;
    }
    const std::optional<double> value = tryGetNumber();
    if (value != 0.0 && value != 1.0)
        failExpecting("true or false");
    return value == 1.0;
}

std::string_view Value::string() const {
    require(ValueKind::String);
    const Document::Extent extent = document_->nodes_[index_].extent;
    return std::string_view(document_->strings_).substr(extent.position, extent.size);
}

std::size_t Value::choice(Names names) const {
    const std::optional<std::size_t> index =
        kind() == ValueKind::String ? findName(string(), names) : std::nullopt;
    if (!index)
        failExpecting(formatAlternatives(names));
    return *index;
}

std::uint32_t Value::size() const {
    require(ValueKind::List);
    return document_->nodes_[index_].extent.size;
}

void Value::requireSize(std::size_t count, std::string_view reason) const {
    if (size() != count)
        fail(formatText("has {} values, but must have {}: {}", size(), count, reason));
}

void Value::forEachItem(const Visitor& visit) const {
    require(ValueKind::List);
    forEachChild(visit);
}

void Value::forEachMember(const Visitor& visit) const {
    require(ValueKind::Object);
    forEachChild(visit);
}

std::optional<Value> Value::find(std::string_view key) const {
    std::optional<Value> found;
    forEachMember([&](Value member) {
        if (member.kind() == ValueKind::Null || !namesMatch(member.key(), key))
            return;
        if (found)
            member.fail("is given twice");
        found = member;
    });
    return found;
}

std::optional<Value> Value::follow(std::initializer_list<std::string_view> path) const {
    std::optional<Value> found = *this;
    for (const std::string_view step : path) {
        if (found)
            found = found->find(step);
    }
    return found;
}

Value Value::at(std::string_view key) const {
    const std::optional<Value> found = find(key);
    if (found)
        return *found;
    forEachMember([&](Value member) {
        if (namesMatch(member.key(), key))
            member.fail("is null, but must have a value");
    });
    fail(formatText("has no \"{}\"", key));
}

void Value::rejectOtherKeys(Names keys) const {
    forEachMember([&](Value member) {
        if (member.kind() != ValueKind::Null && !findName(member.key(), keys))
            member.failUnknownKey(keys);
    });
}

void Value::rejectMisspeltKeys(Names keys) const {
    std::set<std::string_view> checkedKeys;
    forEachMember([&](Value member) {
        const NearestName nearest = findNearestName(member.key(), keys);
        const bool isTypo = nearest.isTypo && !namesMatch(member.key(), nearest.name);
        if (isTypo && checkedKeys.insert(nearest.name).second && !find(nearest.name))
            member.failUnknownKey(keys);
    });
}

void Value::fail(std::string_view predicate) const {
    failHere(formatText("{} {}", path(), predicate));
}

void Value::failExpecting(std::string_view expected) const {
    fail(formatText("is {}, but must be {}", describe(), expected));
}

void Value::failHere(std::string_view cause) const {
    document_->text_.failAt(document_->nodes_[index_].offset, cause);
}

void Value::failUnknownKey(Names keys) const {
    const std::string name = abbreviate(key());
    failHere(formatText("unknown key \"{}\"; {}", name, formatSuggestion(name, keys)));
}

std::uint32_t Value::end() const {
    const bool isContainer = kind() == ValueKind::List || kind() == ValueKind::Object;
    return isContainer ? document_->nodes_[index_].extent.position : index_ + 1;
}

void Value::require(ValueKind expected) const {
    if (kind() == expected)
        return;
    if (expected == ValueKind::String)
        failExpecting("text in quotes");
    failExpecting(expected == ValueKind::List ? "a list in [ ]" : "an object in { }");
}

void Value::forEachChild(const Visitor& visit) const {
    const std::uint32_t last = end();
    for (Value child(*document_, index_ + 1); child.index_ < last; child.index_ = child.end())
        visit(child);
}

std::string Value::describe() const {
    const Document::Node& node = document_->nodes_[index_];
    switch (kind()) {
    case ValueKind::Boolean:
        return node.number != 0 ? "true" : "false";
    case ValueKind::Number:
        return formatText("{}", node.number);
    case ValueKind::String:
        return quoteJson(abbreviate(
            std::string_view(document_->strings_).substr(node.extent.position, node.extent.size)));
    case ValueKind::List:
        return "a list";
    case ValueKind::Object:
        return "an object";
    case ValueKind::Null:
        break;
    }
    return "null";
}

/// For example `grid.width` or `values[3]`. Only error messages need it, so it is not stored.
std::string Value::path() const {
    Value step(*document_, 0);
    while (step.end() <= index_)
        step.index_ = step.end();

    std::string path = document_->text_.excerpt().rootPath;
    while (step.index_ != index_) {
        const bool inList = step.kind() == ValueKind::List;
        std::size_t index = 0;
        for (++step.index_; step.end() <= index_; ++index)
            step.index_ = step.end();
        if (inList)
            path += formatText("[{}]", index);
        else
            path += (path.empty() ? "" : ".") + abbreviate(step.key());
    }
    if (!path.empty())
        return path;
    return kind() == ValueKind::Object ? "the object" : "the value";
}

Value Document::root() const {
    if (nodes_.empty())
        text_.failAt(0, "the file is empty");
    return {*this, 0};
}

void Document::forEachRecord(const Value::Visitor& visit) const {
    forEachRoot([&](Value root) {
        if (root.kind() == ValueKind::List)
            root.forEachItem(visit);
        else
            visit(root);
    });
}

void Document::forEachRoot(const Value::Visitor& visit) const {
    for (std::uint32_t index = 0; index < nodes_.size(); index = Value(*this, index).end())
        visit({*this, index});
}

void Document::setKey(std::string_view key) {
    const auto [entry, isNew] =
        keyIndices_.try_emplace(std::string(key), static_cast<std::uint32_t>(keys_.size()));
    if (isNew)
        keys_.emplace_back(key);
    nextKey_ = entry->second;
}

Document::Node& Document::add(std::size_t offset, ValueKind kind) {
    if (!openContainers_.empty())
        ++nodes_[openContainers_.back()].extent.size;
    Node& node = nodes_.emplace_back();
    node.offset = static_cast<std::uint32_t>(offset);
    node.key = std::exchange(nextKey_, 0) & ((1U << kKeyBits) - 1);
    node.kind = static_cast<std::uint32_t>(kind) & ((1U << kKindBits) - 1);
    return node;
}

void Document::addNull(std::size_t offset) {
    add(offset, ValueKind::Null);
}

void Document::addBoolean(std::size_t offset, bool value) {
    add(offset, ValueKind::Boolean).number = value ? 1 : 0;
}

void Document::addNumber(std::size_t offset, double value) {
    add(offset, ValueKind::Number).number = value;
}

void Document::addString(std::size_t offset, std::string_view value) {
    add(offset, ValueKind::String).extent = {static_cast<std::uint32_t>(strings_.size()),
                                             static_cast<std::uint32_t>(value.size())};
    strings_ += value;
}

void Document::open(std::size_t offset, ValueKind kind) {
    if (openContainers_.size() == kMaxNestingDepth)
        failTooDeep(offset);
    add(offset, kind).extent = {0, 0};
    openContainers_.push_back(static_cast<std::uint32_t>(nodes_.size() - 1));
}

void Document::close() {
    nodes_[openContainers_.back()].extent.position = static_cast<std::uint32_t>(nodes_.size());
    openContainers_.pop_back();
}

void Document::failTooDeep(std::size_t offset) const {
    text_.failAt(offset,
                 formatText("values nest more than {} deep, which is the limit", kMaxNestingDepth));
}

void Document::clear() {
    nodes_.clear();
    strings_.clear();
    openContainers_.clear();
    nextKey_ = 0;
}

} // namespace wildfire::formats
