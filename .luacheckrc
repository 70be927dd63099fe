std = "luajit"
max_line_length = 100
globals = { "core", "tnt", "wildfire" }
read_globals = {
    "default",
    "ItemStack",
    "vector",
    "VoxelManip",
    math = { fields = { "round" } },
    table = { fields = { "indexof", "insert_all" } },
}
