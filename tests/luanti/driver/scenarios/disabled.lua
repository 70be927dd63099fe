local support = ...

local MEADOW = support.create_box(-2, 0, -2, 2, 0, 2)

return function()
    assert(not wildfire.is_active)
    assert(core.registered_nodes["wildfire:charred_wood"])
    local abm_counts = {}
    for _, abm in ipairs(core.registered_abms) do
        abm_counts[abm.mod_origin] = (abm_counts[abm.mod_origin] or 0) + 1
    end
    assert(abm_counts.fire == 2 and not abm_counts.wildfire)

    support.build_ground(MEADOW, support.TURF)
    core.set_node(vector.new(1, 0, 1), { name = "default:wood" })
    support.strike_flint(vector.zero())
    support.strike_flint(vector.new(1, 0, 1))
    support.wait_seconds(0.1)
    support.expect_nodes(MEADOW, support.TURF, 24)
    assert(core.get_node(vector.new(1, 1, 1)).name == "fire:basic_flame")
end
