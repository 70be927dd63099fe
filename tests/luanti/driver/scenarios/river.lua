local support = ...

local NEAR_BANK = support.create_box(-16, 0, -8, 3, 0, 7)
local RIVER = support.create_box(4, 0, -8, 7, 0, 7)
local FAR_BANK = support.create_box(8, 0, -8, 17, 0, 7)

return function()
    support.build_ground({ min = NEAR_BANK.min, max = FAR_BANK.max }, support.TURF)
    support.fill(RIVER, "default:river_water_source")
    support.set_anchor(vector.new(-17, 0, 0))
    local _, report = core.registered_chatcommands.wind.func("user", "50 East")
    assert(report:find("50% towards 90 degrees", 1, true), report)

    support.strike_flint(vector.new(-15, 0, 0))
    support.set_anchor(vector.new(16, 0, 0)) -- The window moves, with the fire inside it.
    assert(wildfire.get_statistics().burning_count > 0)
    support.wait_until_extinguished()

    support.expect_nodes(support.create_box(3, 0, -8, 3, 0, 7), support.SCORCHED_TURF, 12, 16)
    support.expect_nodes(FAR_BANK, support.TURF, 160)
end
