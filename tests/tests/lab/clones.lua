local same = require("rig").same

local m = zx.open("builtin:demo")
m:run{ frames = 50 }
local twin, other = m:clone(), m:clone()
other:poke("player_x", 0)
other:hold("FIRE")
other:add_symbols{ extra = 1 }
other:run{ frames = 20 }
same(#m:diff(twin), 0)
same(m:symbols().extra, nil)

m:run{ frames = 20 }
twin:run{ frames = 20 }
same(#m:diff(twin), 0)
same(#m:diff(twin).registers, 0)
assert(m:picture() == twin:picture())
assert(m:picture() ~= other:picture())
local differences = m:diff(other, "beams")
same(#differences, 1)
same(differences[1].name, "beams")
same(differences[1].after - differences[1].before, 1)
