-- Maps each node to a cell type: the two words of an unburnt cell.

local import = ...
local api = import("api") ---@module "api"
local ffi = import("ffi") ---@module "ffi"
local library = import("library") ---@module "library"
local C, check = library.C, library.check

local MAX_TYPE_COUNT = 260 -- The inert types, and the library's limit of 256 materials.

local materials = {
    AIR = 0,
    WATER = 1,
    GROUND = 2, -- An inert solid that never falls, because its material has an owner.
    INERT = 3, -- An inert solid that needs support.
    FIRST_FUEL = 4, -- The type of the library's material 0.

    ---@type any WfFireMaterials
    table = ffi.new("WfFireMaterials"),

    -- Indexed by cell type.
    cell_words = ffi.new("uint16_t[?]", MAX_TYPE_COUNT), ---@type integer[]
    material_words = ffi.new("uint32_t[?]", MAX_TYPE_COUNT), ---@type integer[]
    burnt_nodes = {}, ---@type table<integer, string>

    -- Unknown nodes are absent from `types_by_name`.
    types_by_content_id = ffi.new("uint16_t[?]", 65536), ---@type integer[]
    types_by_name = {}, ---@type table<string, integer>
}

---@param name string A node name.
---@return integer
function materials.get_type(name)
    return materials.types_by_name[name] or materials.GROUND
end

---@param material_table any WfFireMaterials
---@param name string
---@return integer? index
local function find_material(material_table, name)
    local index = ffi.new("int32_t[1]")
    check(C.wfFireMaterialsFindIndex(material_table, name, index))
    return index[0] >= 0 and index[0] or nil
end

---@param entry any The WfFireMaterial to fill.
---@param name string
---@param built_in_table any WfFireMaterials
local function fill_entry(entry, name, built_in_table)
    local definition = api.materials[name]
    local prefix = ("wildfire.materials.%s: "):format(name)
    local base_index = find_material(built_in_table, definition.base or name)
    if not base_index then
        error(prefix .. "`base` must name a built-in material", 0)
    elseif (definition.becomes or "air") ~= "air" then
        error(prefix .. '`becomes` must be "air"; use `burnt_node` to leave a node', 0)
    elseif definition.burnt_node and not core.registered_nodes[definition.burnt_node] then
        error(prefix .. "there is no node " .. definition.burnt_node, 0)
    end
    entry.structSize = ffi.sizeof("WfFireMaterial")
    check(C.wfFireMaterialsGetEntry(built_in_table, base_index, entry))
    entry.name = name
    for key, value in pairs(definition) do
        if key ~= "base" and key ~= "burnt_node" then
            if not ffi.offsetof("WfFireMaterial", key) then
                error(prefix .. "there is no field " .. key, 0)
            end
            entry[key] = value
        end
    end
end

local function create_table()
    -- Sorted, because stored fires hold material indices.
    local names = {}
    for name in pairs(api.materials) do
        table.insert(names, name)
    end
    table.sort(names)

    local built_in_table = ffi.new("WfFireMaterials")
    check(C.wfFireMaterialsCreate(nil, 0, built_in_table))
    local entries = ffi.new("WfFireMaterial[?]", #names)
    for index, name in ipairs(names) do
        fill_entry(entries[index - 1], name, built_in_table)
    end
    check(C.wfFireMaterialsCreate(entries, #names, materials.table))
    check(C.wfFireMaterialsDestroy(built_in_table))
end

---@param cell_type integer
---@param cell_fields table
---@param material_fields table
local function define_inert_type(cell_type, cell_fields, material_fields)
    check(C.wfCellPack(ffi.new("WfCellFields", cell_fields), materials.cell_words + cell_type))
    local material = ffi.new("WfMaterialFields", material_fields)
    check(C.wfMaterialPack(material, materials.material_words + cell_type))
end

---@param material_name string
---@param node_name string For the error message.
---@return integer cell_type
local function define_fuel_type(material_name, node_name)
    local index = find_material(materials.table, material_name)
    if not index then
        error(('wildfire: %s has the unknown material "%s"'):format(node_name, material_name), 0)
    end
    local cell_type = materials.FIRST_FUEL + index
    local cell_word = materials.cell_words + cell_type
    local material_word = materials.material_words + cell_type
    check(C.wfFireMaterialsGetWords(materials.table, index, cell_word, material_word))
    materials.burnt_nodes[cell_type] = (api.materials[material_name] or {}).burnt_node
    return cell_type
end

---@param name string
---@return string? material_name
local function select_material(name)
    local override = api.node_materials[name]
    if override ~= nil then
        return override or nil
    end
    if core.get_item_group(name, "flammable") > 0 then
        for _, entry in ipairs(api.group_materials) do
            if core.get_item_group(name, entry[1]) > 0 then
                return entry[2]
            end
        end
    end
end

---@param name string
---@param definition table
---@return integer cell_type
local function select_inert_type(name, definition)
    if core.get_item_group(name, "water") > 0 then
        return materials.WATER
    elseif not definition.walkable or definition.buildable_to then
        return materials.AIR
    elseif definition.is_ground_content and definition.drawtype == "normal" then
        return materials.GROUND
    end
    return materials.INERT
end

---Call it once every mod has loaded.
function materials.initialize()
    create_table()
    define_inert_type(materials.WATER, { water = 3 }, { kind = C.WF_MATERIAL_WATER })
    define_inert_type(
        materials.GROUND,
        { terrain = true },
        { kind = C.WF_MATERIAL_ROCK, owner = 1 }
    )
    define_inert_type(materials.INERT, { terrain = true }, { kind = C.WF_MATERIAL_BUILDING })

    for content_id = 0, 65535 do
        materials.types_by_content_id[content_id] = materials.GROUND
    end
    for name, definition in pairs(core.registered_nodes) do
        local material_name = select_material(name)
        local cell_type = material_name and define_fuel_type(material_name, name)
            or select_inert_type(name, definition)
        materials.types_by_name[name] = cell_type
        materials.types_by_content_id[core.get_content_id(name)] = cell_type
    end
end

return materials
