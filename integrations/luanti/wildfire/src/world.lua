-- The windows and their blocks. Windows may overlap. The nearest one owns a shared block, and the
-- others receive a copy after each tick, so a fire crosses from one window to the next.

local import = ...
local Block = import("block") ---@module "block"
local Window = import("window") ---@module "window"
local deltas = import("deltas") ---@module "deltas"
local settings = import("settings") ---@module "settings"
local storage = import("storage") ---@module "storage"
local weather = import("weather") ---@module "weather"
local writer = import("writer") ---@module "writer"

local MAX_CENTRE_DISTANCE = 1 -- From an anchor to its window's centre, in mapblocks on each axis.
local REFRESH_INTERVAL = 5e6 -- Of an active block, in microseconds.
local REFRESH_BUDGET_SHARE = 0.1
local MAX_PROBES_PER_STEP = 64 -- For mapblocks that the engine has loaded, in each window.

local world = {
    ---@type Window[]
    windows = {},
    tick_count = 0,
}

local is_tick_in_flight = false
local active_blocks = {} ---@type table<Block, boolean>

---@param block Block
local function assign_owner(block)
    local owner, min_distance = nil, math.huge
    for _, window in ipairs(block.windows) do
        local distance = vector.distance(window.centre, block.position)
        if distance < min_distance then
            owner, min_distance = window, distance
        end
    end
    if owner and owner ~= block.owner then
        owner:queue_block(block)
    end
    block.owner = owner
end

---@param window Window
---@param block Block
local function attach_block(window, block)
    window.blocks[window:get_slot(block.position)] = block
    table.insert(block.windows, window)
    assign_owner(block)
    if block.owner ~= window then
        window:queue_block(block)
    end
end

---@param window Window
---@param block Block
local function detach_block(window, block)
    table.remove(block.windows, table.indexof(block.windows, window))
    if #block.windows == 0 then
        if block.is_modified then
            storage.save(block)
        end
        Block.loaded[block.key], active_blocks[block] = nil, nil
    end
    assign_owner(block)
end

---Adds a mapblock to a window that covers it, unless the engine does not have it in memory.
---@param window Window
---@param position Position In mapblocks.
local function load_block(window, position)
    local block = Block.loaded[Block.get_key(position.x, position.y, position.z)]
    if not block then
        if not core.get_node_or_nil(vector.multiply(position, 16)) then
            return
        end
        block = Block.new(position)
        block:read_map(writer.mark_dirty)
        storage.restore(block, writer.mark_dirty)
        Block.loaded[block.key] = block
    end
    attach_block(window, block)
end

---Adds a mapblock to every window that lacks it, reading it from disk if necessary.
---@param position Position In mapblocks.
function world.require_block(position)
    for _, window in ipairs(world.windows) do
        local slot = window:get_slot(position)
        if slot and not window.blocks[slot] then
            world.finish_tick()
            core.load_area(vector.multiply(position, 16))
            load_block(window, position)
        end
    end
end

---Applies the tick in flight, if any. Call it before any change to a block.
function world.finish_tick()
    if not is_tick_in_flight then
        return
    end
    is_tick_in_flight = false
    world.tick_count = world.tick_count + 1
    deltas.mark_burnt_nodes()
    local heated_blocks = {} ---@type table<Block, boolean>
    for _, window in ipairs(world.windows) do
        local fire_tick, collapse_tick = window:wait_for_tick()
        deltas.apply_cells(window, fire_tick, heated_blocks)
        deltas.apply_ash(window, fire_tick)
        deltas.apply_collapse(window, collapse_tick, heated_blocks)
    end
    for block in pairs(heated_blocks) do
        active_blocks[block], block.is_modified = true, true
        for _, window in ipairs(block.windows) do
            if window ~= block.owner then
                window:queue_block(block)
            end
        end
    end
end

function world.submit_tick()
    for _, window in ipairs(world.windows) do
        window:submit_tick()
    end
    is_tick_in_flight = true
end

---Reads a block from the map again, for the edits that no callback reports.
---@param block Block
function world.reread_block(block)
    if block:read_map(writer.mark_dirty) then
        block.is_modified = true
        for _, window in ipairs(block.windows) do
            window:queue_block(block)
        end
    end
end

---@param block Block
local function require_neighbours(block)
    for x = -1, 1 do
        for y = -1, 1 do
            for z = -1, 1 do
                world.require_block(vector.offset(block.position, x, y, z))
            end
        end
    end
end

---Rereads and stores each block that a fire has reached, at most once in REFRESH_INTERVAL.
function world.refresh_active_blocks()
    local now = core.get_us_time()
    local deadline = now + settings.step_budget * REFRESH_BUDGET_SHARE
    repeat
        local oldest
        for block in pairs(active_blocks) do
            if block.refresh_time < (oldest and oldest.refresh_time or now) then
                oldest = block
            end
        end
        if not oldest then
            return
        elseif oldest.refresh_time == 0 then
            require_neighbours(oldest)
        end
        active_blocks[oldest], oldest.refresh_time = nil, now + REFRESH_INTERVAL
        world.reread_block(oldest)
        storage.save(oldest)
    until core.get_us_time() >= deadline
end

---Continues each window's cyclic scan for the mapblocks that it lacks.
---@param deadline number In the microseconds of core.get_us_time.
function world.load_blocks(deadline)
    for _, window in ipairs(world.windows) do
        for _ = 1, MAX_PROBES_PER_STEP do
            local position = vector.add(window.centre, Window.load_order[window.load_cursor])
            window.load_cursor = window.load_cursor % #Window.load_order + 1
            if not window.blocks[window:get_slot(position)] then
                load_block(window, position)
            end
            if core.get_us_time() >= deadline then
                break
            end
        end
    end
end

---@param window Window
---@param centre Position In mapblocks.
local function move_window(window, centre)
    -- Node callbacks may edit any block, so they run while every block is still in its windows.
    for _, block in pairs(window.blocks) do
        if not Window.get_slot_around(centre, block.position) then
            writer.flush_block(block)
        end
    end
    local departed_blocks = window:move(centre)
    for _, block in ipairs(departed_blocks) do
        detach_block(window, block)
    end
    for _, block in pairs(window.blocks) do
        if #block.windows > 1 then
            assign_owner(block)
        end
    end
end

---@param window Window
local function close_window(window)
    for _, block in pairs(window.blocks) do
        writer.flush_block(block)
    end
    table.remove(world.windows, table.indexof(world.windows, window))
    for _, block in pairs(window.blocks) do
        detach_block(window, block)
    end
    window:destroy()
end

---@param windows Window[]
---@param position Position In mapblocks.
---@return Window? nearest
---@return number distance The largest on any axis.
local function find_nearest_window(windows, position)
    local nearest, min_distance = nil, math.huge
    for _, window in ipairs(windows) do
        local offset = vector.apply(vector.subtract(window.centre, position), math.abs)
        local distance = math.max(offset.x, offset.y, offset.z)
        if distance < min_distance then
            nearest, min_distance = window, distance
        end
    end
    return nearest, min_distance
end

---Moves, opens and closes windows so that each anchor is near the centre of one. Call it at most
---once between ticks.
---@param anchors Position[] In mapblocks.
function world.follow_anchors(anchors)
    local spare_windows = { unpack(world.windows) }
    local uncovered_anchors = {}
    for _, anchor in ipairs(anchors) do
        local window, distance = find_nearest_window(world.windows, anchor)
        if distance > MAX_CENTRE_DISTANCE then
            table.insert(uncovered_anchors, anchor)
        elseif table.indexof(spare_windows, window) > 0 then
            table.remove(spare_windows, table.indexof(spare_windows, window))
        end
    end

    local placed_windows = {}
    for _, anchor in ipairs(uncovered_anchors) do
        if select(2, find_nearest_window(placed_windows, anchor)) > MAX_CENTRE_DISTANCE then
            local window = find_nearest_window(spare_windows, anchor)
            if window then
                table.remove(spare_windows, table.indexof(spare_windows, window))
                move_window(window, anchor)
            else
                window = Window.new(anchor)
                weather.apply(window)
                table.insert(world.windows, window)
            end
            table.insert(placed_windows, window)
        end
    end
    for _, window in ipairs(spare_windows) do
        close_window(window)
    end
end

return world
