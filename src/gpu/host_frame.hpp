// The restrictions that a CommandRecorder's open frame puts on its device. Thread-safe.
#pragma once

namespace wildfire::gpu {

class Context;

/// False from CommandRecorder::record until the frame ends: a new submission would execute before
/// the host's.
bool acceptsWork(const Context& context);

/// Whether a worker may continue a call that has returned: no frame is open.
bool acceptsBackgroundWork(const Context& context);

/// Throws InvalidState unless acceptsWork().
void requireAcceptsWork(const Context& context);

/// Throws InvalidState if a frame is open. Render passes cannot begin in a secondary buffer.
void requireNoHostFrame(const Context& context);

} // namespace wildfire::gpu
