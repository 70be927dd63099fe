#include "fire/io/gltf/inference.hpp"

#include "base/error_context.hpp"
#include "base/fields.hpp"
#include "base/text.hpp"
#include "formats/names.hpp"

#include <algorithm>

namespace wildfire::gltf {
namespace {

using levels::Hue;

/// In the order of Hue.
constexpr std::array<std::string_view, 7> kHueNames = {"white", "grey", "brown", "sandy",
                                                       "green", "blue", "other"};

std::string formatColourClass(ColourClass colour) {
    return formatText("{}{}", kHueNames[static_cast<std::size_t>(colour.hue)],
                      colour.isGround ? "-ground" : "");
}

std::optional<ColourClass> parseColourClass(std::string_view text) {
    std::string name = formats::foldName(text);
    const bool isGround = name.ends_with("ground");
    name.resize(name.size() - (isGround ? std::string_view("ground").size() : 0));
    const std::optional<std::size_t> index =
        formats::findName(name == "gray" ? "grey" : name, kHueNames);
    return index ? std::optional<ColourClass>({static_cast<Hue>(*index), isGround}) : std::nullopt;
}

std::string_view inferFromColour(ObjectType object, ColourClass colour) {
    const auto [hue, isGround] = colour;
    if (hue == Hue::Green && (isGround || object != ObjectType::Building))
        return isGround ? "grass" : "leaves";
    if (object == ObjectType::Fountain && (hue == Hue::Blue || hue == Hue::White))
        return "water";
    if (object == ObjectType::Tree && !isGround)
        return hue == Hue::Grey ? "rock" : "logs";
    if (hue == Hue::Grey || object == ObjectType::Fountain)
        return isGround ? "path" : "rock";
    if (!isGround || object == ObjectType::Building)
        return "planks";
    if (hue == Hue::Blue)
        return "water";
    return hue == Hue::Brown ? "soil" : "path";
}

/// A fire material takes precedence over a kind of the same name.
Decision resolveMaterial(const FireMaterials& table, SurfaceRule rule, SurfaceEvidence evidence) {
    std::vector<std::string_view> names;
    for (const FireMaterial& material : table.entries())
        names.push_back(material.name);
    for (const std::string_view kindName : kEnumNames<MaterialKind>) {
        if (!table.findIndex(kindName))
            names.push_back(kindName);
    }
    const std::optional<std::size_t> index = formats::findName(rule.material, names);
    if (!index)
        fail(evidence == SurfaceEvidence::Rule ? ErrorCode::InvalidArgument : ErrorCode::BadFile,
             "\"{}\" is no material; choose {}", escapeUnprintable(rule.material),
             formats::formatAlternatives(names));
    rule.material = names[*index];
    if (const std::optional<int> entry = table.findIndex(rule.material))
        return {std::move(rule), evidence, table.getCell(*entry),
                table.getMaterial(*entry).fields()};
    const auto kind = static_cast<MaterialKind>(
        formats::findName(rule.material, kEnumNames<MaterialKind>).value_or(0));
    return {std::move(rule), evidence, getDefaultCell(kind), {.kind = kind}};
}

} // namespace

Hue classifySurfaceHue(int colour) {
    const Hue hue = levels::classifyHue(colour);
    // Palettes tint their greys with blue. Water that is as pale is brighter, and nearer to cyan.
    const int red = colour >> 16;
    const int green = colour >> 8 & 0xff;
    const int blue = colour & 0xff;
    const bool isPale = 100 * std::min(red, green) >= 70 * blue;
    const bool isBrightCyan = blue >= 0xe0 && 3 * (green - red) >= blue - red;
    return hue == Hue::Blue && isPale && !isBrightCyan ? Hue::Grey : hue;
}

MaterialInference::MaterialInference(const Scene& scene, const GltfSettings& settings)
    : scene_(scene), table_(settings.fireMaterials) {
    for (const SurfaceRule& rule : settings.materials)
        rules_.push_back(compileRule(rule));
    for (std::size_t node = 0; node < scene.nodes.size(); ++node)
        nodeEvidence_.push_back(collectNodeEvidence(node));
    for (const SurfaceMaterial& material : scene.materials)
        materialHints_.push_back(findNameHint(material.name));
}

MaterialInference::Rule MaterialInference::compileRule(const SurfaceRule& source) const {
    resolveMaterial(table_, source, SurfaceEvidence::Rule);
    Rule rule = {&source};
    std::string_view pattern = source.key;
    if (const std::size_t colon = pattern.rfind(':'); colon != std::string_view::npos) {
        rule.colour = parseColourClass(pattern.substr(colon + 1));
        pattern = rule.colour ? pattern.substr(0, colon) : pattern;
    }
    for (const Node& node : scene_.nodes)
        rule.matchesNode.push_back(
            (node.parent && rule.matchesNode[*node.parent]) || matchesPattern(node.name, pattern) ||
            (node.mesh && matchesPattern(scene_.meshes[*node.mesh].name, pattern)));
    for (const SurfaceMaterial& material : scene_.materials)
        rule.matchesMaterial.push_back(matchesPattern(material.name, pattern));
    return rule;
}

MaterialInference::NodeEvidence MaterialInference::collectNodeEvidence(std::size_t index) const {
    const Node& node = scene_.nodes[index];
    const NodeEvidence parent = node.parent ? nodeEvidence_[*node.parent] : NodeEvidence();
    NodeEvidence evidence = {findNameHint(node.name), node.name,
                             node.extras.material ? index : parent.extrasNode};
    if (!evidence.hint && node.mesh) {
        evidence.hintName = scene_.meshes[*node.mesh].name;
        evidence.hint = findNameHint(evidence.hintName);
    }
    // Only object types are inherited: a group such as "StoneVillage" has lawns too.
    if (!evidence.hint && parent.hint && parent.hint->material.empty())
        evidence = {parent.hint, parent.hintName, evidence.extrasNode};
    return evidence;
}

std::size_t MaterialInference::decide(std::size_t node, std::size_t material, ColourClass colour) {
    const auto [entry, isNew] = cache_.try_emplace({node, material, colour});
    if (isNew)
        entry->second = decideByAnyEvidence(node, material, colour).value_or(0);
    return entry->second;
}

bool MaterialInference::isRemoved(std::size_t node, std::size_t material) {
    const std::optional<std::size_t> decision = decideByAnyEvidence(node, material, std::nullopt);
    return decision && decisions_[*decision].cell == cells::kAir;
}

void MaterialInference::reportUnusedRules(std::vector<std::string>& notices) const {
    for (const Rule& rule : rules_) {
        if (!rule.isUsed)
            notices.push_back(formatText("no surface matches {}, so its rule changes nothing",
                                         escapeUnprintable(rule.source->key)));
    }
}

std::optional<std::size_t> MaterialInference::decideByExtras(std::size_t node,
                                                             std::size_t material) {
    std::optional<std::size_t> decision;
    const auto consider = [&](const auto& object) {
        if (!decision && object.extras.material)
            decision = callWithContext(
                formatText("the extras of \"{}\"", escapeUnprintable(object.name)), [&] {
                    return addDecision(
                        {makeCopyPattern(object.name), object.extras.material.value_or("")},
                        SurfaceEvidence::Extras);
                });
    };
    consider(scene_.nodes[node]);
    if (const std::optional<std::size_t> mesh = scene_.nodes[node].mesh)
        consider(scene_.meshes[*mesh]);
    consider(scene_.materials[material]);
    if (const std::optional<std::size_t> ancestor = nodeEvidence_[node].extrasNode)
        consider(scene_.nodes[*ancestor]);
    return decision;
}

std::optional<std::size_t>
MaterialInference::decideByAnyEvidence(std::size_t node, std::size_t material,
                                       std::optional<ColourClass> colour) {
    const Rule* lastMatch = nullptr;
    for (Rule& rule : rules_) {
        if ((!rule.matchesNode[node] && !rule.matchesMaterial[material]) ||
            (rule.colour && colour && rule.colour != colour))
            continue;
        rule.isUsed = rule.isUsed || !rule.colour || colour;
        lastMatch = &rule;
    }
    if (lastMatch != nullptr && lastMatch->colour && !colour)
        return std::nullopt;
    if (lastMatch != nullptr)
        return addDecision(*lastMatch->source, SurfaceEvidence::Rule);
    if (const std::optional<std::size_t> decision = decideByExtras(node, material))
        return decision;

    std::optional<NameHint> hint = materialHints_[material];
    std::string key = scene_.materials[material].name;
    if (const NodeEvidence& evidence = nodeEvidence_[node];
        evidence.hint && (!hint || (evidence.hint->isStrong && !hint->isStrong))) {
        hint = evidence.hint;
        key = makeCopyPattern(evidence.hintName);
    }
    if (hint && !hint->material.empty())
        return addDecision({key, std::string(hint->material)}, SurfaceEvidence::Name);
    if (!colour)
        return std::nullopt;
    requireTexture(material);
    return addDecision(
        {formatText("{}:{}", key, formatColourClass(*colour)),
         std::string(inferFromColour(hint ? hint->object : ObjectType::Unknown, *colour))},
        SurfaceEvidence::Colour);
}

void MaterialInference::requireTexture(std::size_t material) const {
    const auto& [name, extras, colour, texture] = scene_.materials[material];
    if (texture && !scene_.images[texture->image].error.empty())
        fail(ErrorCode::BadFile,
             "material \"{0}\" needs its texture, or a rule such as {0}=planks: {1}",
             escapeUnprintable(name), scene_.images[texture->image].error);
}

std::size_t MaterialInference::addDecision(SurfaceRule rule, SurfaceEvidence evidence) {
    const auto [entry, isNew] =
        decisionIndices_.try_emplace({rule.key, rule.material, evidence}, decisions_.size());
    if (isNew)
        decisions_.push_back(resolveMaterial(table_, std::move(rule), evidence));
    return entry->second;
}

} // namespace wildfire::gltf
