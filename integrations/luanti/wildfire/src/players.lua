-- What players feel, hear and see of the fire, once a second.

local import = ...
local Block = import("block") ---@module "block"
local api = import("api") ---@class WildfireApi
local effects = import("effects") ---@module "effects"
local rules = import("rules") ---@module "rules"
local world = import("world") ---@module "world"

local FLAME_DAMAGE = 4 -- As the game's own flames.
local SCORCHING_HEAT, SCORCHING_DAMAGE = 6, 1
local CHOKING_SMOKE, CHOKING_DAMAGE = 6, 1

local players = {}

---@param position Position
---@return integer heat 0 to 15.
---@return integer smoke 0 to 7.
function api.get_exposure(position)
    position = vector.round(position)
    local block, index = Block.locate(position)
    if not block then
        return 0, 0
    end
    world.finish_tick()
    return rules.heat_levels[block.cells[index]], block.owner:get_smoke(position)
end

---@param position Position
---@return integer
local function get_heat_damage(position)
    local block, index = Block.locate(vector.round(position))
    if not block or block:has_cell_flag(index, rules.SOLID) then
        return 0
    elseif block:has_flame(index) then
        return FLAME_DAMAGE
    end
    return rules.heat_levels[block.cells[index]] >= SCORCHING_HEAT and SCORCHING_DAMAGE or 0
end

---@param player any
local function apply_damage(player)
    local feet = player:get_pos()
    local legs, head = vector.offset(feet, 0, 0.4, 0), vector.offset(feet, 0, 1.5, 0)
    local damage = math.max(get_heat_damage(legs), get_heat_damage(head))
    local _, smoke = api.get_exposure(head)
    damage = damage + (smoke >= CHOKING_SMOKE and CHOKING_DAMAGE or 0)
    if damage > 0 and player:get_hp() > 0 and not player:get_armor_groups().immortal then
        player:set_hp(player:get_hp() - damage, { type = "node_damage", node = "wildfire:flame" })
    end
end

---Call it once a second, with no tick in flight.
function players.update()
    local all_fire_regions = {}
    for _, window in ipairs(world.windows) do
        local fire_regions, smoke_regions = window:poll_regions()
        table.insert_all(all_fire_regions, fire_regions or {})
        effects.show_smoke(smoke_regions or {})
    end
    for _, player in ipairs(core.get_connected_players()) do
        apply_damage(player)
        effects.update_sound(player, all_fire_regions)
        effects.show_rain(player)
    end
end

return players
