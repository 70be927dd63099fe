-- The weather's functions and chat commands.

local import = ...
local api = import("api") ---@class WildfireApi
local weather = import("weather") ---@module "weather"
local world = import("world") ---@module "world"

local BEARINGS = { north = 0, east = 90, south = 180, west = 270 }

core.register_privilege("wildfire", "Can set the wind and the rain")

local function apply_weather()
    weather.save()
    for _, window in ipairs(world.windows) do
        weather.apply(window)
    end
end

---@param name string
---@param value any
---@param max number
local function check_range(name, value, max)
    if type(value) ~= "number" or not (value >= 0 and value <= max) then -- luacheck: ignore 581
        error(("%s is %s, but must be 0 to %d"):format(name, tostring(value), max), 0)
    end
end

---@param speed number Percent of full wind.
---@param bearing number The direction of travel, in degrees clockwise from north.
function api.set_wind(speed, bearing)
    check_range("speed", speed, 100)
    check_range("bearing", bearing, 360)
    weather.wind_speed, weather.wind_bearing = speed, bearing
    apply_weather()
end

---@param intensity number Percent of a downpour.
function api.set_rain(intensity)
    check_range("intensity", intensity, 100)
    weather.rain = math.round(intensity)
    apply_weather()
end

---@param name string
---@param parameters string
---@param description string
---@param set_value fun(first: any, second: any)
local function register_weather_command(name, parameters, description, set_value)
    core.register_chatcommand(name, {
        params = parameters,
        description = description,
        privs = { wildfire = true },
        func = function(_, text)
            local arguments = {}
            for word in text:lower():gmatch("%S+") do
                table.insert(arguments, tonumber(word) or BEARINGS[word] or word)
            end
            if #arguments > 0 then
                local is_set, message = pcall(set_value, unpack(arguments))
                if not is_set then
                    return false, ("%s. Usage: /%s %s"):format(message, name, parameters)
                end
            end
            local report = "The wind is %g%% towards %g degrees, and the rain is %d%%."
            return true, report:format(weather.wind_speed, weather.wind_bearing, weather.rain)
        end,
    })
end

register_weather_command(
    "wind",
    "[<0-100> [<degrees> | north | east | south | west]]",
    "Show or set the wind's speed, and the direction that it blows towards",
    function(speed, bearing)
        api.set_wind(speed, bearing or weather.wind_bearing)
    end
)
register_weather_command("rain", "[<0-100>]", "Show or set the rain's intensity", api.set_rain)
