-- What the screen tells a newcomer: where to fly, and what went wrong.
local game = require("game")
local glance = require("glance")
local newcomer = require("newcomer")
local stage = require("stage")
local expect = require("games.runtime.checking").expect

local checks = {}

-- Three fields in a row from west to east, 4096 feet apart.
local WEST, MIDDLE, EAST = 4, 8, 12

---A wave of three aliens, in those fields and these states.
---@param ... integer
---@return table machine
local function three_in_a_row(...)
  local m = stage.land_wave(stage.new())
  m:poke("alien_fields", WEST, MIDDLE, EAST)
  m:poke("alien_states", { ... }, string.rep("\255", 5))
  m:poke("feeding_slots", 0, 2)
  return m
end

---Holds the aircraft in a pose near the middle field, and looks.
---@param m zx.Machine
---@param pose table whose x and z are from that field
---@return Glance
local function look_from(m, pose)
  local field = game.field(m, MIDDLE)
  pose.x, pose.y, pose.z = field.x + (pose.x or 0), pose.y or 400, field.z + (pose.z or -1500)
  for _ = 1, 5 do
    stage.fly(m, pose)
    game.play(m)
  end
  return glance.at(m)
end

function checks.the_arrow_leads_to_the_most_grown_alien_and_not_the_nearest()
  assert(look_from(three_in_a_row(9, 0, 3), {}).left)
  assert(look_from(three_in_a_row(3, 0, 9), {}).right)
  local m = three_in_a_row(9, 0, 3)
  m:poke("exploding_alien", 0)
  m:poke("explosion_ticks_left", 14)
  assert(look_from(m, {}).right, "it led to one that was hit")
end

function checks.the_arrow_keeps_to_one_of_two_alike_until_the_other_attacks()
  local m = three_in_a_row(21, 0, 21)
  assert(look_from(m, { x = 500 }).right, "it did not choose the nearer")
  for _, x in ipairs{ -500, 300, -3000, 100, -100 } do
    assert(look_from(m, { x = x }).right, "it flicked")
  end
  m:poke("tick_counter", 127)
  assert(look_from(m, { x = 500 }).left and m:peek("attack_slot") == 0)
end

function checks.the_marks_are_round_what_a_bullet_would_hit()
  for state, middle_feet in pairs{ [1] = 56, [8] = 112, [12] = 224 } do
    local m = three_in_a_row(game.GONE, state, game.GONE)
    m:poke("feeding_slots", 1, game.NOBODY)
    local pitch = math.deg(math.atan(middle_feet - 400, 1500))
    local seen = look_from(m, { pitch = pitch })
    assert(math.abs(seen.aim.right) <= 1 and math.abs(seen.aim.up) <= 2, zx.json(seen.aim))
    expect(seen.message, "IN RANGE: AIM AND FIRE", "the message")
    stage.pull_trigger(m)
    stage.tick(m, 12)
    expect(m:peek("exploding_alien"), 1, "the alien that was hit")
  end
end

function checks.the_arrows_and_the_message_agree_and_name_the_keys()
  local function advice(pose, reversed)
    local m = three_in_a_row(game.GONE, 1, game.GONE)
    m:poke("feeding_slots", 1, game.NOBODY)
    m:poke("stick_reversed", reversed or 0)
    local seen, arrows = look_from(m, pose), {}
    for _, way in ipairs{ "left", "right", "up", "down" } do
      arrows[#arrows + 1] = seen[way] and way or nil
    end
    return ("[%s] %s"):format(table.concat(arrows, " "), seen.message)
  end
  for wanted, pose in pairs{
    ["[] TOO CLOSE TO TURN: FLY STRAIGHT"] = { x = 800, z = 0 },
    ["[] PUT THE SIGHT BETWEEN THE MARKS"] = { z = -3000 },
    ["[down] IT IS BELOW: DIVE (Q OR UP)"] = { y = 1500 },
    ["[right] FOLLOW THE ARROW TO THE THREAT"] = { x = -1700, z = -3000, y = 200, roll = 100 },
    ["[up] IT IS ABOVE: CLIMB (A OR DOWN)"] = { z = -4000, y = 1200, pitch = -42, mph = 100 },
    ["[left down] LEVEL OUT (Q OR UP)"] = { x = 3000, pitch = 15 },
    ["[left up] TOO LOW: CLIMB (A OR DOWN)"] = { x = 3000, y = 60 },
    ["[up] PULL UP! (A OR DOWN)"] = { y = 150, pitch = -25 },
  } do
    expect(advice(pose), wanted, "the advice")
  end
  expect(advice({ y = 150, pitch = -25 }, 1), "[up] PULL UP! (Q OR UP)", "with the stick swapped")
end

function checks.a_crash_is_given_its_cause()
  local function cause(pose, hit)
    local m = three_in_a_row(game.GONE, 1, game.GONE)
    local field = game.field(m, MIDDLE)
    if hit then
      assert(stage.shoot(m, 1))
    end
    pose.x, pose.y, pose.z = pose.x or field.x, 0, pose.z or field.z - 900
    repeat
      stage.fly(m, pose)
      stage.tick(m)
    until game.aircraft(m).condition == game.WRECKED
    game.play(m, 5)
    return glance.at(m).message
  end
  for wanted, pose in pairs{
    ["FLEW INTO THE GROUND"] = { pitch = -3, mph = 260 },
    ["DIVED INTO THE GROUND"] = { pitch = -20, mph = 260 },
    ["A WING HIT THE GROUND"] = { pitch = -3, roll = 70 },
    ["TOO SLOW, AND STALLED"] = { pitch = -20, mph = 50 },
    ["LAND BELOW 190 MPH"] = { x = 12697, z = 4000, pitch = -3, mph = 220 },
    ["LAND MORE GENTLY"] = { x = 12697, z = 4000, pitch = -20, mph = 120 },
  } do
    expect(cause(pose), "CRASHED: " .. wanted, "the cause")
  end
  expect(cause({ pitch = -9 }, true), "CRASHED: TOO LOW IN THE BLAST", "the cause")
end

function checks.a_late_pilot_who_sees_only_the_screen_clears_the_first_wave_four_times_in_five()
  local tries, seconds, crashes = (os.getenv("ZEDEX_SLOW") or "") == "" and 5 or 40, {}, 0
  for try = 1, tries do
    local m = stage.new()
    m:poke_word("random_seed", try * 7919 % 65536)
    -- Its glances fall anywhere between two pictures.
    m:run{ frames = 1 + try % game.FRAMES_PER_TICK }
    local flight = newcomer.fly(m)
    seconds[#seconds + 1] = flight.cleared and flight.seconds or nil
    crashes = crashes + #flight.crashes
  end
  assert(5 * #seconds >= 4 * tries, ("only %d of %d"):format(#seconds, tries))
  table.sort(seconds)
  return ("%d of %d, in %.0f to %.0f s, with %d crashes"):format(
    #seconds, tries, seconds[1], seconds[#seconds], crashes)
end

return checks
