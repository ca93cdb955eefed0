-- Asserts the rules of room templates, the speed targets and the story's safety, on the Z80 code.

local Guest = require("guest")
local solution = require("solution")

local HALL, BEDROOM, VAULT = 3, 4, 5
local BED, LIGHT, TAP, TELEVISION, RADIO, HAS_DOOR, SPECK = 3, 4, 8, 16, 32, 64, 128
local DUPLICATE, NO_SPACE = 1, 2
local T_STATES_PER_SECOND = 3500000

local title = Guest.arrive()
title.hasty = true
local start = title:clone()
local set_ups = 0
start.m:on({ pc = "set_up_guest_room" }, function() set_ups = set_ups + 1 end)
start:check_in(10)

---@param name string
---@param body fun(guest: Guest, m: zx.Machine): string?
local function check(name, body)
  local guest = start:clone()
  local figures = body(guest, guest.m)
  print("ok  " .. name .. (figures and ": " .. figures or ""))
end

--- The instances of one template, or those of them with a bit of their state set.
---@param m zx.Machine
---@param kind integer
---@param bit integer?
---@return table[]
local function rooms(m, kind, bit)
  local found = {}
  local layout = { "identity:word", "kind", "state" }
  for _, room in ipairs(m:records("instances", layout, m:peek("instance_count"))) do
    if room.kind == kind and (not bit or room.state & bit ~= 0) then
      found[#found + 1] = room
    end
  end
  return found
end

---@param m zx.Machine
---@param number integer
---@return integer address Of the instance, or 0
local function find(m, number)
  local probe = m:clone()
  probe:call("instance_find", { hl = number })
  return probe:registers().de
end

---@param seed integer
---@param plan integer[]? The first floor, the last, and the doors on each
---@return zx.Machine
local function build(seed, plan)
  local m = title.m:clone()
  m:poke("hotel_plan", plan or { 3, 12, 10 })
  m:call("random_start", { hl = seed })
  m:call("build_hotel")
  return m
end

---@param m zx.Machine
---@return string
local function all_states(m)
  return m:read("instances", 4 * m:peek("instance_count"))
end

check("floors and doors are parameters", function()
  for _, case in ipairs{
    { plan = { 3, 12, 10 }, halls = 10, rooms = 100, last = 1210 },
    { plan = { 3, 12, 8 }, halls = 10, rooms = 80, last = 1208 },
    { plan = { 3, 13, 10 }, halls = 11, rooms = 110, last = 1310 },
  } do
    local m = build(1, case.plan)
    local bedrooms = rooms(m, BEDROOM)
    assert(m:peek("instance_error") == 0)
    assert(#rooms(m, HALL) == case.halls and #bedrooms == case.rooms)
    assert(bedrooms[1].identity == 301 and bedrooms[#bedrooms].identity == case.last)
  end
end)

check("110 instances take 440 bytes", function()
  local m = build(1, { 3, 13, 10 })
  assert(find(m, 302) - find(m, 301) == 4)
  -- The ten halls between the floors lie among them.
  assert(find(m, 1310) + 4 - find(m, 301) - 10 * 4 == 440)
end)

check("a duplicate and a lack of space are reported", function()
  assert(build(1, { 2, 12, 10 }):peek("instance_error") == DUPLICATE)
  local guest = title:clone()
  guest.m:poke("hotel_plan", 3, 14, 10)
  assert(build(1, { 3, 14, 10 }):peek("instance_error") == NO_SPACE)
  guest:check_in(1)
  guest:expect("cannot be built to this plan: error 2")
end)

check("there is no 300, 311, 201 or 1301, but there is a 404", function(_, m)
  for _, number in ipairs{ 300, 311, 201, 1301 } do
    assert(find(m, number) == 0)
  end
  assert(find(m, 404) ~= 0 and #rooms(m, BEDROOM, HAS_DOOR) == 99)
end)

check("beds are 1 to 3, evenly and repeatably; one speck, never in 404", function()
  local counts, specks = { 0, 0, 0 }, {}
  for seed = 1, 30 do
    local m = build(seed)
    for _, room in ipairs(rooms(m, BEDROOM)) do
      counts[room.state & BED] = counts[room.state & BED] + 1
    end
    local holders = rooms(m, BEDROOM, SPECK)
    assert(#holders == 1 and holders[1].identity ~= 404)
    specks[holders[1].identity] = true
  end
  assert(next(specks, next(specks)), "the speck never moves")
  for _, count in ipairs(counts) do
    assert(math.abs(count - 1000) < 100)
  end
  assert(all_states(build(7)) == all_states(build(7)))
  assert(all_states(build(7)) ~= all_states(build(8)))
  return table.concat(counts, ", ") .. " in 30 hotels"
end)

--- Keeps the longest time from a change of room to its picture and its name being on the screen.
---@param m zx.Machine
---@return { seconds: number }
local function time_rooms(m)
  local slowest, began = { seconds = 0 }, nil
  m:on({ pc = { "go_to", "instance_show" } }, function() began = began or m:t_states() end)
  m:on({ pc = "text_print" }, function()
    if began then
      slowest.seconds = math.max(slowest.seconds, (m:t_states() - began) / T_STATES_PER_SECOND)
      began = nil
    end
  end)
  return slowest
end

check("99 rooms are entered and left by their own doors, and set-up ran 100 times", function(guest)
  local m, entered = guest.m, 0
  local slowest = time_rooms(m)
  m:on({ pc = "set_up_guest_room" }, function() set_ups = set_ups + 1 end)
  for floor = 3, 12 do
    guest:ride_to(floor)
    for door = 1, 10 do
      local spot = guest:spots("ROOM_DOOR", door)[1]
      if spot then
        local column = spot.column
        guest:click("ROOM_DOOR", door)
        assert(guest:room() == floor * 100 + door)
        assert(guest:spots("HALL_DOOR")[1].column == (door % 2 == 0 and 28 or 0), "mirroring")
        guest:click("HALL_DOOR")
        assert(guest:room() == floor and m:peek("cast+2") == column * 8 + 4)
        entered = entered + 1
      else
        assert(floor == 4 and door == 4 and guest:spots("BLANK_WALL", 4)[1])
      end
    end
  end
  assert(entered == 99 and set_ups == 100)
  assert(slowest.seconds < 0.5)
  return ("the slowest appears in %.2f s"):format(slowest.seconds)
end)

---@param m zx.Machine
---@return boolean
local function is_sounding(m)
  return m:run{ port_out = 0xFE, value = 0x10, frames = 10 }.kind == "port_out"
end

check("a radio belongs to its room", function(guest, m)
  local template_state = m:address("templates") + BEDROOM * 11 + 2
  assert(m:peek_word(template_state + 1) == m:address("set_up_guest_room"))
  assert(#rooms(m, BEDROOM, RADIO) == 0)
  guest:visit(307)
  guest:apply("LOOK", "RADIO")
  guest:expect("is off")
  assert(not is_sounding(m))
  guest:click("RADIO")
  assert(is_sounding(m))
  guest:apply("LOOK", "RADIO")
  guest:expect("198.7")
  local on = rooms(m, BEDROOM, RADIO)
  assert(#on == 1 and on[1].identity == 307 and m:peek(template_state) & RADIO == 0)
  guest:click("HALL_DOOR")
  assert(not is_sounding(m))
  guest:visit(308)
  assert(not is_sounding(m))
  guest:visit(307)
  assert(is_sounding(m) and m:peek_word("now_playing") == m:address("waltz"))
  m:run{ when = function() return m:peek_word("now_playing") == m:address("eerie_tone") end }
  assert(is_sounding(m))
  guest:click("HALL_DOOR")
  assert(not is_sounding(m))
  guest:visit(307)
  guest:click("RADIO")
  assert(not is_sounding(m) and #rooms(m, BEDROOM, RADIO) == 0)
end)

check("a room keeps its tap, its television and what is dropped; the bed refuses", function(guest)
  local m = guest.m
  guest:pick("OTTO")
  guest:visit(505)
  local before = all_states(m)
  guest:click("BED")
  guest:apply("USE", "BED")
  guest:expect("Thank you, but")
  assert(all_states(m) == before)
  guest:click("TAP")
  guest:click("TELEVISION")
  guest:pick("DROP")
  guest:pick("CHALK")
  guest:visit(507)
  assert(not guest:spots("CHALK")[1])
  guest:visit(505)
  for _, bit in ipairs{ TAP, TELEVISION } do
    assert(#rooms(m, BEDROOM, bit) == 1 and rooms(m, BEDROOM, bit)[1].identity == 505)
  end
  guest:click("CHALK")
  assert(guest:holds("CHALK"))
end)

--- How many people are drawn when the room is.
---@param m zx.Machine
---@return integer
local function figures_drawn(m)
  local probe, count = m:clone(), 0
  for _, body in ipairs{ "vera", "otto", "crane", "felix", "colonel", "odile" } do
    probe:on({ read = m:address("sprite_" .. body) + 2 }, function() count = count + 1 end)
  end
  probe:call("draw_room")
  return count
end

check("two actors, two rooms, and one telephone close-up", function(guest, m)
  assert(figures_drawn(m) == 3)
  guest:visit(307)
  assert(figures_drawn(m) == 1)
  guest:apply("LOOK", "TELEPHONE")
  local close_up = m:peek_word("shown_room")
  assert(guest:room("telephone_owner") == 307 and m:peek(close_up + 3) == 0)
  guest:click("BACK")
  assert(guest:room() == 307)
  guest:pick("OTTO")
  guest:visit(610)
  assert(figures_drawn(m) == 1)
  for _, verb in ipairs{ "USE", "TAKE" } do
    guest:apply(verb, "TELEPHONE")
    assert(m:peek_word("shown_room") == close_up and m:peek(close_up + 3) == 1)
    assert(guest:room("telephone_owner") == 610)
    guest:click("BACK")
    assert(guest:room() == 610)
  end
  guest:ring(307)
  guest:expect("Room 307. Oh, it's you")
  guest:pick("VERA")
  assert(guest:room() == 307 and figures_drawn(m) == 1)
end)

check("a light changes one window, and a bedroom sets the map position", function(guest, m)
  local number = guest:room("den") == 909 and 910 or 909
  local hotel = m:peek_word("map_position")
  guest:click("STREET_DOOR")
  local before = m:read(0x5800, 512)
  guest:pick("OTTO")
  guest:visit(number)
  guest:click("SWITCH")
  guest:pick("VERA")
  local after, changed = m:read(0x5800, 512), 0
  for cell = 1, 512 do
    changed = changed + (before:byte(cell) ~= after:byte(cell) and 1 or 0)
  end
  assert(changed == 1 and m:peek_word("map_position") ~= hotel)
  for index, room in ipairs(rooms(m, BEDROOM, LIGHT)) do
    assert(guest:lit_windows()[index] == room.identity)
  end
  guest:pick("OTTO")
  assert(m:peek_word("map_position") == hotel)
end)

check("the speck is one pixel, and can be taken once", function(guest, m)
  guest:visit(rooms(m, BEDROOM, SPECK)[1].identity)
  local column, row = guest:find("SPECK")
  local cell = m:read(m:address("stage") + column * 144 + row * 8, 8):gsub("\0", "")
  assert(#cell == 1 and cell:byte() & cell:byte() - 1 == 0)
  guest:click("SPECK")
  assert(guest:holds("SEQUIN") and #rooms(m, BEDROOM, SPECK) == 0)
end)

check("the maze is 16 instances, linked both ways and all in reach", function(_, m)
  local vaults, seen, count = rooms(m, VAULT), {}, 0
  assert(#vaults == 16)
  ---@param here integer
  local function walk(here)
    seen[here], count = true, count + 1
    for way, step in pairs{ [0] = -1, 1, 4, -4 } do
      if vaults[here].state & 1 << way ~= 0 and not (here == 1 and way == 3) then
        assert(vaults[here + step].state & 1 << (way ~ 1) ~= 0)
        if not seen[here + step] then
          walk(here + step)
        end
      end
    end
  end
  walk(1)
  assert(count == 16)
end)

check("every chapter has its hint and its answer", function(guest, m)
  local slowest = time_rooms(m)
  for _, chapter in ipairs(solution) do
    guest:pick("THINK")
    guest:expect(chapter.hint)
    local hint = guest.heard
    guest:pick("THINK")
    assert(guest.heard ~= hint and guest.heard ~= "")
    chapter.play(guest)
  end
  assert(slowest.seconds < 0.5)
  return ("the story's slowest room appears in %.2f s"):format(slowest.seconds)
end)

check("the keys work, and fire hurries a walk", function(guest, m)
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
end)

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

check("the pointer moves every frame: idle, in a walk, over speech and to music", function(guest)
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
end)
