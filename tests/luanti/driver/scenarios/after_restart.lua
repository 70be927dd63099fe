local support = ...

local MEADOW = support.create_box(-12, 0, -12, 12, 0, 12)
local AREA = support.create_box(-12, 0, -12, 12, 31, 12)

return function()
    support.emerge(AREA)
    support.expect_nodes(MEADOW, support.TURF, 300, math.huge)
    support.expect_nodes(AREA, "group:wildfire_flame", 1, math.huge)
    assert(select(2, core.registered_chatcommands.wind.func("user", "")):find("5%% towards 90"))

    support.set_anchor(vector.zero())
    support.wait_until("the fire has resumed", function()
        return wildfire.get_statistics().burning_count > 0
    end)
    support.wait_until_extinguished()

    support.expect_nodes(MEADOW, support.SCORCHED_TURF, 600, math.huge)
    support.expect_nodes(AREA, "group:wildfire_flame", 0)
end
