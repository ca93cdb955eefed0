-- The guns, explosions, scores and the radar.
local game = require("game")
local stage = require("stage")
local expect = require("games.runtime.checking").expect

local checks = {}

---A wave whose last alien is in that state.
---@param state integer
---@return table machine
local function last_alien_in(state)
  local m = stage.land_wave(stage.new())
  m:poke("alien_states+7", state)
  if state >= game.SPROUTING then
    m:poke("attack_slot", 7)
    m:poke_word("attacker_x", 30000)
    m:poke_word("attacker_y", 3000)
    m:poke_word("attacker_z", 30000)
    stage.tick(m)
  end
  return m
end

function checks.each_state_has_its_size_and_points()
  local state = 0
  for _, row in ipairs{
    { 0, 1, 400 }, { 7, 1, 250 }, { 11, 2, 150 }, { 15, 4, 100 }, { 22, 8, 50 }, { 28, 8, 30 },
  } do
    while state <= row[1] do
      local m = last_alien_in(state)
      if state == 22 then
        m:poke("attack_slot", 0)
      end
      m:call("alien_doublings", { a = 7 })
      expect(1 << m:registers().a, row[2], "the size of state " .. state)
      stage.kill(m, 7)
      expect(game.score(m), row[3], "the points for state " .. state)
      state = state + 1
    end
  end
end

function checks.a_kill_is_announced_with_its_points()
  for state, points in pairs{ [0] = 400, [12] = 100, [16] = 50 } do
    local m = last_alien_in(state)
    stage.kill(m, 7)
    game.play(m, 4)
    assert(game.shows(m, ("ALIEN DESTROYED +%d\n"):format(points)), m:text())
  end
end

function checks.six_dormant_and_two_small_make_3400()
  local m = stage.land_wave(stage.new())
  for alien = 7, 0, -1 do
    stage.kill(m, alien)
  end
  expect(game.score(m), 3400, "score")
  expect({ m:peek("wave"), m:peek("aliens_landed") }, { 2, 0 }, "the wave and its aliens")
end

function checks.the_vulnerable_box_scales_with_size()
  for _, row in ipairs{ { 0, 48 }, { 1, 56 }, { 8, 112 }, { 12, 224 }, { 16, 448 } } do
    local m, reach = last_alien_in(row[1]), row[2]
    local function hits(aside, up)
      return stage.shoot(m:clone(), 7, { feet = 1400, aside = aside, up = up })
    end
    -- The guns are 16 feet to each side.
    assert(hits(reach + 14, 40) and hits(-reach - 14, 40) and hits(0, 2 * reach - 4))
    assert(not hits(reach + 18, 40) and not hits(-reach - 18, 40) and not hits(0, 2 * reach + 2))
  end
end

function checks.hits_wait_for_the_whole_wave_and_need_a_view()
  local m = last_alien_in(0)
  local at = game.position(m, 7)
  local function hits(after_firing)
    local flight = m:clone()
    stage.fly(flight, { x = at.x, y = 40, z = at.z - 900 })
    stage.pull_trigger(flight)
    after_firing(flight)
    stage.tick(flight, 12)
    return flight:peek("exploding_alien") == 7
  end
  assert(hits(function() end))
  assert(not hits(function(flight) game.aircraft(flight).heading = 0x3000 end))
  assert(not hits(function(flight) game.aircraft(flight).pitch = 0x2000 end))
  assert(not hits(function(flight)
    flight:poke("invasion_started", 0)
    flight:poke("aliens_landed", 7)
  end))
end

function checks.the_guns_wait_for_their_bullets_and_for_an_explosion()
  local function ticks_between_shots(m)
    local shots = {}
    for tick = 1, 60 do
      stage.pull_trigger(m)
      local bullet, plane = game.vector(m, "bullets"), game.aircraft(m)
      local feet = math.abs(bullet.y - plane.y) + math.abs(bullet.z - plane.z)
      if game.bullets(m) == 2 and feet < 240 then
        table.insert(shots, tick)
      end
      if #shots == 2 then
        return shots[2] - shots[1]
      end
    end
  end
  local m = stage.new()
  stage.fly(m, { x = 8000, y = 1500, z = 2000 })
  expect(ticks_between_shots(m), 13, "ticks to leave range")
  m = stage.new()
  stage.fly(m, { x = 8000, y = 400, z = 2000, pitch = -45 })
  expect(ticks_between_shots(m), 5, "ticks to reach the ground")

  m = last_alien_in(0)
  assert(stage.shoot(m, 7))
  stage.park(m)
  for tick = 1, 27 do
    expect({ game.states(m)[8], game.score(m) }, { 0, 0 }, "state and score before tick " .. tick)
    stage.pull_trigger(m)
    expect(game.bullets(m), 0, "bullets in an explosion")
  end
  expect({ game.states(m)[8], game.score(m) }, { game.GONE, 400 }, "state and score")
  stage.pull_trigger(m)
  expect(game.bullets(m), 2, "bullets after it")
end

function checks.turbulence_falls_with_distance()
  for _, row in ipairs{
    { 0, 0, 1920 }, { 0, 14, 128 }, { 0, 15, 0 }, { 0, 16 },
    { 27, 3, 1920 }, { 27, 8, 1920 }, { 27, 22, 128 }, { 27, 23, 0 }, { 27, 24 },
  } do
    local m = last_alien_in(row[1])
    m:call("explosion_start", { a = 7, de = row[2] * 256 + 255 })
    expect(m:peek("explosion_felt") == 1 and m:peek_word("turbulence") or nil, row[3], "turbulence")
  end

  local m = last_alien_in(0)
  assert(stage.shoot(m, 7, { feet = 700 }))
  local plane, signs = game.aircraft(m), {}
  local strength = (15 - (game.position(m, 7).z - plane.z) * 4 // 256) * 128
  expect(m:peek_word("turbulence"), strength, "turbulence from a real shot")
  for _ = 1, 27 do
    stage.fly(m, { x = 8000, y = 1500, z = 2000 })
    stage.tick(m)
    local gusts = { plane.pitch * 8, plane.heading * 8, plane.roll }
    for _, gust in ipairs(gusts) do
      expect(math.abs(gust), strength, "a gust")
    end
    signs[table.concat(gusts, " ")] = true
  end
  local mixes = 0
  for _ in pairs(signs) do
    mixes = mixes + 1
  end
  assert(mixes > 4, "the signs are not independent")
end

function checks.the_radar_is_heading_up_and_sweeps_every_eighth_tick()
  local function blip(m, echo)
    m:call("radar_blip", { a = echo })
    local found = m:records(m:registers().de, { "shown", "right:signed", "ahead:signed" })
    return found.shown == 1 and { found.right, found.ahead } or {}
  end
  local function sweep(m, pose)
    m:poke("tick_counter", 7)
    stage.fly(m, pose)
    stage.tick(m)
  end
  local m = last_alien_in(26)
  local runway = game.vector(m, "runway")
  sweep(m, { x = runway.x - 5120, y = 1500, z = runway.z - 1024 })
  expect(blip(m, 0), { 10, 2 }, "the runway")
  expect(blip(m, 1), {}, "an alien on the ground")
  for tick = 1, 8 do
    stage.fly(m, { x = runway.x - 5120, y = 1500, z = runway.z - 1024, heading = 90 })
    stage.tick(m)
    expect(blip(m, 0), tick < 8 and { 10, 2 } or { -2, 10 }, "the runway after tick " .. tick)
  end
  sweep(m, { x = runway.x - 25 * 512, y = 1500, z = runway.z })
  expect(blip(m, 0), { 25, 0 }, "the runway at the limit")
  sweep(m, { x = runway.x - 26 * 512, y = 1500, z = runway.z })
  expect(blip(m, 0), {}, "the runway out of range")
  for state = game.CRUISING, game.DESCENDING do
    m = last_alien_in(state)
    sweep(m, { x = 7500, y = 1500, z = 7500 + 2048 })
    expect(blip(m, 1), { 0, -4 }, "the attacker")
  end
end

return checks
