-- The settings. settingtypes.txt is the only source of their defaults and ranges.

---@class Settings
---@field spread_budget integer
---@field tick_rate integer
---@field range integer
---@field step_budget integer
---@field thread_count integer
local settings = {}

local DECLARATION = "^wildfire%.([%w_]+) %b() int (%d+) (%d+) (%d+)"

for line in io.lines(core.get_modpath("wildfire") .. "/settingtypes.txt") do
    local name, default, min, max = line:match(DECLARATION)
    if name then
        local text = core.settings:get("wildfire." .. name) or default
        local value = tonumber(text)
        if not value or value % 1 ~= 0 or value < tonumber(min) or value > tonumber(max) then
            local message = 'wildfire.%s is "%s", but must be an integer from %s to %s'
            error(message:format(name, text, min, max), 0)
        end
        settings[name] = value
    end
end

return settings
