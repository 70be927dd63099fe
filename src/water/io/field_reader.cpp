#include "water/io/field_reader.hpp"

#include "base/format.hpp"

#include <wildfire/error.hpp>

#include <algorithm>

namespace wildfire::formats::scn {
namespace {

/// NodeTree reads the first six; the rest are accepted and ignored.
constexpr std::string_view kCommonNodeFields =
    "position rotation rotation_deg scale visible top_level z_index modulate self_modulate "
    "children_modulate render_layers debug audio_interaction flip_x flip_y flip_z mirror_x "
    "mirror_y mirror_z";

} // namespace

FieldRule bindField(std::string_view names, float& value, Range range) {
    return {names, [&value, range](const Entry& entry) { value = entry.number(range); }};
}

FieldRule bindField(std::string_view names, std::optional<float>& value, Range range) {
    return {names, [&value, range](const Entry& entry) { value = entry.number(range); }};
}

FieldRule bindField(std::string_view names, bool& value) {
    return {names, [&value](const Entry& entry) { value = entry.boolean(); }};
}

FieldRule bindField(std::string_view names, Vector2& value) {
    return {names, [&value](const Entry& entry) { value = entry.vector2(); }};
}

FieldRule bindField(std::string_view names, Rgba& value) {
    return {names, [&value](const Entry& entry) { value = entry.colour(); }};
}

FieldRule bindLayers(std::string_view names, std::uint32_t& value) {
    return {names, [&value](const Entry& entry) { value = entry.layers(); }};
}

FieldReader::FieldReader(const SourceMap& sources, const std::string& name, ScnFile& file)
    : sources_(sources), name_(name), file_(file) {}

void FieldReader::apply(std::span<const Field> fields, const FieldRules& rules,
                        std::string_view owner) {
    std::vector<std::string_view> names;
    std::vector<const FieldRule*> rulesByName;
    for (const FieldRule& rule : rules) {
        for (std::string_view rest = rule.names; !rest.empty();) {
            names.push_back(rest.substr(0, rest.find(' ')));
            rulesByName.push_back(&rule);
            rest.remove_prefix(std::min(names.back().size() + 1, rest.size()));
        }
    }

    for (const Field& field : fields) {
        valuesRead_ += 1 + field.term->parts.size();
        if (valuesRead_ > kMaxValuesRead)
            sources_.failAt(field.offset, formatText("with its variables written out, a scene may "
                                                     "hold {} values",
                                                     kMaxValuesRead));
        if (const std::optional<std::size_t> index = findName(field.name, names)) {
            if (const auto& read = rulesByName[*index]->read)
                read(Entry(sources_, field));
        } else if (warningCount_ >= kMaxMessages) {
            ++warningCount_;
        } else {
            const std::string name = abbreviate(field.name);
            const NearestName nearest = findNearestName(name, names);
            warn(field.offset,
                 formatText("{} has no field {}, so it is ignored{}", owner, name,
                            nearest.isTypo ? formatText("; did you mean {}?", nearest.name) : ""));
        }
    }
}

void FieldReader::apply(const Node& node, FieldRules rules, LayerFilter* collision) {
    if (collision != nullptr) {
        rules.push_back(bindLayers("collision_layers collision_layer", collision->layers));
        rules.push_back(bindLayers("collision_mask", collision->mask));
    }
    rules.push_back({kCommonNodeFields});
    apply(node.fields, rules, node.type);
}

FieldRule FieldReader::group(std::string_view names, FieldRules rules) {
    return {names, [this, rules = std::move(rules)](const Entry& entry) {
                apply(entry.members(), rules, entry.name());
            }};
}

FieldRule FieldReader::makeClampedRule(std::string_view names, float& value) {
    return {names, [this, &value](const Entry& entry) {
                value = std::clamp(entry.number(), 0.0F, 1.0F);
                if (value != entry.number())
                    warn(entry.offset(),
                         formatText("{} is {:g}, outside 0 to 1, and is clamped to {:g}",
                                    entry.name(), entry.number(), value));
            }};
}

void FieldReader::add(std::vector<std::string>& list, std::size_t offset,
                      std::string_view message) const {
    std::string text = formatText("{}: {}", sources_.formatLocation(offset), message);
    if (std::ranges::find(list, text) == list.end())
        list.push_back(std::move(text));
}

void FieldReader::warn(std::size_t offset, std::string_view message) {
    if (++warningCount_ <= kMaxMessages)
        add(file_.warnings, offset, message);
}

void FieldReader::reportRemoved(const Entry& entry) {
    if (++removedCount_ <= kMaxMessages)
        add(file_.removedFields, entry.offset(),
            formatText("{} was removed and has no effect; set quality to low, medium, high or "
                       "ultra instead",
                       entry.name()));
}

void FieldReader::checkAt(const Node& node, const std::function<void()>& check) const {
    try {
        check();
    } catch (const Error& error) {
        sources_.failAt(node.offset, formatText("[{}]: {}", node.key, error.what()));
    }
}

void FieldReader::finish() {
    if (warningCount_ > kMaxMessages)
        file_.warnings.push_back(
            formatText("{}: {} more warnings", name_, warningCount_ - kMaxMessages));
    if (removedCount_ > kMaxMessages)
        file_.removedFields.push_back(
            formatText("{}: {} more removed fields", name_, removedCount_ - kMaxMessages));
}

} // namespace wildfire::formats::scn
