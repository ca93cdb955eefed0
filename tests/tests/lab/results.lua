local rig = require("rig")
local same = rig.same

local m = zx.open()
m:poke(0x8000, 0x80, 0x01)
local sprite = m:sprite(0x8000, { height = 2, ink = 2, paper = 6 })
same(sprite:pixel(0, 0), 2)
same(sprite:pixel(1, 0), 6)
same(sprite:pixel(7, 1), 2)

m:poke(0x4001, 0x80)
m:poke(0x5801, 0x44)
local part = m:picture{ x = 8, y = 0, width = 16, height = 8 }
same(table.concat({ part:size() }, "x"), "16x8")
same(part:pixel(0, 0), 12)
local strip = zx.grid({ part, part, part }, { gap = 0 })
same(table.concat({ strip:size() }, "x"), "48x8")
same(strip:pixel(32, 0), 12)

local rows = { { name = "=1+1", seed = 255 }, { name = 'a,"b"', seed = 1 } }
same(zx.csv(rows, { "name", "seed:%02X" }):gsub("\r", ""), 'name,seed\n\'=1+1,FF\n"a,""b""",01\n')
same(zx.json{ lives = { 3, 2 } }:gsub("%s", ""), '{"lives":[3,2]}')
assert(not zx.table{ { name = "\27[2J" } }:find("\27"))
