-- Sets scenes for the checks, and runs the game's tick on its own, with no drawing.
local game = require("game")

local stage = {}

---@class Pose
---@field x integer feet
---@field y integer
---@field z integer
---@field heading number? degrees
---@field pitch number?
---@field roll number?
---@field mph integer?

local TRIGGER = 0x10
local fresh

---A new game, stopped just before its first tick.
---@return table machine
function stage.new()
  fresh = fresh or game.start()
  return fresh:clone()
end

---@param m zx.Machine
---@param count integer?
function stage.tick(m, count)
  for _ = 1, count or 1 do
    m:call("tick")
  end
end

---Ticks until `done` holds, and returns how many that took.
---@param m zx.Machine
---@param done fun(): boolean
---@return integer
function stage.ticks_until(m, done)
  for ticks = 1, 5000 do
    stage.tick(m)
    if done() then
      return ticks
    end
  end
  error("it never happened", 2)
end

---Puts the aircraft in the air.
---@param m zx.Machine
---@param pose Pose
function stage.fly(m, pose)
  local plane, mph = game.aircraft(m), pose.mph or 200
  plane.x, plane.y, plane.z = pose.x, pose.y, pose.z
  for _, angle in ipairs{ "heading", "pitch", "roll" } do
    plane[angle] = (math.floor((pose[angle] or 0) * game.DEGREE) + 32768) % 65536 - 32768
  end
  plane.speed, plane.throttle, plane.condition = mph * game.MPH, mph // 20, game.FLYING
end

---@param m zx.Machine
function stage.park(m)
  m:call("aircraft_start")
end

---Holds buttons, as the game's bits, through the next tick.
---@param m zx.Machine
---@param buttons integer
function stage.hold(m, buttons)
  m:poke("stick+2", buttons)
end

---@param m zx.Machine
function stage.pull_trigger(m)
  stage.hold(m, TRIGGER)
  stage.tick(m)
end

---Lets a wave land so that it is complete on a tick that leaves the counter at 0, and then parks.
---@param m zx.Machine
---@return table machine
function stage.land_wave(m)
  m:poke("invasion_started", 1)
  repeat
    stage.fly(m, { x = 8000, y = 1500, z = 8000 })
    m:poke("tick_counter", 255)
    stage.tick(m)
  until m:peek("aliens_landed") == 8
  stage.park(m)
  return m
end

---Makes the first alien of a new wave the attacker, just entering its cruising state, in units.
---@param x integer
---@param z integer
---@return table machine
function stage.attack_from(x, z)
  local m = stage.land_wave(stage.new())
  m:poke("alien_states", game.CRUISING)
  m:poke("feeding_slots", game.NOBODY)
  m:poke("attack_slot", 0)
  m:poke_word("attacker_x", x)
  m:poke_word("attacker_y", 0)
  m:poke_word("attacker_z", z)
  return m
end

---Fires north at an alien from 400 feet, or as `aim` says, and ticks until the bullets are spent.
---@param m zx.Machine
---@param alien integer
---@param aim { feet: integer?, aside: integer?, up: integer? }?
---@return boolean hit
---@return integer ticks
function stage.shoot(m, alien, aim)
  aim = aim or {}
  local at = game.position(m, alien)
  stage.fly(m, {
    x = at.x + (aim.aside or 0), y = at.y + (aim.up or 40), z = at.z - (aim.feet or 400),
  })
  stage.pull_trigger(m)
  local ticks = 1
  while game.bullets(m) > 0 do
    stage.tick(m)
    ticks = ticks + 1
  end
  return m:peek("exploding_alien") == alien, ticks
end

---Shoots an alien, parks, and waits for it to go.
---@param m zx.Machine
---@param alien integer
function stage.kill(m, alien)
  assert(stage.shoot(m, alien), "the shot missed")
  stage.park(m)
  stage.tick(m, 27)
end

return stage
