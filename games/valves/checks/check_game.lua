-- Lives, the clock, the summary and the rating.
local game = require("game")
local trial = require("trial")

local expect = require("games.runtime.checking").expect
local SUMMARY = { "activated:bcd1", "cold:bcd1", "crew:little_bcd2", "rating" }

local checks = {}

---@param m zx.Machine
function checks.clock(m)
  local function clock()
    return m:peek_bcd("clock", 2, "little")
  end
  expect({ m:peek("lives"), clock() }, "5 6000", "at the start")
  local wanted = ("6000 "):rep(6) .. ("5999 "):rep(7) .. "5998"
  expect(trial.series(m, 14, clock), wanted, "the clock")
  assert(m:text():find("5998"), "the panel follows")
  m:poke_bcd("clock", 1, 2, "little")
  game.turns(m, 6)
  assert(not game.turn(m), "the clock ends the game")
  m:run { text = "DOORSTOP" }
  assert(m:text():find("CREW LEFT FROZEN +132"), "the summary counts the crew")
end

---@param m zx.Machine
function checks.death(m)
  trial.enter(m, 0x77)
  trial.carry(m, 96, 97, 98)
  for lives = 4, 0, -1 do
    game.move(m, game.robot(m), 120, 136, 70)
    expect(game.turn(m), lives > 0, "whether the game goes on")
    expect({ m:peek("lives"), table.unpack(trial.boxes(m)) }, lives .. " 96 97 98", "after spikes")
  end
end

---@param m zx.Machine
function checks.summary(m)
  local places, summary = game.places(m), m:records("summary", SUMMARY)
  local wanted = { [0] = "0 24 132", [4] = "4 20 115", [12] = "12 12 72", [24] = "24 0 0" }
  ---@param count integer
  local function check(count)
    if wanted[count] then
      m:call("summary_reckon")
      expect({ summary.activated, summary.cold, summary.crew }, wanted[count], "the summary")
    end
  end
  check(0)
  for count, chamber in ipairs(game.chambers(m)) do
    local look = m:clone()
    trial.enter(look, chamber.room)
    local socket = game.find(look, game.SOCKET)
    expect(socket.code, game.SOCKET + chamber.kind, "the socket")
    local code = game.LOOSE_VALVE + chamber.kind
    places[count] = { content = code, u = socket.u - 1, v = socket.v, z = socket.top }
    places[count].room = chamber.room
    trial.enter(m, chamber.room)
    game.turn(m)
    expect(trial.item(m, 1).code, code, "after one turn")
    expect(game.turn(m), count < 24, "whether the game goes on")
    expect(trial.item(m, 1).code, code + 4, "after two")
    expect(m:peek_bcd("chambers_activated", 1), count, "the count")
    check(count)
  end
  local ratings = { [1] = 0, [32] = 0, [33] = 1, [64] = 1, [65] = 2, [97] = 3, [128] = 3 }
  for seen, rating in pairs(ratings) do
    m:poke("rooms_seen", seen)
    for _, bonus in ipairs { 0, 4 } do
      places[1].content = game.LOOSE_VALVE + 3 + bonus
      m:call("summary_reckon")
      expect(summary.rating, rating + bonus, "the rating")
    end
  end
end

---@param m zx.Machine
function checks.the_map_stops_the_clock_and_can_end_the_game(m)
  m:press("H", 10, 100)
  assert(m:text():find("GIVE UP"), "the map is shown")
  expect(m:peek_bcd("clock", 2, "little"), 6000, "the clock")
  m:press("X")
  m:run { text = "YOUR RATING" }
end

---@param m zx.Machine
function checks.a_late_move_does_not_skip_the_ending(m)
  m:poke("chambers_activated", 0x24)
  m:run { text = "WITH ALL HANDS" }
  m:press("LEFT", 10, 100)
  assert(m:text():find("THE LAST VALVE GLOWS"), "the words are still there")
end

function checks.it_plays_on_a_128k()
  local m = game.start(game.open("128k"))
  game.turns(m, 30, "P")
  expect(m:peek("room_number"), 0x79, "the room to the east")
end

return checks
