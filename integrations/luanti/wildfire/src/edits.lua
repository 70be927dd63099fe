-- Passes the game's changes to the fire: node edits, water, explosions and sources of ignition.

local import = ...
local Block = import("block") ---@module "block"
local api = import("api") ---@class WildfireApi
local ffi = import("ffi") ---@module "ffi"
local materials = import("materials") ---@module "materials"
local world = import("world") ---@module "world"
local writer = import("writer") ---@module "writer"
local C = import("library").C

local IGNITER_SCAN_SECONDS = 1
local IGNITER_HOLD_SECONDS = 2
local MAX_BLAST_SCALE = 5 -- tnt.boom multiplies its radius by the cube root of at most 125 charges.

local HEATING = ffi.new("WfFireChange", { set = C.WF_SET_HEAT, setHeat = 15 })
local SOAKING = ffi.new("WfFireChange", { set = C.WF_SET_HEAT + C.WF_SET_WATER, setWater = 3 })

local edits = {}

---The seconds for which each igniter stays hot, by core.hash_node_position.
---@type table<number, number>
local igniters = {}

---@param position Position
---@param change any WfFireChange
---@return boolean is_queued False unless the node is simulated fuel.
local function change_fuel(position, change)
    local block, index = Block.locate(position)
    if not block or block.types[index] < materials.FIRST_FUEL then
        return false
    end
    block.owner:queue_change(position, change)
    return true
end

---Updates the cell of a node that may have been replaced.
---@param position Position
local function synchronize_node(position)
    position = vector.round(position)
    local block, index = Block.locate(position)
    local node = block and core.get_node_or_nil(position)
    if not block or not node then
        return
    end
    local cell_type = materials.get_type(node.name)
    if cell_type == block.types[index] and not block:has_pending_move(index) then
        return
    end
    world.finish_tick()
    block.fallen_nodes[index] = nil
    block:set_flag(index, Block.VACATED, false)
    block:reset_cell(index, cell_type)
    writer.mark_dirty_above(block, index)
    if cell_type == materials.WATER then
        for direction = 0, 5 do
            change_fuel(vector.add(position, core.wallmounted_to_dir(direction)), SOAKING)
        end
    end
end

---Lights a node, unless it is protected, is not fuel or is outside every window.
---@param position Position
---@return boolean is_lit
function api.ignite(position)
    position = vector.round(position)
    world.require_block(Block.to_block_position(position))
    synchronize_node(position)
    return not core.is_protected(position, "") and change_fuel(position, HEATING)
end

---Rereads a box of nodes. Call it after a VoxelManip or a schematic has changed a burning area.
---@param min Position
---@param max Position
function api.update_area(min, max)
    world.finish_tick()
    local first, last = vector.sort(Block.to_block_position(min), Block.to_block_position(max))
    for _, block in pairs(Block.loaded) do
        local clamped =
            vector.combine(vector.combine(block.position, first, math.max), last, math.min)
        if vector.equals(clamped, block.position) then
            world.reread_block(block)
        end
    end
end

---Heats the cells of the igniters, for the next tick.
function edits.queue_igniters()
    for hash in pairs(igniters) do
        local position = core.get_position_from_hash(hash)
        local block = Block.locate(position)
        if block then
            block.owner:queue_change(position, HEATING)
        end
    end
end

---@param seconds number
function edits.expire_igniters(seconds)
    for hash, remaining_seconds in pairs(igniters) do
        igniters[hash] = remaining_seconds > seconds and remaining_seconds - seconds or nil
    end
end

---@param position Position
---@param node table
local function add_igniter(position, node)
    if Block.locate(position) then
        igniters[core.hash_node_position(position)] = IGNITER_HOLD_SECONDS
        if node.name == "fire:basic_flame" then
            core.remove_node(position) -- The heat of its cell draws a flame from now on.
        end
    end
end

---Wraps the functions that write nodes, since the engine has no callback for them.
local function hook_node_writes()
    for _, name in ipairs({ "set_node", "add_node", "swap_node", "remove_node" }) do
        local write = core[name]
        core[name] = function(position, ...)
            local result = write(position, ...)
            synchronize_node(position)
            return result
        end
    end

    ---@param positions Position[]
    local function synchronize_nodes(positions)
        for _, position in ipairs(positions) do
            synchronize_node(position)
        end
    end
    local bulk_set_node = core.bulk_set_node
    function core.bulk_set_node(positions, node)
        local result = bulk_set_node(positions, node)
        synchronize_nodes(positions)
        return result
    end
    core.register_on_liquid_transformed(synchronize_nodes)
end

local function hook_explosions()
    local boom = tnt.boom
    function tnt.boom(position, definition)
        boom(position, definition)
        local radius = MAX_BLAST_SCALE * (definition and definition.radius or 1)
        api.update_area(vector.subtract(position, radius), vector.add(position, radius))
    end
end

---Makes flint and steel light every fuel, and lava and flames heat the fuel beside them. Call it
---after materials.initialize.
function edits.register_ignition()
    local fuel_names = {}
    for name, definition in pairs(core.registered_nodes) do
        if materials.get_type(name) >= materials.FIRST_FUEL then
            table.insert(fuel_names, name)
            if not definition.on_ignite then
                core.override_item(name, { on_ignite = api.ignite })
            end
        end
    end
    core.register_abm({
        label = "Heat the cells of igniters",
        nodenames = { "group:igniter" },
        neighbors = fuel_names,
        interval = IGNITER_SCAN_SECONDS,
        chance = 1,
        catch_up = false,
        action = add_igniter,
    })
end

hook_node_writes()
if core.global_exists("tnt") then
    hook_explosions()
end

-- Sneaking is required because players also dig with a torch in hand.
core.register_on_punchnode(function(position, _, puncher)
    local has_torch = puncher
        and core.get_item_group(puncher:get_wielded_item():get_name(), "torch") > 0
    if has_torch and puncher:get_player_control().sneak then
        api.ignite(position)
    end
end)

return edits
