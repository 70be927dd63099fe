local support = ...

local MEADOW = support.create_box(-12, 0, -12, 12, 0, 12)

return function()
    support.build_ground(MEADOW, support.TURF)
    support.set_anchor(vector.zero())
    support.strike_flint(vector.zero())
    support.wait_ticks(20)

    support.set_anchor(vector.new(10000, 0, -10000))
    assert(wildfire.get_statistics().burning_count == 0)
    support.wait_until("the engine has unloaded the meadow", function()
        return not core.get_node_or_nil(vector.zero())
    end)

    support.emerge(MEADOW)
    support.expect_nodes(MEADOW, support.TURF, 400, math.huge)
    support.set_anchor(vector.zero())
    support.wait_until("the fire has resumed", function()
        return wildfire.get_statistics().burning_count > 0
    end)
    support.wait_until_extinguished()
    support.expect_nodes(MEADOW, support.SCORCHED_TURF, 600, math.huge)
end
