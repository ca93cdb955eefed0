-- Asserts the game's rules and its speed against the running program.
-- zedex-headless lab games/valves/checks.lua
local game = require("game")

local start = game.start(game.open(), 0, 0)
local passed = 0
for _, module in ipairs { "check_valves", "check_game", "check_ship", "check_drawing" } do
  local checks, names = require(module), {}
  for name in pairs(checks) do
    table.insert(names, name)
  end
  table.sort(names)
  for _, name in ipairs(names) do
    checks[name](start:clone())
    passed = passed + 1
  end
end
print(passed .. " checks passed")
