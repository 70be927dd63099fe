-- Particles and sounds. Each kind has a limit, so their cost does not grow with the fire.

local import = ...
local weather = import("weather") ---@module "weather"

local MAX_EMBERS_PER_STEP = 12
local MAX_PLUMES_PER_STEP = 3
local MAX_PUFFS_PER_REGION = 24 -- In a second.
local WIND_SPEED = 4 -- Of particles in full wind, in nodes a second.
local SOUND_DISTANCE = 32
local SMOKE_TEXTURE = "default_item_smoke.png^[colorize:#4a4745:220"
local PIXEL_TEXTURE = "[combine:1x1^[noalpha^[colorize:"

local effects = {}

local ember_count, plume_count = 0, 0
local sound_handles = {} ---@type table<string, integer>

function effects.reset_limits()
    ember_count, plume_count = 0, 0
end

---@param rise number In nodes a second.
---@param spread number
---@return {min: Position, max: Position}
local function get_velocity_range(rise, spread)
    local mean = vector.offset(vector.multiply(weather.get_wind(), WIND_SPEED), 0, rise, 0)
    return { min = vector.subtract(mean, spread), max = vector.add(mean, spread) }
end

---@param block Block
---@param index integer
function effects.add_ember(block, index)
    if ember_count < MAX_EMBERS_PER_STEP then
        ember_count = ember_count + 1
        core.add_particle({
            pos = block:get_node_position(index),
            velocity = get_velocity_range(1, 0).min,
            expirationtime = 0.8,
            size = 1,
            glow = core.LIGHT_MAX,
            texture = PIXEL_TEXTURE .. "#ffa030:255",
        })
    end
end

---@param min Position
---@param max Position
---@param amount integer
---@param seconds number
local function add_smoke(min, max, amount, seconds)
    core.add_particlespawner({
        amount = amount,
        time = seconds,
        pos = { min = min, max = max },
        vel = get_velocity_range(2, 0.5),
        exptime = { min = 3, max = 6 },
        size = { min = 12, max = 24 },
        collisiondetection = true,
        texture = { name = SMOKE_TEXTURE, alpha_tween = { 0.55, 0 }, scale_tween = { 1, 2.5 } },
    })
end

---@param position Position A new flame's.
function effects.add_plume(position)
    if plume_count < MAX_PLUMES_PER_STEP then
        plume_count = plume_count + 1
        add_smoke(position, vector.offset(position, 0, 1, 0), 5, 4)
    end
end

---Emits for one second.
---@param regions Region[]
function effects.show_smoke(regions)
    for _, region in ipairs(regions) do
        local amount = math.min(math.floor(region.cell_count / 32), MAX_PUFFS_PER_REGION)
        if amount > 0 then
            add_smoke(region.min, region.max, amount, 1)
        end
    end
end

---Starts, adjusts or stops the player's sound of fire.
---@param player any
---@param regions Region[]
function effects.update_sound(player, regions)
    local name, position = player:get_player_name(), player:get_pos()
    local gain = 0
    for _, region in ipairs(regions) do
        local nearest = vector.combine(position, region.min, math.max)
        nearest = vector.combine(nearest, region.max, math.min)
        local attenuation = 1 - vector.distance(position, nearest) / SOUND_DISTANCE
        gain = math.max(gain, attenuation * math.min(0.1 + region.cell_count / 500, 0.5))
    end
    if gain > 0 and not sound_handles[name] then
        local parameters = { to_player = name, gain = gain, loop = true }
        sound_handles[name] = core.sound_play("fire_fire", parameters)
    elseif sound_handles[name] then
        core.sound_fade(sound_handles[name], 0.5, gain) -- A fade to 0 also deletes the sound.
        sound_handles[name] = gain > 0 and sound_handles[name] or nil
    end
end

core.register_on_leaveplayer(function(player)
    sound_handles[player:get_player_name()] = nil
end)

---Emits for one second.
---@param player any
function effects.show_rain(player)
    local position = player:get_pos()
    if weather.rain > 0 and (core.get_natural_light(vector.round(position), 0.5) or 0) > 8 then
        core.add_particlespawner({
            playername = player:get_player_name(),
            amount = 8 * weather.rain,
            time = 1,
            pos = {
                min = vector.offset(position, -14, 10, -14),
                max = vector.offset(position, 14, 14, 14),
            },
            vel = get_velocity_range(-14, 0),
            exptime = 1.5,
            vertical = true,
            collisiondetection = true,
            collision_removal = true,
            texture = { name = PIXEL_TEXTURE .. "#a8c0e0:255", scale = { x = 0.25, y = 5 } },
        })
    end
end

return effects
