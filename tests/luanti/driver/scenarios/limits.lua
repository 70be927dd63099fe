-- Each row is a separate strip of turf, lit at x = 0.

local support = ...

local PROTECTED_Z, DUG_Z, BUILT_Z, WATERED_Z, OVERRIDDEN_Z = -24, -12, 0, 12, 24

function core.is_protected(position)
    return position.x >= 10 and math.abs(position.z - PROTECTED_Z) <= 2
end

wildfire.node_materials["default:dirt_with_dry_grass"] = false
wildfire.materials.moss = { base = "grass", burnt_node = "default:cobble" }
wildfire.node_materials["default:mossycobble"] = "moss"

---@param z integer
---@param min_x integer
---@param max_x integer
---@return Box
local function get_strip(z, min_x, max_x)
    return support.create_box(min_x, 0, z - 1, max_x, 0, z + 1)
end

local function check_rain()
    local strip = get_strip(BUILT_Z, 0, 19)
    support.fill(strip, support.TURF)
    local is_set, message = core.registered_chatcommands.rain.func("user", "heavy")
    assert(not is_set and message:find("intensity is heavy, but must be 0 to 100"), message)
    assert(core.registered_chatcommands.rain.func("user", " 100 "))
    support.wait_ticks(100)
    support.strike_flint(vector.new(0, 0, BUILT_Z))
    support.wait_until_extinguished()
    support.expect_nodes(strip, support.TURF, 45, 60)
end

return function()
    support.build_ground(support.create_box(-2, 0, -28, 21, 0, 28), "default:stone")
    for z = PROTECTED_Z, OVERRIDDEN_Z, 12 do
        support.fill(get_strip(z, 0, 19), support.TURF)
    end
    support.fill(get_strip(BUILT_Z, 10, 13), "default:stone")
    support.fill(get_strip(OVERRIDDEN_Z, 6, 9), "default:mossycobble")
    support.fill(get_strip(OVERRIDDEN_Z, 10, 13), "default:dirt_with_dry_grass")
    support.set_anchor(vector.zero())
    for z = PROTECTED_Z, OVERRIDDEN_Z, 12 do
        support.strike_flint(vector.new(0, 0, z))
    end
    support.wait_ticks(1)

    for _, position in
        ipairs(
            core.find_nodes_in_area(
                get_strip(DUG_Z, 10, 13).min,
                get_strip(DUG_Z, 10, 13).max,
                support.TURF
            )
        )
    do
        core.dig_node(position)
    end
    support.fill(get_strip(BUILT_Z, 10, 13), support.TURF)
    for x = 0, 3 do
        for z = WATERED_Z - 1, WATERED_Z + 1 do
            support.use_item("bucket:bucket_river_water", "on_place", vector.new(x, 0, z))
        end
    end
    assert(not wildfire.ignite(vector.new(15, 0, PROTECTED_Z)))
    support.wait_until_extinguished()

    support.expect_nodes(get_strip(PROTECTED_Z, 0, 9), support.SCORCHED_TURF, 28, 30)
    support.expect_nodes(get_strip(PROTECTED_Z, 10, 19), support.TURF, 30)
    support.expect_nodes(get_strip(DUG_Z, 0, 9), support.SCORCHED_TURF, 28, 30)
    support.expect_nodes(get_strip(DUG_Z, 14, 19), support.TURF, 18)
    support.expect_nodes(get_strip(BUILT_Z, 0, 19), support.SCORCHED_TURF, 56, 60)
    support.expect_nodes(get_strip(WATERED_Z, 0, 19), support.TURF, 58, 60)
    support.expect_nodes(get_strip(OVERRIDDEN_Z, 6, 9), "default:cobble", 11, 12)
    support.expect_nodes(get_strip(OVERRIDDEN_Z, 14, 19), support.TURF, 18)
    check_rain()
end
