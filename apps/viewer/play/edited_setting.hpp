#pragma once

#include "session/session.hpp"

namespace wildfire::viewer {

/// A solver setting that a panel edits. A slider sets it every frame, and only the last value
/// before a tick is queued. A solver reports a new value only after a tick has been submitted.
template <typename Value>
class EditedSetting {
public:
    explicit EditedSetting(const Session& session) : session_(session) {}

    void set(const Value& value) {
        value_ = value;
        reapply();
    }

    /// Makes the last value pending again, as after a reset.
    void reapply() { editTick_ = session_.tickCount(); }

    /// The value to queue; nothing once a tick has been submitted since set() or reapply().
    std::optional<Value> pending() const {
        return editTick_ == session_.tickCount() ? value_ : std::nullopt;
    }

private:
    const Session& session_;
    std::optional<Value> value_;
    std::uint64_t editTick_ = 0;
};

} // namespace wildfire::viewer
