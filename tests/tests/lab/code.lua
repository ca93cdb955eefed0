local rig = require("rig")
local same = rig.same

local m = rig.with_code{
  0xCD, 0x07, 0x80, -- outer CALL inner
  0xCD, 0x07, 0x80, --       CALL inner
  0xC9, --                   RET
  0xDD, 0x7E, 0xFF, -- inner LD A,(IX-1)
  0x32, 0x00, 0x90, --       LD (total),A
  0xC9, --                   RET
}
m:add_symbols{ outer = 0x8000, inner = 0x8007, total = 0x9000 }
local function call()
  m:call("outer", { ix = 0xA001 })
end

same(zx.csv(m:disassemble("outer+3", 4), { "label", "instruction" }):gsub("\r", ""), [[
label,instruction
,CALL inner
,RET
inner,"LD A,(IX-1)"
,"LD (total),A"
]])

local trace = m:trace(call)
same(#trace, 9)
same(trace[2].name, "inner")
same(trace[2].t_states, 17)

local inner, outer = table.unpack(m:profile(call))
same(inner.name, "inner")
same(inner.calls, 2)
same(inner.t_states, 2 * (19 + 13 + 10))
same(outer.t_states, 17 + 17 + 10)
same(outer.total, outer.t_states + inner.t_states)

local uses = {}
for _, use in ipairs(m:map(call)) do
  local read, written = use.read and "r" or "", use.written and "w" or ""
  uses[use.from] = (use.run and "x" or "") .. read .. written
end
same(uses[0x8000], "x")
same(uses[0x9000], "w")
same(uses[0xA000], "r")
