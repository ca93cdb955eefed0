local rig = require("rig")

-- The demo has prefixed instructions, interrupts and sound; 128 BASIC has paging; the last halts.
local demo = zx.open("builtin:demo")
demo:run{ frames = 60 }
local menu = zx.open(nil, { model = "128k" })
menu:run{ frames = 100 }
menu:hold("CAPS+6")
-- EI : HALT : DD FD INC IY : OUT (0xFE),A : ADD A,17 : JR to the start
local halting = rig.with_code{ 0xFB, 0x76, 0xDD, 0xFD, 0x23, 0xD3, 0xFE, 0xC6, 17, 0x18, 0xF5 }

local function outcome(m, run)
  m:capture({ "a.gif", "a.wav" }, run)
  m:save("a.state")
  return rig.contents("a.gif") .. rig.contents("a.wav") .. rig.contents("a.state")
end

for _, start in ipairs{ demo, menu, halting } do
  local stepped = start:clone()
  local straight = outcome(start:clone(), { frames = 4 })
  assert(straight == outcome(stepped, function()
    while stepped:frame() < start:frame() + 4 do
      stepped:run{ steps = 1, frames = 1 }
    end
  end))

  local watched, stops = start:clone(), 0
  local all = { from = 0, to = 0xFFFF }
  assert(straight == outcome(watched, function()
    while watched:frame() < start:frame() + 4 do
      watched:run{ pc = all, read = all, write = all, port_out = 0xFE, frames = 1 }
      stops = stops + 1
    end
  end))
  assert(stops > 100)
end
