-- The keys and the pointer.

local Guest = require("guest")

local checks = {}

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
      assert(picture:pixel(now + across, 10) % 8 == 0 and picture:pixel(now, 10) % 8 ~= 0)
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
