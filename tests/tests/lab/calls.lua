local rig = require("rig")
local same = rig.same

-- ADD HL,DE : LD (0x9000),HL : RET
local m = rig.with_code{ 0x19, 0x22, 0x00, 0x90, 0xC9 }
m:set_registers{ pc = 0x1234 }
same(m:call(0x8000, { hl = 0x1234, de = 0x1111 }), 37)
same(m:read(0x9000, 2), "\x45\x23")
same(m:registers().hl, 0x2345)
same(m:registers().pc, 0x1234)
same(m:registers().sp, 0xBF00)

-- POP DE : POP HL : PUSH HL : PUSH DE : RET
m:poke(0x8100, 0xD1, 0xE1, 0xE5, 0xD5, 0xC9)
m:call(0x8100, { stack = { 0xCD, 0xAB } })
same(m:registers().hl, 0xABCD)

-- EI, then 65536 turns of DEC BC : LD A,B : OR C : JR NZ, which span 24 frames.
m:poke(0x8200, 0xFB, 0x0B, 0x78, 0xB1, 0x20, 0xFB, 0xC9)
same(m:call(0x8200, { bc = 0 }), 4 + 65536 * 26 - 5 + 10)

-- Code that only passes the return address has not returned: JP 0x3D01, and POP BC : JP 0x3D00.
m:poke(0x8300, 0xC3, 0x01, 0x3D, 0xC1, 0xC3, 0x00, 0x3D)
for _, routine in ipairs{ 0x8300, 0x8303 } do
  local copy = m:clone()
  copy:on({ pc = 0x3D02 }, function() return true end)
  same(copy:call(routine), nil)
end

-- POP HL : JP (HL)
m:poke(0x8400, 0xE1, 0xE9)
assert(m:call(0x8400) >= 14)
