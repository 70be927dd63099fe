-- Loads the native library. The build generates lib/declarations.h from wildfire.h.

local import = ...
local ffi = import("ffi") ---@module "ffi"

local directory = core.get_modpath("wildfire") .. "/lib/"

local declarations = io.open(directory .. "declarations.h")
if not declarations then
    error(directory .. "declarations.h is missing; install the archive of `./dev package`", 0)
end
ffi.cdef(declarations:read("*a"))
declarations:close()

local library = {}

---@type any
library.C = ffi.load(directory .. (ffi.os == "Windows" and "wildfire.dll" or "libwildfire.so"))

---Raises the library's error message unless `result` is WF_OK.
---@param result integer
function library.check(result)
    if result ~= library.C.WF_OK then
        error("wildfire: " .. ffi.string(library.C.wfLastError()), 2)
    end
end

---Returns the struct WfNAME, filled by wfDefaultNAME.
---@param name string
---@return any
function library.create_default(name)
    local struct = ffi.new("Wf" .. name)
    library.check(library.C["wfDefault" .. name](struct, ffi.sizeof(struct)))
    return struct
end

return library
