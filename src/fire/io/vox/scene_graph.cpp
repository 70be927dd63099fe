#include "fire/io/vox/scene_graph.hpp"

#include "base/checks.hpp"

#include <algorithm>

namespace wildfire::vox {
namespace {

/// Nodes may be shared, so a small file could otherwise expand exponentially.
constexpr std::size_t kMaxGraphDepth = 256;
constexpr std::size_t kMaxVisits = 1'000'000;
constexpr std::uint64_t kMaxVoxels = 200'000'000;

Transform composeTransforms(const Transform& outer, const Transform& inner) {
    Transform composed = {.translation = outer.rotate(inner.translation)};
    for (int row = 0; row < 3; ++row) {
        composed.axes[row] = inner.axes[outer.axes[row]];
        composed.signs[row] = outer.signs[row] * inner.signs[outer.axes[row]];
        composed.translation[row] += outer.translation[row];
    }
    return composed;
}

/// The last key at or before a frame, or else the first.
template <typename Keys>
auto findKeyframe(const Keys& keys, int frame) {
    const auto next = keys.upper_bound(frame);
    return next == keys.begin() ? next : std::prev(next);
}

/// Translation is interpolated linearly between keyframes, and rotation is stepped.
Transform sampleTransform(const std::map<int, Transform>& keys, int frame) {
    if (keys.empty())
        return {};
    const auto key = findKeyframe(keys, frame);
    const auto next = std::next(key);
    Transform transform = key->second;
    if (next == keys.end() || frame <= key->first)
        return transform;
    for (int axis = 0; axis < 3; ++axis) {
        const std::int64_t move = next->second.translation[axis] - transform.translation[axis];
        transform.translation[axis] += move * (frame - key->first) / (next->first - key->first);
    }
    return transform;
}

class SceneTraversal {
public:
    SceneTraversal(const File& file, int frame) : file_(file), frame_(frame) {}

    std::vector<Instance> run() {
        pending_.push_back({.node = 0});
        for (std::size_t visits = 0; !pending_.empty(); ++visits) {
            if (visits + pending_.size() > kMaxVisits)
                fail(ErrorCode::BadFile, "its scene unfolds to more than the limit of {} nodes",
                     kMaxVisits);
            const PendingNode pending = pending_.back();
            pending_.pop_back();
            visit(pending);
        }
        return std::move(instances_);
    }

private:
    struct PendingNode {
        int node = 0;
        std::size_t depth = 0;
        Transform transform = {};
    };

    void visit(const PendingNode& pending) {
        if (pending.depth > kMaxGraphDepth)
            fail(ErrorCode::BadFile,
                 "node {} is its own ancestor, or lies deeper than the limit of {}", pending.node,
                 kMaxGraphDepth);
        const auto found = file_.nodes.find(pending.node);
        if (found == file_.nodes.end())
            fail(ErrorCode::BadFile, "its scene refers to node {}, which is missing", pending.node);
        const Node& node = found->second;
        if (node.isHidden || file_.hiddenLayers.contains(node.layer))
            return;

        const Transform transform =
            composeTransforms(pending.transform, sampleTransform(node.transforms, frame_));
        if (!node.models.empty())
            add(findKeyframe(node.models, frame_)->second, transform);
        for (std::size_t remainingCount = node.children.size(); remainingCount > 0;
             --remainingCount)
            pending_.push_back({node.children[remainingCount - 1], pending.depth + 1, transform});
    }

    void add(int model, const Transform& transform) {
        if (model < 0 || model >= std::ssize(file_.models))
            fail(ErrorCode::BadFile, "its scene refers to model {}, and it has {}", model,
                 file_.models.size());
        instances_.push_back({&file_.models[model], transform});
        voxelCount_ += file_.models[model].voxels.size() / kVoxelBytes;
        if (voxelCount_ > kMaxVoxels)
            fail(ErrorCode::BadFile, "its scene has more than the limit of {} voxels", kMaxVoxels);
    }

    const File& file_;
    int frame_;
    std::vector<PendingNode> pending_;
    std::vector<Instance> instances_;
    std::uint64_t voxelCount_ = 0;
};

} // namespace

Int64x3 Instance::transformVoxel(const Int64x3& voxel) const {
    // A model rotates about the voxel corner nearest its centre. In half voxels, centres are
    // integers.
    Int64x3 centre = {};
    for (int axis = 0; axis < 3; ++axis)
        centre[axis] = 2 * (voxel[axis] - model->size[axis] / 2) + 1;
    Int64x3 transformed = transform.rotate(centre);
    for (int axis = 0; axis < 3; ++axis)
        transformed[axis] = (transformed[axis] - 1) / 2 + transform.translation[axis];
    return transformed;
}

int findLastFrame(const File& file) {
    // Without a scene graph, each model is a frame.
    int last = file.nodes.empty() ? static_cast<int>(file.models.size()) - 1 : 0;
    for (const auto& [number, node] : file.nodes) {
        if (!node.transforms.empty())
            last = std::max(last, node.transforms.rbegin()->first);
        if (!node.models.empty())
            last = std::max(last, node.models.rbegin()->first);
    }
    return last;
}

std::vector<Instance> listInstances(const File& file, int frame) {
    if (file.nodes.empty())
        return {{&file.models.at(frame)}};
    return SceneTraversal(file, frame).run();
}

} // namespace wildfire::vox
