-- The lab's calls, on a routine of its own so that no game's changes can reach it.
local folder = ...
local m = zx.open(folder .. "/count.tzx", { model = "48k", symbols = { sum = 0x8000 } })
assert(m:run({ text = "DONE", timeout = 500 }).kind == "text")
assert(m:model() == "48k" and m:frame() > 0 and m:t_states() > m:t_states("frame"))

-- LD A,(HL); INC HL; ADD A,(HL); LD (0x9002),A; RET
m:poke("sum", 0x7E, 0x23, 0x86, 0x32, 0x02, 0x90, 0xC9)
m:add_symbols({ numbers = 0x9000 })
m:poke("numbers", 2, 3)
assert(m:address("numbers") == 0x9000 and m:name(0x8003) == "sum+3" and m:symbols().sum == 0x8000)
assert(m:disassemble("sum", 2)[2].instruction == "INC HL")

local copy = m:clone()
local written
local id = copy:on({ write = 0x9002 }, function(event) written = event end)
assert(copy:call("sum", { hl = "numbers" }) == 43)
copy:off(id)
assert(written.value == 5 and written.pc == 0x8003 and written.address == 0x9002)
assert(copy:registers().a == 5 and copy:read("numbers", 3) == "\2\3\5" and m:peek(0x9002) == 0)
assert(m:diff(copy, { from = 0x9000, to = 0x90FF })[1].after == 5)
assert(copy:find({ 2, 3, 5 }, { from = 0x9000, to = 0x90FF })[1].address == 0x9000)
assert(copy:records("numbers", { "first", "rest:word" }).rest == 0x0503)
copy:poke_word(0x9010, 0x1234)
copy:poke_bcd(0x9012, 42, 1)
assert(copy:peek_word(0x9010) == 0x1234 and copy:peek_bcd(0x9012, 1) == 42)

local function add() copy:call("sum", { hl = "numbers" }) end
assert(#copy:trace(add) == 5 and copy:profile(add)[1].calls == 1 and #copy:map(add) > 0)
copy:set_registers({ pc = "sum", hl = "numbers", iff1 = false, iff2 = false })
copy:step(2)
assert(copy:run({ pc = 0x8006 }).pc == 0x8006 and copy:paging() == 0)

m:run({ frames = 10 })
m:press("ENTER")
m:type("CLS: PRINT 6*7")
m:hold("ENTER")
m:run({ frames = 5 })
m:release("ENTER")
m:run({ frames = 20 })
assert(m:text():find("^42"))

local picture = m:picture({ border = "none" })
assert(picture:size() == 256 and picture:pixel(255, 0) == 7)
m:screenshot("screen.png", { scale = 2 })
zx.grid({ picture, m:sprite(0x3D00, { width = 8, height = 8 }) }):save("grid.png")
zx.gif("still.gif", { picture }, { every = 2 })
m:capture({ "film.gif", "film.wav" }, { frames = 2 })
m:save("now.z80")
assert(zx.open("now.z80"):text() == m:text())

-- IN A,(0x1F); RET
for _, kempston in ipairs({ true, false }) do
  local other = zx.open(nil, {
    load = "real", stereo = "abc",
    issue2 = true, late_timing = true, snow = false, kempston = kempston,
  })
  other:poke(0x8000, 0xDB, 0x1F, 0xC9)
  other:call(0x8000, { sp = 0x9000 })
  assert(other:registers().a == (kempston and 0 or 0xFF))
end

assert(zx.csv({ { x = 1, y = 2 } }, { "y", "x" }) == "y,x\n2,1\n" and zx.json(42) == "42")
print(zx.table({ { answer = 42 } }))
