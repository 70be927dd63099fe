-- Writes to one mapblock through a VoxelManip, which resends it to clients once.
-- Node callbacks may edit the map, so whatever runs them is deferred until the commit.

-- Captured before edits.lua, which depends on this module, wraps it.
local set_node = core.set_node

local VOXEL_MANIP_KILOBYTES = 20
local DEFAULT_LIGHT = 12 -- A param1: shade by day, and darkness at night.

---@class Batch
---@field voxel_manip any
---@field metadata_hashes table<number, boolean> The nodes with metadata, by position hash.
---@field deferred_calls function[]
---@field has_changed boolean
---@field has_freed_liquid boolean
local Batch = {
    written_count = 0, -- The total of nodes changed.
}
Batch.__index = Batch

---Reads a mapblock, from disk if the engine has unloaded it.
---@param origin Position
---@return any voxel_manip
function Batch.read_mapblock(origin)
    -- The collector does not count a VoxelManip's native memory.
    collectgarbage("step", VOXEL_MANIP_KILOBYTES)
    return VoxelManip(origin, origin)
end

---@param origin Position The first node of the mapblock.
---@return Batch
function Batch.new(origin)
    local batch = setmetatable({
        voxel_manip = Batch.read_mapblock(origin),
        metadata_hashes = {},
        deferred_calls = {},
        has_changed = false,
        has_freed_liquid = false,
    }, Batch)
    for _, position in ipairs(core.find_nodes_with_meta(origin, vector.add(origin, 15))) do
        batch.metadata_hashes[core.hash_node_position(position)] = true
    end
    return batch
end

---@param position Position In the mapblock or not.
---@return table node Including the batch's writes, other than the deferred ones.
function Batch:get_node(position)
    local node = self.voxel_manip:get_node_at(position)
    return node.name ~= "ignore" and node or core.get_node(position)
end

---Calls `callback` with the other arguments in the commit.
---@param callback function
---@param first any
---@param second any
function Batch:defer(callback, first, second)
    table.insert(self.deferred_calls, function()
        callback(first, second)
    end)
end

local written_node = {}

---Writes a node without callbacks. Until core.fix_light, it has its own `param1` or else the old
---node's.
---@param position Position
---@param old_node table
---@param node table
function Batch:swap_node(position, old_node, node)
    written_node.name, written_node.param2 = node.name, node.param2
    written_node.param1 = node.param1 or (old_node.param1 > 0 and old_node.param1 or DEFAULT_LIGHT)
    self.voxel_manip:set_node_at(position, written_node)
    self.has_changed = true
    Batch.written_count = Batch.written_count + 1
end

---Writes a node, and runs the destructors of the old one.
---@param position Position
---@param old_node table
---@param node table
---@return boolean is_deferred
function Batch:replace_node(position, old_node, node)
    local definition = core.registered_nodes[old_node.name] or {}
    local has_metadata = self.metadata_hashes[core.hash_node_position(position)]
    if has_metadata or definition.on_destruct or definition.after_destruct then
        self:defer(set_node, position, node)
        Batch.written_count = Batch.written_count + 1
        return true
    end
    self:swap_node(position, old_node, node)
    return false
end

local NEIGHBOUR_OFFSETS = {}
for direction = 0, 5 do
    table.insert(NEIGHBOUR_OFFSETS, core.wallmounted_to_dir(direction))
end

---Lets the neighbours of a removed node drop or flow.
---@param position Position
function Batch:release_neighbours(position)
    local has_dependent = false
    for _, offset in ipairs(NEIGHBOUR_OFFSETS) do
        local definition = core.registered_nodes[self:get_node(vector.add(position, offset)).name]
        if definition then
            local groups = definition.groups
            has_dependent = has_dependent or groups.attached_node or groups.falling_node
            self.has_freed_liquid = self.has_freed_liquid or definition.liquidtype ~= "none"
        end
    end
    if has_dependent then
        self:defer(core.check_for_falling, position)
    end
end

function Batch:commit()
    if self.has_changed then
        self.voxel_manip:write_to_map(false) -- Lighting would cost ten times the rest.
    end
    if self.has_freed_liquid then
        self.voxel_manip:update_liquids()
    end
    for _, call in ipairs(self.deferred_calls) do
        call()
    end
end

return Batch
