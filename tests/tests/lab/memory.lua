local same = require("rig").same

local m = zx.open(nil, { model = "128k" })
m:poke({ bank = 3, address = 0xC000 }, "needle")
same(m:peek(0xC000), 0)
local found = m:find{ "ne", false, "dle" }
same(#found, 1)
same(found[1].bank, 3)
m:set_paging(3)
same(m:read(0xC000, 6), "needle")

m:poke_word(0x8000, 0x1234, 0x5678)
same(m:read(0x8000, 4), "\x34\x12\x78\x56")
same(m:peek_bcd(0x8000, 2), 3412)
m:poke_bcd(0x8000, 90210, 3, "little")
same(m:read(0x8000, 3), "\x10\x02\x09")

local rom = m:peek(0)
m:poke(0, rom ~ 0xFF)
same(m:peek(0), rom)

local places = m:records(0x9000, { "room", "dx:signed", "code:word", "name:text4", size = 9 }, 5)
m:poke(0x9012, 7, 0xFE, 0x01, 0x80, "HALL")
same(#places, 5)
same(places[3].room, 7)
same(places[3].dx, -2)
same(places[3].code, 0x8001)
same(places[3].name, "HALL")
places[4].room = 9
same(m:peek(0x901B), 9)

local shown = zx.open()
shown:poke(0x8000, "Hi", 0, 255)
same(shown:hexdump(0x8000, 4), "8000  48 69 00 FF" .. (" "):rep(38) .. "Hi..")
local pair = shown:records(0x8000, { "first", "second" }, 2)
same(shown:peek(pair[2]), 0)
same(shown:name(pair[2]), "0x8002")
-- LD (0x8003),A
shown:poke(0x9000, 0x32, 0x03, 0x80)
shown:set_registers{ pc = 0x9000, hl = pair[2] }
same(shown:run{ write = pair[2] }.address, 0x8003)
same(shown:registers().hl, 0x8002)

-- A tape's last block is there from the start, so it does not load over a poke.
local demo = zx.open("builtin:demo")
same(demo:frame(), 0)
same(demo:peek("main_loop"), 0xCD)
demo:poke("main_loop", 0xC3)
demo:run{ pc = "main_loop" }
same(demo:peek("main_loop"), 0xC3)
