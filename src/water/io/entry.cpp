#include "water/io/entry.hpp"

#include "base/format.hpp"
#include "water/io/scanner.hpp"

#include <array>
#include <cmath>
#include <limits>
#include <ranges>

namespace wildfire::formats::scn {
namespace {

constexpr int kLayerCount = 32;

/// Three, four, six or eight digits.
std::optional<Rgba> parseHexColour(std::string_view digits) {
    if (digits.starts_with('#'))
        digits.remove_prefix(1);
    const std::size_t width = digits.size() > 4 ? 2 : 1;
    const std::size_t count = digits.size() / width;
    if (count < 3 || count > 4 || count * width != digits.size() ||
        digits.find_first_not_of(kHexDigits) != std::string_view::npos)
        return std::nullopt;
    std::array<float, 4> channels = {1, 1, 1, 1};
    for (std::size_t i = 0; i < count; ++i) {
        const int value = std::stoi(std::string(digits.substr(i * width, width)), nullptr, 16);
        channels[i] = static_cast<float>(value) / (width == 2 ? 255.0F : 15.0F);
    }
    return Rgba{channels[0], channels[1], channels[2], channels[3]};
}

} // namespace

bool Entry::isKeyword(std::string_view word) const {
    return (is(TermKind::Name) || is(TermKind::String)) && namesMatch(term().text, word);
}

float Entry::number(Range range) const {
    std::optional<double> value;
    if (is(TermKind::Number))
        value = term().number;
    else if (is(TermKind::String))
        value = parseNumber(term().text);
    if (!value)
        failExpecting("a number");
    if (std::abs(*value) > kMaxMagnitude)
        failExpecting(formatText("within {:g} of 0", kMaxMagnitude));

    const auto number = static_cast<float>(*value);
    if (number >= range.min && number <= range.max)
        return number;
    if (range.max < kMaxMagnitude)
        failExpecting(formatText("{:g} to {:g}", range.min, range.max));
    failExpecting(number <= 0 && range.min > 0 ? "above 0"
                                               : formatText("at least {:g}", range.min));
}

bool Entry::boolean() const {
    if (is(TermKind::Number) && (term().number == 0 || term().number == 1))
        return term().number == 1;
    return choice<bool>({{"true", true}, {"false", false}});
}

std::vector<float> Entry::numbers(std::size_t minCount, std::size_t maxCount,
                                  std::string_view example, Range range) const {
    const std::vector<Field>& parts = term().parts;
    const bool isList = is(TermKind::Vector) || is(TermKind::Array);
    if (!isList || parts.size() < minCount || parts.size() > maxCount)
        failExpecting(example);
    std::vector<float> values;
    values.reserve(parts.size());
    for (const Field& part : parts)
        values.push_back(makeItem(part).number(range));
    return values;
}

Vector2 Entry::vector2() const {
    const Vector3 flat = vector(true);
    return {flat.x, flat.y};
}

Vector3 Entry::vector(bool isPlanar, Range range) const {
    const std::vector<float> parts = isPlanar
                                         ? numbers(2, 2, "two numbers, as in (1, 0)", range)
                                         : numbers(3, 3, "three numbers, as in (1, 0, 2)", range);
    return {parts[0], parts[1], isPlanar ? 0 : parts[2]};
}

std::vector<Vector3> Entry::vectors(bool isPlanar, std::size_t maxCount) const {
    if (!is(TermKind::Array) || term().parts.size() > maxCount)
        failExpecting(formatText("a list in square brackets of at most {} vectors", maxCount));
    std::vector<Vector3> values;
    values.reserve(term().parts.size());
    for (const Field& part : term().parts)
        values.push_back(makeItem(part).vector(isPlanar));
    return values;
}

Rgba Entry::colour() const {
    constexpr std::string_view kForms = R"(three or four numbers, or hex such as "#2080c0")";
    if (is(TermKind::String)) {
        if (const std::optional<Rgba> hex = parseHexColour(term().text))
            return *hex;
    }
    const std::vector<float> parts = numbers(3, 4, kForms, kUnitRange);
    return {parts[0], parts[1], parts[2], parts.size() == 4 ? parts[3] : 1};
}

std::uint32_t Entry::layers() const {
    if (isKeyword("all") || isKeyword("none"))
        return isKeyword("all") ? ~0U : 0U;
    if (is(TermKind::Number)) {
        const double bits = term().number;
        if (bits < 0 || bits > std::numeric_limits<std::uint32_t>::max() ||
            bits != std::floor(bits))
            failExpecting("a 32-bit mask, or layers such as [1, 3]");
        return static_cast<std::uint32_t>(bits);
    }
    if (is(TermKind::Call) && namesMatch(term().text, "without"))
        return ~readLayerList();
    if (is(TermKind::Array) || is(TermKind::Vector) ||
        (is(TermKind::Call) && namesMatch(term().text, "only")))
        return readLayerList();
    failExpecting("all, none, layers such as [1, 3], only(1, 3) or without(2)");
}

std::uint32_t Entry::readLayerList() const {
    const std::vector<Field>& parts = term().parts;
    const bool wrapsList = parts.size() == 1 && parts.front().term->kind == TermKind::Array;
    std::uint32_t bits = 0;
    for (const Field& part : wrapsList ? parts.front().term->parts : parts) {
        const float layer = makeItem(part).number();
        if (layer < 1 || layer > kLayerCount || layer != std::floor(layer))
            makeItem(part).failExpecting(formatText("a layer from 1 to {}", kLayerCount));
        bits |= 1U << (static_cast<unsigned>(layer) - 1);
    }
    return bits;
}

const std::vector<Field>& Entry::members() const {
    if (!is(TermKind::Object))
        failExpecting("fields in braces");
    return term().parts;
}

std::optional<Entry> Entry::find(std::string_view member) const {
    if (!is(TermKind::Object))
        return std::nullopt;
    for (const Field& field : std::views::reverse(term().parts)) {
        if (namesMatch(field.name, member))
            return Entry(*sources_, field);
    }
    return std::nullopt;
}

std::string Entry::describe() const {
    std::string text = abbreviate(term().text);
    switch (term().kind) {
    case TermKind::Number:
        return formatText("{}", term().number);
    case TermKind::String:
        return formatText("\"{}\"", text);
    case TermKind::Reference:
        return "@" + text;
    case TermKind::Vector:
    case TermKind::Array:
        return formatText("a list of {}", term().parts.size());
    case TermKind::Object:
        return "fields in braces";
    case TermKind::Call:
        return text + "(...)";
    default:
        return text;
    }
}

void Entry::failExpecting(std::string_view expected) const {
    const char* verb = field_->name.empty() ? "holds" : "is";
    sources_->failAt(term().offset, formatText("{} {} {}, but must be {}", abbreviate(name_), verb,
                                               describe(), expected));
}

} // namespace wildfire::formats::scn
