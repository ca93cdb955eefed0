-- Gives commands with the stick alone, choosing from the words that are on the screen.

local stick = {}

-- Where each of the four words in a row of the menu starts.
local STARTS = { 2, 12, 23, 34 }

---@param game Game
---@param control string
function stick.press(game, control)
  game.m:press(control, 2, 1)
  game.m:run{ pc = "keys_idle" }
end

---The menu's words, in reading order.
---@param game Game
---@return string[]
function stick.words(game)
  local rows, words = {}, {}
  for row in game:screen():gmatch("(.-)\n") do
    table.insert(rows, row)
  end
  for row = 21, 24 do
    for _, start in ipairs(STARTS) do
      words[#words + 1] = rows[row]:sub(start, start + 8):match("^(%S.-)%s*$")
    end
  end
  return words
end

---Moves from the first word to `wanted`, and fires.
---@param game Game
---@param wanted string
function stick.choose(game, wanted)
  local words = stick.words(game)
  for index, word in ipairs(words) do
    if word == wanted then
      for _ = 1, (index - 1) // 4 do
        stick.press(game, "DOWN")
      end
      for _ = 1, (index - 1) % 4 do
        stick.press(game, "RIGHT")
      end
      stick.press(game, "FIRE")
      while game.m:text():find("More: ") do
        stick.press(game, "FIRE")
      end
      return
    end
  end
  error(("no %s among %s"):format(wanted, table.concat(words, ", ")))
end

return stick
