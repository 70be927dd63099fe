// Which sections make up a save and a log. A new solver adds its own to the two lists below.
#include <wildfire/replay_log.hpp>
#include <wildfire/save.hpp>

#include "base/checks.hpp"
#include "base/input_limits.hpp"
#include "base/system.hpp"
#include "fire/save/section.hpp"
#include "runtime/archive.hpp"
#include "snapshot/extended_save.hpp"

namespace wildfire {

WILDFIRE_FIELDS(TickOutcome, WILDFIRE_FIELD(deltas), WILDFIRE_FIELD(state))
WILDFIRE_FIELDS(TickRecord, WILDFIRE_FIELD(calls), WILDFIRE_FIELD(outcome))

namespace {

using namespace binary;

/// Calls `visit(type, snapshot)` for each snapshot that is stored as opaque bytes, in file order.
void forEachSnapshot(auto& save, const auto& visit) {
    visit({"consequences"}, save.consequences);
    visit({"forest"}, save.forest);
    visit({"sand"}, save.sand);
    visit({"water"}, save.water);
    visit({"world"}, save.world);
    visit({"collapse"}, save.collapse);
    visit({"objects"}, save.flammableObjects);
}

/// Calls `visit(type, ticks)` for each section that a log adds to a save, in file order.
void forEachTickSection(auto& log, const auto& visit) {
    visit({"fire.ticks"}, log.fireTicks);
    visit({"consequences.ticks"}, log.consequenceTicks);
    visit({"forest.ticks"}, log.forestTicks);
    visit({"sand.ticks"}, log.sandTicks);
    visit({"water.ticks"}, log.waterTicks);
    visit({"world.ticks"}, log.worldTicks);
}

void addSave(ContainerWriter& container, const Save& save) {
    if (!save.name.empty())
        container.add(kNameSection, std::as_bytes(std::span(save.name)));
    if (save.fire)
        container.add(kFireSection, encodeFire(*save.fire));
    forEachSnapshot(save, [&](const SectionType& type, const auto& stored) {
        if (stored)
            container.add(type, stored->bytes);
    });
    if (!save.host.empty())
        container.add(kHostSection, save.host);
}

Save takeSave(ContainerReader& container) {
    Save save;
    if (const std::optional<Bytes> name = container.take(kNameSection))
        save.name = std::string_view(reinterpret_cast<const char*>(name->data()), name->size());
    if (const std::optional<Bytes> fire = container.take(kFireSection))
        save.fire = decodeFire(*fire);
    forEachSnapshot(save, [&](const SectionType& type, auto& stored) {
        if (std::optional<Bytes> content = container.take(type))
            stored.emplace().bytes = std::move(*content);
    });
    save.host = container.take(kHostSection).value_or(Bytes());
    return save;
}

ReplayLog takeLog(ContainerReader& container) {
    ReplayLog log = {.start = takeSave(container)};
    forEachTickSection(log, [&](const SectionType& type, auto& ticks) {
        if (const std::optional<Bytes> content = container.take(type))
            decodeValues({}, *content, ticks);
    });
    return log;
}

/// Any error in the content, even a value out of range, becomes BadFile with the file's name.
template <typename Take>
auto decode(FileKind kind, std::span<const std::byte> bytes, const std::string& name, Take take) {
    try {
        ContainerReader container(kind, bytes);
        auto content = take(container);
        container.requireEssentialsTaken();
        return content;
    } catch (const Error& error) {
        fail(ErrorCode::BadFile, "{}: {}", name, error.what());
    }
}

} // namespace

std::vector<std::byte> encodeSave(const Save& save) {
    ContainerWriter container(FileKind::Save);
    addSave(container, save);
    return container.finish();
}

Save decodeSave(std::span<const std::byte> bytes, const std::string& name) {
    return decode(FileKind::Save, bytes, name, takeSave);
}

Bytes binary::encodeExtendedSave(const ExtendedSave& extended) {
    ContainerWriter container(FileKind::Save);
    addSave(container, extended.save);
    for (const OptionalSection& section : extended.extraSections)
        container.add({section.tag, section.version, false}, section.content);
    return container.finish();
}

ExtendedSave binary::decodeExtendedSave(std::span<const std::byte> bytes, const std::string& name) {
    return decode(FileKind::Save, bytes, name, [](ContainerReader& container) {
        return ExtendedSave{takeSave(container), container.readRemaining()};
    });
}

void writeSave(const std::filesystem::path& path, const Save& save) {
    system::writeFile(path, encodeSave(save));
}

Save readSave(const std::filesystem::path& path) {
    return decodeSave(system::readFile(path, kMaxInputFileBytes), path.string());
}

FireSnapshot readFireSave(const std::filesystem::path& path) {
    Save save = readSave(path);
    if (!save.fire)
        fail(ErrorCode::BadFile, "{}: it holds no fire", path.string());
    return std::move(*save.fire);
}

std::vector<std::byte> encodeLog(const ReplayLog& log) {
    ContainerWriter container(FileKind::Log);
    addSave(container, log.start);
    forEachTickSection(log, [&]<typename Ticks>(const SectionType& type, const Ticks& ticks) {
        if constexpr (Sequence<Ticks>)
            requireListFits(ticks.size(), sizeof(ticks.front()));
        if (ticks != Ticks())
            container.add(type, encodeValues({}, ticks));
    });
    return container.finish();
}

ReplayLog decodeLog(std::span<const std::byte> bytes, const std::string& name) {
    return decode(FileKind::Log, bytes, name, takeLog);
}

void writeLog(const std::filesystem::path& path, const ReplayLog& log) {
    system::writeFile(path, encodeLog(log));
}

ReplayLog readLog(const std::filesystem::path& path) {
    return decodeLog(system::readFile(path, kMaxInputFileBytes), path.string());
}

} // namespace wildfire
