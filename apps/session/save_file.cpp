#include "session/save_file.hpp"

#include "base/system.hpp"
#include "base/text.hpp"
#include "runtime/bytes.hpp"

#include <algorithm>
#include <utility>

namespace wildfire::session {
namespace {

using binary::OptionalSection;

constexpr std::string_view kWorldHostSignature = "wildfire world host 1\n";

/// Holds the session's state where the `host` section belongs to a game. The library skips it, so a
/// game that saves again leaves no stale copy.
constexpr binary::SectionType kCommandSection = {.tag = "command", .isEssential = false};

/// Whether a session wrote `save.host`, and not a game.
bool hasSessionState(const Save& save) {
    if (save.world)
        return asText(save.host).starts_with("wildfire world host ");
    if (save.water)
        return asText(save.host).starts_with("wildfire rigid bodies");
    return save.fire && save.consequences && asText(save.host).starts_with("wildfire colony ");
}

OptionalSection makeSection(const binary::SectionType& type, std::vector<std::byte> content) {
    return {std::string(type.tag), type.version, std::move(content)};
}

} // namespace

std::vector<std::byte> encodeHostState(SolverKind kind, const HostState& state) {
    if (kind != SolverKind::World)
        return kind == SolverKind::Water ? state.rigid : state.colony;
    binary::Writer writer;
    writer.raw(std::as_bytes(std::span(kWorldHostSignature)));
    for (const std::vector<std::byte>* part : {&state.colony, &state.rigid}) {
        writer.number(part->size());
        writer.raw(*part);
    }
    return std::move(writer).bytes();
}

HostState decodeHostState(const SceneDescription& scene) {
    HostState state;
    if (!scene.save)
        return state;
    const Save& save = *scene.save;
    if (scene.kind != SolverKind::World) {
        (scene.kind == SolverKind::Water ? state.rigid : state.colony) = save.host;
    } else if (asText(save.host).starts_with(kWorldHostSignature)) {
        callWithContext(scene.source, [&] {
            binary::Reader reader(std::span(save.host).subspan(kWorldHostSignature.size()));
            for (std::vector<std::byte>* part : {&state.colony, &state.rigid}) {
                const std::span<const std::byte> content = reader.raw(reader.number());
                part->assign(content.begin(), content.end());
            }
            reader.requireEnd();
        });
    }
    return state;
}

std::optional<rigid::State> decodeRigidState(const SceneDescription& scene) {
    const std::vector<std::byte> bytes = decodeHostState(scene).rigid;
    return callWithContext(scene.source,
                           [&] { return rigid::decodeState(bytes, scene.water().scene.content); });
}

SceneDescription decodeSaveFile(const Source& source) {
    auto [save, sections] = binary::decodeExtendedSave(source.bytes, source.name);
    if (!save.host.empty() && !hasSessionState(save))
        sections.push_back(makeSection(binary::kHostSection, std::exchange(save.host, {})));
    const auto command = std::ranges::find(sections, kCommandSection.tag, &OptionalSection::tag);
    if (command != sections.end()) {
        save.host = std::move(command->content);
        sections.erase(command);
    }
    binary::ExtendedSave passthrough = {.extraSections = std::move(sections)};
    if (save.world)
        passthrough.save.sand = std::exchange(save.sand, std::nullopt);
    if (!save.fire && !save.world)
        passthrough.save.consequences = std::exchange(save.consequences, std::nullopt);

    SceneDescription scene(std::move(save), source.name);
    scene.passthrough = std::move(passthrough);
    return scene;
}

void writeSaveFile(const std::filesystem::path& path, Save save,
                   const binary::ExtendedSave& passthrough) {
    std::vector<OptionalSection> sections = passthrough.extraSections;
    if (std::ranges::contains(sections, binary::kNameSection.tag, &OptionalSection::tag))
        save.name.clear();
    if (!save.host.empty() &&
        std::ranges::contains(sections, binary::kHostSection.tag, &OptionalSection::tag))
        sections.push_back(makeSection(kCommandSection, std::exchange(save.host, {})));
    if (passthrough.save.sand)
        save.sand = passthrough.save.sand;
    if (passthrough.save.consequences)
        save.consequences = passthrough.save.consequences;
    system::writeFile(path, binary::encodeExtendedSave({std::move(save), std::move(sections)}));
}

} // namespace wildfire::session
