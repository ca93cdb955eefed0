-- A pilot that sees only the arrows, the marks and the messages, and acts on them 0.3 seconds late.
-- It knows nothing of its height, speed or attitude, and touches nothing but the keys.
local game = require("game")
local glance = require("glance")
local pilot = require("pilot")

local newcomer = {}

local LATE_GLANCES = 3 -- of one a tick
local GIVES_UP_TICKS = 12000
-- Pixels off target for each frame in five that the stick is held, and within which it fires.
local TURN_PIXELS, PITCH_PIXELS, FIRES_WITHIN = 8, 7, 8

---@param pixels integer
---@param per_frame integer
---@return integer frames
local function effort(pixels, per_frame)
  local frames = math.abs(pixels) < 3 and 0 or math.ceil(math.abs(pixels) / per_frame)
  return pixels < 0 and -frames or frames
end

---@param seen Glance
---@return integer right frames of the tick
---@return integer back
---@return string[] keys
local function decide(seen)
  local function says(words)
    return seen.message:find(words, 1, true)
  end
  local right, back, keys = 0, 0, {}
  if seen.aim then
    right, back = effort(seen.aim.right, TURN_PIXELS), effort(seen.aim.up, PITCH_PIXELS)
    local off = math.max(math.abs(seen.aim.right), math.abs(seen.aim.up))
    if says("IN RANGE") and off <= FIRES_WITHIN then
      keys = { "SPACE" }
    end
  end
  right = seen.left and -5 or seen.right and 5 or right
  back = (seen.up or says("(A OR DOWN)")) and 5 or seen.down and -5 or back
  if says("FIRE TO START") then
    keys = { "SPACE" }
  elseif says("HOLD W") or says("WAIT FOR") then
    keys = { "W" }
  end
  return right, back, keys
end

---@class Try
---@field cleared boolean
---@field seconds number
---@field crashes string[] what the screen said of each

---Flies from the runway until the screen says that the wave is cleared or the town lost.
---@param m zx.Machine
---@return Try
function newcomer.fly(m)
  local glances, crashes, last = {}, {}, ""
  for tick = 1, GIVES_UP_TICKS do
    local seen = glance.at(m)
    local cleared = seen.message:find("THE FIELDS ARE CLEAR") ~= nil
    if cleared or seen.message:find("IS LOST") then
      return { cleared = cleared, seconds = tick / 10, crashes = crashes }
    end
    -- The first sight of a message may catch it half written.
    if seen.message:find("^CRASHED") then
      crashes[#crashes + (last:find("^CRASHED") and 0 or 1)] = seen.message
    end
    last = seen.message
    table.insert(glances, seen)
    if #glances > LATE_GLANCES then
      pilot.tick(m, decide(table.remove(glances, 1)))
    else
      m:run{ frames = game.FRAMES_PER_TICK }
    end
  end
  return { cleared = false, seconds = GIVES_UP_TICKS / 10, crashes = crashes }
end

return newcomer
