-- Keeps the fire of each mapblock in mod storage, as the cells that differ from their nodes.

local import = ...
local Block = import("block") ---@module "block"
local ffi = import("ffi") ---@module "ffi"
local materials = import("materials") ---@module "materials"
local rules = import("rules") ---@module "rules"

local RECORD_SIZE = 8
local COMPRESSION_LEVEL = 1
-- Above any valid entry's length. It bounds the memory that a corrupt one can decompress to.
local MAX_ENTRY_LENGTH = 2 * RECORD_SIZE * Block.CELL_COUNT

local mod_storage = core.get_mod_storage()

-- `material` is that of the node, so a record is dropped if the node has been replaced.
---@type {index: integer, cell: integer, material: integer}[]
local records = ffi.new("struct { uint16_t index, cell; uint32_t material; }[4096]")

local storage = { mod_storage = mod_storage }

---@param block Block
---@return string
local function get_key(block)
    return "block" .. core.pos_to_string(block.position)
end

---Stores the block's cells, or deletes its entry if none of them has heat.
---@param block Block
function storage.save(block)
    local record_count, has_heat = 0, false
    for index = 0, Block.CELL_COUNT - 1 do
        local cell, cell_type = block.cells[index], block.types[index]
        if cell ~= materials.cell_words[cell_type] then
            local record = records[record_count]
            record.index, record.cell = index, cell
            record.material = materials.material_words[cell_type]
            record_count = record_count + 1
            has_heat = has_heat or rules.heat_levels[cell] > 0
        end
    end
    local value = ""
    if has_heat then
        local bytes = ffi.string(records, record_count * RECORD_SIZE)
        -- Base64, because the `files` back end of mod storage is JSON.
        value = core.encode_base64(core.compress(bytes, "deflate", COMPRESSION_LEVEL))
    end
    mod_storage:set_string(get_key(block), value)
    block.is_modified = false
end

---Fills `records`.
---@param value string
---@return integer? record_count Nil if `value` is corrupt.
local function decode_records(value)
    if #value > MAX_ENTRY_LENGTH then
        return nil
    end
    local is_valid, bytes = pcall(core.decompress, core.decode_base64(value), "deflate")
    if not is_valid or #bytes % RECORD_SIZE ~= 0 or #bytes > ffi.sizeof(records) then
        return nil
    end
    ffi.copy(records, bytes, #bytes)
    local record_count = #bytes / RECORD_SIZE
    for record_index = 0, record_count - 1 do
        if records[record_index].index >= Block.CELL_COUNT then
            return nil
        end
    end
    return record_count
end

---Applies the stored state to a block that has just been read from the map.
---@param block Block
---@param on_restored fun(block: Block, index: integer) Called for each cell.
function storage.restore(block, on_restored)
    local key = get_key(block)
    local value = mod_storage:get(key)
    if not value then
        return
    end
    block.is_modified = true
    local record_count = decode_records(value)
    if not record_count then
        core.log("warning", "wildfire: ignoring the corrupt mod storage entry " .. key)
        return
    end
    for record_index = 0, record_count - 1 do
        local record = records[record_index]
        if record.material == materials.material_words[block.types[record.index]] then
            block.cells[record.index] = record.cell
            on_restored(block, record.index)
        end
    end
end

return storage
