-- The attack on the town, as the player sees it.
local game = require("game")
local glance = require("glance")
local program = require("games.runtime.program")
local stage = require("stage")
local watch = require("watch")
local expect = require("games.runtime.checking").expect

local checks = {}

local BUILDINGS, PLACE_SIZE, WALK = 4, 12, 6
local RED, CYAN, YELLOW = 10, 13, 14

---Counts the pictures, those in which every building is drawn, and those in which they are broken.
---@param m zx.Machine
---@return { pictures: integer, with_town: integer, in_ruins: integer }
local function watch_town(m)
  local counts, walks = { pictures = 0, with_town = 0, in_ruins = 0 }, {}
  for building = 1, BUILDINGS do
    -- An empty place ends them, and the fields' positions follow.
    walks[building] = m:peek_word(m:address("fields") - (building + 1) * PLACE_SIZE + WALK)
  end
  local at_building, drawn, broken = false, 0, false
  m:on({ pc = "origin_at_walk" }, function() at_building = false end)
  m:on({ read = walks }, function() at_building = true end)
  m:on({ pc = "scatter" }, function() broken = broken or at_building end)
  m:on({ pc = "draw_edges" }, function()
    drawn, at_building = drawn + (at_building and 1 or 0), false
  end)
  m:on({ pc = "view_show" }, function()
    counts.pictures = counts.pictures + 1
    counts.with_town = counts.with_town + (drawn == BUILDINGS and 1 or 0)
    counts.in_ruins = counts.in_ruins + (broken and 1 or 0)
    drawn, broken = 0, false
  end)
  return counts
end

---@param m zx.Machine
---@return integer line the highest in the view that has an alien's colour against the sky
---@return integer sky its colour
local function look_up(m)
  local picture = m:picture{ x = 16, y = 8, width = 224, height = 112, memory = true }
  for y = 0, 79 do
    for x = 0, 223 do
      if picture:pixel(x, y) == RED then
        return y, picture:pixel(0, 0)
      end
    end
  end
  error("no alien is in the sky", 2)
end

---Plays a raid to its end, and asserts that an alien is seen over the town and then ruins it.
---@param m zx.Machine
---@param next_routine string
local function expect_raid(m, next_routine)
  local town = watch_town(m)
  watch.start(m)
  m:run{ pc = "view_show", times = 4 }
  expect(select(2, look_up(m)), CYAN, "the sky at first")
  expect(town.in_ruins, 0, "pictures of ruins at first")
  m:run{ text = "BARLEY END IS LOST", timeout = 350 }
  m:run{ pc = "view_show", times = 4 }
  expect(select(2, look_up(m)), YELLOW, "the sky at last")
  m:run{ pc = next_routine }
  assert(town.pictures > 30 and town.with_town == town.pictures and town.in_ruins > 10)
  m:off()
end

---@param m zx.Machine
---@return zx.Machine
local function give_up(m)
  m:press("H", 3, 15)
  m:press("X", 3, 0)
  return m
end

function checks.a_first_game_opens_with_an_attack_that_fire_can_skip()
  local m = program.open("aliens", 8)
  m:run{ pc = "tune_step" }
  m:press("FIRE", 5, 40)
  m:press("FIRE")
  m:run{ text = "IF ONE GROWS UP AND FLIES", timeout = 50 }
  local hasty = m:clone()
  expect_raid(m, "sortie_fly")
  hasty:press("FIRE", 30, 0)
  hasty:run{ text = "FIRE TO START THE INVASION", timeout = 50 }
  expect(hasty:peek("invasion_started"), 0, "the invasion")
end

function checks.however_a_first_game_ends_the_town_is_seen_to_fall()
  local late = stage.attack_from(250, 250)
  late:poke_word("attacker_y", 3080)
  local wrecked = stage.new()
  wrecked:poke("aircraft_left", 1)
  stage.fly(wrecked, { x = 8000, y = 50, z = 2000, pitch = -40 })
  local quitter = give_up(stage.new())
  for why, m in pairs{ ["TOO LATE"] = late, ["NO AIRCRAFT"] = wrecked, ["GAVE UP"] = quitter } do
    m:run{ text = why }
    -- The player may well be firing.
    m:hold("FIRE")
    expect_raid(m, "tune_start")
    m:run{ text = "PRESS FIRE" }
    assert(game.shows(m, why) and game.shows(m, "BARLEY END IS LOST") and look_up(m))
  end
end

function checks.a_later_game_starts_at_once_and_its_end_can_be_hurried()
  local m = give_up(stage.new())
  m:run{ text = "PRESS FIRE" }
  for _ = 1, 3 do
    m:press("FIRE", 5, 40)
  end
  assert(game.shows(m, "FIRE TO START THE INVASION"))
  give_up(m):run{ text = "COMING DOWN", timeout = 50 }
  m:press("FIRE", 10, 25)
  assert(game.shows(m, "BARLEY END IS LOST") and select(2, look_up(m)) == YELLOW)
end

function checks.a_pilot_who_chases_the_attacker_sees_the_town_under_it()
  local m = stage.attack_from(250, 250)
  game.play(m, 3)
  local town = watch_town(m)
  m:hold("SPACE")
  for feet = 3600, 1400, -40 do
    stage.fly(m, { x = feet, y = 300, z = feet, heading = -135, pitch = 3, roll = 30 })
    m:poke_word("attacker_y", 2700)
    game.play(m)
  end
  assert(town.with_town >= town.pictures - 2, ("%d of %d"):format(town.with_town, town.pictures))
  assert(m:peek(0x5800 + 23 * 32 + 24) >= 0x80, "the town does not flash on the map")
  assert(glance.at(m).aim)
end

return checks
