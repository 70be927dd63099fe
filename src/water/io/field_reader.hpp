// Dispatches a node's fields to their rules, and collects the warnings.
#pragma once

#include "water/io/entry.hpp"

#include <wildfire/water/files.hpp>

#include <functional>
#include <span>

namespace wildfire::formats::scn {

struct FieldRule {
    std::string_view names;                 ///< The name and its aliases, separated by spaces.
    std::function<void(const Entry&)> read; ///< If empty, the field is accepted and ignored.
};

using FieldRules = std::vector<FieldRule>;

// Each makes the rule that reads a field into a variable.
FieldRule bindField(std::string_view names, float& value, Range range = {});
FieldRule bindField(std::string_view names, std::optional<float>& value, Range range);
FieldRule bindField(std::string_view names, bool& value);
FieldRule bindField(std::string_view names, Vector2& value);
FieldRule bindField(std::string_view names, Rgba& value);
FieldRule bindLayers(std::string_view names, std::uint32_t& value);

class FieldReader {
public:
    /// Both must outlive it.
    FieldReader(const SourceMap& sources, const std::string& name, ScnFile& file);

    const SourceMap& sources() const { return sources_; }

    /// Reads the fields in order, so a later one overrides an earlier. A field without a rule gives
    /// a warning that names `owner`.
    void apply(std::span<const Field> fields, const FieldRules& rules, std::string_view owner);

    /// As above, and also accepts the common node fields and, with `collision`, the layer fields.
    void apply(const Node& node, FieldRules rules, LayerFilter* collision = nullptr);

    /// The rule for a field that holds more fields.
    FieldRule group(std::string_view names, FieldRules rules);

    /// The rule for a number that Perro clamps to 0 to 1. It warns if it does so.
    FieldRule makeClampedRule(std::string_view names, float& value);

    void warn(std::size_t offset, std::string_view message);
    void reportRemoved(const Entry& entry);

    /// Calls `check`, and rethrows any Error with the source location of `node`.
    void checkAt(const Node& node, const std::function<void()>& check) const;

    /// Adds the counts of the messages that were left out.
    void finish();

private:
    /// Variables let a small file name one large value many times.
    static constexpr std::size_t kMaxValuesRead = std::size_t{1} << 24U;
    static constexpr std::size_t kMaxMessages = 200;

    /// Skips a duplicate, which each further instance of a file would add.
    void add(std::vector<std::string>& list, std::size_t offset, std::string_view message) const;

    const SourceMap& sources_;
    const std::string& name_;
    ScnFile& file_;
    std::size_t valuesRead_ = 0;
    std::size_t warningCount_ = 0;
    std::size_t removedCount_ = 0;
};

} // namespace wildfire::formats::scn
