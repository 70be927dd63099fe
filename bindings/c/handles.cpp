#include "handles.hpp"

#include <mutex>
#include <string_view>
#include <unordered_map>

namespace wildfire::c {
namespace {

struct Entry {
    std::string_view kind;
    std::shared_ptr<void> object;
};

struct HandleTable {
    std::mutex mutex;
    std::uint64_t lastId = 0;
    std::unordered_map<std::uint64_t, Entry> entries;

    Entry& at(std::string_view kind, std::uint64_t id) {
        if (id == 0)
            fail(kBadHandle, "the {} is null", kind);
        const auto found = entries.find(id);
        if (found == entries.end())
            fail(kBadHandle, "the {} {}", kind, id > lastId ? "was never made" : "was destroyed");
        if (found->second.kind != kind)
            fail(kBadHandle, "a {} was given for a {}", found->second.kind, kind);
        return found->second;
    }
};

/// Never destroyed: at exit, the driver may be unloaded before the objects that a host leaked.
HandleTable& getHandleTable() {
    static auto* const instance = new HandleTable;
    return *instance;
}

} // namespace

std::uint64_t addObject(const char* kind, std::shared_ptr<void> object) {
    const std::lock_guard lock(getHandleTable().mutex);
    getHandleTable().entries.emplace(getHandleTable().lastId + 1, Entry{kind, std::move(object)});
    return ++getHandleTable().lastId;
}

std::shared_ptr<void> findObject(const char* kind, std::uint64_t id) {
    const std::lock_guard lock(getHandleTable().mutex);
    return getHandleTable().at(kind, id).object;
}

void Parent::requireAlive(const char* advice) const {
    if (id == 0)
        return;
    const std::lock_guard lock(getHandleTable().mutex);
    if (!getHandleTable().entries.contains(id))
        fail(kBadHandle, "the {} that it depends on was destroyed; {}", kind, advice);
}

void removeObject(const char* kind, std::uint64_t id) {
    std::shared_ptr<void> object; // Destroyed after unlocking: a solver's destructor waits.
    const std::lock_guard lock(getHandleTable().mutex);
    object = std::move(getHandleTable().at(kind, id).object);
    getHandleTable().entries.erase(id);
}

WF_API size_t wfDestroyAllHandles() {
    // Destroyed after unlocking: a solver's destructor waits.
    std::unordered_map<std::uint64_t, Entry> entries;
    const std::lock_guard lock(getHandleTable().mutex);
    entries.swap(getHandleTable().entries);
    return entries.size();
}

} // namespace wildfire::c
