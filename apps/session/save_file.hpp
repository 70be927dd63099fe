// The session's part of a save file, and the parts of another program's save that it preserves.
#pragma once

#include "rigid/state.hpp"
#include "scene/description.hpp"

namespace wildfire::session {

/// The content of Save::host: the encoded colony and the encoded rigid bodies.
struct HostState {
    std::vector<std::byte> colony = {};
    std::vector<std::byte> rigid = {};
};

/// A single solver stores its one part without a header.
std::vector<std::byte> encodeHostState(SolverKind kind, const HostState& state);

/// Both parts are empty if the scene has no save, or a World save from another program.
HostState decodeHostState(const SceneDescription& scene);

/// Nothing if the scene has no save, or one from another program. Throws BadFile if it is damaged.
std::optional<rigid::State> decodeRigidState(const SceneDescription& scene);

/// Decodes a save file. A game's host bytes, unknown sections and snapshots that no solver of the
/// scene loads go to SceneDescription::passthrough.
SceneDescription decodeSaveFile(const Source& source);

/// Writes `save` with the parts in `passthrough`.
void writeSaveFile(const std::filesystem::path& path, Save save,
                   const binary::ExtendedSave& passthrough);

} // namespace wildfire::session
