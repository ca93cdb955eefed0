-- The keys and the pointer.

local Guest = require("guest")
local expect = require("games.runtime.checking").expect

local checks = {}

local RED = 10

function checks.the_keys_work_and_fire_hurries_a_walk(guest, m)
  local x = m:peek("pointer_x")
  m:press("O")
  assert(m:peek("pointer_x") < x)
  m:press("C", 5, 20)
  assert(m:peek("playing") == Guest.things.OTTO)
  guest:point_at(guest:find("PALM"))
  m:press("V")
  m:press("V")
  assert(m:text():find("Use palm"))
  m:press("H", 5, 20)
  assert(m:text():find("The clerk in the lobby"))
  guest:listen()
  guest:point_at(guest:find("STREET_DOOR"))
  m:run{ frames = 20 }
  m:press("SPACE")
  m:press("SPACE", 5, 30)
  assert(m:text():find("Quay Street"))
end

--- Types at ten keys a second, and reads whatever comes of it.
---@param guest Guest
---@param keys string
local function type_quickly(guest, keys)
  for key in keys:gmatch(".") do
    guest.m:press(key, 3, 2)
  end
  guest:listen()
end

function checks.the_number_keys_dial_however_fast_they_are_typed(guest)
  guest:visit(301)
  type_quickly(guest, "0")
  expect(guest:room(), 301, "the room after a key that means nothing there")
  for number, reply in pairs{
    ["0"] = "nothing amiss in 301", ["13"] = "Deaf as a post", ["404"] = "Not even a ring",
    ["1006"] = "rings and rings", ["5678"] = "The number 567 has", ["999"] = "Police",
    ["2"] = "No requests", ["898"] = "The number 898 has",
  } do
    local caller = guest:clone()
    caller:click("TELEPHONE")
    for key in number:gmatch(".") do
      caller.m:press(key, 2, 1)
    end
    caller.m:run{ pc = "say" }
    caller:listen()
    caller:expect(reply)
  end
end

function checks.the_number_keys_choose_a_floor(guest)
  guest:click("LIFT")
  local function floor_after(keys)
    local rider = guest:clone()
    type_quickly(rider, keys)
    return rider:room()
  end
  for floor = 1, 12 do
    expect(floor_after(tostring(floor)), floor, "the floor")
  end
  expect(floor_after("0"), 10, "the floor for a nought")
  expect(floor_after("17"), 7, "the floor after a slip")
  guest.m:press("1", 3, 10)
  assert(guest.m:text():find("Floor 1, or 10 to 13?", 1, true))
  guest.m:press("3", 3, 30)
  assert(guest.m:text():find("INVITATION"))
end

function checks.the_sentence_names_a_walk_and_each_floor(guest, m)
  local function expect_sentence(words, column, row)
    guest:point_at(column, row)
    m:run{ text = words, timeout = 10 }
  end
  expect_sentence("Walk here", 14, 14)
  guest:click("LIFT")
  expect_sentence("Go to the lobby", guest:find("BUTTON", 1))
  expect_sentence("Go to the mezzanine", guest:find("BUTTON", 2))
  expect_sentence("Go to the hall on floor 12", guest:find("BUTTON", 12))
end

function checks.a_press_while_a_room_is_being_drawn_does_nothing_in_it(guest, m)
  guest:point_at(28, 8)
  guest:fire()
  m:run{ pc = "stage_room" }
  m:press("FIRE", 3, 60)
  assert(m:text():find("the lift"))
end

--- Holds the stick for twenty frames, and asserts that the arrow is seen to move in each.
---@param m zx.Machine
local function assert_pointer_moves(m)
  m:poke("pointer_x", 100)
  m:poke("pointer_y", 4)
  m:hold("RIGHT")
  m:run{ frames = 2 }
  for _ = 1, 20 do
    local x = m:peek("pointer_x")
    m:run{ frames = 1 }
    local now, picture = m:peek("pointer_x"), m:picture{ border = "none" }
    assert(now > x, "the pointer stood still")
    for across = 1, 6 do
      assert(picture:pixel(now + across, 10) == RED and picture:pixel(now, 10) ~= RED)
    end
  end
  m:release()
end

function checks.the_pointer_moves_every_frame_idle_in_a_walk_over_speech_and_to_music(guest)
  assert_pointer_moves(guest.m)
  guest:point_at(25, 14)
  guest:fire()
  assert_pointer_moves(guest.m)
  guest:listen()
  guest:point_at(guest:find("PALM"))
  guest:fire()
  assert_pointer_moves(guest.m)
  guest:listen()
  guest:visit(301)
  guest:click("RADIO")
  assert_pointer_moves(guest.m)
end

return checks
