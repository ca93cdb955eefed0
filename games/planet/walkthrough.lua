-- Wins world 0 through input alone: once by typing, and once with only the stick.
-- Given a path, it also saves four pictures of the game there as one PNG.
package.path = "games/planet/checks/?.lua;" .. package.path

local dwindle, stick = require("dwindle"), require("stick")

local SOLUTION = [[
  GO SOUTH, GO SOUTH, GO WEST, GET LAMP, LIGHT LAMP, LIGHT WEB, GO WEST, GO SOUTH, GET SALT,
  GO NORTH, GO EAST, THROW SALT, GO DOWN, OPEN EAST, GO EAST, GO SOUTH, GO NORTH, GO SOUTH,
  GET BOWL, GO NORTH, GO WEST, GO UP, GO NORTH, GO WEST, LIGHT WEB, GO WEST, GET KEY,
  PUSH BOULDER, GO SOUTH, GO EAST, GO EAST, GO DOWN, GO EAST, GO SOUTH, GO EAST, GO SOUTH,
  OPEN GRILLE, GO DOWN, GET TIN, OPEN TIN, GO SOUTH, GO WEST, OPEN LOCKER, GET STATUE,
  WAVE STATUE, GO SOUTH, GO EAST, GO SOUTH, GO EAST, THROW MEAT, GET DARK ROD, GO SOUTH, GO EAST,
  GO SOUTH, GO EAST, GO NORTH, WAVE DARK ROD]]

---Plays the solution, and returns a picture of each turn.
---@param game Game
---@param give fun(verb: string, noun: string)
---@return Picture[]
local function win(game, give)
  local pictures = {}
  for verb, noun in SOLUTION:gmatch("(%u+) ([%u ]+)") do
    give(verb, noun)
    assert(not game:screen():find("YOU HAVE FAILED"), verb .. " " .. noun)
    table.insert(pictures, game.m:picture{ memory = true })
  end
  assert(game:screen():find("YOU HAVE ESCAPED"), game:screen())
  return pictures
end

local typist = dwindle.open()
local title = typist.m:picture{ memory = true }
typist.m:type("\n0\n\n")
local typed = win(typist, function(verb, noun)
  typist.m:type(verb .. " " .. noun .. "\n")
end)
print(("typed on a 48K: escaped in %d turns"):format(#typed))

local player = dwindle.open("128k")
stick.press(player, "FIRE")
stick.choose(player, "0")
for _, control in ipairs{ "UP", "UP", "FIRE", "FIRE" } do -- back to (begin), and past the briefing
  stick.press(player, control)
end
local chosen = win(player, function(verb, noun)
  stick.choose(player, verb)
  stick.choose(player, noun)
end)
print(("with the stick on a 128K: escaped in %d turns"):format(#chosen))

if arg[1] then
  zx.grid({ title, typed[3], chosen[13], typed[49] }, { columns = 2, scale = 2 }):save(arg[1])
end
