-- Wind and rain, which are global and persistent.

local import = ...
local rules = import("rules") ---@module "rules"
local mod_storage = import("storage").mod_storage

---@param key string
---@param max number
---@return number value From 0 to `max`; 0 if the entry is missing or corrupt.
local function read_number(key, max)
    local value = tonumber(mod_storage:get(key) or 0)
    if value and value >= 0 and value <= max then
        return value
    end
    core.log("warning", "wildfire: ignoring the corrupt mod storage entry " .. key)
    return 0
end

local weather = {
    wind_speed = read_number("wind_speed", 100), -- Percent of full wind.
    wind_bearing = read_number("wind_bearing", 360), -- Its destination; +z is 0 and +x is 90.
    rain = math.round(read_number("rain", 100)), -- Percent of a downpour.
}

---@return Position velocity Of length 1 in full wind.
function weather.get_wind()
    local angle, speed = math.rad(weather.wind_bearing), weather.wind_speed / 100
    return vector.new(speed * math.sin(angle), 0, speed * math.cos(angle))
end

---@param window Window
function weather.apply(window)
    local wind = weather.get_wind()
    rules.values.rain = weather.rain
    window:queue_weather(wind.x, wind.z)
end

function weather.save()
    mod_storage:set_float("wind_speed", weather.wind_speed)
    mod_storage:set_float("wind_bearing", weather.wind_bearing)
    mod_storage:set_int("rain", weather.rain)
end

return weather
