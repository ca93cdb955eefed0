-- Random input, and every ten seconds a throw to some attitude, often at the world's edge.
-- From the project's root: zedex-headless lab games/aliens/soak.lua [MINUTES [SEED]]
package.path = "games/aliens/checks/?.lua;" .. package.path
local game = require("game")
local program = require("games.runtime.program")
local stage = require("stage")
local watch = require("watch")

local minutes, seed = tonumber(arg[1] or 2), tonumber(arg[2] or 1)
local WIDTH, HEIGHT = 224, 112
local LOWEST_FEET, HIGHEST_FEET = -6000, 22384
local STACK_GUARD = { from = 0xFC00, to = 0xFE40 }
-- The chance that each is held.
local KEYS = {
  UP = 0.2, DOWN = 0.3, LEFT = 0.3, RIGHT = 0.3, FIRE = 0.5,
  W = 0.5, S = 0.15, R = 0.15, H = 0.01, I = 0.02,
}

math.randomseed(seed)
local m = game.start()
local plane, record = game.aircraft(m), watch.start(m)
local counts = { games = 1, wrecks = 0, kills = 0, lines = 0 }

local COUNTED = { games = "simulation_start", wrecks = "aircraft_wreck", kills = "alien_remove" }
for name, routine in pairs(COUNTED) do
  m:on({ pc = routine }, function() counts[name] = counts[name] + 1 end)
end

-- Every sprite and line starts at `pixel_address`.
m:on({ pc = { "pixel_address", "draw_line" } }, function(event)
  local r = m:registers()
  assert(r.c < WIDTH and r.b < HEIGHT, "drawing began outside the view")
  if event.pc == m:address("draw_line") then
    assert(r.e < WIDTH and r.d < HEIGHT, "a line ended outside the view")
    counts.lines = counts.lines + 1
  end
end)
m:on({ pc = "tint" }, function()
  local left, top, right, bottom = m:read(m:registers().hl, 4):byte(1, 4)
  assert(left <= right and right < WIDTH and top <= bottom and bottom < HEIGHT, "a stray tint")
end)

-- The ROM, the data and the C, and the interrupt's table under the stack.
local constant = {
  { from = 0, to = 0x3FFF }, { from = 0x5B00, to = m:address("call_c") }, STACK_GUARD,
}
m:on({ write = constant }, function(event)
  error(("a stray write to 0x%04X from %s"):format(event.address, m:name(event.pc)))
end)

---The pixels of the pillars on each side of the view, which never change in flight.
---@return string
local function pillars()
  local parts = {}
  for y = 8, 8 + HEIGHT - 1 do
    local line = 0x4000 + program.line_offset(y)
    table.insert(parts, m:read(line, 2) .. m:read(line + 30, 2))
  end
  return table.concat(parts)
end
local first_pillars = pillars()
m:on({ pc = "view_show", times = 20 }, function()
  assert(pillars() == first_pillars, "the cockpit was drawn over")
end)

---@return { x: integer, z: integer } feet
local function somewhere()
  local choice = math.random(4)
  if choice == 1 then
    local edges = { LOWEST_FEET, HIGHEST_FEET, math.random(LOWEST_FEET, HIGHEST_FEET) }
    return { x = edges[math.random(3)], z = edges[math.random(3)] }
  end
  local sights = { { x = 384, z = 208 }, { x = 10240, z = 7168 } }
  local alien = math.random(0, math.random(0, 7))
  local near = choice == 2 and sights[math.random(2)] or game.position(m, alien)
  return { x = near.x + math.random(-900, 900), z = near.z + math.random(-900, 900) }
end

local function throw()
  local pose = somewhere()
  pose.y, pose.mph = math.random(0, math.random(2000)), math.random(0, 400)
  pose.heading, pose.pitch, pose.roll = math.random(360), math.random(-90, 90), math.random(360)
  stage.fly(m, pose)
  plane.throttle = math.random(0, 14)
  m:poke("invasion_started", 1)
  if math.random(3) > 1 then
    m:poke("aircraft_left", 3)
  end
end

local names = {}
for key in pairs(KEYS) do
  table.insert(names, key)
end
table.sort(names)

local next_throw, ticks_at_last_minute, minute = 500, 0, 1
while minute <= minutes do
  m:release()
  for _, key in ipairs(names) do
    if math.random() < (key == "H" and m:peek("pause_wanted") == 1 and 0.5 or KEYS[key]) then
      m:hold(key)
    end
  end
  m:run{ frames = math.random(40) }
  assert(plane.x >= LOWEST_FEET - 80 and plane.x <= HIGHEST_FEET + 80, "it left the world")
  assert(plane.z >= LOWEST_FEET - 80 and plane.z <= HIGHEST_FEET + 80, "it left the world")
  if m:frame() >= next_throw and plane.condition ~= game.WRECKED then
    if m:run{ pc = "tick", frames = 6 }.kind == "pc" and plane.condition ~= game.WRECKED then
      throw()
      next_throw = m:frame() + 500
    end
  end
  if m:frame() >= minute * 3000 then
    assert(record.ticks > ticks_at_last_minute, "the game has stopped")
    ticks_at_last_minute, minute = record.ticks, minute + 1
  end
end

print(("%g minutes: %d ticks, %d games, %d wrecks, %d kills, %d lines"):format(
  minutes, record.ticks, counts.games, counts.wrecks, counts.kills, counts.lines))
print((watch.rates(record)))
