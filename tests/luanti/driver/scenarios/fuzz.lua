-- Loads the mapblocks whose storage entries storage_fuzzer.py has mutated, and runs their fire.

local support = ...

local STONE = support.create_box(-13, -1, -13, 13, -1, 13)

return function()
    support.emerge(support.create_box(-32, -32, -32, 47, 47, 47))
    support.set_anchor(vector.zero())
    support.wait_ticks(60)
    support.expect_nodes(STONE, "default:stone", 27 * 27)
end
