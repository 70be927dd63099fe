#include "water/objects.hpp"

#include "water/mesh_raster.hpp"

#include <map>
#include <memory_resource>
#include <ranges>

namespace wildfire::water {
namespace {

/// The index of the item with `id`, or else its insertion index, and whether it exists.
template <typename List, typename Id>
std::pair<std::ptrdiff_t, bool> findById(const List& items, Id id) {
    const auto found = std::ranges::lower_bound(items, id, {}, &List::value_type::id);
    return {found - items.begin(), found != items.end() && found->id == id};
}

/// Removes the elements at ascending `indices`, in one pass.
template <typename Element>
void eraseAt(std::vector<Element>& elements, std::span<const std::size_t> indices) {
    if (indices.empty())
        return;
    auto output = elements.begin() + indices.front();
    for (std::size_t gap = 0; gap < indices.size(); ++gap) {
        const std::size_t end = gap + 1 < indices.size() ? indices[gap + 1] : elements.size();
        output = std::move(elements.begin() + indices[gap] + 1, elements.begin() + end, output);
    }
    elements.erase(output, elements.end());
}

/// Inserts a default element before each of the sorted `indices`, in one pass.
template <typename Element>
void insertAt(std::vector<Element>& elements, std::span<const std::size_t> indices) {
    std::size_t end = elements.size();
    elements.resize(end + indices.size());
    auto output = elements.end();
    for (const std::size_t index : indices | std::views::reverse) {
        output = std::move_backward(elements.begin() + index, elements.begin() + end, output);
        *--output = Element{};
        end = index;
    }
}

/// One tick's additions, replacements and removals in a vector that is sorted by id.
template <typename Item>
class SortedEdits {
public:
    using Id = decltype(Item::id);

    SortedEdits(std::vector<Item>& items, std::pmr::memory_resource* scratch)
        : items_(items), edits_(scratch) {}

    bool isEmpty() const { return edits_.empty(); }

    /// `item` must live until commit().
    void set(const Item& item) { edits_[item.id] = &item; }

    /// Returns whether there was such an item.
    bool remove(Id id) {
        const bool exists = find(id) != nullptr;
        edits_[id] = nullptr;
        return exists;
    }

    /// The item as the edits so far have left it, or null.
    const Item* find(Id id) const {
        if (const auto edit = edits_.find(id); edit != edits_.end())
            return edit->second;
        const auto [index, exists] = findById(items_, id);
        return exists ? &items_[index] : nullptr;
    }

    /// Edits the items and their `parallel` vectors, moving each element at most twice. Calls
    /// `initialize(index)` for every item that was set; a replaced one still has its old elements
    /// in `parallel`, and a new one has default values.
    template <typename Initialize, typename... Parallel>
    void commit(const Initialize& initialize, Parallel&... parallel) {
        std::pmr::vector<std::size_t> removed(edits_.get_allocator());
        // These indices count after the removals, and before any insertion.
        std::pmr::vector<std::size_t> inserted(edits_.get_allocator());
        std::pmr::vector<std::pair<std::size_t, const Item*>> assigned(edits_.get_allocator());
        for (const auto& [id, item] : edits_) {
            const auto [index, exists] = findById(items_, id);
            const std::size_t remainingIndex = index - removed.size();
            if (item != nullptr)
                assigned.emplace_back(remainingIndex + inserted.size(), item);
            if (item != nullptr && !exists)
                inserted.push_back(remainingIndex);
            if (item == nullptr && exists)
                removed.push_back(index);
        }
        const auto resize = [&](auto& elements) {
            eraseAt(elements, removed);
            insertAt(elements, inserted);
        };
        (resize(items_), ..., resize(parallel));
        for (const auto& [index, item] : assigned) {
            items_[index] = *item;
            initialize(index);
        }
    }

private:
    std::vector<Item>& items_;
    std::pmr::map<Id, const Item*> edits_; ///< Null for a removal.
};

SolidChange makeSolidChange(const WaterSolid& solid) {
    return {solid.id, getHullBounds(solid.hull)};
}

class ChangeApplier {
public:
    ChangeApplier(WaterObjects& objects, ChangeEffects& effects)
        : objects_(objects), content_(objects.content), effects_(effects) {}

    void operator()(const Floater& floater) { floaters_.set(floater); }
    void operator()(FloaterId id) { effects_.ignored += floaters_.remove(id) ? 0 : 1; }

    void operator()(const WaterSolid& solid) {
        recordSolidChange(solids_.find(solid.id));
        solids_.set(solid);
        recordSolidChange(&solid);
    }

    void operator()(SolidId id) {
        recordSolidChange(solids_.find(id));
        effects_.ignored += solids_.remove(id) ? 0 : 1;
    }

    void operator()(const WaterEmitter& emitter) { emitters_.set(emitter); }
    void operator()(EmitterId id) { effects_.ignored += emitters_.remove(id) ? 0 : 1; }

    void operator()(const BodyChange& change) {
        if (!hasBody(content_, change.index) ||
            !hasEqualGrid(content_.bodies[change.index], change.body)) {
            ++effects_.ignored;
            return;
        }
        content_.bodies[change.index] = change.body;
        effects_.needsRebuild = true;
    }

    void operator()(const BodyAddition& addition) {
        if (addition.index >= content_.bodies.size())
            content_.bodies.resize(addition.index + 1, {.removed = true});
        content_.bodies[addition.index] = addition.body;
        recordReplacedBody(addition.index);
    }

    void operator()(BodyRemoval removal) {
        if (!hasBody(content_, removal.index)) {
            ++effects_.ignored;
            return;
        }
        content_.bodies[removal.index].removed = true;
        recordReplacedBody(removal.index);
    }

    void operator()(const CameraChange& change) { content_.camera = change.position; }
    void operator()(const Splash&) {}
    void operator()(const flow::FlowChange&) {}

    void finish() {
        effects_.changesAppearance = effects_.needsRebuild || !floaters_.isEmpty();
        floaters_.commit(
            [&](std::size_t index) {
                objects_.shapes[index] = makeFloaterShape(content_.floaters[index]);
            },
            objects_.shapes, objects_.floaterRipples);
        solids_.commit([](std::size_t /*index*/) {});
        emitters_.commit([&](std::size_t index) { objects_.emitterAges[index] = 0; },
                         objects_.emitterAges);
    }

private:
    void recordReplacedBody(std::uint32_t index) {
        effects_.replacedBodies.push_back(index);
        effects_.needsRebuild = true;
    }

    void recordSolidChange(const WaterSolid* solid) {
        if (solid == nullptr)
            return;
        effects_.changedSolids.push_back(makeSolidChange(*solid));
        effects_.needsRebuild = true;
    }

    WaterObjects& objects_;
    WaterContent& content_;
    ChangeEffects& effects_;

    /// Keeps a tick of up to a few hundred edits off the heap.
    std::array<std::byte, 32768> buffer_;
    std::pmr::monotonic_buffer_resource scratch_{buffer_.data(), buffer_.size()};
    SortedEdits<Floater> floaters_{content_.floaters, &scratch_};
    SortedEdits<WaterSolid> solids_{content_.solids, &scratch_};
    SortedEdits<WaterEmitter> emitters_{content_.emitters, &scratch_};
};

} // namespace

WaterObjects makeWaterObjects(const WaterContent& content) {
    WaterObjects objects = {.content = content,
                            .floaterRipples =
                                std::vector<FilteredRippleSample>(content.floaters.size()),
                            .emitterAges = std::vector<std::uint64_t>(content.emitters.size())};
    objects.content.flows.clear(); // The FlowSystem owns them, and describes them here.
    std::ranges::sort(objects.content.solids, {}, &WaterSolid::id);
    std::ranges::sort(objects.content.floaters, {}, &Floater::id);
    std::ranges::sort(objects.content.emitters, {}, &WaterEmitter::id);
    for (const Floater& floater : objects.content.floaters)
        objects.shapes.push_back(makeFloaterShape(floater));
    return objects;
}

std::vector<SolidChange> findSolidChanges(std::span<const WaterSolid> before,
                                          std::span<const WaterSolid> after) {
    std::vector<SolidChange> changes;
    for (const auto& [solids, others] : {std::pair(before, after), std::pair(after, before)}) {
        for (const WaterSolid& solid : solids) {
            const auto [index, exists] = findById(others, solid.id);
            if (!exists || others[index] != solid)
                changes.push_back(makeSolidChange(solid));
        }
    }
    return changes;
}

ChangeEffects apply(const TickChanges& tickChanges, WaterObjects& objects) {
    ChangeEffects effects;
    ChangeApplier applier(objects, effects);
    for (const auto& entry : tickChanges.changes)
        std::visit(applier, entry.change);
    applier.finish();
    return effects;
}

bool appendInverse(const TickChanges& tickChanges, const WaterContent& content,
                   TickChanges& inverse) {
    bool editsFloaters = false;
    const auto restore = [&](const auto& items, auto id) {
        const auto [index, exists] = findById(items, id);
        inverse.changes.push_back({exists ? Change(items[index]) : Change(id)});
        editsFloaters |= std::is_same_v<decltype(id), FloaterId>;
    };
    const auto restoreBody = [&](std::uint32_t index) {
        if (index < content.bodies.size())
            inverse.changes.push_back({BodyAddition{index, content.bodies[index]}});
    };
    for (const auto& [change, key] : tickChanges.changes) {
        if (const auto* floater = std::get_if<Floater>(&change))
            restore(content.floaters, floater->id);
        else if (const auto* floaterId = std::get_if<FloaterId>(&change))
            restore(content.floaters, *floaterId);
        else if (const auto* solid = std::get_if<WaterSolid>(&change))
            restore(content.solids, solid->id);
        else if (const auto* solidId = std::get_if<SolidId>(&change))
            restore(content.solids, *solidId);
        else if (const auto* body = std::get_if<BodyChange>(&change))
            restoreBody(body->index);
        else if (const auto* addition = std::get_if<BodyAddition>(&change))
            restoreBody(addition->index);
        else if (const auto* removal = std::get_if<BodyRemoval>(&change))
            restoreBody(removal->index);
        else if (std::holds_alternative<CameraChange>(change))
            inverse.changes.push_back({CameraChange{content.camera}});
    }
    return editsFloaters;
}

void backUpFloaters(const WaterObjects& objects, std::size_t first, std::size_t count,
                    std::span<FloaterBackup> backup) {
    for (std::size_t index = first; index < std::min(first + count, backup.size()); ++index) {
        const Floater& floater = objects.content.floaters[index];
        backup[index] = {floater.motion, objects.floaterRipples[index], floater.flooded};
    }
}

void restoreFloaters(std::span<const FloaterBackup> backup, WaterObjects& objects) {
    for (std::size_t index = 0; index < backup.size(); ++index) {
        objects.content.floaters[index].motion = backup[index].motion;
        objects.content.floaters[index].flooded = backup[index].flooded;
        objects.floaterRipples[index] = backup[index].ripple;
    }
}

std::uint32_t applyMoves(Moves moves, std::span<Floater> floaters) {
    // Hosts mostly send their moves in order, which needs no search.
    std::uint32_t ignored = 0;
    std::size_t next = 0;
    for (const auto& entry : moves) {
        const FloaterMove& move = entry.change;
        if (next >= floaters.size() || floaters[next].id != move.id) {
            const auto [index, exists] = findById(floaters, move.id);
            next = index;
            if (!exists) {
                ++ignored;
                continue;
            }
        }
        floaters[next++].motion = move.motion;
    }
    return ignored;
}

} // namespace wildfire::water
