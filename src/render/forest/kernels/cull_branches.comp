// Frustum-culls the branches, and lists those with visible wood or foliage.
#version 460
#include "render/forest/branches.glsl"

bool isInView(vec3 centre, float reach) {
    vec3 offset = centre - frame.eye;
    vec2 slopes = vec2(length(frame.right), length(frame.up));
    vec2 offAxis = abs(vec2(dot(offset, frame.right), dot(offset, frame.up))) / slopes;
    return all(lessThan(offAxis - slopes * dot(offset, frame.forward), reach * (1.0 + slopes)));
}

void main() {
    loadForestFrame();
    if (getItemIndex() >= forestFrame.branchCount)
        return;
    Branch branch = loadBranch(getItemIndex());
    float reach = distance(branch.from, branch.to) + branch.radii.x + 2.0 * branch.leafSize;
    bool isShown = !branch.state.gone && (branch.showsWood || branch.leaves > 0);
    if (isShown && isInView(branch.from, reach))
        APPEND(visibleBranches, getItemIndex(), kPixelsInGroup);
}
