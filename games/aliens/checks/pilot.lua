-- A pilot that reads the game's memory and touches nothing but the stick and keys.
local game = require("game")

local pilot = {}

local CRUISING_FEET = 330
local OPENS_FIRE_FEET = 1700

---@param degrees number
---@return number degrees from -180 to 180
local function wrapped(degrees)
  return (degrees + 180) % 360 - 180
end

---@param value number
---@param bound number
---@return number
local function limit(value, bound)
  return math.max(-bound, math.min(bound, value))
end

---Flies one tick. `right` and `back` are how many of its five frames the stick is over.
---@param m zx.Machine
---@param right number
---@param back number
---@param keys string[]
function pilot.tick(m, right, back, keys)
  for frame = 1, game.FRAMES_PER_TICK do
    m:release()
    for _, key in ipairs(keys) do
      m:hold(key)
    end
    if math.abs(right) + 0.5 >= frame then
      m:hold(right > 0 and "RIGHT" or "LEFT")
    end
    if math.abs(back) + 0.5 >= frame then
      m:hold(back > 0 and "DOWN" or "UP")
    end
    m:run{ frames = 1 }
  end
  m:release()
end

---@param m zx.Machine
---@param x number
---@param z number
---@return number feet
---@return number degrees to the right of the nose
function pilot.bearing(m, x, z)
  local plane = game.aircraft(m)
  local east, north = x - plane.x, z - plane.z
  local turn = math.deg(math.atan(east, north)) - plane.heading / game.DEGREE
  return math.sqrt(east * east + north * north), wrapped(turn)
end

---One tick of turning by so many degrees, towards a pitch, with a setting of the throttle.
---@param m zx.Machine
---@param turn number
---@param pitch number
---@param throttle integer
---@param key string?
function pilot.steer(m, turn, pitch, throttle, key)
  local plane = game.aircraft(m)
  local keys = { key }
  if plane.throttle ~= throttle then
    table.insert(keys, plane.throttle < throttle and "W" or "S")
  end
  local back = limit((pitch - plane.pitch / game.DEGREE) * 2.5, 5)
  local sense = key == "R" and -1 or 1
  pilot.tick(m, sense * limit(turn * 0.55, 5), sense * back, keys)
end

---@param m zx.Machine
---@param feet number
---@return number pitch that leads to that height
function pilot.pitch_for(m, feet)
  return limit((feet - game.aircraft(m).y) / 8, 14)
end

---Flies to within 200 feet of a point.
---@param m zx.Machine
---@param point { x: number, y: number, z: number }
---@param throttle integer
function pilot.fly_to(m, point, throttle)
  for _ = 1, 2000 do
    local feet, turn = pilot.bearing(m, point.x, point.z)
    if feet < 200 or feet < 700 and math.abs(turn) > 80 then
      return
    end
    pilot.steer(m, turn, pilot.pitch_for(m, point.y), throttle)
  end
  error("the pilot never got there")
end

---Takes off from wherever it stands, and climbs clear of the ground.
---@param m zx.Machine
function pilot.take_off(m)
  local plane = game.aircraft(m)
  for _ = 1, 200 do
    if plane.y >= 100 then
      return
    end
    pilot.steer(m, 0, plane.speed > 100 * game.MPH and 12 or 0, 14)
  end
  error("the aircraft did not take off")
end

---@param m zx.Machine
---@return integer? alien the attacker if it is flying, or else the nearest
local function choose(m)
  local best, least
  for index, state in ipairs(game.states(m)) do
    if state ~= game.GONE and index - 1 ~= m:peek("exploding_alien") then
      local at = game.position(m, index - 1)
      local feet = state >= game.CRUISING and 0 or pilot.bearing(m, at.x, at.z)
      if not best or feet < least then
        best, least = index - 1, feet
      end
    end
  end
  return best
end

---One tick of hunting.
---@param m zx.Machine
---@param alien integer? by default, its own choice
function pilot.hunt(m, alien)
  local plane = game.aircraft(m)
  alien = alien or choose(m)
  local cruise = pilot.pitch_for(m, CRUISING_FEET)
  if not alien then
    return pilot.steer(m, 0, cruise, 14)
  end
  local at = game.position(m, alien)
  local feet, turn = pilot.bearing(m, at.x, at.z)
  local aim = math.deg(math.atan(at.y + 32 - plane.y, feet))
  if feet < 1300 and math.abs(turn) > 30 or plane.y < 110 then
    pilot.steer(m, 0, cruise, 14)
  elseif feet < 2400 and math.abs(turn) < 20 and m:peek("exploding_alien") == game.NOBODY then
    local on_target = math.abs(turn) < 1.5 and math.abs(aim - plane.pitch / game.DEGREE) < 1.5
    pilot.steer(m, turn, aim, 12, on_target and feet < OPENS_FIRE_FEET and "FIRE" or nil)
  else
    pilot.steer(m, turn, cruise, 14)
  end
end

---Lands on the runway from the south, and stops.
---@param m zx.Machine
function pilot.land(m)
  local plane, runway = game.aircraft(m), game.vector(m, "runway")
  pilot.fly_to(m, { x = runway.x - 1300, y = 600, z = runway.z - 4200 }, 14)
  for _ = 1, 600 do
    if plane.condition ~= game.FLYING and plane.speed == 0 then
      return
    end
    local _, turn = pilot.bearing(m, runway.x, plane.z + 700)
    local to_go = math.max(runway.z - 700 - plane.z, 300)
    local glide = math.max(-math.deg(math.atan(plane.y, to_go)), plane.y > 80 and -18 or -6)
    if plane.condition == game.FLYING then
      pilot.steer(m, turn, math.min(glide, -2), plane.speed > 140 * game.MPH and 2 or 6)
    else
      pilot.steer(m, turn, 0, 0)
    end
  end
  error("the aircraft did not land")
end

return pilot
