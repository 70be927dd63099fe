local support = ...

local FLOOR = support.create_box(-3, 0, -3, 3, 0, 3)

return function()
    support.build_ground(FLOOR, "default:wood")
    support.wait_until("the player has a window", function()
        return wildfire.get_statistics().window_count == 1
    end)
    local player = core.get_player_by_name("player")
    player:set_pos(vector.new(0, 0.5, 0))
    local cause
    core.register_on_player_hpchange(function(_, _, reason)
        cause = reason.node
    end)

    assert(wildfire.ignite(vector.zero()))
    support.wait_until("the fire has hurt the player", function()
        return cause == "wildfire:flame"
    end)
    assert(player:get_hp() < 20)
end
