-- One solver, whose grid is a movable window on the map. The library's z is Luanti's y.

local import = ...
local ffi = import("ffi") ---@module "ffi"
local library = import("library") ---@module "library"
local materials = import("materials") ---@module "materials"
local rules = import("rules") ---@module "rules"
local settings = import("settings") ---@module "settings"
local C, check = library.C, library.check
local band, rshift, floor = bit.band, bit.rshift, math.floor

local RANGE, VERTICAL_RANGE = settings.range, 3 -- In mapblocks.
local SIDE_BLOCKS, HEIGHT_BLOCKS = 2 * RANGE + 1, 2 * VERTICAL_RANGE + 1
local SIDE, HEIGHT = 16 * SIDE_BLOCKS, 16 * HEIGHT_BLOCKS
local MAX_REGION_COUNT = 8

---@class Window
---@field fire any WfFire
---@field collapse any WfCollapse
---@field region_tracker any WfRegionTracker
---@field centre Position In mapblocks.
---@field origin Position In nodes.
---@field blocks table<integer, Block> By slot, which is the index of a block in the window.
---@field load_cursor integer The next index of `load_order`.
---@field burning_count integer
local Window = {
    ---The offset from the centre of every block, nearest first.
    ---@type Position[]
    load_order = {},
}
Window.__index = Window

for x = -RANGE, RANGE do
    for y = -VERTICAL_RANGE, VERTICAL_RANGE do
        for z = -RANGE, RANGE do
            table.insert(Window.load_order, vector.new(x, y, z))
        end
    end
end
table.sort(Window.load_order, function(left, right)
    return vector.length(left) < vector.length(right)
end)

local device = ffi.new("WfDevice")
local device_settings = library.create_default("DeviceSettings")
device_settings.backend = C.WF_BACKEND_CPU
device_settings.threadCount = settings.thread_count
check(C.wfDeviceCreate(device_settings, device))

---@param centre Position In mapblocks.
---@return Position origin In nodes.
local function compute_origin(centre)
    return vector.multiply(vector.offset(centre, -RANGE, -VERTICAL_RANGE, -RANGE), 16)
end

---@param position Position
---@return any WfPosition
local function to_library_axes(position)
    return ffi.new("WfPosition", position.x, position.z, position.y)
end

---@param centre Position In mapblocks.
---@return Window
function Window.new(centre)
    local window = setmetatable({
        fire = ffi.new("WfFire"),
        collapse = ffi.new("WfCollapse"),
        region_tracker = ffi.new("WfRegionTracker"),
        centre = centre,
        origin = compute_origin(centre),
        blocks = {},
        load_cursor = 1,
        burning_count = 0,
    }, Window)

    local fire_settings = library.create_default("FireSettings")
    fire_settings.size = { SIDE, SIDE, HEIGHT }
    fire_settings.rules = rules.values
    fire_settings.fireMaterials = materials.table
    fire_settings.worldOrigin = to_library_axes(window.origin)
    fire_settings.hasWorldOrigin = true
    check(C.wfFireCreate(device, fire_settings, window.fire))

    local collapse_settings = library.create_default("CollapseSettings")
    collapse_settings.boxWritesDetach = false -- Digging follows the game's rules.
    check(C.wfCollapseCreate(window.fire, collapse_settings, window.collapse))
    local limit = MAX_REGION_COUNT
    check(C.wfRegionTrackerCreate(window.fire, limit, limit, window.region_tracker))
    return window
end

function Window:destroy()
    check(C.wfRegionTrackerDestroy(self.region_tracker))
    check(C.wfCollapseDestroy(self.collapse))
    check(C.wfFireDestroy(self.fire))
end

---@param centre Position In mapblocks, as is `position`.
---@param position Position
---@return integer? slot Nil outside a window with that centre.
function Window.get_slot_around(centre, position)
    local x, z = position.x - centre.x + RANGE, position.z - centre.z + RANGE
    local y = position.y - centre.y + VERTICAL_RANGE
    if math.min(x, y, z) >= 0 and math.max(x, z) < SIDE_BLOCKS and y < HEIGHT_BLOCKS then
        return x + SIDE_BLOCKS * (z + SIDE_BLOCKS * y)
    end
end

---@param position Position In mapblocks.
---@return integer? slot Nil outside the window.
function Window:get_slot(position)
    return Window.get_slot_around(self.centre, position)
end

---Call it with no tick in flight, and at most once between ticks.
---@param centre Position In mapblocks.
---@return Block[] departed_blocks
function Window:move(centre)
    self.centre, self.origin, self.load_cursor = centre, compute_origin(centre), 1
    check(C.wfFireQueueWindowMove(self.fire, to_library_axes(self.origin), nil))
    local blocks, departed_blocks = {}, {}
    for _, block in pairs(self.blocks) do
        local slot = self:get_slot(block.position)
        if slot then
            blocks[slot] = block
        else
            table.insert(departed_blocks, block)
        end
    end
    self.blocks = blocks
    return departed_blocks
end

---@param grid_index integer
---@return Block? block Nil unless it is loaded.
---@return integer index In the block.
function Window:locate(grid_index)
    local row = floor(grid_index / SIDE)
    local y = floor(row / SIDE)
    local x, z = grid_index - row * SIDE, row - y * SIDE
    local slot = rshift(x, 4) + SIDE_BLOCKS * (rshift(z, 4) + SIDE_BLOCKS * rshift(y, 4))
    return self.blocks[slot], band(x, 15) + 16 * band(z, 15) + 256 * band(y, 15)
end

---Like `locate`, for the cell below `grid_index`.
---@param grid_index integer
---@return Block? block
---@return integer index
function Window:locate_below(grid_index)
    if grid_index < SIDE * SIDE then
        return nil, 0
    end
    return self:locate(grid_index - SIDE * SIDE)
end

---@param position Position A node in the window.
---@return integer
function Window:get_grid_index(position)
    local origin = self.origin
    return position.x - origin.x + SIDE * (position.z - origin.z + SIDE * (position.y - origin.y))
end

local box = ffi.new("WfFireBox") ---@type any
local material_words = ffi.new("uint32_t[4096]") ---@type integer[]

---Queues a cube of a block's cells.
---@param window Window
---@param block Block
---@param first_index integer
---@param side integer 1 or 16.
local function queue_cube(window, block, first_index, side)
    local cell_count = side * side * side
    local cells, types = block.cells + first_index, block.types + first_index
    for index = 0, cell_count - 1 do
        -- A node whose cell has burnt through keeps its type until the map is written.
        local is_solid = band(rules.cell_flags[cells[index]], rules.SOLID) ~= 0
        local is_air = not is_solid and types[index] ~= materials.WATER
        material_words[index] = is_air and 0 or materials.material_words[types[index]]
    end
    local corner, origin, size = block:get_node_position(first_index), box.box.origin, box.box.size
    origin.x = corner.x - window.origin.x
    origin.y = corner.z - window.origin.z
    origin.z = corner.y - window.origin.y
    size.width, size.height, size.depth = side, side, side
    box.cells, box.cellCount = cells, cell_count
    box.materials, box.materialCount = material_words, cell_count
    check(C.wfFireQueueBox(window.fire, box, C.WF_BOX_DELTAS_OMIT, nil))
end

---@param block Block
function Window:queue_block(block)
    queue_cube(self, block, 0, 16)
end

---@param block Block
---@param index integer
function Window:queue_cell(block, index)
    queue_cube(self, block, index, 1)
end

---@param position Position A node in the window.
---@param change any A WfFireChange, whose `cell` is overwritten.
function Window:queue_change(position, change)
    change.cell = self:get_grid_index(position)
    check(C.wfFireQueue(self.fire, change, 1, nil))
end

---@param wind_x number
---@param wind_z number
function Window:queue_weather(wind_x, wind_z)
    check(C.wfFireQueueWind(self.fire, wind_x, wind_z, nil))
    check(C.wfFireQueueRules(self.fire, rules.values, nil))
end

function Window:submit_tick()
    check(C.wfFireSubmit(self.fire, 1))
end

local fire_tick = ffi.new("const WfFireTick*[1]")
local collapse_tick = ffi.new("const WfCollapseTick*[1]")

---@return any fire_tick WfFireTick
---@return any collapse_tick WfCollapseTick
function Window:wait_for_tick()
    check(C.wfFireWait(self.fire, fire_tick))
    check(C.wfCollapseTick(self.collapse, collapse_tick))
    self.burning_count = fire_tick[0].burningCells
    return fire_tick[0], collapse_tick[0]
end

---Call it with no tick in flight.
---@param position Position A node in the window.
---@return integer smoke 0 to 7.
function Window:get_smoke(position)
    local grid_index = ffi.new("uint32_t[1]", self:get_grid_index(position))
    local sample = ffi.new("WfFireSample") ---@type any
    check(C.wfFireQuery(self.fire, grid_index, 1, sample, 1))
    return rules.smoke_levels[sample.transport]
end

---@class Region
---@field min Position
---@field max Position
---@field cell_count integer

---@param window Window
---@param regions any An array of WfRegion.
---@param region_count any
---@return Region[]
local function convert_regions(window, regions, region_count)
    local converted = {}
    for index = 0, tonumber(region_count) - 1 do
        local corner, size = regions[index].bounds.origin, regions[index].bounds.size
        local min = vector.offset(window.origin, corner.x, corner.z, corner.y)
        local max = vector.offset(min, size.width - 1, size.depth - 1, size.height - 1)
        table.insert(converted, { min = min, max = max, cell_count = regions[index].cells })
    end
    return converted
end

---Starts a search for the regions after the tick in flight.
function Window:request_regions()
    check(C.wfRegionTrackerRequest(self.region_tracker))
end

local polled_regions = ffi.new("const WfRegions*[1]")

---@return Region[]? fire_regions Nil unless a request has finished.
---@return Region[]? smoke_regions
function Window:poll_regions()
    check(C.wfRegionTrackerPoll(self.region_tracker, polled_regions))
    local regions = polled_regions[0]
    if regions ~= nil then
        return convert_regions(self, regions.fire, regions.fireCount),
            convert_regions(self, regions.smoke, regions.smokeCount)
    end
end

return Window
