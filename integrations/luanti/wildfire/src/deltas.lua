-- Applies the result of a window's tick to the blocks that the window owns.

local import = ...
local Block = import("block") ---@module "block"
local effects = import("effects") ---@module "effects"
local materials = import("materials") ---@module "materials"
local rules = import("rules") ---@module "rules"
local writer = import("writer") ---@module "writer"
local band, bor, bxor = bit.band, bit.bor, bit.bxor
local cell_flags, mark_dirty = rules.cell_flags, writer.mark_dirty
local SOLID, FUEL, BURNING, EMBER = rules.SOLID, rules.FUEL, rules.BURNING, rules.EMBER

local DRAWN_FLAGS = bor(SOLID, FUEL, BURNING, rules.FLAME)
local FALLEN_AIR = { node = { name = "air" } } ---@type FallenNode

local deltas = {}

-- Cells that burnt out in the last tick. Only the next one shows whether they become air.
local burnt_blocks = {} ---@type Block[]
local burnt_indices = {} ---@type integer[]

---Call it before the first window's tick is applied.
function deltas.mark_burnt_nodes()
    for entry = #burnt_blocks, 1, -1 do
        if burnt_blocks[entry].owner then
            mark_dirty(burnt_blocks[entry], burnt_indices[entry])
        end
        burnt_blocks[entry], burnt_indices[entry] = nil, nil
    end
end

---@param block Block
---@param index integer
---@param cell integer
local function set_cell(block, index, cell)
    local before, after = cell_flags[block.cells[index]], cell_flags[cell]
    block.cells[index] = cell
    local changed = bxor(before, after)
    if band(changed, FUEL) ~= 0 and band(after, SOLID + FUEL) == SOLID then
        burnt_blocks[#burnt_blocks + 1], burnt_indices[#burnt_indices + 1] = block, index
    elseif band(changed, DRAWN_FLAGS) ~= 0 then
        mark_dirty(block, index)
    end
    if band(changed, BURNING) ~= 0 then
        writer.mark_dirty_above(block, index)
    end
    if band(changed, after, EMBER) ~= 0 then
        effects.add_ember(block, index)
    end
end

---@param window Window
---@param tick any WfFireTick
---@param heated_blocks table<Block, boolean> Receives the blocks in which heat changed.
function deltas.apply_cells(window, tick, heated_blocks)
    local cells = tick.cells
    for delta_index = 0, tonumber(tick.cellCount) - 1 do
        local delta = cells[delta_index]
        local block, index = window:locate(delta.index)
        if block then
            if band(bor(cell_flags[delta.before], cell_flags[delta.after]), rules.HOT) ~= 0 then
                heated_blocks[block] = true
            end
            if block.owner == window then
                set_cell(block, index, delta.after)
            end
        end
    end
end

---@param window Window
---@param tick any WfFireTick
function deltas.apply_ash(window, tick)
    local transport = tick.transport
    for delta_index = 0, tonumber(tick.transportCount) - 1 do
        local delta = transport[delta_index]
        local block, index = window:locate(delta.index)
        if block and block.owner == window then
            local is_settled = rules.ash_levels[delta.after] > 0
                and block:has_cell_flag_below(index, SOLID)
            block:set_flag(index, Block.ASH, is_settled)
            if is_settled then
                mark_dirty(block, index)
            end
        end
    end
end

---@param block Block
---@param index integer
---@return table? node Nil if it is protected, or is not the node that the cell stands for.
local function get_replaceable_node(block, index)
    local position = block:get_node_position(index)
    local node = core.get_node(position)
    if node.name == "ignore" then
        core.load_area(position)
        node = core.get_node(position)
    end
    local is_expected = materials.get_type(node.name) == block.types[index]
    return is_expected and not core.is_protected(position, "") and node or nil
end

---Takes the node that is to fall from a cell.
---@param block Block
---@param index integer
---@return FallenNode? node Nil if it may not be moved.
local function take_node(block, index)
    local fallen = block.fallen_nodes[index]
    if fallen then
        block.fallen_nodes[index] = FALLEN_AIR -- The map may still hold a burnt node here.
        return fallen
    end
    local node = get_replaceable_node(block, index)
    if not node then
        return nil
    end
    block.fallen_nodes[index] = FALLEN_AIR
    block:set_flag(index, Block.VACATED, true)
    local node_metadata = core.get_meta(block:get_node_position(index))
    local metadata = node_metadata:to_table()
    if not next(metadata.fields) and not next(metadata.inventory) then
        return { node = node }
    end
    node_metadata:from_table(nil)
    return { node = node, metadata = metadata }
end

---@param source Block
---@param source_index integer
---@param target Block
---@param target_index integer
---@return boolean has_moved
local function move_node(source, source_index, target, target_index)
    local fallen = source:has_cell_flag(source_index, SOLID)
        and not target:has_cell_flag(target_index, SOLID)
        and (target:has_pending_move(target_index) or get_replaceable_node(target, target_index))
        and take_node(source, source_index)
    if not fallen then
        return false
    end
    target.fallen_nodes[target_index] = fallen
    target.types[target_index] = source.types[source_index]
    target.cells[target_index] = source.cells[source_index]
    source.types[source_index], source.cells[source_index] = materials.AIR, 0
    mark_dirty(source, source_index)
    writer.mark_dirty_above(source, source_index)
    mark_dirty(target, target_index)
    if fallen.metadata then
        -- An inventory must not be in two places, or in none, while a player can reach it.
        writer.flush_nodes(source)
        writer.flush_nodes(target)
    end
    return true
end

---Moves the nodes whose cells the next tick moves down, and cancels the moves that the map forbids.
---@param window Window
---@param tick any WfCollapseTick
---@param heated_blocks table<Block, boolean> Receives the blocks that change.
function deltas.apply_collapse(window, tick, heated_blocks)
    for entry = 0, tonumber(tick.fallingCellCount) - 1 do
        local source, source_index = window:locate(tick.fallingCells[entry])
        local target, target_index = window:locate_below(tick.fallingCells[entry])
        if source and source.owner == window then
            if not (target and move_node(source, source_index, target, target_index)) then
                source:upload_cell(source_index)
                if target then
                    target:upload_cell(target_index)
                end
            elseif target.owner ~= window then
                target.owner:queue_cell(target, target_index)
            end
        end
        if source and target then
            heated_blocks[source], heated_blocks[target] = true, true
        end
    end
end

return deltas
