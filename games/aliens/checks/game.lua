-- Opens the game and names its memory, for the other scripts.
local program = require("games.runtime.program")

local game = {
  FRAMES_PER_TICK = 5,
  DEGREE = 65536 / 360,
  MPH = 38,
  ROLLING = 0, FLYING = 1, WRECKED = 2,
  SPROUTING = 23, CRUISING = 27, DESCENDING = 28, GONE = 255,
  NOBODY = 255,
}

local VECTOR = { "x:signed_word", "y:signed_word", "z:signed_word" }
local AIRCRAFT = {
  "x:signed_word", "y:signed_word", "z:signed_word",
  "heading:signed_word", "pitch:signed_word", "roll:signed_word",
  "speed:signed_word", "climb:signed_word", "throttle", "condition",
}

---Goes through the title and the briefing, and stops just before the first tick.
---@param model string?
---@return table machine
function game.start(model)
  local m = program.open("aliens", 8, model)
  m:run{ pc = "tune_step" }
  m:press("FIRE", 5, 40)
  m:hold("FIRE")
  m:run{ frames = 5 }
  m:release()
  m:run{ pc = "tick" }
  return m
end

---Plays on, drawing and all, to just before a later tick.
---@param m zx.Machine
---@param ticks integer?
function game.play(m, ticks)
  ticks = ticks or 1
  m:run{ pc = "tick", times = ticks, timeout = game.FRAMES_PER_TICK * ticks + 5 }
end

---@param m zx.Machine
---@return table record
function game.aircraft(m)
  return m:records("aircraft", AIRCRAFT)
end

---@param m zx.Machine
---@param address string|integer
---@return table record
function game.vector(m, address)
  return m:records(address, VECTOR)
end

---@param m zx.Machine
---@param field integer from 0
---@return table feet
function game.field(m, field)
  return game.vector(m, m:address("fields") + 6 * field)
end

---@param m zx.Machine
---@return integer[] states
function game.states(m)
  return { m:read("alien_states", 8):byte(1, 8) }
end

---@param m zx.Machine
---@param alien integer from 0
---@return table feet
function game.position(m, alien)
  if m:peek(m:address("alien_states") + alien) >= game.CRUISING then
    return game.vector(m, "attacker_feet")
  end
  return game.field(m, m:peek(m:address("alien_fields") + alien))
end

---@param m zx.Machine
---@return integer
function game.score(m)
  return 10 * m:peek_word("score_tens")
end

---@param m zx.Machine
---@return integer count of those in flight
function game.bullets(m)
  return m:peek("bullets+6") + m:peek("bullets+13")
end

---@param m zx.Machine
---@param words string
---@return boolean
function game.shows(m, words)
  return m:text():find(words, 1, true) ~= nil
end

return game
