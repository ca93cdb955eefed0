-- Asserts the game's rules and its speed against the running Z80 code.
-- From the project's root: zedex-headless lab games/valves/checks.lua
package.path = "games/valves/checks/?.lua;" .. package.path
local checking = require("games.runtime.checking")
local game = require("game")

local start = game.start(game.open(), 0, 0)
checking.run({ "valves", "game", "advice", "ship", "drawing" }, function() return start:clone() end)
