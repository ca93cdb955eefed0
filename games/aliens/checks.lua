-- Asserts the game's rules and its speed against the running Z80 code.
-- From the project's root: zedex-headless lab games/aliens/checks.lua
package.path = "games/aliens/checks/?.lua;" .. package.path
require("games.runtime.checking").run{ "aliens", "combat", "flight", "guidance", "town", "view" }
