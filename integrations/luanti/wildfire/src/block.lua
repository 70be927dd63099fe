-- The mod's copy of a mapblock. Its cells follow the deltas of the window that owns it, and every
-- edit goes to all the windows that contain it.
--
-- Positions are Luanti's, with y up. A cell index is the library's: x + 16 * z + 256 * y.

local import = ...
local Batch = import("batch") ---@module "batch"
local ffi = import("ffi") ---@module "ffi"
local materials = import("materials") ---@module "materials"
local rules = import("rules") ---@module "rules"
local band, bor, lshift, rshift = bit.band, bit.bor, bit.lshift, bit.rshift

local CELL_COUNT = 4096

---@alias Position {x: integer, y: integer, z: integer}

---@class Block
---@field key number
---@field position Position In mapblocks.
---@field origin Position In nodes.
---@field types integer[] The cell type of each node.
---@field cells integer[] Cell words.
---@field flags integer[] DIRTY, ASH and VACATED.
---@field dirty_indices integer[] The nodes that may differ from their cells.
---@field fallen_nodes table<integer, FallenNode> What a collapse has yet to write to the map.
---@field windows Window[]
---@field owner Window?
---@field is_modified boolean Whether its stored state is out of date.
---@field refresh_time number The earliest time of the next refresh, in microseconds.
local Block = {
    CELL_COUNT = CELL_COUNT,

    DIRTY = 1, -- The index is in `dirty_indices`.
    ASH = 2, -- The cell holds ash.
    VACATED = 4, -- The map's node has fallen out of this cell, and is yet to be removed.

    ---@type table<number, Block>
    loaded = {},
}
Block.__index = Block

---@param x integer In mapblocks, as are y and z.
---@param y integer
---@param z integer
---@return number
function Block.get_key(x, y, z)
    return (x * 65536 + y) * 65536 + z
end

---@param position Position Any point.
---@return Position position That of its mapblock.
function Block.to_block_position(position)
    return vector.floor(vector.divide(vector.round(position), 16))
end

---@param position Position A node's.
---@return Block? block Nil unless it is loaded.
---@return integer index
function Block.locate(position)
    local x, y, z = position.x, position.y, position.z
    local key = Block.get_key(bit.arshift(x, 4), bit.arshift(y, 4), bit.arshift(z, 4))
    return Block.loaded[key], band(x, 15) + 16 * band(z, 15) + 256 * band(y, 15)
end

---Returns a block of air, in no window.
---@param position Position In mapblocks.
---@return Block
function Block.new(position)
    return setmetatable({
        key = Block.get_key(position.x, position.y, position.z),
        position = position,
        origin = vector.multiply(position, 16),
        types = ffi.new("uint16_t[4096]"),
        cells = ffi.new("uint16_t[4096]"),
        flags = ffi.new("uint8_t[4096]"),
        dirty_indices = {},
        fallen_nodes = {},
        windows = {},
        is_modified = false,
        refresh_time = 0,
    }, Block)
end

---@param index integer
---@return Position
function Block:get_node_position(index)
    local origin = self.origin
    local y, z = rshift(index, 8), band(rshift(index, 4), 15)
    return vector.new(origin.x + band(index, 15), origin.y + y, origin.z + z)
end

---@param index integer
---@param y_offset -1|1
---@return Block? block That of the cell above or below `index`; nil unless it is loaded.
---@return integer index
function Block:locate_neighbour(index, y_offset)
    local neighbour = index + 256 * y_offset
    if neighbour >= 0 and neighbour < CELL_COUNT then
        return self, neighbour
    end
    local position = self.position
    local key = Block.get_key(position.x, position.y + y_offset, position.z)
    return Block.loaded[key], neighbour % CELL_COUNT
end

---@param index integer
---@param cell_flag integer One of the bits of rules.cell_flags.
---@return boolean
function Block:has_cell_flag(index, cell_flag)
    return band(rules.cell_flags[self.cells[index]], cell_flag) ~= 0
end

---@param index integer
---@param cell_flag integer
---@return boolean
function Block:has_cell_flag_below(index, cell_flag)
    local below, below_index = self:locate_neighbour(index, -1)
    return below ~= nil and below:has_cell_flag(below_index, cell_flag)
end

---Whether a cell of air is drawn as a flame. A fire at the end of its budget hardly heats the air.
---@param index integer
---@return boolean
function Block:has_flame(index)
    return self:has_cell_flag(index, rules.FLAME) or self:has_cell_flag_below(index, rules.BURNING)
end

---@param index integer
---@param flag integer
---@param is_set boolean
function Block:set_flag(index, flag, is_set)
    local flags = self.flags[index]
    self.flags[index] = is_set and bor(flags, flag) or band(flags, bit.bnot(flag))
end

---@param index integer
---@param flag integer
---@return boolean
function Block:has_flag(index, flag)
    return band(self.flags[index], flag) ~= 0
end

---Whether the map has yet to follow a collapse at `index`.
---@param index integer
---@return boolean
function Block:has_pending_move(index)
    return self.fallen_nodes[index] ~= nil
end

---Sends a cell to every window.
---@param index integer
function Block:upload_cell(index)
    for _, window in ipairs(self.windows) do
        window:queue_cell(self, index)
    end
end

---Replaces a cell with a cold, unburnt one.
---@param index integer
---@param cell_type integer
function Block:reset_cell(index, cell_type)
    self.types[index] = cell_type
    self.cells[index] = materials.cell_words[cell_type]
    self:set_flag(index, Block.ASH, false)
    self.is_modified = true
    self:upload_cell(index)
end

local content_ids = {}
local flame_id = core.get_content_id("wildfire:flame")
local bright_flame_id = core.get_content_id("wildfire:bright_flame")

---Reads the mapblock, and resets the cell of each node whose type has changed.
---@param on_flame fun(block: Block, index: integer) Called for each flame node.
---@return boolean has_changed
function Block:read_map(on_flame)
    Batch.read_mapblock(self.origin):get_data(content_ids)

    local types, types_by_content_id = self.types, materials.types_by_content_id
    local has_changed = false
    for index = 0, CELL_COUNT - 1 do
        -- A VoxelManip's order exchanges y and z.
        local y_offset, z_offset = band(rshift(index, 4), 0xf0), lshift(band(index, 0xf0), 4)
        local content_id = content_ids[band(index, 15) + y_offset + z_offset + 1]
        local cell_type = types_by_content_id[content_id]
        if cell_type ~= types[index] and not self:has_pending_move(index) then
            types[index] = cell_type
            self.cells[index] = materials.cell_words[cell_type]
            has_changed = true
        end
        if content_id == flame_id or content_id == bright_flame_id then
            on_flame(self, index)
        end
    end
    return has_changed
end

return Block
