-- Two flights with input alone: one clears a wave and lands, and one lets the town fall.
-- From the project's root: zedex-headless lab games/aliens/walkthrough.lua
package.path = "games/aliens/checks/?.lua;" .. package.path
local game = require("game")
local pilot = require("pilot")
local watch = require("watch")

local GROWTH_TICKS, GROWTHS_TO_FLIGHT = 128, 25
local CLIMB_TICKS, DESCENT_TICKS, FIRST_SPEED = 308, 53, 10

---@return table machine
local function start_invasion()
  local m = game.start()
  m:run{ text = "FIRE TO START THE INVASION", timeout = 50 }
  m:press("FIRE")
  assert(m:peek("invasion_started") == 1)
  return m
end

local function win()
  local m = start_invasion()
  local record = watch.start(m)
  pilot.take_off(m)
  while m:peek("wave") == 1 do
    assert(record.ticks < 3000, "the wave was not cleared")
    pilot.hunt(m)
  end
  local score = game.score(m)
  print(("cleared the wave on tick %d, for %d points"):format(record.ticks, score))

  pilot.land(m)
  assert(m:peek("aircraft_left") == 3 and game.aircraft(m).condition == game.ROLLING)
  local plane, runway = game.aircraft(m), game.vector(m, "runway")
  assert(math.abs(plane.x - runway.x) <= 64 and math.abs(plane.z - runway.z) <= 1024)
  assert(game.score(m) == score + 150)
  print(("stopped on the runway on tick %d, with %d"):format(record.ticks, game.score(m)))
  local figures, median = watch.rates(record)
  print(figures)
  assert(median >= 10)
end

---How many ticks after the wave's last landing the town will fall.
---@param m zx.Machine just after that tick
---@return integer
local function predict(m)
  local field = game.position(m, 0)
  local furthest = 4 * math.max(field.x, field.z)
  local to_flight = GROWTHS_TO_FLIGHT * GROWTH_TICKS - m:peek("tick_counter") % GROWTH_TICKS
  return to_flight + CLIMB_TICKS + (furthest - 256) // FIRST_SPEED + 1 + DESCENT_TICKS
end

local function lose()
  local m = start_invasion()
  local ticks, predicted = 0, nil
  m:on({ pc = "tick" }, function()
    if not predicted and m:peek("aliens_landed") == 8 then
      predicted = ticks + predict(m)
    end
    ticks = ticks + 1
  end)
  pilot.take_off(m)
  for _ = 1, 60 do
    pilot.steer(m, 0, 0, 14)
  end
  m:hold("LEFT")
  m:run{ pc = "simulation_stop", timeout = 60000 }
  m:run{ text = "TOO LATE", timeout = 50 }
  print(("never shooting lost the town on tick %d; predicted %d"):format(ticks, predicted))
  assert(ticks == predicted and m:peek("aircraft_left") == 3)
end

win()
lose()
