-- Makes the map follow the cells. Deltas only mark nodes dirty, and each write reads the latest
-- cell, so a backlog delays the picture and never the fire.

local import = ...
local Batch = import("batch") ---@module "batch"
local Block = import("block") ---@module "block"
local effects = import("effects") ---@module "effects"
local materials = import("materials") ---@module "materials"
local nodes = import("nodes") ---@module "nodes"
local rules = import("rules") ---@module "rules"
local band = bit.band

local NODES_PER_DEADLINE_CHECK = 16
local MAX_DEFERRED_CALLS = 8 -- Of a batch, whose commit cannot be interrupted.
local FULL_LIGHT = 0xee -- A param1, for day and night.
local AIR = { name = "air" }
local ASH = { name = "wildfire:ash" }
local FLAME = { name = "wildfire:flame", param1 = FULL_LIGHT }
local BRIGHT_FLAME = { name = "wildfire:bright_flame", param1 = FULL_LIGHT }

---@class FallenNode
---@field node table
---@field metadata table? Nil if it has none.

local writer = { dirty_count = 0 }

-- A FIFO queue of the blocks with dirty nodes.
local queue = {} ---@type table<integer, Block>
local queue_head, queue_tail = 1, 0

-- The time at which the light of each block became stale.
local stale_light_times = {} ---@type table<Block, number>

---@param block Block
---@param index integer
function writer.mark_dirty(block, index)
    local flags = block.flags[index]
    if band(flags, Block.DIRTY) == 0 then
        block.flags[index] = flags + Block.DIRTY
        local dirty_indices = block.dirty_indices
        if #dirty_indices == 0 then
            queue_tail = queue_tail + 1
            queue[queue_tail] = block
        end
        dirty_indices[#dirty_indices + 1] = index
        writer.dirty_count = writer.dirty_count + 1
    end
end

---Marks the node above `index`, which shows a flame while that cell burns.
---@param block Block
---@param index integer
function writer.mark_dirty_above(block, index)
    local above, above_index = block:locate_neighbour(index, 1)
    if above and not above:has_cell_flag(above_index, rules.SOLID) then
        writer.mark_dirty(above, above_index)
    end
end

---The node that shows a cell of air.
---@param batch Batch
---@param block Block
---@param index integer
---@param position Position
---@return table node
local function select_air_node(batch, block, index, position)
    if block:has_flame(index) then
        local is_bright = (position.x + 3 * position.z + 7 * position.y) % 13 == 0
        return is_bright and BRIGHT_FLAME or FLAME
    elseif block:has_flag(index, Block.ASH) and block:has_cell_flag_below(index, rules.SOLID) then
        local below = core.registered_nodes[batch:get_node(vector.offset(position, 0, -1, 0)).name]
        return below and below.drawtype == "normal" and ASH or AIR
    end
    return AIR
end

---@alias NodeUpdate fun(batch: Batch, block: Block, index: integer, position: Position, node: any)

---@type NodeUpdate
local function update_air(batch, block, index, position, node)
    local is_flame = node.name == FLAME.name or node.name == BRIGHT_FLAME.name
    if not (is_flame or node.name == AIR.name or node.name == ASH.name) then
        return
    end
    local new_node = select_air_node(batch, block, index, position)
    if new_node ~= AIR and core.is_protected(position, "") then
        new_node = AIR
    end
    if new_node.name ~= node.name and (new_node ~= AIR or is_flame) then
        batch:swap_node(position, node, new_node)
        if new_node == BRIGHT_FLAME then
            effects.add_plume(position)
        end
    end
end

---Replaces a node whose cell has burnt out.
---@type NodeUpdate
local function consume_node(batch, block, index, position, node)
    local is_solid = block:has_cell_flag(index, rules.SOLID)
    local burnt_name = nodes.scorched_variants[node.name]
        or materials.burnt_nodes[block.types[index]]
    if is_solid and burnt_name then
        block.types[index] = materials.get_type(burnt_name)
        batch:replace_node(position, node, { name = burnt_name })
        return
    end
    if is_solid then
        block:reset_cell(index, materials.AIR)
    end
    block.types[index] = materials.AIR
    batch:replace_node(position, node, select_air_node(batch, block, index, position))
    batch:release_neighbours(position)
end

---Makes a protected node inert, until the next refresh of its block makes it cold fuel again.
---@param block Block
---@param index integer
---@param position Position
---@return boolean is_protected
local function extinguish_if_protected(block, index, position)
    if not core.is_protected(position, "") then
        return false
    end
    block:reset_cell(index, materials.GROUND)
    writer.mark_dirty_above(block, index)
    return true
end

---@type NodeUpdate
local function update_burnt_node(batch, block, index, position, node)
    if extinguish_if_protected(block, index, position) then
        return
    end
    local on_burn = core.registered_nodes[node.name].on_burn
    if on_burn then
        block:reset_cell(index, block.types[index])
        batch:defer(on_burn, position)
    else
        consume_node(batch, block, index, position, node)
    end
end

---@param position Position
---@param metadata table
local function set_metadata(position, metadata)
    core.get_meta(position):from_table(metadata)
end

---Writes the result of a collapse.
---@type NodeUpdate
local function finish_move(batch, block, index, position, node)
    local fallen, is_vacated = block.fallen_nodes[index], block:has_flag(index, Block.VACATED)
    block.fallen_nodes[index] = nil
    block:set_flag(index, Block.VACATED, false)

    local is_deferred = false
    if is_vacated then
        -- The old node has moved, so its destructors must not run.
        batch:swap_node(position, node, fallen.node)
    else
        local is_crushed = materials.get_type(node.name) == materials.AIR
            and not core.registered_nodes[node.name].buildable_to
        if is_crushed then
            core.handle_node_drops(position, core.get_node_drops(node, ""))
        end
        is_deferred = batch:replace_node(position, node, fallen.node)
    end
    if fallen.node.name == AIR.name then
        batch:release_neighbours(position)
    elseif fallen.metadata then
        batch:defer(set_metadata, position, fallen.metadata)
        is_deferred = true
    end

    -- The new node may need an update of its own.
    if is_deferred then
        batch:defer(writer.mark_dirty, block, index)
    else
        writer.mark_dirty(block, index)
    end
end

---@param batch Batch
---@param block Block
---@param index integer
local function update_node(batch, block, index)
    local position = block:get_node_position(index)
    if block:has_cell_flag(index, rules.FUEL) and not block:has_pending_move(index) then
        if block:has_cell_flag(index, rules.BURNING) then
            extinguish_if_protected(block, index, position)
        end
        return
    end
    local node = batch:get_node(position)
    local cell_type = materials.get_type(node.name)
    if block:has_pending_move(index) then
        finish_move(batch, block, index, position, node)
    elseif cell_type ~= block.types[index] then
        -- It was replaced without a call that edits.lua wraps, or it is protected.
        if not core.is_protected(position, "") then
            block:reset_cell(index, cell_type)
        end
    elseif cell_type == materials.AIR then
        update_air(batch, block, index, position, node)
    elseif cell_type >= materials.FIRST_FUEL then
        update_burnt_node(batch, block, index, position, node)
    elseif node.name == "wildfire:charred_wood" and not block:has_cell_flag(index, rules.SOLID) then
        -- It was written in the one tick between burning out and burning through.
        consume_node(batch, block, index, position, node)
    end
end

---Updates a block's dirty nodes in one batch, until none is left or `deadline` has passed.
---@param block Block
---@param deadline number In the microseconds of core.get_us_time.
local function update_block(block, deadline)
    local batch, dirty_indices = Batch.new(block.origin), block.dirty_indices
    local node_count = 0
    while #dirty_indices > 0 and #batch.deferred_calls < MAX_DEFERRED_CALLS do
        local index = table.remove(dirty_indices)
        block:set_flag(index, Block.DIRTY, false)
        writer.dirty_count = writer.dirty_count - 1
        update_node(batch, block, index)
        node_count = node_count + 1
        if node_count % NODES_PER_DEADLINE_CHECK == 0 and core.get_us_time() >= deadline then
            break
        end
    end
    batch:commit()
    if batch.has_changed and not stale_light_times[block] then
        stale_light_times[block] = core.get_us_time()
    end
end

---@param block Block
local function update_light(block)
    stale_light_times[block] = nil
    core.fix_light(block.origin, block.origin)
end

---@param block Block
function writer.flush_nodes(block)
    while #block.dirty_indices > 0 do
        update_block(block, math.huge)
    end
end

---@param block Block
function writer.flush_block(block)
    writer.flush_nodes(block)
    if stale_light_times[block] then
        update_light(block)
    end
end

---Relights blocks, the stalest first, until `deadline` has passed.
---@param deadline number In the microseconds of core.get_us_time.
function writer.update_lights(deadline)
    while next(stale_light_times) and core.get_us_time() < deadline do
        local stalest, min_time = nil, math.huge
        for block, time in pairs(stale_light_times) do
            if time < min_time then
                stalest, min_time = block, time
            end
        end
        update_light(assert(stalest))
    end
end

---Updates blocks in turn, at least one, until none is dirty or `deadline` has passed.
---@param deadline number In the microseconds of core.get_us_time.
function writer.run(deadline)
    while queue_head <= queue_tail do
        local block = queue[queue_head]
        local is_dirty = #block.dirty_indices > 0
        if is_dirty then
            update_block(block, deadline)
        end
        if #block.dirty_indices == 0 then
            queue[queue_head] = nil
            queue_head = queue_head + 1
        end
        if is_dirty and core.get_us_time() >= deadline then
            return
        end
    end
end

return writer
