-- Asserts the game's rules and its speed against the running Z80 code.
-- From the project's root: zedex-headless lab games/planet/checks.lua
-- ZEDEX_SLOW=1 has the solver play worlds 0-999, and not just 0-49.
package.path = "games/planet/checks/?.lua;" .. package.path
local checking = require("games.runtime.checking")

local title = require("dwindle").open()
checking.run({ "parser", "words", "events", "input", "worlds" }, function() return title end)
