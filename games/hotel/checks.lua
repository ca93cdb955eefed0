-- Asserts the rules of room templates, the speed targets and the story's safety, on the Z80 code.
-- From the project's root: zedex-headless lab games/hotel/checks.lua
package.path = "games/hotel/checks/?.lua;" .. package.path
local checking = require("games.runtime.checking")

local start = require("guest").arrive()
start.hasty = true
start:check_in(10)
checking.run({ "building", "rooms", "input", "mouse", "picture" }, function()
  local guest = start:clone()
  return guest, guest.m
end)
