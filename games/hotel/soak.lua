-- Random clicks and keys, from the start of each chapter in turn. Nothing may crash or hang, and
-- the hints must then still lead to the end. Arguments: emulated minutes, and a seed.
package.path = "games/hotel/checks/?.lua;" .. package.path

local Guest = require("guest")
local follow_hints = require("follow_hints")
local program = require("games.runtime.program")
local solution = require("solution")

local minutes, seed = tonumber(arg[1] or 2), tonumber(arg[2] or 1)
local KEYS = { "UP", "DOWN", "LEFT", "RIGHT", "FIRE", "Q", "A", "O", "P", "V", "C", "H", "CAPS" }
local MOST_SPOTS = 28
math.randomseed(seed)

local story = Guest.arrive()
story.hasty = true
story:check_in(seed)

local clicks, deepest = 0, 0

---@param guest Guest
local function do_something(guest)
  local m, roll = guest.m, math.random(10)
  if roll == 1 then
    m:press(KEYS[math.random(#KEYS)] .. "+" .. KEYS[math.random(#KEYS)], math.random(20), 1)
    return
  end
  if roll <= 3 then
    guest:point_at(math.random(0, 31), math.random(18, 23))
  elseif roll == 4 then
    guest:point_at(math.random(0, 31), math.random(0, 23))
  else
    local spot = m:address("spots") + 6 * math.random(0, math.max(m:peek("spot_count") - 1, 0))
    guest:point_at(m:peek(spot + 2), m:peek(spot + 3))
  end
  m:press("FIRE", 2, math.random(30))
  clicks = clicks + 1
end

---@param guest Guest
---@param frames integer
local function soak(guest, frames)
  local m = guest.m
  -- The words, the art and the game's code, but for `blend_column`, which adjusts itself.
  local code = { { from = "font", to = "blend_column" }, { from = "take_turn", to = "unpack" } }
  local guard = m:on({ pc = { from = 0, to = 0x5DFF }, write = code }, function(event)
    error("the program went astray: " .. tostring(event))
  end)
  local last = m:frame() + frames
  while m:frame() < last and m:peek("solved") == 0 do
    do_something(guest)
    assert(m:peek("spot_count") <= MOST_SPOTS)
  end
  m:run{ frames = 2 }
  guest:listen()
  m:off(guard)
  deepest = math.max(deepest, program.stack_used(m))
end

-- A short soak has time for only some of the chapters.
local every = math.max(1, math.ceil(#solution / minutes / 2))
local rounds = #solution // every
for index, chapter in ipairs(solution) do
  if index % every == 0 then
    local guest = story:clone()
    soak(guest, minutes * 60 * 50 // rounds)
    follow_hints(guest)
  end
  chapter.play(story)
end
assert(deepest < 400)
print(("%g minutes, %d clicks: no fault, and won from all %d states that they left"):format(
  minutes, clicks, rounds))
print(("The stack reached %d of its %d bytes"):format(deepest, program.STACK_BYTES))
