-- What each room remembers, and how soon it appears.

local Guest = require("guest")
local register = require("register")
local solution = require("solution")

local rooms, all_states, BEDROOM = register.rooms, register.all_states, register.BEDROOM
local LIGHT, TAP, TELEVISION = register.LIGHT, register.TAP, register.TELEVISION
local RADIO, SPECK = register.RADIO, register.SPECK
local T_STATES_PER_SECOND = require("games.runtime.program").T_STATES_PER_SECOND

local checks = {}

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

function checks.all_99_rooms_have_their_own_doors_and_set_up_ran_100_times()
  local guest = Guest.arrive()
  local m, entered, set_ups = guest.m, 0, 0
  m:on({ pc = "set_up_guest_room" }, function() set_ups = set_ups + 1 end)
  guest.hasty = true
  guest:check_in(10)
  local slowest = time_rooms(m)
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
end

---@param m zx.Machine
---@return boolean
local function is_sounding(m)
  return m:run{ port_out = 0xFE, value = 0x10, frames = 10 }.kind == "port_out"
end

function checks.a_radio_belongs_to_its_room(guest, m)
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
end

function checks.with_only_a_television_on_the_shaft_the_hatch_asks_for_a_radio(guest)
  for chapter = 1, 6 do
    solution[chapter].play(guest)
  end
  guest:click("TELEVISION")
  guest:ride_to(1)
  solution[8].play(guest)
  guest:click("HATCH")
  guest:expect("With a radio on")
end

function checks.a_room_keeps_its_tap_its_television_and_what_is_dropped(guest)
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
end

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

function checks.two_actors_in_two_rooms_share_one_telephone_close_up(guest, m)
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
end

function checks.a_light_changes_one_window_and_a_bedroom_sets_the_map_position(guest, m)
  local number = guest:room("den") == 909 and 910 or 909
  local hotel = m:peek_word("map_position")
  guest:click("STREET_DOOR")
  -- The pointer has colours of its own, so it must be off the picture.
  guest:click_cell(31, 23)
  m:press("RIGHT")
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
end

function checks.the_speck_is_one_pixel_and_can_be_taken_once(guest, m)
  guest:visit(rooms(m, BEDROOM, SPECK)[1].identity)
  local column, row = guest:find("SPECK")
  local cell = m:read(m:address("stage") + column * 144 + row * 8, 8):gsub("\0", "")
  assert(#cell == 1 and cell:byte() & cell:byte() - 1 == 0)
  guest:click("SPECK")
  assert(guest:holds("SEQUIN") and #rooms(m, BEDROOM, SPECK) == 0)
end

function checks.every_chapter_has_its_hint_and_its_answer(guest, m)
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
end

function checks.switching_on_a_television_leads_to_the_telephone(guest)
  guest:visit(410)
  guest:click("TELEVISION")
  guest:expect("hear it down a telephone")
end

function checks.a_hint_comes_before_saying_that_the_partner_has_the_item(guest)
  for chapter = 1, 4 do
    solution[chapter].play(guest)
  end
  guest:pick("OTTO")
  guest:pick("THINK")
  guest:expect("belongs in the switchboard")
  assert(not guest.heard:find("Felix"), "it names someone whom they have not met")
  guest:pick("THINK")
  guest:expect("I have the cord")
end

function checks.the_answer_does_not_send_a_reader_back_to_the_register(guest)
  solution[1].play(guest)
  solution[2].play(guest)
  guest:ride_to(1)
  guest:click("REGISTER")
  guest:pick("THINK")
  guest:pick("THINK")
  guest:expect("take the key")
  assert(not guest.heard:find("register"))
end

return checks
