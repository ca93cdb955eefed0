local rig = require("rig")
local same = rig.same

local m = rig.with_code{
  0xCD, 0x05, 0x80, -- start CALL outer
  0x18, 0xFE, --             JR to itself
  0x21, 0x03, 0x80, -- outer LD HL,start+3, which only looks like a return address
  0xE5, --                   PUSH HL
  0xCD, 0x0D, 0x80, --       CALL inner
  0xC9, --                   RET
  0xFB, --             inner EI
  0x76, --                   HALT
  0x18, 0xFC, --             JR inner
}
m:add_symbols{ start = 0x8000, outer = 0x8005, inner = 0x800D }
m:set_registers{ im = 1, iy = 0x5C3A }

local function names()
  local list = {}
  for _, frame in ipairs(m:backtrace()) do
    table.insert(list, frame.routine .. (frame.interrupt and "!" or ""))
  end
  return table.concat(list, " ")
end

local left = m:clone():run{ sp_outside = { from = 0xBEFC, to = 0xBF00 } }
same(left.kind, "sp_outside")
same(m:name(left.pc), "outer+4")

same(m:run{ interrupt = true }.pc, m:address("MASK_INT"))
m:run{ pc = "KEY_SCAN" }
same(names(), "KEY_SCAN KEYBOARD MASK_INT! inner outer start")
same(m:backtrace()[5].name, "outer+4")

-- Calls of long ago are found on the stack, among data that follows no call.
m:poke_word(0xBEFC, 0x8001)
m:run{ frames = 300 }
m:run{ pc = "KEYBOARD" }
same(names(), "KEYBOARD MASK_INT! inner outer start")

-- A pointer is called by a jump, and a return is no such call, whatever is left on the stack.
m = rig.with_code{
  0x11, 0x08, 0x80, -- start  LD DE,back
  0xD5, --                    PUSH DE
  0x21, 0x0A, 0x80, --        LD HL,called
  0xE9, --                    JP (HL)
  0x18, 0xFE, --       back   JR to itself
  0x21, 0x14, 0x80, -- called LD HL,data
  0xE5, --                    PUSH HL
  0xCD, 0x13, 0x80, --        CALL inner
  0xE1, --                    POP HL
  0xC9, --                    RET
  0xC9, --             inner  RET, which data follows
}
m:add_symbols{ start = 0x8000, called = 0x800A, inner = 0x8013 }
m:run{ pc = "inner" }
same(names(), "inner called start")
m:step()
same(names(), "called start")
m:step(2)
same(names(), "start")
