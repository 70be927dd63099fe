-- Replaces the game's fire, and runs the simulation from the server's step.

local import = ...
local Batch = import("batch") ---@module "batch"
local Block = import("block") ---@module "block"
local api = import("api") ---@class WildfireApi
local effects = import("effects") ---@module "effects"
local ffi = import("ffi") ---@module "ffi"
local library = import("library") ---@module "library"
local materials = import("materials") ---@module "materials"
local nodes = import("nodes") ---@module "nodes"
local players = import("players") ---@module "players"
local settings = import("settings") ---@module "settings"
local world = import("world") ---@module "world"
local writer = import("writer") ---@module "writer"
local edits = import("edits") ---@module "edits"
local C, check = library.C, library.check
import("commands")

local MAX_CATCH_UP_SECONDS = 0.1
local ITEM_MICROSECONDS = 1000 -- About the cost of relighting, or of refreshing, one mapblock.

local cadence = ffi.new("WfCadence")
local max_catch_up = math.ceil(settings.tick_rate * MAX_CATCH_UP_SECONDS)
check(C.wfCadenceCreate(settings.tick_rate, max_catch_up, cadence))
local due_tick_count = ffi.new("int32_t[1]")

local fixed_anchors = {} ---@type table<string, Position>
local seconds_since_player_update = 0
local needs_regions = false
local has_skipped_tasks = false

---Simulates the map around `position` as if a player stood there, until the server stops.
---@param name string
---@param position Position? Nil removes the anchor.
function api.set_anchor(name, position)
    fixed_anchors[name] = position and vector.new(position)
end

---@class Statistics
---@field tick_count integer
---@field window_count integer
---@field block_count integer
---@field burning_count integer The sum over the windows, which may overlap.
---@field dirty_count integer Nodes that wait to be compared with their cells.
---@field written_count integer

---@return Statistics
function api.get_statistics()
    local burning_count, block_count = 0, 0
    for _, window in ipairs(world.windows) do
        burning_count = burning_count + window.burning_count
    end
    for _ in pairs(Block.loaded) do
        block_count = block_count + 1
    end
    return {
        tick_count = world.tick_count,
        window_count = #world.windows,
        block_count = block_count,
        burning_count = burning_count,
        dirty_count = writer.dirty_count,
        written_count = Batch.written_count,
    }
end

---@return Position[] anchors In mapblocks.
local function list_anchors()
    local anchors = {}
    for _, player in ipairs(core.get_connected_players()) do
        table.insert(anchors, Block.to_block_position(player:get_pos()))
    end
    for _, position in pairs(fixed_anchors) do
        table.insert(anchors, Block.to_block_position(position))
    end
    return anchors
end

local function start_tick()
    world.finish_tick()
    world.follow_anchors(list_anchors())
    edits.queue_igniters()
    world.submit_tick()
    if needs_regions then
        needs_regions = false
        for _, window in ipairs(world.windows) do
            window:request_regions()
        end
    end
end

---@param deadline number In the microseconds of core.get_us_time.
local function run_tasks(deadline)
    -- Polling the regions costs more than an item, so it prefers a step without a tick.
    local has_time = core.get_us_time() < deadline - 2 * ITEM_MICROSECONDS
    if seconds_since_player_update >= (has_time and 1 or 1.5) then
        edits.expire_igniters(seconds_since_player_update)
        players.update()
        seconds_since_player_update, needs_regions = seconds_since_player_update % 1, true
    else
        world.refresh_active_blocks()
    end
    writer.run(deadline)
    world.load_blocks(deadline)
    writer.update_lights(deadline - ITEM_MICROSECONDS)
end

---The tick starts last, and runs on a worker thread until the next step.
---@param seconds number
local function run_step(seconds)
    local deadline = core.get_us_time() + settings.step_budget
    effects.reset_limits()
    world.finish_tick()
    seconds_since_player_update = seconds_since_player_update + seconds

    -- Each task overruns the deadline by one item, so they are skipped if little time is left.
    has_skipped_tasks = not has_skipped_tasks and core.get_us_time() >= deadline - ITEM_MICROSECONDS
    if not has_skipped_tasks then
        run_tasks(deadline)
    end

    check(C.wfCadenceAdvance(cadence, seconds, due_tick_count))
    for _ = 1, due_tick_count[0] do
        start_tick()
    end
end

local function store_fires()
    start_tick() -- Applies the queued changes.
    world.finish_tick()
    world.follow_anchors({})
    -- A client that hosts a game runs many servers in one process.
    C.wfDestroyAllHandles()
end

for index = #core.registered_abms, 1, -1 do
    if core.registered_abms[index].mod_origin == "fire" then
        table.remove(core.registered_abms, index)
    end
end
nodes.register_regrowth()

core.register_on_mods_loaded(function()
    materials.initialize()
    edits.register_ignition()
end)
core.register_globalstep(run_step)
core.register_on_shutdown(store_fires)
api.is_active = true
