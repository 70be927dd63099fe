// Typed access to field values. A wrong kind or range throws, with the source location.
#pragma once

#include "formats/names.hpp"
#include "water/io/syntax.hpp"

#include <wildfire/water/objects.hpp>

#include <cstdint>
#include <initializer_list>
#include <utility>

namespace wildfire::formats::scn {

/// No number of a scene is larger, so sums and products of them stay finite.
inline constexpr float kMaxMagnitude = 1e9F;

struct Range {
    float min = -kMaxMagnitude;
    float max = kMaxMagnitude;
};

inline constexpr Range kUnitRange = {0, 1};
inline constexpr Range kNonNegative = {0, kMaxMagnitude};
inline constexpr Range kPositive = {1e-6F, kMaxMagnitude};

/// A field of a Syntax, which must outlive it.
class Entry {
public:
    Entry(const SourceMap& sources, const Field& field) : Entry(sources, field, field.name) {}

    std::string_view name() const { return name_; }
    std::size_t offset() const { return field_->offset; }
    const Term& term() const { return *field_->term; }
    bool is(TermKind kind) const { return term().kind == kind; }

    /// Whether the value is `word`, bare or quoted, in any letter case.
    bool isKeyword(std::string_view word) const;

    float number(Range range = {}) const;
    bool boolean() const;

    /// The `minCount` to `maxCount` numbers of a vector or an array. `example` is for the error
    /// message.
    std::vector<float> numbers(std::size_t minCount, std::size_t maxCount, std::string_view example,
                               Range range = {}) const;
    Vector2 vector2() const;

    /// In 2D it has two numbers, and z is 0.
    Vector3 vector(bool isPlanar, Range range = {}) const;
    std::vector<Vector3> vectors(bool isPlanar,
                                 std::size_t maxCount = Hull::kMaxConvexPoints) const;

    Rgba colour() const;
    std::uint32_t layers() const;

    template <typename Value>
    Value choice(std::initializer_list<std::pair<std::string_view, Value>> choices) const {
        std::vector<std::string_view> names;
        for (const auto& [word, value] : choices) {
            if (isKeyword(word))
                return value;
            names.push_back(word);
        }
        failExpecting(formatAlternatives(names));
    }

    /// An object's fields.
    const std::vector<Field>& members() const;

    /// The last member of this name, if it is an object and has one.
    std::optional<Entry> find(std::string_view member) const;

    /// Throws "NAME is VALUE, but must be EXPECTED".
    [[noreturn]] void failExpecting(std::string_view expected) const;

private:
    Entry(const SourceMap& sources, const Field& field, std::string_view name)
        : sources_(&sources), field_(&field), name_(name) {}

    Entry makeItem(const Field& part) const { return {*sources_, part, name_}; }
    std::uint32_t readLayerList() const;
    std::string describe() const;

    const SourceMap* sources_;
    const Field* field_;
    std::string_view name_;
};

} // namespace wildfire::formats::scn
