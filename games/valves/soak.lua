-- Plays at random, and checks after every turn that nothing has left the walls or spoilt `places`.
-- zedex-headless lab games/valves/soak.lua [MINUTES [SEED]]
-- Random keys seldom get far, so the robot is moved to another room every few seconds.
package.path = "games/valves/checks/?.lua;" .. package.path
local game = require("game")
local picture = require("picture")

local FRAMES_PER_MINUTE, TURNS_PER_ROOM, TURNS_PER_PICTURE = 3005, 120, 25
local DOORWAY, CEILING, VANISHING = 15, 176, 64
local DIRECTIONS = { "UP", "DOWN", "LEFT", "RIGHT", "Q", "A", "O", "P" }

local minutes = assert(tonumber(arg[1] or 2), "the first argument is minutes")
math.randomseed(tonumber(arg[2] or 1))

local m = game.start(game.open())
local places, rooms = game.places(m), game.rooms(m)
local dealt, is_room = m:read("places", 36 * 9), {}
for _, room in ipairs(rooms) do
  is_room[room.number] = true
end

local function check_walls()
  local west, east, south, north = m:read("walls", 4):byte(1, 4)
  for index = game.ROBOT_INDEX + 1 - m:peek("mover_count"), game.ROBOT_INDEX do
    local thing = game.thing(m, index)
    local beyond_u = math.max(west - thing.u, thing.u - east) + thing.half
    local beyond_v = math.max(south - thing.v, thing.v - north) + thing.half
    local beyond, across = math.max(beyond_u, beyond_v), beyond_u > 0 and thing.v or thing.u
    local is_in_door = thing.code == game.ROBOT
      and beyond <= DOORWAY
      and math.abs(across - game.CENTRE) + thing.half <= game.CELL
    local is_inside = (beyond <= 0 or is_in_door) and thing.z >= game.FLOOR and thing.top <= CEILING
    assert(thing.code == 0 or is_inside, ("thing %d has left the walls"):format(thing.code))
  end
  assert(is_room[m:peek("room_number")], "the robot has left the ship")
end

local function check_places()
  local now, in_room = m:read("places", 36 * 9), {}
  for at = 1, #now, 9 do
    local content, _, _, _, _, u, v, z, room = now:byte(at, at + 8)
    local first = dealt:byte(at)
    local is_seated = first ~= game.EXTRA_LIFE and content == first + 4
    assert(content == first or content == 0 or is_seated, "a place has changed its content")
    assert(now:sub(at + 1, at + 4) == dealt:sub(at + 1, at + 4), "a place has lost its start")
    assert(is_room[room] and z >= game.FLOOR, "a place is outside the ship")
    assert(math.max(math.abs(u - game.CENTRE), math.abs(v - game.CENTRE)) <= 58, "or its room")
    in_room[room] = (in_room[room] or 0) + (content == 0 and 0 or 1)
    assert(in_room[room] <= 2, "a room has three items")
  end
  for box = 0, 2 do
    local code = m:peek(m:address("boxes") + box)
    local at = m:peek_word(m:address("box_places") + 2 * box) - m:address("places") + 1
    assert(code == 0 or code == dealt:byte(at) and now:byte(at) == 0, "a valve is in two places")
  end
end

---@return string[]
local function random_keys()
  local keys = {}
  for _ = 1, math.random(0, 9) // 4 + math.random(0, 1) do
    table.insert(keys, DIRECTIONS[math.random(#DIRECTIONS)])
  end
  for _, key in ipairs { game.JUMP, game.ACTION } do
    keys[#keys + 1] = math.random(4) == 1 and key or nil
  end
  return keys
end

-- Half the time it lands on a valve, so that it has some to carry and to drop.
local function move_on()
  local room, place = rooms[math.random(#rooms)], places[math.random(#places)]
  local is_fetching = math.random(2) == 1 and place.content & ~3 == game.LOOSE_VALVE
  for _, each in ipairs(rooms) do
    room = is_fetching and each.number == place.room and each or room
  end
  local doors = game.doors(room)
  game.visit(m, room.number, doors[math.random(#doors)])
  if is_fetching and game.thing(m, game.SLOT_INDICES[1]).code ~= VANISHING then
    local trial, robot = m:clone(), game.robot(m)
    game.move(trial, robot, place.u, place.v, place.z + game.LEVEL)
    trial:call("thing_obstacle", { hl = robot.address })
    if trial:registers().de == 0 then
      game.move(m, robot, place.u, place.v, place.z + game.LEVEL)
      game.turn(m, game.ACTION)
    end
  end
end

-- A turn's frames are counted unless it builds a room, shows the map or activates a chamber.
local lengths, began = {}, nil
m:on({ pc = { "view_draw", "sound_chime" } }, function()
  began = nil
end)
m:on({ pc = "robot_update" }, function()
  if began then
    local length = m:frame() - began
    lengths[length] = (lengths[length] or 0) + 1
    assert(length <= 5, ("a turn of %d frames in room %02X"):format(length, m:peek("room_number")))
  end
  began = m:frame()
end)

local keys, turns, games, carrying, judged = {}, 0, 1, 0, 0
local last_frame = m:frame() + minutes * FRAMES_PER_MINUTE
while m:frame() < last_frame do
  turns = turns + 1
  if turns % TURNS_PER_ROOM == 0 then
    move_on()
  elseif math.random(8) == 1 then
    keys = random_keys()
  elseif math.random(500) == 1 then
    m:release()
    m:press("H", 10, 40)
    m:hold("H")
    m:run { pc = "end_turn" }
  end
  if not game.turn(m, table.unpack(keys)) then
    local ended = m:frame()
    game.restart(m)
    last_frame = last_frame + m:frame() - ended
    games, dealt = games + 1, m:read("places", 36 * 9)
  end
  check_walls()
  check_places()
  carrying = carrying + (m:read("boxes", 3) == "\0\0\0" and 0 or 1)
  if turns % TURNS_PER_PICTURE == 0 then
    local pixels, wrong = picture.judge(m)
    assert(wrong == 0, ("%d wrong pixels in room %02X"):format(wrong, m:peek("room_number")))
    assert(picture.is_fresh(m), "the screen has kept something old")
    judged = judged + pixels
  end
end
print(("%g minutes: %d turns in %d games, %d with a valve; %d pixels judged"):format(
  minutes, turns, games, carrying, judged))
print(("turns of 3, 4 and 5 frames: %d, %d, %d"):format(
  lengths[3], lengths[4] or 0, lengths[5] or 0))
