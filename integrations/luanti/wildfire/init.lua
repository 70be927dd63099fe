-- The entry point. It is the only file that sees the insecure environment.

local mod_path = core.get_modpath("wildfire")
local insecure = core.request_insecure_environment()

-- The sandbox's loadfile is a global that an earlier mod could replace, to capture the FFI.
local load_chunk = insecure and insecure.loadfile or loadfile

---@type table<string, any>
local modules = {}

---Returns the result of src/NAME.lua, which runs once and receives this function as `...`.
---@param name string
---@return any
local function import(name)
    if modules[name] == nil then
        modules[name] = assert(load_chunk(mod_path .. "/src/" .. name .. ".lua"))(import) or true
    end
    return modules[name]
end

---Raises an error that names the cause if the native library is unavailable.
local function load_library()
    if not insecure then
        error('add "wildfire" to secure.trusted_mods in minetest.conf', 0)
    end
    local has_ffi, ffi = insecure.pcall(insecure.require, "ffi")
    if not has_ffi then
        error("this server was built without LuaJIT, whose FFI loads the library", 0)
    end
    modules.ffi = ffi
    import("library")
end

wildfire = import("api")

-- Registered even without the library, so that a world that has burnt has no unknown nodes.
import("nodes")

local is_loaded, cause = pcall(load_library)
if is_loaded then
    import("server")
    return
end

local message = "Wildfire is disabled, and the game's own fire is unchanged: " .. cause
core.log("error", message)
core.register_on_joinplayer(function(player)
    if core.is_singleplayer() or core.check_player_privs(player, "server") then
        core.chat_send_player(player:get_player_name(), message)
    end
end)
