-- What a new player is shown and told, and how the stick steers.
local errands = require("errands")
local game = require("game")
local pilot = require("pilot")
local trial = require("trial")

local checking = require("games.runtime.checking")
local expect, expect_text = checking.expect, checking.expect_text
local HOME, FIRST_CHAMBER, FLASH, BACKDROP = 0x78, 0x7A, 0x80, 0x5B00
local CHANGED = 0x02
local CROSSROADS, CRATE_ROOM, PERGOLA = 0x88, 0x69, 0x75
-- By Heading: a cell of the arrow in each corner, as its row and column.
local ARROWS = { [0] = { 20, 31 }, { 0, 0 }, { 0, 31 }, { 20, 0 } }

local checks = {}

---The panel's two lines, as one.
---@param m zx.Machine
---@return string
local function advice(m)
  local lines = {}
  for line in m:text():gmatch("([^\n]*)\n?") do
    table.insert(lines, line:sub(12))
  end
  return ((lines[22] .. " " .. lines[23]):gsub(" +", " "))
end

---@param m zx.Machine
---@return integer? the Heading of the arrow that flashes
local function flashing_way(m)
  for heading, cell in pairs(ARROWS) do
    if m:peek(0x5800 + 32 * cell[1] + cell[2]) & FLASH ~= 0 then
      return heading
    end
  end
end

function checks.the_instructions_say_to_stand_on_the_socket()
  local m = game.open()
  m:press("I", 5, 50)
  expect_text(m:text():gsub("%s+", " "), "STAND ON THE SOCKET, AND PUT THE VALVE DOWN THERE")
end

---Puts down the last box's valve from the top of the first chamber's socket.
---@param m zx.Machine
---@param aside integer? units from its middle
local function seat_first_valve(m, aside)
  trial.enter(m, FIRST_CHAMBER)
  local socket = game.find(m, game.SOCKET)
  trial.stand(m, socket.u + (aside or 0), socket.v, socket.top)
  trial.act(m)
  game.turns(m, 8)
end

---@param m zx.Machine
function checks.a_chamber_that_is_being_activated_does_not_ask_for_its_valve(m)
  for _, aside in ipairs { 0, 6 } do
    local fitter, said = m:clone(), {}
    fitter:on({ pc = "sound_chime" }, function()
      assert(trial.item(fitter, 1).flags & CHANGED == 0, "the valve is not drawn")
      table.insert(said, advice(fitter))
    end)
    trial.carry(fitter, 0, 0, 96)
    seat_first_valve(fitter, aside)
    expect(#said, 16, "the flashes")
    expect_text(said[1], "IT FITS!")
  end
end

---@param m zx.Machine
function checks.a_valve_that_is_a_step_is_kept_as_the_instructions_say(m)
  local title = game.open()
  title:press("I", 5, 50)
  expect_text(title:text():gsub("%s+", " "), "press M first and then jump at once")
  trial.carry(m, 0, 0, 96)
  -- Beside a stack of two blocks.
  trial.stand(m, 86, 88, 64)
  trial.act(m)
  for delay = 0, 1 do
    local climber = m:clone()
    game.turn(climber, game.ACTION)
    game.turns(climber, delay)
    game.turn(climber, game.JUMP, "LEFT")
    game.turns(climber, 14, "LEFT")
    expect({ game.robot(climber).z, trial.boxes(climber)[1] }, "88 96", "the height and the box")
  end
end

---@param m zx.Machine
function checks.a_chamber_says_how_to_fit_its_valve(m)
  trial.enter(m, FIRST_CHAMBER)
  expect_text(advice(m), "NEEDS A GLOBE VALVE")
  trial.carry(m, 0, 0, 96)
  trial.stand(m, 104, 120, 64)
  expect_text(advice(m), "JUMP ONTO THE SOCKET AND PUT IT DOWN THERE")
  trial.act(m)
  local said = table.concat(trial.series(m, 64, function() return advice(m) end))
  expect_text(said, "A VALVE CANNOT CLIMB. TAKE IT BACK")
  expect_text(said, "JUMP ONTO THE SOCKET AND PUT IT DOWN THERE")
  local valve = trial.item(m, 1)
  trial.stand(m, valve.u, valve.v, valve.top)
  trial.act(m)
  local socket = game.find(m, game.SOCKET)
  trial.stand(m, socket.u, socket.v, socket.top)
  trial.carry(m, 96, 97, 98)
  for _ = 1, 3 do
    game.turn(m)
    expect_text(advice(m), "NOW PRESS M OR ENTER UNTIL THE VALVE DROPS")
    trial.act(m)
  end
  expect_text(advice(m), "8 SLEEPERS SAFE GO THE FLASHING WAY")
  trial.carry(m, 0, 0, 0)
  trial.enter(m, FIRST_CHAMBER)
  expect_text(advice(m), "8 SLEEPERS SAFE EXPLORE. H: MAP")
end

---@param m zx.Machine
function checks.nobody_is_told_to_stand_under_a_mine(m)
  local covered = {}
  for _, chamber in ipairs(game.chambers(m)) do
    trial.carry(m, game.LOOSE_VALVE + chamber.kind)
    trial.enter(m, chamber.room)
    if not advice(m):find("JUMP ONTO THE SOCKET") then
      expect_text(advice(m), "AS HIGH AS THE SOCKET'S TOP")
      table.insert(covered, ("%02X"):format(chamber.room))
    end
  end
  expect(covered, "0C 84 B6", "the sockets under mines")
end

---Does what the screen says until a chamber is activated. The pilot only crosses each room.
---@param m zx.Machine
---@return integer the doors that it went through
local function follow_signs(m)
  local doors = 0
  while m:peek("chambers_activated") == 0 do
    game.turns(m, 2)
    local way = flashing_way(m)
    local errand = way and errands.leave(way)
      or advice(m):find("SOCKET") and errands.seat
      or advice(m):find("GLOBE") and errands.take
    m = assert(pilot.run(m, { (assert(errand, advice(m))) }), "stuck")
    doors = doors + (way and 1 or 0)
    assert(doors <= 12, "led astray")
  end
  game.turns(m, 2)
  expect(flashing_way(m), nil, "a sign, after the first chamber")
  return doors
end

function checks.the_signs_lead_to_a_first_chamber()
  local title, usual, unlucky = game.open(), 0, 0
  for start = 0, 3 do
    usual = math.max(usual, follow_signs(game.start(title:clone(), start, 0)))
    -- Here the nearest globe's place has an extra life instead.
    local count = -start % 4 + 1
    unlucky = math.max(unlucky, follow_signs(game.start(title:clone(), start, count)))
  end
  assert(usual <= 4, "too far")
  return ("within %d doors, or %d in 4 deals of 64"):format(usual, unlucky)
end

---@param m zx.Machine
function checks.the_signs_lead_any_valve_to_a_second_chamber_and_no_further(m)
  local kinds, most = {}, 0
  for _, chamber in ipairs(game.chambers(m)) do
    kinds[chamber.room] = chamber.kind
  end
  m:poke("chambers_activated", 1)
  for kind = 0, 3 do
    local room, doors = FIRST_CHAMBER, 0
    trial.carry(m, game.LOOSE_VALVE + kind)
    trial.enter(m, room)
    while flashing_way(m) do
      local way = flashing_way(m)
      room, doors = room + game.HEADINGS[way].step, doors + 1
      assert(doors <= 12, "led astray")
      game.visit(m, room, way)
    end
    assert(room ~= FIRST_CHAMBER and kinds[room] == kind, ("they end in %02X"):format(room))
    most = math.max(most, doors)
  end
  m:poke("chambers_activated", 2)
  trial.enter(m, HOME)
  expect(flashing_way(m), nil, "a sign, after the second chamber")
  trial.carry(m, 0, 0, 96)
  seat_first_valve(m)
  expect_text(advice(m), "EXPLORE. H: MAP")
  return ("within %d doors"):format(most)
end

function checks.the_first_globe_lies_in_the_open_and_is_told_from_the_mines()
  local title, found = game.open(), 0
  for start = 0, 3 do
    local m = game.start(title:clone(), start, 0)
    game.visit(m, CROSSROADS, 3)
    local globe = game.find(m, game.LOOSE_VALVE)
    if globe and globe.code == game.LOOSE_VALVE then
      found = found + 1
      expect_text(advice(m), "GET THE SMOOTH GLOBE. ANYTHING SPIKY KILLS")
      assert(math.abs(globe.u - 128) <= 8 and math.abs(globe.v - 128) <= 8, "it is by a wall")
    end
  end
  expect(found, 1, "the deals with a globe there")
end

function checks.a_first_globe_that_is_too_high_is_said_to_need_the_crate()
  local m = game.start(game.open(), 3, 0)
  trial.enter(m, CRATE_ROOM)
  expect_text(advice(m), "PUSH THE CRATE NEARER")
end

---@param m zx.Machine
function checks.the_map_says_what_flashes(m)
  m:press("H", 10, 100)
  local _, row = m:text():match("(.*) YOU"):gsub("\n", "")
  assert(m:peek(0x5800 + 32 * row + 19) & FLASH ~= 0, "the key does not flash")
end

---@param m zx.Machine
function checks.the_signs_lead_back_from_every_room(m)
  local ways = {}
  trial.carry(m, 96)
  for _, room in ipairs(game.rooms(m)) do
    game.visit(m, room.number, game.doors(room)[1])
    local way = flashing_way(m)
    assert(not way or room.state >> 4 + way & 1 == 1, "a sign points at a wall")
    ways[room.number] = way
  end
  for _, room in ipairs(game.rooms(m)) do
    local number = room.number
    for _ = 1, 128 do
      number = number + (ways[number] and game.HEADINGS[ways[number]].step or 0)
    end
    expect(number, FIRST_CHAMBER, "where the signs end")
  end
end

---@param m zx.Machine
function checks.no_sign_would_cover_scenery(m)
  m:poke("chambers_activated", 1)
  for _, room in ipairs(game.rooms(m)) do
    game.visit(m, room.number, game.doors(room)[1])
    for line = 0, 15 do
      local high, low = m:read(BACKDROP + 32 * line, 32), m:read(BACKDROP + 32 * (152 + line), 32)
      local corners = high:sub(1, 6) .. high:sub(27) .. low:sub(1, 6) .. low:sub(26)
      assert(not corners:find("[^\0]"), ("in room %02X"):format(room.number))
    end
  end
end

---@param m zx.Machine
function checks.the_first_room_shows_where_each_direction_goes(m)
  assert(m:text():find("^..LEFT.*UP..\n..OR O.*OR Q..\n"), "the top corners")
  assert(m:text():find("\n..DOWN[^\n]*RIGHT..\n..OR A[^\n]*OR P..\n"), "the bottom corners")
end

---@param m zx.Machine
function checks.a_diagonal_walks_that_way_on_the_screen(m)
  for vertical, down in pairs { UP = -1, DOWN = 1 } do
    for horizontal, right in pairs { LEFT = -1, RIGHT = 1 } do
      for _, first in ipairs { vertical, horizontal } do
        local walker = m:clone()
        game.turn(walker, first)
        local from = game.robot(walker)
        game.turns(walker, 4, vertical, horizontal)
        local du, dv = game.robot(walker).u - from.u, game.robot(walker).v - from.v
        expect({ du + dv, du - dv }, { 12 * right, 12 * down }, vertical .. " " .. horizontal)
      end
    end
  end
end

---@param m zx.Machine
function checks.turning_in_a_doorway_does_not_leave_the_room(m)
  for _, key in ipairs { "LEFT", "RIGHT" } do
    game.visit(m, HOME, 2)
    game.turns(m, 20, key)
    expect(m:peek("room_number"), HOME, "the room")
  end
end

---@param m zx.Machine
function checks.walking_into_the_wall_within_a_cell_of_a_door_goes_through_it(m)
  local function leaves(room, heading, aside)
    local walker, way = m:clone(), game.HEADINGS[heading]
    trial.enter(walker, room)
    local u, v = 56 * way.du + aside * way.dv, 56 * way.dv + aside * way.du
    trial.stand(walker, game.CENTRE + u, game.CENTRE + v, game.FLOOR)
    game.turns(walker, 18, way.key)
    return walker:peek("room_number") == room + way.step
  end
  for heading = 0, 3 do
    for _, aside in ipairs { -26, -24, -17, 12, 24, 26 } do
      assert(leaves(HOME, heading, aside), ("stuck %d from door %d"):format(aside, heading))
    end
  end
  assert(not leaves(HOME, 3, 40), "it was drawn in from two cells away")
end

---@param m zx.Machine
function checks.whoever_a_hunter_catches_is_not_told_to_jump_it(m)
  game.visit(m, PERGOLA, 0)
  m:hold("LEFT")
  m:run { text = "LURE IT AND GO ROUND", timeout = 500 }
end

---@param m zx.Machine
function checks.the_action_key_always_answers(m)
  trial.act(m)
  expect_text(advice(m), "NO VALVE HERE")
  game.places(m)[1] = { content = 97, u = 145, v = 128, z = 64, room = HOME }
  trial.enter(m, HOME)
  trial.act(m)
  expect_text(advice(m), "STEP INSIDE")
  trial.stand(m, 128, 128, 64)
  for _, boxes in ipairs { { 0, 0, 98 }, { 98, 0, 0 }, { 0, 0, 0 } } do
    local missing = m:clone()
    trial.carry(missing, table.unpack(boxes))
    trial.act(missing)
    expect_text(advice(missing), "OUT OF REACH")
    assert((advice(missing):find("YOU DROPPED ONE") ~= nil) == (boxes[3] ~= 0), advice(missing))
  end
  trial.act(m)
  trial.stand(m, 129, 128, 64)
  expect_text(advice(m), "CONE VALVE M OR ENTER TAKES IT")
  trial.act(m)
  trial.act(m)
  expect_text(advice(m), "PRESS AGAIN TO DROP")
end

---@param m zx.Machine
function checks.a_held_stick_loses_only_one_life_and_the_panel_says_why(m)
  m:hold("UP")
  m:run { text = "SPIKES KILL" }
  m:run { frames = 500 }
  expect(m:peek("lives"), 4, "the lives")
  m:run { pc = "end_turn" }
  game.turns(m, 8, "DOWN")
  expect(m:peek("room_number"), HOME, "the room, after a new direction")
end

return checks
