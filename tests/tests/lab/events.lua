local rig = require("rig")
local same = rig.same

local start = rig.with_code{
  0x3C, -- 8000 INC A
  0x32, 0x00, 0x90, -- 8001 LD (0x9000),A
  0x2A, 0x10, 0x90, -- 8004 LD HL,(0x9010)
  0xD3, 0xFE, -- 8007 OUT (0xFE),A
  0xED, 0x50, -- 8009 IN D,(C)
  0x18, 0xF3, -- 800B JR 0x8000
}
start:set_registers{ a = 0, bc = 0x001F }

local function stop(goal)
  local m = start:clone()
  local event = m:run(goal)
  local registers = m:registers()
  return ("%s %04X %04X %d"):format(event.kind, event.pc, registers.pc, registers.a)
end
same(stop{ pc = 0x8004, times = 5 }, "pc 8004 8004 5")
same(stop{ write = 0x9000, value = 7 }, "write 8001 8004 7")
same(stop{ read = { from = 0x9011, length = 4 } }, "read 8004 8007 1")
same(stop{ port_out = 0xFE, times = 2 }, "port_out 8007 8009 2")
same(stop{ port_in = 0x1F }, "port_in 8009 800B 1")
same(stop{ t_states = 17 }, "t_states 8004 8004 1")
same(stop{ steps = 7 }, "steps 8001 8001 2")
same(stop{ write = 0x9000, when = function(it) return it.value > 9 end }, "write 8001 8004 10")

local m, seen = start:clone(), {}
local id = m:on({ write = 0x9000 }, function(event)
  table.insert(seen, event.value)
  m:set_registers{ a = 2 * event.value }
  return event.value > 20
end)
same(m:run{ frames = 1 }.kind, "write")
same(table.concat(seen, " "), "1 3 7 15 31")
m:off(id)
same(m:run{ frames = 1 }.kind, "frames")
same(#seen, 5)

local basic = zx.open()
basic:run{ text = "1982" }
basic:type("PRINT 6*7\n")
same(basic:run{ text = "42" }.kind, "text")

basic = zx.open()
basic:run{ frames = 100 }
rig.same(basic:press("P", { write = "LAST_K" }).value, 0xF5)
rig.same(basic:ay(), nil)

-- LD BC,0xFFFD : LD A,8 : OUT (C),A : LD B,0xBF : OUT (C),A
local sound = rig.with_code({ 1, 0xFD, 0xFF, 0x3E, 8, 0xED, 0x79, 6, 0xBF, 0xED, 0x79 }, "128k")
sound:step(5)
rig.same(sound:ay()[8], 8)
rig.same(sound:ay().selected, 8)
