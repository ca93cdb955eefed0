-- The aliens' lives: landing, feeding, and the flight at the town.
local game = require("game")
local stage = require("stage")
local expect = require("games.runtime.checking").expect

local checks = {}

---@param m zx.Machine
---@return integer[] units
local function attacker(m)
  return { m:peek_word("attacker_x"), m:peek_word("attacker_y"), m:peek_word("attacker_z") }
end

---@param m zx.Machine
---@return integer
local function ticks_to_defeat(m)
  return stage.ticks_until(m, function() return m:peek("game_over") == 1 end)
end

---@param m zx.Machine
---@return integer
local function ticks_to_descent(m)
  return stage.ticks_until(m, function() return m:peek("alien_states") == game.DESCENDING end)
end

function checks.only_firing_at_rest_on_the_runway_starts_the_invasion()
  local function starts(change)
    local m = stage.new()
    change(m, game.aircraft(m))
    stage.pull_trigger(m)
    return m:peek("invasion_started") == 1
  end
  assert(starts(function() end))
  assert(not starts(function(_, plane) plane.speed = 1000 end))
  assert(not starts(function(_, plane) plane.x = plane.x + 200 end))
  assert(not starts(function(m, plane) stage.fly(m, { x = plane.x, y = 300, z = plane.z }) end))
end

function checks.each_airborne_tick_draws_a_field()
  local m = stage.new()
  stage.pull_trigger(m)
  stage.tick(m, 50)
  expect(m:peek("aliens_landed"), 0, "aliens while on the ground")
  for seed = 1, 20 do
    local flight, fields, taken = m:clone(), {}, {}
    flight:poke_word("random_seed", seed * 997)
    flight:poke("tick_counter", 126)
    stage.fly(flight, { x = 8000, y = 1500, z = 2000 })
    while #fields < 8 do
      for alien = 1, #fields do
        expect(game.states(flight)[alien], 0, "a state before the wave is whole")
      end
      local before = flight:peek_word("random_seed")
      flight:call("random_byte")
      local drawn = flight:registers().a % 16
      flight:poke_word("random_seed", before)
      if drawn < 14 and not taken[drawn] then
        taken[drawn] = true
        table.insert(fields, drawn)
      end
      stage.tick(flight)
      expect(flight:peek("aliens_landed"), #fields, "aliens")
    end
    expect({ flight:read("alien_fields", 8):byte(1, 8) }, fields, "fields")
  end
end

function checks.every_field_is_north_east_of_the_target()
  local m = stage.new()
  for field = 0, 13 do
    assert(game.field(m, field).x * 4 >= 256 and game.field(m, field).z * 4 >= 256)
  end
end

function checks.growth_keeps_its_timetable()
  local m, now = stage.land_wave(stage.new()), 0
  for _, row in ipairs{
    { 0, 1, 1, 0 }, { 895, 7, 7, 0 }, { 896, 8, 8, 0 }, { 1407, 11, 11, 0 }, { 1408, 12, 12, 0 },
    { 1919, 15, 15, 0 }, { 1920, 16, 16, 0 }, { 2687, 21, 21, 0 }, { 2688, 23, 22, 0 },
    { 2815, 23, 22, 0 }, { 2816, 24, 22, 1 }, { 3199, 26, 22, 3 }, { 3200, 27, 22, 4 },
  } do
    stage.tick(m, row[1] - now)
    now = row[1]
    expect(game.states(m), { row[2], row[3], row[4], 0, 0, 0, 0, 0 }, "states on tick " .. now)
  end
  local field = game.field(m, m:peek("alien_fields"))
  expect(attacker(m), { field.x * 4, 0, field.z * 4 }, "the attacker's start")

  stage.kill(m, 0)
  expect(game.states(m)[2], game.SPROUTING, "the next to attack")
end

function checks.the_first_feeding_slot_attacks_first()
  local m = stage.land_wave(stage.new())
  m:poke("alien_states", 22, 22)
  m:poke("feeding_slots", 1, 0)
  stage.tick(m)
  expect({ m:read("alien_states", 2):byte(1, 2) }, { 22, 23 }, "states")
end

function checks.a_death_wakes_the_earliest_sleeper()
  local m = stage.land_wave(stage.new())
  stage.kill(m, 2)
  stage.kill(m, 1)
  expect(game.states(m), { 1, game.GONE, game.GONE, 1, 0, 0, 0, 0 }, "states")
end

function checks.trajectories_match_the_table()
  local climbed = stage.attack_from(10000, 4000)
  stage.tick(climbed, 308)
  expect(attacker(climbed), { 10000, 3080, 4000 }, "after the climb")
  for _, row in ipairs{
    { speed = 10, descent = 1284, x = 250, z = 250, lost = 1336, lost_at_10 = 1591 },
    { speed = 14, descent = 1006, x = 242, z = 248, lost = 1058, lost_at_10 = 1313 },
    { speed = 18, descent = 851, x = 244, z = 238, lost = 903, lost_at_10 = 1158 },
    { speed = 22, descent = 752, x = 254, z = 238, lost = 804, lost_at_10 = 1059 },
  } do
    local m = climbed:clone()
    m:poke("wave_speed", row.speed)
    expect(308 + ticks_to_descent(m), row.descent, "descent")
    expect(attacker(m), { row.x, 3070, row.z }, "after one tick of descent")
    local lower = m:clone()
    lower:poke_word("losing_height", 10)
    expect(row.descent + ticks_to_defeat(m), row.lost, "defeat")
    expect(row.lost - row.descent + 1, 53, "ticks of descent")
    expect(attacker(m), { row.x, 2550, row.z }, "at defeat")
    expect(row.descent + ticks_to_defeat(lower), row.lost_at_10, "defeat at a height of 10")
  end
end

function checks.an_explosion_delays_only_a_descent()
  local function delay(m)
    local undisturbed = ticks_to_defeat(m:clone())
    local hit, ticks = stage.shoot(m, 7)
    assert(hit)
    stage.park(m)
    return ticks + ticks_to_defeat(m) - undisturbed
  end
  local m = stage.attack_from(1500, 1000)
  expect(delay(m:clone()), 0, "delay while climbing")
  stage.tick(m, 312)
  expect(delay(m:clone()), 0, "delay while cruising")
  ticks_to_descent(m)
  expect(delay(m), 27, "delay while descending")
end

function checks.an_attacker_that_is_hit_stops()
  local m = stage.attack_from(30000, 30000)
  stage.tick(m, 320)
  assert(stage.shoot(m, 0))
  local where = attacker(m)
  stage.park(m)
  stage.tick(m, 26)
  expect(attacker(m), where, "the attacker")
end

function checks.the_attacker_ignores_chance_and_the_player()
  local parked = stage.attack_from(2000, 1200)
  local chased = parked:clone()
  math.randomseed(1)
  repeat
    chased:poke_word("random_seed", math.random(65535))
    stage.fly(chased, {
      x = math.random(2000), y = 800, z = math.random(2000), heading = math.random(360),
    })
    stage.tick(parked)
    stage.tick(chased)
    expect(attacker(chased), attacker(parked), "the attacker")
  until parked:peek("game_over") == 1
  expect(chased:peek("town_lost"), 1, "town_lost")
end

function checks.waves_quicken_to_a_cap()
  local function speeds(m)
    local found = {}
    for wave = 1, 5 do
      found[wave] = m:peek("wave_speed")
      stage.land_wave(m)
      for alien = 7, 0, -1 do
        stage.kill(m, alien)
      end
    end
    return found
  end
  local m, capped = stage.new(), stage.new()
  capped:poke("top_wave_speed", 18)
  expect(speeds(capped), { 10, 14, 18, 18, 18 }, "capped speeds")
  expect(speeds(m), { 10, 14, 18, 22, 22 }, "speeds")
  m:call("simulation_start")
  expect(m:peek("wave_speed"), 10, "a new game's speed")
end

return checks
