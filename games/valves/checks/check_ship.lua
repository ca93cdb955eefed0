-- The map: its rooms, chambers and places, and that all can be reached. survey.lua plays the same
-- trips, which takes a minute.
local errands = require("errands")
local game = require("game")
local terrain = require("terrain")
local trial = require("trial")

local checking = require("games.runtime.checking")
local expect, expect_text = checking.expect, checking.expect_text
local CHAMBERS = {
  [0] = "0C:6 28:2 7A:8 99:8 A5:4 B6:6",
  "41:6 62:3 6E:4 96:6 AA:6 D6:12",
  "1D:3 31:6 4B:6 84:3 8D:3 94:6",
  "0A:6 4F:6 65:4 8C:6 BA:6 F8:6",
}

local checks = {}

---@param m zx.Machine
function checks.chambers_and_places(m)
  local by_kind, is_taken = { [0] = {}, {}, {}, {} }, {}
  for _, chamber in ipairs(game.chambers(m)) do
    table.insert(by_kind[chamber.kind], ("%02X:%d"):format(chamber.room, chamber.crew))
    is_taken[chamber.room] = true
  end
  for kind = 0, 3 do
    expect(by_kind[kind], CHAMBERS[kind], "the chambers of kind " .. kind)
  end
  for _, place in ipairs(game.places(m)) do
    assert(not is_taken[place.start_room], "a place starts in a room of its own")
    is_taken[place.start_room] = true
  end
  expect({ m:peek("instance_count"), m:peek("instance_error") }, "128 0", "the rooms")
end

---The pods whose faces can be seen whole.
---@param m zx.Machine
---@return integer
local function sleepers_in_view(m)
  local pod = m:sprite(m:address("art_pod") + 2, { width = 32, height = 28, byte_step = 2,
    row_step = 8, ink = 0, paper = 7 })
  local screen, count = m:picture { memory = true, border = "none" }, 0
  ---@param thing Thing
  local function shows_face(thing)
    local left, top = thing.u + thing.v - 144, (thing.u - thing.v) // 2 - thing.z + 148
    for y = 6, 12 do
      for x = 10, 21 do
        if (pod:pixel(x, y) == 7) ~= (screen:pixel(left + x, top + y) & 7 ~= 0) then
          return false
        end
      end
    end
    return true
  end
  for _, thing in ipairs(game.things(m)) do
    count = count + (shows_face(thing) and 1 or 0)
  end
  return count
end

---@param m zx.Machine
function checks.a_chamber_shows_each_of_its_crew(m)
  for _, chamber in ipairs(game.chambers(m)) do
    trial.enter(m, chamber.room)
    expect(sleepers_in_view(m), chamber.crew, ("the sleepers in room %02X"):format(chamber.room))
  end
end

---Compiles a copy of the plans after an edit, and gives what the build says.
---@param deck string
---@param edit string for sed
---@return string
local function build_after(deck, edit)
  local script = [[
    copy=$(mktemp -d) && cp games/valves/rooms/*.* "$copy" &&
    sed '%s' games/valves/rooms/%s.txt > "$copy/%s.txt" &&
    python3 -B "$copy/plans.py" "$copy/plans.c" 2>&1; rm -r "$copy"]]
  local build <close> = assert(io.popen(script:format(edit, deck, deck)))
  return build:read("a")
end

function checks.the_build_refuses_a_wrong_crew()
  expect(build_after("chamber", ""), "", "the plans as they are")
  expect_text(build_after("chamber", "s/^[.][.]oooo$/...ooo/"), "6 globe chambers hold 33 sleepers")
end

function checks.the_build_refuses_a_stack_that_hides_the_robot_in_a_doorway()
  expect_text(build_after("concourse", "s/^3[.][.]1$/3..3/"), "room 98 hides the robot in door N")
end

---@param m zx.Machine
function checks.doors_join_every_room(m)
  local reached = game.routes(m)
  expect(#reached, 128, "rooms that doors lead to")
end

---@param room Terrain
---@param from integer
---@param goals integer[]
---@return boolean
local function on_foot(room, from, goals)
  return (room:distances(from, goals) or room:pushes(from, goals)) ~= nil
end

---From wherever the robot can get to, it can get to a door.
---@param m zx.Machine
---@param room Terrain
---@param doors integer[]
---@param name string
local function check_no_pits(m, room, doors, name)
  local exits = {}
  for index, door in ipairs(doors) do
    exits[index] = errands.threshold(m, door)[1]
  end
  local ways_out = room:distances(exits[1], exits)
  for spot in pairs(room:reach(exits[1])) do
    assert(ways_out[spot], "a pit" .. name)
  end
end

---@param m zx.Machine
function checks.every_door_place_and_socket_can_be_reached(m)
  local goals_seen, with_steps = 0, 0
  for _, place in ipairs(game.places(m)) do
    place.content = game.LOOSE_VALVE
  end
  for _, instance in ipairs(game.rooms(m)) do
    local doors, name = game.doors(instance), (" in room %02X"):format(instance.number)
    game.visit(m, instance.number, doors[1])
    local room, first = terrain.read(m), errands.threshold(m, doors[1])
    for index = 2, #doors do
      local other = errands.threshold(m, doors[index])
      assert(on_foot(room, first[1], other) and on_foot(room, other[1], first), "a door" .. name)
    end
    check_no_pits(m, room, doors, name)
    local has_valve = game.find(m, game.LOOSE_VALVE)
    local errand = has_valve and errands.take or game.find(m, game.SOCKET) and errands.seat
    if errand then
      local goals = errand.goals(m, room)
      if not on_foot(room, first[1], goals) then
        assert(room:distances(first[1], goals, true), "the goal" .. name)
        with_steps = with_steps + 1
      end
      goals_seen = goals_seen + 1
    end
  end
  expect(goals_seen, 36 + 24, "places and sockets")
  print(("every place and socket can be reached, %d only from on a valve"):format(with_steps))
end

return checks
