// Handles are integer ids of objects. Ids are never reused, so a stale handle is always detected.
#pragma once

#include "call.hpp"

#include <cstdint>
#include <memory>
#include <utility>

namespace wildfire::c {

/// Specialised for each handle, with the `Object` behind it and its `kName` for messages.
template <typename Handle>
struct Kind;

std::uint64_t addObject(const char* kind, std::shared_ptr<void> object);

/// Each throws kBadHandle for an id that is null, stale or of another kind.
std::shared_ptr<void> findObject(const char* kind, std::uint64_t id);
void removeObject(const char* kind, std::uint64_t id);

/// The returned pointer keeps the object alive even if the handle is destroyed.
template <typename Handle>
auto find(Handle handle) {
    using Object = typename Kind<Handle>::Object;
    return std::static_pointer_cast<Object>(findObject(Kind<Handle>::kName, handle.id));
}

/// The handle of the solver or world whose ticks an object depends on. The default is none.
struct Parent {
    const char* kind = nullptr;
    std::uint64_t id = 0;

    template <typename Handle>
    static Parent of(Handle handle) {
        return {Kind<Handle>::kName, handle.id};
    }

    explicit operator bool() const { return id != 0; }

    /// Throws kBadHandle if it was destroyed. `advice` ends the message.
    void requireAlive(const char* advice) const;
};

/// Like find, for a call that modifies the object. Throws kBadHandle if its parent was destroyed.
template <typename Handle>
auto findMutable(Handle handle) {
    auto object = find(handle);
    object->parent.requireAlive("this handle can only be read or destroyed");
    return object;
}

/// The body of a function that makes an object. On failure the handle is left null.
template <typename Handle, typename Make>
WfResult create(const char* function, Handle* handle, const Make& make) noexcept {
    return guard(function, [&] {
        using Object = typename Kind<Handle>::Object;
        required(handle, "the pointer for the new handle") = {};
        handle->id = addObject(Kind<Handle>::kName, std::make_shared<Object>(make()));
    });
}

template <typename Handle>
WfResult destroy(const char* function, Handle handle) noexcept {
    return guard(function, [&] { removeObject(Kind<Handle>::kName, handle.id); });
}

} // namespace wildfire::c
