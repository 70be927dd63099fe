local support = ...

local AREA = support.create_box(-32, -16, -32, 47, 47, 47)

return function()
    support.emerge(AREA)
    local leaf_count = support.count_nodes(AREA, "group:leaves")
    local trunk_count = support.count_nodes(AREA, "group:tree")
    support.set_anchor(vector.new(8, 8, 8))

    support.strike_flint(support.find_exposed_node(vector.new(8, 8, 8), "group:leaves"))
    support.wait_until("the map has 200 flames", function()
        return support.count_nodes(AREA, "group:wildfire_flame") >= 200
    end)
    support.wait_until_extinguished()

    -- The spread budget stops the fire before it takes half of the forest.
    support.expect_nodes(AREA, "group:leaves", leaf_count / 2, leaf_count - 1500)
    support.expect_nodes(AREA, "group:tree", trunk_count / 2, trunk_count - 50)
    support.expect_nodes(AREA, "wildfire:charred_wood", 10, trunk_count)
    support.expect_nodes(AREA, "wildfire:ash", 20, math.huge)
    support.expect_nodes(AREA, "group:wildfire_flame", 0)
end
