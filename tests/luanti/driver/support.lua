-- Functions for the scenarios.

local TIMEOUT_MICROSECONDS = 120e6

---@class Box
---@field min Position
---@field max Position

local support = {}

---Takes the coordinates of the minimum corner, and then those of the maximum.
---@param ... integer
---@return Box
function support.create_box(...)
    return { min = vector.new(...), max = vector.new(select(4, ...)) }
end

---@param description string
---@param condition fun(): any
function support.wait_until(description, condition)
    local deadline = core.get_us_time() + TIMEOUT_MICROSECONDS
    while not condition() do
        assert(core.get_us_time() < deadline, "timeout while waiting until " .. description)
        coroutine.yield()
    end
end

---@param seconds number
function support.wait_seconds(seconds)
    local end_time = core.get_us_time() + seconds * 1e6
    support.wait_until("the time has passed", function()
        return core.get_us_time() >= end_time
    end)
end

---@param tick_count integer
function support.wait_ticks(tick_count)
    local last_tick = wildfire.get_statistics().tick_count + tick_count
    support.wait_until("the ticks have run", function()
        return wildfire.get_statistics().tick_count >= last_tick
    end)
end

function support.wait_until_extinguished()
    support.wait_ticks(2)
    support.wait_until("nothing burns", function()
        return wildfire.get_statistics().burning_count == 0
    end)
    support.wait_ticks(40) -- For the last cells to cool and to land.
    coroutine.yield()
end

---Generates or loads the map.
---@param box Box
function support.emerge(box)
    local is_finished = false
    core.emerge_area(box.min, box.max, function(_, _, remaining_count)
        is_finished = remaining_count == 0
    end)
    support.wait_until("the area has emerged", function()
        return is_finished
    end)
end

---Runs ABMs and node timers in `box`.
---@param box Box
function support.activate(box)
    for x = box.min.x, box.max.x + 15, 16 do
        for y = box.min.y, box.max.y + 15, 16 do
            for z = box.min.z, box.max.z + 15, 16 do
                core.forceload_block(vector.combine(vector.new(x, y, z), box.max, math.min), true)
            end
        end
    end
end

---@param box Box
---@param name string
function support.fill(box, name)
    local positions = {}
    for x = box.min.x, box.max.x do
        for y = box.min.y, box.max.y do
            for z = box.min.z, box.max.z do
                table.insert(positions, vector.new(x, y, z))
            end
        end
    end
    core.bulk_set_node(positions, { name = name })
end

---@param box Box
---@param name string A node name, or "group:NAME".
---@return integer
function support.count_nodes(box, name)
    return #core.find_nodes_in_area(box.min, box.max, name)
end

---Asserts that `box` has `min_count` to `max_count` nodes of a name.
---@param box Box
---@param name string
---@param min_count integer
---@param max_count number? The default is `min_count`.
function support.expect_nodes(box, name, min_count, max_count)
    max_count = max_count or min_count
    local count = support.count_nodes(box, name)
    if count < min_count or count > max_count then
        error(("%d nodes are %s, expected %d to %s"):format(count, name, min_count, max_count), 2)
    end
end

---@param position Position
function support.set_anchor(position)
    wildfire.set_anchor("scenario", position)
    support.wait_ticks(2)
end

---Builds a layer of `surface` at y = 0, on stone, in an empty world.
---@param box Box Its y is 0.
---@param surface string
function support.build_ground(box, surface)
    support.emerge({ min = vector.subtract(box.min, 1), max = vector.offset(box.max, 1, 31, 1) })
    support.fill(
        { min = vector.offset(box.min, -1, -1, -1), max = vector.offset(box.max, 1, 0, 1) },
        "default:stone"
    )
    support.fill(box, surface)
end

---Returns a stand-in for the player who uses an item.
---@param wielded_item string
---@param is_sneaking boolean?
---@return table
function support.create_user(wielded_item, is_sneaking)
    return {
        get_player_name = function()
            return "user"
        end,
        get_wielded_item = function()
            return ItemStack(wielded_item)
        end,
        get_player_control = function()
            return { sneak = is_sneaking }
        end,
        is_player = function()
            return true
        end,
    }
end

---Calls an item's callback, with the top of a node as the pointed thing.
---@param item string
---@param callback "on_use"|"on_place"
---@param position Position
function support.use_item(item, callback, position)
    local pointed_thing =
        { type = "node", under = position, above = vector.offset(position, 0, 1, 0) }
    core.registered_items[item][callback](ItemStack(item), support.create_user(item), pointed_thing)
end

---@param position Position
function support.strike_flint(position)
    support.use_item("fire:flint_and_steel", "on_use", position)
end

---Returns the nearest node of a name that a player could point at from above.
---@param position Position
---@param name string
---@return Position
function support.find_exposed_node(position, name)
    local min, max = vector.subtract(position, 16), vector.add(position, 16)
    local candidates = core.find_nodes_in_area_under_air(min, max, name)
    table.sort(candidates, function(left, right)
        return vector.distance(left, position) < vector.distance(right, position)
    end)
    return assert(candidates[1], name)
end

support.TURF = "default:dirt_with_grass"
support.SCORCHED_TURF = "wildfire:scorched_dirt_with_grass"

return support
