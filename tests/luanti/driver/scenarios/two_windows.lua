local support = ...

-- With a range of 2, the windows cover x from -32 to 47 and from 16 to 95.
local STRIP = support.create_box(8, 0, 0, 57, 0, 7)

return function()
    support.build_ground(STRIP, support.TURF)
    wildfire.set_anchor("second", vector.new(48, 0, 0))
    wildfire.set_anchor("shares the first window", vector.new(1, 0, 0))
    support.set_anchor(vector.zero())
    assert(wildfire.get_statistics().window_count == 2)
    wildfire.set_wind(30, 90)

    support.strike_flint(vector.new(8, 0, 4))
    support.wait_until_extinguished()
    support.expect_nodes(STRIP, support.SCORCHED_TURF, 380, 400)

    wildfire.set_anchor("second", nil)
    support.wait_ticks(2)
    assert(wildfire.get_statistics().window_count == 1)
end
