// A list that one kernel fills and the next is dispatched over. The host zeroes its header.
#ifndef WILDFIRE_RENDER_WORK_LIST_GLSL
#define WILDFIRE_RENDER_WORK_LIST_GLSL

// Groups are laid out in rows and slices, because Vulkan guarantees only 65,535 per axis.
const uint kGroupsInRow = 64u;
const uint kRowsInSlice = 65535u;

#define WORK_LIST                                                                                  \
    {                                                                                              \
        uint columns;                                                                              \
        uint rows;                                                                                 \
        uint slices;                                                                               \
        uint count;                                                                                \
        uint items[];                                                                              \
    }

// Extends the list's indirect dispatch to cover `row`, counted from 0 across all slices.
#define INCLUDE_ROW(list, row)                                                                     \
    {                                                                                              \
        list.columns = kGroupsInRow;                                                               \
        atomicMax(list.rows, min((row) + 1u, kRowsInSlice));                                       \
        atomicMax(list.slices, (row) / kRowsInSlice + 1u);                                         \
    }

#define APPEND(list, item, itemsInGroup)                                                           \
    {                                                                                              \
        uint slot = atomicAdd(list.count, 1u);                                                     \
        list.items[slot] = item;                                                                   \
        if (slot % (kGroupsInRow * itemsInGroup) == 0u)                                            \
            INCLUDE_ROW(list, slot / (kGroupsInRow * itemsInGroup));                               \
    }

// The last row and slice are partial, so compare the result with the list's count.
uint getGroupIndex() {
    return (gl_WorkGroupID.z * kRowsInSlice + gl_WorkGroupID.y) * kGroupsInRow + gl_WorkGroupID.x;
}

#endif
