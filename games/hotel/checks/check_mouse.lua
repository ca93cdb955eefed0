-- The Kempston mouse, which these checks play by answering the game's reads of its ports.

local Guest = require("guest")
local expect = require("games.runtime.checking").expect
local solution = require("solution")

local checks = {}

local LEFT, RIGHT, NONE = 0xFD, 0xFE, 0xFF

--- Answers every port that has A5 low, as both a mouse and the simplest sticks do.
---@param m zx.Machine
---@param answer fun(port: integer, value: integer): integer
local function plug_in(m, answer)
  m:on({ port_in = { 0x1F, 0xDF } }, function(event)
    m:set_registers{ a = answer(event.port, event.value) }
  end)
end

---@param m zx.Machine
---@param x integer Where its counters start
---@param y integer
---@return { x: integer, y: integer, buttons: integer }
local function plug_in_mouse(m, x, y)
  local mouse = { x = x, y = y, buttons = NONE }
  plug_in(m, function(port, value)
    local counter = port & 0x400 == 0 and mouse.x or mouse.y
    return value & (port & 0x100 == 0 and mouse.buttons or counter) & 0xFF
  end)
  m:run{ frames = 2 }
  return mouse
end

---@param m zx.Machine
---@return integer[]
local function pointer(m)
  return { m:peek("pointer_x"), m:peek("pointer_y") }
end

function checks.the_mouse_moves_the_pointer_pixel_for_pixel_and_stops_at_the_edges(guest)
  for _, start in ipairs{ { 0, 0 }, { 250, 3 }, { 17, 17 } } do
    local m = guest.m:clone()
    local mouse = plug_in_mouse(m, table.unpack(start))
    local function move(right, up)
      mouse.x, mouse.y = mouse.x + right, mouse.y + up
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
end

function checks.the_right_button_picks_a_verb_and_a_held_button_acts_once(guest, m)
  local mouse = plug_in_mouse(m, 0, 0)
  guest:point_at(guest:find("CRANE"))
  mouse.buttons = RIGHT
  m:run{ frames = 30 }
  assert(m:text():find("Look at Mr Crane"))
  mouse.buttons = LEFT
  m:run{ frames = 100 }
  assert(m:text():find("The night clerk"))
end

function checks.the_case_is_won_from_the_title_with_the_mouse_alone()
  local guest = Guest.arrive()
  local m = guest.m
  local mouse = plug_in_mouse(m, 200, 40)
  function guest.point_at(_, column, row)
    for _ = 1, 2 do
      mouse.x = mouse.x + math.max(-127, math.min(127, column * 8 + 3 - m:peek("pointer_x")))
      mouse.y = mouse.y - math.max(-127, math.min(127, row * 8 + 3 - m:peek("pointer_y")))
      m:run{ pc = "mouse_read" }
      m:run{ t_states = 8000 }
    end
  end
  function guest.fire()
    m:run{ pc = "mouse_read", times = 2 }
    mouse.buttons = LEFT
    m:run{ pc = "mouse_clicks" }
    mouse.buttons = NONE
    m:run{ pc = "controls_pressed" }
  end
  guest:check_in(10)
  for _, chapter in ipairs(solution) do
    chapter.play(guest)
  end
  guest:expect("THE END")
end

function checks.with_no_mouse_a_loosely_decoded_stick_is_only_a_stick(guest)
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
    plug_in(m, function(port, value)
      stick = port & 0xFF == 0x1F and value or port == 0xFADF and stick ~ bounce or stick
      return stick
    end)
    expect(play(m), wanted, "the pointer's path")
  end
end

return checks
