-- The nodes that a fire leaves in the map.

local import = ...
local api = import("api") ---@module "api"

local TURF_NODES = {
    "dirt_with_grass",
    "dirt_with_dry_grass",
    "dirt_with_coniferous_litter",
    "dirt_with_rainforest_litter",
    "dry_dirt_with_dry_grass",
}

local nodes = {
    ---Maps each turf node to its scorched variant.
    ---@type table<string, string>
    scorched_variants = {},
}

---@param name string
---@param light_source integer
local function register_flame(name, light_source)
    core.register_node(name, {
        description = "Flame",
        drawtype = "firelike",
        tiles = core.registered_nodes["fire:basic_flame"].tiles,
        paramtype = "light",
        light_source = light_source,
        sunlight_propagates = true,
        walkable = false,
        pointable = false,
        buildable_to = true,
        floodable = true,
        drop = "",
        groups = { wildfire_flame = 1, not_in_creative_inventory = 1 },
    })
end

-- A light source costs a flood fill, so a few flames illuminate the others.
register_flame("wildfire:flame", 0)
register_flame("wildfire:bright_flame", core.LIGHT_MAX)

core.register_node("wildfire:charred_wood", {
    description = "Charred Wood",
    tiles = { "default_tree.png^[colorize:#0c0b0b:200" },
    is_ground_content = false,
    drop = { items = { { items = { "default:coal_lump" }, rarity = 4 } } },
    groups = { choppy = 3, oddly_breakable_by_hand = 2 },
    sounds = default.node_sound_wood_defaults(),
})

core.register_node("wildfire:ash", {
    description = "Ash",
    drawtype = "nodebox",
    node_box = { type = "fixed", fixed = { -0.5, -0.5, -0.5, 0.5, -0.45, 0.5 } },
    tiles = { "default_gravel.png^[colorize:#484644:150" },
    paramtype = "light",
    sunlight_propagates = true,
    walkable = false,
    buildable_to = true,
    floodable = true,
    drop = "",
    groups = { dig_immediate = 3, attached_node = 1, not_in_creative_inventory = 1 },
})

---@type table<string, string>
local regrown_nodes = { ["wildfire:ash"] = "air" }

for _, short_name in ipairs(TURF_NODES) do
    local name, scorched_name = "default:" .. short_name, "wildfire:scorched_" .. short_name
    local turf = core.registered_nodes[name]
    local top, bottom = turf.tiles[1], turf.tiles[2]
    core.register_node(scorched_name, {
        description = "Scorched Dirt",
        tiles = { top .. "^[colorize:#171310:225", bottom, bottom .. "^[colorize:#171310:150" },
        drop = turf.drop or name,
        groups = { crumbly = 3, soil = 1, not_in_creative_inventory = 1 },
        sounds = turf.sounds,
    })
    api.node_materials[name] = "grass"
    nodes.scorched_variants[name] = scorched_name
    regrown_nodes[scorched_name] = name
end

---Makes scorched turf regrow and ash disappear, in about 20 minutes.
function nodes.register_regrowth()
    local names = {}
    for name in pairs(regrown_nodes) do
        table.insert(names, name)
    end
    core.register_abm({
        label = "Regrow after fire",
        nodenames = names,
        interval = 30,
        chance = 40,
        action = function(position, node)
            core.set_node(position, { name = regrown_nodes[node.name] })
        end,
    })
end

return nodes
