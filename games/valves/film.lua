-- Films a first chamber, as the signs lead to it.
-- From the project's root: zedex-headless lab games/valves/film.lua docs/pictures/valves.gif
package.path = "games/valves/checks/?.lua;" .. package.path
local game = require("game")

local path = assert(arg[1], "name the GIF to write")
local m = game.start(game.open(), 2, 0)

---@param u integer
---@param v integer
local function walk_to(u, v)
  for _ = 1, 60 do
    local key = game.key_towards(game.robot(m), u, v)
    if not key then
      return
    end
    game.turn(m, key)
  end
  error("the way is blocked")
end

---@param key string
local function leave(key)
  local room = m:peek("room_number")
  repeat
    game.turn(m, key)
  until m:peek("room_number") ~= room
  game.turns(m, 6, key)
end

local function act()
  game.turn(m, game.ACTION)
  game.turns(m, 6)
end

m:capture(path, function()
  game.turns(m, 30)
  leave("RIGHT")
  walk_to(136, 128)
  leave("DOWN")
  walk_to(136, 152)
  walk_to(120, 152)
  walk_to(120, 134)
  game.turns(m, 15)
  act()
  leave("UP")
  walk_to(120, 120)
  leave("RIGHT")
  game.turns(m, 30)
  walk_to(118, 120)
  game.turns(m, 6, "RIGHT", game.JUMP)
  game.turns(m, 25)
  act()
  act()
  act()
  game.turns(m, 50)
end, { every = 3, border = "normal" })
assert(m:peek("chambers_activated") == 1, "the valve was not seated")
