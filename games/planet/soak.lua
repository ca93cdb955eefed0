-- Random keys, stick, words and over-long lines, for some emulated minutes (2 by default).
package.path = "games/planet/checks/?.lua;" .. package.path

local dwindle = require("dwindle")
local program = require("games.runtime.program")

local MINUTES = tonumber(arg[1] or 2)
local KEYS = { "ENTER", "ENTER", "SPACE", "CAPS", "SYM", "UP", "DOWN", "LEFT", "RIGHT", "FIRE" }
for key in ("ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789"):gmatch(".") do
  table.insert(KEYS, key)
end
local VERBS = {
  "GET", "DROP", "THROW", "SHOOT", "WAVE", "RUB", "LIGHT", "OPEN", "PUSH", "X", "GO",
  "USE", "SEARCH", "AGAIN", "PICK UP", "FIRE LASER AT", "USE KEY ON",
}
local NOUNS = { "ROD", "N", "S", "E", "W", "U", "D", "TUNNEL", "IT", "ALL", "BACK" }
for _, names in ipairs{ dwindle.THING, dwindle.PAIR } do
  for name in pairs(names) do
    table.insert(NOUNS, name)
  end
end
table.sort(NOUNS)

math.randomseed(48)
local game = dwindle.open()
local m = game.m

---@param list string[]
---@return string
local function any(list)
  return list[math.random(#list)]
end

local ANTICS = {
  function() m:press(any(KEYS) .. "+" .. any(KEYS), math.random(6), math.random(3)) end,
  function()
    for _ = 1, 8 do
      m:press(any{ "UP", "DOWN", "LEFT", "RIGHT", "FIRE", "FIRE" }, 2, math.random(4))
    end
  end,
  function() game:hammer("\n" .. any{ "N", "S", "E", "W", "U", "D", "HELP" } .. "\n") end,
  function()
    for _ = 1, 4 do
      game:hammer(any(VERBS) .. " " .. any(NOUNS) .. "\n" .. any{ "N", "S", "E", "W" } .. "\n")
    end
  end,
  function()
    if math.random(8) == 1 then
      game:hammer((any(NOUNS) .. any{ "", " " }):rep(math.random(50)) .. "\n")
    end
  end,
  -- Random play seldom passes a gate, so now and then it is put somewhere else with a gift.
  function()
    game:screen()
    if game:get("fate") == dwindle.FATE.ALIVE and math.random(3) == 1 then
      m:poke("here", math.random(0, 47))
      local gift = math.random(0, dwindle.THING.MANUAL)
      if game:place(gift) ~= dwindle.NOWHERE then
        game:put(gift, game:get("here"))
      end
    end
  end,
}

local counts = { obey = 0, exam_verdict = 0 }
for routine in pairs(counts) do
  m:on({ pc = routine }, function() counts[routine] = counts[routine] + 1 end)
end
m:on({ pc = { from = 0, to = m:address("start") } }, function(event)
  error(("crashed to 0x%04X"):format(event.pc))
end)
-- The ROM, and everything from the screen's end to the end of the C code.
local READ_ONLY = { { from = 0, to = 0x3FFF }, { from = 0x5B00, to = m:address("row_draw") } }
m:on({ write = READ_ONLY }, function(event)
  error(("%s wrote to 0x%04X"):format(m:name(event.pc), event.address))
end)
m:on({ pc = "console_new_line" }, function()
  local line = game:string_at(m:peek_word("console_line"))
  assert(#line <= dwindle.COLUMNS and not line:find("[^ -~]"), line)
end)

while m:frame() < MINUTES * 60 * 50 do
  ANTICS[math.random(#ANTICS)]()
  assert(game:get("here") < 48 and game:get("minute") <= 240 and game:get("attempt") <= 5)
end

game:hammer("\n\n\n\nXYZZY\n")
assert(game:screen():find("> XYZZY"), "the game has stopped answering")
local stack = program.stack_used(m)
assert(counts.obey > 0 and stack < 400)
print(("%g minutes: %d turns, %d attempts ended, %d bytes of stack used, no crash"):format(
  MINUTES, counts.obey, counts.exam_verdict, stack))
