-- The Kempston mouse.

local Guest = require("guest")
local expect = require("games.runtime.checking").expect
local solution = require("solution")

local checks = {}

---@param m zx.Machine
---@return integer[]
local function pointer(m)
  return { m:peek("pointer_x"), m:peek("pointer_y") }
end

function checks.the_mouse_moves_the_pointer_pixel_for_pixel_and_stops_at_the_edges(_, m)
  local function move(right, up)
    m:move_mouse(right, -up)
    m:run{ frames = 2 }
    return pointer(m)
  end
  expect(move(0, 0), { 128, 96 }, "the pointer at first")
  expect(move(20, -9), { 148, 105 }, "the pointer")
  expect(move(-1, 1), { 147, 104 }, "the pointer")
  expect(move(127, -127), { 247, 187 }, "the pointer in one corner")
  move(-127, 127)
  expect(move(-127, 127), { 0, 0 }, "the pointer in the other")
  m:press("RIGHT+DOWN", 1, 1)
  expect(pointer(m), { 1, 1 }, "the pointer after a touch of the stick")
end

function checks.the_right_button_picks_a_verb_and_a_held_button_acts_once(guest, m)
  guest:point_at(guest:find("CRANE"))
  m:hold_mouse("right")
  m:run{ frames = 30 }
  assert(m:text():find("Look at Mr Crane"))
  m:hold_mouse("left")
  m:run{ frames = 100 }
  assert(m:text():find("The night clerk"))
end

function checks.the_case_is_won_from_the_title_with_the_mouse_alone()
  local guest = Guest.arrive()
  local m = guest.m
  function guest.point_at(_, column, row)
    for _ = 1, 2 do
      m:move_mouse(
        math.max(-127, math.min(127, column * 8 + 3 - m:peek("pointer_x"))),
        math.max(-127, math.min(127, row * 8 + 3 - m:peek("pointer_y")))
      )
      m:run{ pc = "mouse_read" }
      m:run{ t_states = 8000 }
    end
  end
  function guest.fire()
    m:run{ pc = "mouse_read", times = 2 }
    m:hold_mouse("left")
    m:run{ pc = "mouse_clicks" }
    m:hold_mouse("none")
    m:run{ pc = "controls_pressed" }
  end
  guest:check_in(10)
  for _, chapter in ipairs(solution) do
    chapter.play(guest)
  end
  guest:expect("THE END")
end

function checks.with_no_mouse_a_loosely_decoded_stick_is_only_a_stick()
  local guest = Guest.arrive(nil, "none")
  guest:check_in(10)
  local function play(m)
    local path = {}
    math.randomseed(5)
    for _ = 1, 60 do
      local ways = { "UP", "DOWN", "LEFT", "RIGHT", "UP+LEFT", "DOWN+RIGHT", "FIRE" }
      m:press(ways[math.random(#ways)], math.random(12), 30)
      table.insert(path, table.concat(pointer(m), ",") .. "/" .. m:peek("chosen_verb"))
    end
    return path
  end
  local floating = guest.m:clone()
  floating:on({ port_in = 0xDF }, function(event)
    expect(event.value, 0xFF, "the floating bus")
  end)
  local wanted = play(floating)
  -- The second stick's contacts bounce between two of the reads.
  for _, bounce in ipairs{ 0, 0x03 } do
    local m, stick = guest.m:clone(), 0
    m:on({ port_in = { 0x1F, 0xDF } }, function(event)
      stick = event.port & 0xFF == 0x1F and event.value
        or event.port == 0xFADF and stick ~ bounce or stick
      m:set_registers{ a = stick }
    end)
    expect(play(m), wanted, "the pointer's path")
  end
end

return checks
