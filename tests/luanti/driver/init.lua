-- Runs scenarios/NAME.lua, for the setting `scenario`. The file receives the table of support.lua
-- and returns a function, which runs as a coroutine that is resumed in each server step.

local mod_path = core.get_modpath("driver")
local support = dofile(mod_path .. "/support.lua")
support.insecure = core.request_insecure_environment() -- Only the benchmark is trusted.
local scenario_path = ("%s/scenarios/%s.lua"):format(mod_path, core.settings:get("scenario"))
local scenario = coroutine.create(assert(loadfile(scenario_path))(support))

core.register_globalstep(function()
    if coroutine.status(scenario) == "dead" then
        return
    end
    local is_running, result = coroutine.resume(scenario)
    if not is_running then
        error(debug.traceback(scenario, result), 0)
    elseif coroutine.status(scenario) == "dead" then
        core.safe_file_write(
            core.get_worldpath() .. "/result.json",
            core.write_json(result or true)
        )
        core.request_shutdown()
    end
end)
