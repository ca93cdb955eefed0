-- Wins a game with the stick and keys alone. It reads memory to steer, and pokes only the deal.
-- zedex-headless lab games/valves/walkthrough.lua [START COUNT]
package.path = "games/valves/checks/?.lua;" .. package.path
local game = require("game")
local tour = require("tour")

local m = game.start(game.open(), tonumber(arg[1] or 0), tonumber(arg[2] or 0))
local first_frame, entries = m:frame(), 0
while m:peek_bcd("chambers_activated", 1) < 24 do
  local rooms
  m, rooms = tour.next_valve(m)
  entries = entries + rooms
end

local clock, minutes = m:peek_bcd("clock", 2, "little"), (m:frame() - first_frame) / 50 / 60
print(("won in %.1f minutes: %d rooms entered, %d seen, clock %d, %d lives"):format(
  minutes, entries, m:peek("rooms_seen"), clock, m:peek("lives")))
assert(clock > 0, "the clock ran out")

m:run { pc = "tune_play" }
assert(m:text():find("THE LAST VALVE GLOWS"), "the ending begins with its words")
m:run { pc = "wait_for_key" }
assert(m:text():find("CHAMBERS ACTIVATED +24"), "the summary follows")
assert(m:peek("summary+4") == 4 + (m:peek("rooms_seen") - 1) // 32, "a winner's rating")
m:press("ENTER")
m:run { pc = "tune_play" }
assert(m:peek("mover_count") > 5, "the crew dance")
m:run { text = "SPACE OR FIRE TO START" }
