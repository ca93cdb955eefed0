-- The lab's calls that came with 0.2, on programs that no game's changes can reach.
local folder = ...
local game = zx.open(folder .. "/games/keys.tap", { symbols = folder .. "/keys.sym" })
assert(game:controls().left == "O" and game:play().fire == "M")
local column = game:peek("column")
game:pad("left", 10)
assert(game:peek("column") < column)
game:cheat("50000,7")
game:run({ frames = 100 })
assert(game:peek(50000) == 7 and game:cheats()[1].on)

local disk = zx.open(folder .. "/games/visits.scl", { save_disk = "copy.trd" })
disk:run({ text = "VISIT 1" })
assert(disk:model() == "pentagon")
disk:insert(folder .. "/games/visits.scl")
zx.open("copy.trd", { model = "pentagon512" }):run({ text = "VISIT 2" })

local m = zx.open(nil, { model = "48k", with = "ay,mouse", symbols = folder .. "/sum.noi" })
m:run({ frames = 100 })
assert(table.concat(m:add_ons(), " ") == "ay mouse" and m:ay()[8] == 0)
assert(m:name(0x5C78) == "FRAMES")

-- CALL add; RET. Then LD A,(HL); INC HL; ADD A,(HL); RET.
m:poke("sum", 0xCD, 0x04, 0x80, 0xC9, 0x7E, 0x23, 0x86, 0xC9)
m:poke(0x9000, 40, 2)
assert(m:hexdump(0x9000, 2):find("28 02"))
local file, line = m:line("add")
assert(file:find("sum.c") and line == 2 and m:address("sum.c:6") == 0x8000)
local function sum() m:call("sum", { hl = 0x9000 }) end
assert(m:coverage(sum, "lines.info")[1].runs == 1)
local answer = m:registers().a

m:set_registers({ pc = "sum", hl = 0x9000, iff1 = false, iff2 = false })
m:step(3)
assert(m:backtrace()[1].address == 0x8006 and m:backtrace()[2].line == 6)
m:step_back(2)
assert(m:registers().pc == 0x8004 and m:registers().hl == 0x9000)

-- IN A,(C); RET
m:poke(0x8100, 0xED, 0x78, 0xC9)
local function read(port)
  m:call(0x8100, { bc = port })
  return m:registers().a
end
local x = read(0xFBDF)
m:move_mouse(5, 0)
m:hold_mouse("left")
assert(read(0xFBDF) == (x + 5) % 256 and read(0xFADF) & 2 == 0)

local red, green = zx.open(folder .. "/ulaplus.szx"):picture():colour(0, 0)
assert(red ~= green)
print(zx.table({ { answer = answer } }))
