-- Films parts of one game, flown with input alone: a take-off, a kill, the attacker, and the
-- town's fall.
-- From the project's root: zedex-headless lab games/aliens/film.lua docs/pictures/aliens.gif
package.path = "games/aliens/checks/?.lua;" .. package.path
local game = require("game")
local pilot = require("pilot")

local path = assert(arg[1], "name the GIF to write")
local m = game.start()
local scene, film = {}, {}
m:on({ pc = "picture_start" }, function()
  scene[m:frame() // game.FRAMES_PER_TICK] = m:picture{ memory = true }
end)

---Keeps the pictures of the last so many ticks.
---@param ticks integer
local function keep(ticks)
  local now = m:frame() // game.FRAMES_PER_TICK
  for tick = now - ticks, now - 1 do
    table.insert(film, scene[tick] or film[#film])
  end
  scene = {}
end

---Follows the arrow until an alien is hit, and flies straight on to watch.
---@param ticks integer to watch for
---@param pitch number
local function kill(ticks, pitch)
  for _ = 1, 1000 do
    local target = m:peek("target_alien")
    pilot.hunt(m, target ~= game.NOBODY and target or nil)
    if m:peek("exploding_alien") ~= game.NOBODY then
      break
    end
  end
  for _ = 1, ticks do
    pilot.steer(m, 0, pitch, 8)
  end
end

m:press("FIRE")
pilot.take_off(m)
keep(35)
kill(12, -7)
keep(75)

while m:peek("attack_slot") == game.NOBODY or game.position(m, m:peek("attack_slot")).y < 300 do
  assert(m:frame() < 30000, "no alien took off")
  pilot.steer(m, 90, pilot.pitch_for(m, 500), 14)
  scene = {}
end
kill(20, 18)
keep(80)

m:press("H", 3, 15)
m:press("X", 3, 20)
for _ = 1, 60 do
  m:run{ frames = game.FRAMES_PER_TICK }
  table.insert(film, m:picture())
end
zx.gif(path, film, { every = game.FRAMES_PER_TICK })
