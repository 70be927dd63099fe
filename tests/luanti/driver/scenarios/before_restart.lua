local support = ...

local MEADOW = support.create_box(-12, 0, -12, 12, 0, 12)

return function()
    support.build_ground(MEADOW, support.TURF)
    support.set_anchor(vector.zero())
    wildfire.set_wind(5, 90)

    support.strike_flint(vector.zero())
    support.wait_until("the fire has spread", function()
        return support.count_nodes(MEADOW, support.SCORCHED_TURF) > 0
    end)
    support.expect_nodes(MEADOW, support.TURF, 400, math.huge)
end
