-- Burns a plantation of trees, with the mod or with the game's own fire.

local support = ...

local HALF_SIDE = 66
local AREA = support.create_box(-HALF_SIDE, 0, -HALF_SIDE, HALF_SIDE, 15, HALF_SIDE)
local TREE_SPACING, IGNITION_SPACING = 5, 20
local MIN_BURNING_COUNT = 10000
local IDLE_SECONDS, BURN_SECONDS = 3, 45

local CLOCK_THREAD_CPUTIME_ID = 3

local ffi = support.insecure.require("ffi")
ffi.cdef("int clock_gettime(int clock, long time[2]);")
local timespec = ffi.new("long[2]")

---@return number microseconds Unlike wall time, it excludes other processes.
local function get_thread_time()
    ffi.C.clock_gettime(CLOCK_THREAD_CPUTIME_ID, timespec)
    return tonumber(timespec[0]) * 1e6 + tonumber(timespec[1]) / 1000
end

local step = { wall = 0, cpu = 0 }
local written_count = 0

---@param callback function
---@return function
local function add_timer(callback)
    return function(...)
        local wall_start, cpu_start = core.get_us_time(), get_thread_time()
        callback(...)
        step.cpu = step.cpu + get_thread_time() - cpu_start
        step.wall = step.wall + core.get_us_time() - wall_start
    end
end

for index, callback in ipairs(core.registered_globalsteps) do
    if core.callback_origins[callback].mod == "wildfire" then
        core.registered_globalsteps[index] = add_timer(callback)
    end
end
core.register_on_mods_loaded(function()
    for _, abm in ipairs(core.registered_abms) do
        if abm.mod_origin == "fire" or abm.mod_origin == "wildfire" then
            abm.action = add_timer(abm.action)
        end
    end
end)

if not wildfire.is_active then
    -- The game's fire writes only through these.
    for _, name in ipairs({ "set_node", "remove_node" }) do
        local write = core[name]
        core[name] = function(...)
            written_count = written_count + 1
            return write(...)
        end
    end
end

---@return integer
local function get_written_count()
    return wildfire.is_active and wildfire.get_statistics().written_count or written_count
end

---@param spacing integer
---@param visit fun(base: Position)
local function visit_trees(spacing, visit)
    for x = -HALF_SIDE + 3, HALF_SIDE - 3, spacing do
        for z = -HALF_SIDE + 3, HALF_SIDE - 3, spacing do
            visit(vector.new(x, 0, z))
        end
    end
end

local function build_plantation()
    support.build_ground({ min = AREA.min, max = vector.offset(AREA.max, 0, -15, 0) }, support.TURF)
    local schematic = core.get_modpath("default") .. "/schematics/apple_tree.mts"
    visit_trees(TREE_SPACING, function(base)
        core.place_schematic(base, schematic, "0", nil, false, "place_center_x, place_center_z")
    end)
    core.fix_light(AREA.min, vector.offset(AREA.max, 0, 16, 0))
    support.activate(AREA)
    if wildfire.is_active then
        support.set_anchor(vector.zero())
    end
end

return function()
    build_plantation()
    support.wait_seconds(IDLE_SECONDS)
    local idle_start = os.clock()
    support.wait_seconds(IDLE_SECONDS)
    local idle_load = (os.clock() - idle_start) / IDLE_SECONDS

    visit_trees(IGNITION_SPACING, function(base)
        support.strike_flint(
            support.find_exposed_node(vector.offset(base, 0, 9, 0), "group:leaves")
        )
    end)
    local result = { steps = {}, mod_microseconds = 0, max_burning_count = 0, max_dirty_count = 0 }
    local first_count, first_clock = get_written_count(), os.clock()
    local end_time = core.get_us_time() + BURN_SECONDS * 1e6
    while core.get_us_time() < end_time do
        step = { wall = 0, cpu = 0 }
        coroutine.yield()
        result.mod_microseconds = result.mod_microseconds + step.cpu
        local statistics = wildfire.is_active and wildfire.get_statistics()
        if not statistics or statistics.burning_count >= MIN_BURNING_COUNT then
            table.insert(result.steps, step)
        end
        if statistics then
            result.max_burning_count = math.max(result.max_burning_count, statistics.burning_count)
            result.max_dirty_count = math.max(result.max_dirty_count, statistics.dirty_count)
        end
    end
    result.process_microseconds = (os.clock() - first_clock - idle_load * BURN_SECONDS) * 1e6
    result.written_count = get_written_count() - first_count
    return result
end
