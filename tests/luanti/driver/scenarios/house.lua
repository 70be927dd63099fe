local support = ...

local AREA = support.create_box(-8, 0, -8, 12, 16, 12)
local CHIMNEY = support.create_box(7, 1, 3, 7, 9, 3)
local ABOVE_HEAP = support.create_box(0, 6, 0, 6, 16, 6)

local function build_house()
    support.fill(support.create_box(0, 1, 0, 6, 6, 6), "default:wood")
    support.fill(support.create_box(1, 1, 1, 5, 5, 5), "air")
    support.fill(support.create_box(3, 1, 0, 3, 2, 0), "air")
    support.fill(support.create_box(0, 3, 2, 0, 4, 4), "air")
    support.fill(CHIMNEY, "default:brick")
    core.set_node(vector.new(3, 7, 3), { name = "default:chest" })
    core.get_meta(vector.new(3, 7, 3)):get_inventory():add_item("main", "default:diamond 7")
end

local function check_that_digging_drops_nothing()
    local post = support.create_box(-8, 1, -8, -8, 4, -8)
    support.fill(post, "default:brick")
    support.wait_ticks(2)
    assert(core.dig_node(post.min))
    support.wait_ticks(10)
    coroutine.yield()
    assert(core.get_node(post.max).name == "default:brick")
end

return function()
    support.build_ground(support.create_box(-8, 0, -8, 12, 0, 12), "default:stone")
    build_house()
    support.set_anchor(vector.zero())
    check_that_digging_drops_nothing()

    support.strike_flint(vector.new(0, 1, 0))
    support.wait_until_extinguished()

    support.expect_nodes(AREA, "default:wood", 0, 10)
    support.expect_nodes(ABOVE_HEAP, "air", 7 * 11 * 7 - 2, math.huge)
    support.expect_nodes(AREA, "wildfire:charred_wood", 15, 80)
    support.expect_nodes(CHIMNEY, "default:brick", 9)

    support.expect_nodes(AREA, "default:chest", 1)
    local chest = assert(core.find_node_near(vector.new(3, 1, 3), 2, "default:chest", true))
    assert(core.get_meta(chest):get_inventory():contains_item("main", "default:diamond 7"))
end
