-- Lights a generated forest across a clearing, and keeps running once the view is ready.

local support = ...

local CAMERA = vector.new(0, 16, -16)
local CLEARING = support.create_box(-36, 4, -22, 36, 40, 7)
local IGNITION = vector.new(-6, 14, 10)

-- These would put text in the chat.
core.get_server_status = function() end
core.send_join_message = function() end

return function()
    support.wait_until("the player has joined", function()
        return core.get_player_by_name("player")
    end)
    local player = core.get_player_by_name("player")
    player:set_physics_override({ gravity = 0 })
    player:set_pos(CAMERA)
    player:set_look_horizontal(0)
    player:set_look_vertical(0.02)
    player:hud_set_flags({ crosshair = false })
    core.set_timeofday(0.5)
    support.emerge({
        min = vector.offset(CAMERA, -70, -40, -10),
        max = vector.offset(CAMERA, 70, 10, 110),
    })
    for _, position in
        ipairs(
            core.find_nodes_in_area(CLEARING.min, CLEARING.max, { "group:tree", "group:leaves" })
        )
    do
        core.remove_node(position)
    end
    player:set_pos(CAMERA)

    support.wait_seconds(6) -- For the client to receive the map.

    wildfire.set_wind(12, 60)
    support.strike_flint(support.find_exposed_node(IGNITION, "group:leaves"))
    support.wait_ticks(150)
    core.safe_file_write(core.get_worldpath() .. "/ready", "")
    support.wait_seconds(100)
end
