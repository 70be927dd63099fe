-- The library's `natural` preset with the spread budget, and a classification of its words.

local import = ...
local ffi = import("ffi") ---@module "ffi"
local library = import("library") ---@module "library"
local settings = import("settings") ---@module "settings"
local C, check = library.C, library.check

local WORD_COUNT = 65536
local FLAME_HEAT = 9 -- Air at least this hot is drawn as a flame.

local rules = {
    -- The bits of `cell_flags`.
    SOLID = 1,
    FUEL = 2,
    BURNING = 4,
    FLAME = 8,
    EMBER = 16,
    HOT = 32,

    ---@type any WfFireRules
    values = ffi.new("WfFireRules"),

    -- Lookup tables, indexed by a cell word or a transport word.
    cell_flags = ffi.new("uint8_t[?]", WORD_COUNT), ---@type integer[]
    heat_levels = ffi.new("uint8_t[?]", WORD_COUNT), ---@type integer[]
    smoke_levels = ffi.new("uint8_t[?]", WORD_COUNT), ---@type integer[]
    ash_levels = ffi.new("uint8_t[?]", WORD_COUNT), ---@type integer[]
}

check(C.wfDefaultFireRules("natural", rules.values, ffi.sizeof(rules.values)))
rules.values.spreadBudget = settings.spread_budget

---@param cell any WfCellFields
---@param is_burning boolean
---@return integer
local function classify_cell(cell, is_burning)
    local flags = cell.heat > 0 and rules.HOT or 0
    if cell.terrain then
        flags = flags + rules.SOLID + (cell.fuel > 0 and rules.FUEL or 0)
        return flags + (is_burning and rules.BURNING or 0)
    elseif cell.heat > 0 and cell.flammability > 0 then
        return flags + rules.EMBER
    end
    return flags + (cell.heat >= FLAME_HEAT and rules.FLAME or 0)
end

local words = ffi.new("uint16_t[?]", WORD_COUNT)
for word = 0, WORD_COUNT - 1 do
    words[word] = word
end
local is_burning = ffi.new("bool[?]", WORD_COUNT)
check(C.wfCellsAreBurning(rules.values, words, WORD_COUNT, is_burning))

local cell, transport = ffi.new("WfCellFields"), ffi.new("WfTransportFields") ---@type any, any
for word = 0, WORD_COUNT - 1 do
    check(C.wfCellUnpack(word, cell))
    check(C.wfTransportUnpack(word, transport))
    rules.cell_flags[word] = classify_cell(cell, is_burning[word])
    rules.heat_levels[word] = cell.heat
    rules.smoke_levels[word] = transport.smoke
    rules.ash_levels[word] = transport.ash
end

return rules
