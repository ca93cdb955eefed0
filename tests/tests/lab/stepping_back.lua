local rig = require("rig")
local same = rig.same

local function state(m)
  m:save("a.state")
  return rig.contents("a.state")
end

-- With interrupts on, this writes a count into each bank in turn, for ever.
local m = zx.open(nil, { model = "128k" })
m:run{ frames = 60 }
m:poke(0x8000, {
  0xFB, --             EI
  0x01, 0xFD, 0x7F, -- LD BC,0x7FFD
  0x1C, --             INC E
  0x7B, --             LD A,E
  0xE6, 0x03, --       AND 3
  0xF6, 0x10, --       OR 0x10
  0xED, 0x79, --       OUT (C),A
  0x73, --             LD (HL),E
  0x18, 0xF5, --       JR to the INC
})
m:set_registers{ pc = 0x8000, sp = 0xBF00, hl = 0xC000, im = 1, iy = 0x5C3A, halted = false }
m:run{ interrupt = true, times = 3 }
m:run{ t_states = 66000 }

local before, paging = state(m), m:paging()
local interrupts = 0
m:on({ interrupt = true }, function() interrupts = interrupts + 1 end)
m:step(400)
m:poke(0x9000, 7)
m:hold("A")
m:step(600)
m:off()
same(interrupts, 1)
local after = state(m)
assert(after ~= before)

for _ = 1, 1000 do
  m:step_back()
end
assert(state(m) == before)
same(m:paging(), paging)
same(m:peek(0x9000), 0)
m:step(1000)
assert(state(m) == after)
m:clone():step_back(1000)

-- A change drops what came after it.
m:step_back(1000)
m:poke(0x9001, 1)
m:step(1000)
same(m:peek(0x9000), 0)

-- Back to before a write long after the last checkpoint, and across one that no edit tells.
local demo = zx.open("builtin:demo")
demo:run{ frames = 300 }
demo:hold("FIRE")
local write = demo:run{ write = "beams" }
demo:step_back()
same(demo:registers().pc, write.pc)
same(demo:peek("beams"), write.value - 1)
local time = demo:t_states()
demo:step()
demo:poke(0x4000, ("x"):rep(1000))
demo:step()
demo:step_back(2)
same(demo:t_states(), time)
assert(demo:peek(0x4000 + 999) ~= ("x"):byte())

assert(not pcall(function() zx.open():step_back() end))
