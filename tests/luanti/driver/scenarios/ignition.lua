-- Each row is a separate source of ignition, beside a pile of planks.

local support = ...

local SNEAKING_Z, PUNCHING_Z, LAVA_Z, BLAST_Z, FUSE_Z = -28, -16, -4, 12, 28
local GROUND = support.create_box(-8, 0, -31, 15, 0, 31)

---@param z integer
---@return Box
local function get_pile(z)
    return support.create_box(0, 1, z, 5, 1, z)
end

---@param position Position
---@param is_sneaking boolean
local function punch_with_torch(position, is_sneaking)
    local user = support.create_user("default:torch", is_sneaking)
    core.node_punch(position, core.get_node(position), user, { type = "node", under = position })
end

return function()
    support.build_ground(GROUND, "default:stone")
    support.activate(GROUND)
    for _, z in ipairs({ SNEAKING_Z, PUNCHING_Z, LAVA_Z, BLAST_Z, FUSE_Z }) do
        support.fill(get_pile(z), "default:wood")
    end
    core.set_node(vector.new(0, 2, PUNCHING_Z), { name = "default:torch", param2 = 1 })
    core.set_node(vector.new(6, 1, FUSE_Z), { name = "tnt:tnt" })
    core.set_node(vector.new(-1, 0, LAVA_Z), { name = "air" })
    support.set_anchor(vector.zero())

    punch_with_torch(vector.new(0, 1, SNEAKING_Z), true)
    punch_with_torch(vector.new(1, 1, PUNCHING_Z), false)
    support.use_item("bucket:bucket_lava", "on_place", vector.new(-1, -1, LAVA_Z))
    tnt.boom(vector.new(-1, 1, BLAST_Z), { radius = 3, explode_center = true })
    support.strike_flint(vector.new(5, 1, FUSE_Z))

    support.wait_until("the fire has lit the TNT", function()
        return core.get_node(vector.new(6, 1, FUSE_Z)).name == "tnt:tnt_burning"
    end)
    for _, z in ipairs({ SNEAKING_Z, LAVA_Z, BLAST_Z }) do
        support.wait_until("the pile at z = " .. z .. " has burnt", function()
            return support.count_nodes(get_pile(z), "default:wood") == 0
        end)
    end
    support.expect_nodes(get_pile(PUNCHING_Z), "default:wood", 6)
end
