local same = require("rig").same

zx.write("a.pok", "NAmmo\nZ 8 40001 7 0\nNLives\nZ 8 40000 256 0\nY\n")
local m = zx.open(nil, { pok = "a.pok" })
m:poke(40000, 3)
m:cheat("lives=9")
m:cheat("40002,5")
same(m:read(40000, 3), "\9\0\5")
same(m:cheats()[2].on, true)
same(m:cheats()[1].on, false)

m:cheat("lives=9", false)
same(m:peek(40000), 3)
local ok, why = pcall(m.cheat, m, "fuel")
assert(not ok and tostring(why):find('1 "Ammo"'))
