-- The aircraft, flown by its keys with the whole game running, and its stunts.
local game = require("game")
local pilot = require("pilot")
local stage = require("stage")
local expect = require("games.runtime.checking").expect

local checks = {}

local ROLL_OVER = 0x80

---@param pose Pose
---@return table machine
---@return table aircraft
local function flying(pose)
  local m = stage.new()
  stage.fly(m, pose)
  return m, game.aircraft(m)
end

---@param m zx.Machine
---@param keys string
---@param ticks integer
local function hold(m, keys, ticks)
  m:hold(keys)
  game.play(m, ticks)
  m:release()
end

function checks.it_takes_off_only_with_speed_and_the_stick_back()
  local m = stage.new()
  local plane = game.aircraft(m)
  hold(m, "A+W", 20)
  expect(plane.condition, game.ROLLING, "too slow")
  game.play(m, 25)
  assert(plane.condition == game.ROLLING and game.shows(m, "PULL BACK"))
  hold(m, "A", 4)
  game.play(m, 10)
  assert(plane.condition == game.FLYING and plane.y > 20)
end

function checks.a_bank_turns_and_letting_go_levels_the_wings()
  local m, plane = flying{ x = 8000, y = 800, z = 2000 }
  hold(m, "P", 30)
  assert(math.abs(plane.roll / game.DEGREE - 45) < 1)
  game.play(m, 10)
  assert(math.abs(plane.heading / game.DEGREE - 85) < 10 and math.abs(plane.roll) < 9)
  expect(plane.y, 800, "height")

  m, plane = flying{ x = 8000, y = 800, z = 2000 }
  hold(m, "O+A", 1)
  game.play(m, 10)
  assert(plane.heading < 0 and plane.heading > -2 * game.DEGREE, "a tap is too coarse to aim with")
end

function checks.it_loops()
  local m, plane = flying{ x = 8000, y = 500, z = 2000, mph = 280 }
  hold(m, "A", 60)
  assert(math.abs(plane.roll) > 170 * game.DEGREE and math.abs(plane.heading) > 170 * game.DEGREE)
  hold(m, "A", 52)
  assert(plane.condition == game.FLYING and math.abs(plane.heading) < 10 * game.DEGREE)
end

function checks.it_stalls_and_recovers()
  local m, plane = flying{ x = 8000, y = 1000, z = 2000, pitch = 20, mph = 100 }
  m:hold("S")
  m:run{ text = "STALL", timeout = 150 }
  game.play(m, 20)
  assert(plane.pitch < 0 and plane.y < 1000)
  m:release()
  hold(m, "W", 20)
  assert(plane.speed > 100 * game.MPH and not game.shows(m, "STALL"))
end

function checks.a_landing_scores_after_512_feet_and_a_bad_one_wrecks()
  local function land(highest, pose)
    local m, plane = flying{ x = 12697, y = highest, z = 3500 }
    stage.tick(m)
    pose.x, pose.y, pose.z = 12697, 10, 3600
    stage.fly(m, pose)
    repeat
      plane.roll = math.floor((pose.roll or 0) * game.DEGREE)
      stage.tick(m)
    until plane.condition ~= game.FLYING
    return { plane.condition, game.score(m) }
  end
  expect(land(512, { pitch = -4, mph = 120 }), { game.ROLLING, 150 }, "from 512 feet")
  expect(land(511, { pitch = -4, mph = 120 }), { game.ROLLING, 0 }, "from 511 feet")
  expect(land(512, { pitch = -4, mph = 220 }), { game.WRECKED, 0 }, "too fast")
  expect(land(512, { pitch = -20, mph = 120 }), { game.WRECKED, 0 }, "too steep")
  expect(land(512, { pitch = -4, mph = 120, roll = 60 }), { game.WRECKED, 0 }, "on a wing")
end

function checks.the_bridge_and_the_street_score_double_inverted()
  local function pass(pose)
    local m, plane = flying(pose)
    for _ = 1, 50 do
      stage.hold(m, pose.roll and ROLL_OVER or 0)
      stage.tick(m)
      if plane.condition == game.WRECKED then
        return "wrecked"
      end
    end
    return game.score(m)
  end
  expect(pass{ x = 10240, y = 60, z = 6500, mph = 280 }, 50, "under the bridge")
  expect(pass{ x = 10240, y = 60, z = 7800, heading = 180, roll = 180 }, 100, "inverted")
  expect(pass{ x = 10240, y = 150, z = 6500 }, 0, "over the bridge")
  expect(pass{ x = 10240, y = 120, z = 6500 }, "wrecked", "into its deck")
  expect(pass{ x = 1100, y = 60, z = 208, heading = -90 }, 100, "along the street")
  expect(pass{ x = -300, y = 60, z = 208, heading = 90, roll = 180 }, 200, "inverted")
  expect(pass{ x = 384, y = 60, z = 900, heading = 180 }, 0, "across the street")
  expect(pass{ x = 1100, y = 60, z = 64, heading = -90 }, "wrecked", "into a house")
end

function checks.it_is_turned_back_from_the_edge_of_the_world()
  local m, plane = flying{ x = 18000, y = 800, z = 8000, heading = 90, mph = 280 }
  m:run{ text = "TURNING BACK", timeout = 150 }
  stage.tick(m, 150)
  assert(plane.x < 16384)
end

function checks.three_crashes_end_the_game_and_the_best_score_stays()
  local m = stage.new()
  m:call("score_add", { a = 15 })
  for left = 2, 0, -1 do
    stage.fly(m, { x = 8000, y = 50, z = 2000, pitch = -40 })
    m:run{ when = function() return m:peek("aircraft_left") == left end, timeout = 200 }
  end
  m:run{ text = "PRESS FIRE" }
  assert(game.shows(m, "NO AIRCRAFT LEFT") and game.shows(m, "NEW BEST   150"))
  m:press("FIRE", 5, 40)
  assert(game.shows(m, "BEST    150"))
  m:press("FIRE", 5, 40)
  m:press("I")
  m:press("FIRE", 5, 40)
  expect({ game.score(m), m:peek("aircraft_left") }, { 0, 3 }, "a new game")
  stage.fly(m, { x = 8000, y = 800, z = 2000 })
  hold(m, "UP", 5)
  assert(game.aircraft(m).pitch > 0, "I did not swap up and down")
end

function checks.the_throttle_and_the_guns_are_heard()
  local function edges(keys)
    local m, count = stage.new(), 0
    m:poke("invasion_started", 1)
    m:hold(keys)
    game.play(m, 15)
    m:on({ port_out = 0xFE }, function() count = count + 1 end)
    game.play(m, 26)
    return count
  end
  local idle = edges("S")
  assert(idle > 0 and edges("W") > 2 * idle and edges("S+SPACE") > idle + 20)
end

function checks.a_pause_stops_the_clock()
  local m = stage.new()
  pilot.take_off(m)
  m:press("H", 3, 15)
  local count = m:peek("tick_counter")
  m:run{ frames = 50 }
  assert(m:peek("tick_counter") == count and game.shows(m, "PAUSED"))
  local quitter = m:clone()
  quitter:press("X")
  quitter:run{ text = "YOU GAVE UP", timeout = 50 }
  m:press("H", 3, 30)
  assert(m:peek("tick_counter") ~= count and not game.shows(m, "PAUSED"))
end

return checks
