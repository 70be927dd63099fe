-- The tables of the global `wildfire`, which other mods may edit while they load. server.lua adds
-- the functions, if the library is available.

---Fields of WfFireMaterial, such as `burnTicks`, over those of a built-in material.
---@class MaterialDefinition
---@field base? string The built-in material to copy. The default is the one of the same name.
---@field burnt_node? string Replaces a node that burns out and stays solid. The default is air.
---@field [string] integer|string

---@class WildfireApi
---@field is_active boolean Whether the library is loaded.
---@field materials table<string, MaterialDefinition>
---@field group_materials [string, string][] Group and material; the first match applies.
---@field node_materials table<string, string|false> Overrides by node name; false does not burn.
local api = {
    is_active = false,

    materials = {
        logs = { burnt_node = "wildfire:charred_wood" },
        planks = { burnt_node = "wildfire:charred_wood" },
        brush = { becomes = "air" },
        plants = { base = "grass", becomes = "air" },
        joinery = { base = "planks", residue = 0 },
    },

    group_materials = {
        { "tree", "logs" },
        { "leaves", "leaves" },
        { "leafdecay", "leaves" },
        { "wood", "planks" },
        { "wool", "cloth" },
        { "bed", "cloth" },
        { "sapling", "brush" },
        { "choppy", "joinery" },
        { "attached_node", "plants" },
        { "flammable", "brush" },
    },

    node_materials = {
        ["farming:straw"] = "thatch",
        ["stairs:slab_straw"] = "thatch",
        ["stairs:stair_straw"] = "thatch",
        ["stairs:stair_inner_straw"] = "thatch",
        ["stairs:stair_outer_straw"] = "thatch",
        ["tnt:gunpowder"] = "gunpowder",
        ["tnt:tnt"] = "gunpowder",
        ["default:torch"] = false,
        ["default:torch_ceiling"] = false,
        ["default:torch_wall"] = false,
    },
}

return api
