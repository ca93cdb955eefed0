-- The picture: its geometry against floating point, its speed, and its steadiness.
local game = require("game")
local pilot = require("pilot")
local stage = require("stage")
local watch = require("watch")
local expect = require("games.runtime.checking").expect

local checks = {}

local WIDTH, HEIGHT, FOCAL_PIXELS, EYE_FEET = 224, 112, 112 * 4 / 3, 12
local VIEW = { x = 16, y = 8, width = WIDTH, height = HEIGHT }
local VIEW_IN_MEMORY = { x = 16, y = 8, width = WIDTH, height = HEIGHT, memory = true }
local BRIGHT_RED, BRIGHT_CYAN = 10, 13
local TOWN = { x = 256, y = 500, z = 200 }

---Runs part of the drawing from a pose, with the clock stopped.
---@param m zx.Machine
---@param pose Pose
---@param ... string routines
local function look(m, pose, ...)
  stage.fly(m, pose)
  for _, routine in ipairs{ "attitude_update", "picture_start", "view_clear", ... } do
    m:call(routine)
  end
end

---@param m zx.Machine
---@param x integer
---@param y integer
---@return boolean inked in the hidden picture
local function inked(m, x, y)
  return m:peek(m:address("view_pixels") + (y * WIDTH + x) // 8) << x % 8 & 0x80 > 0
end

---An offset in the world, as the pilot sees it.
---@param pose Pose
---@param x number
---@param y number
---@param z number
---@return number right
---@return number up
---@return number ahead
local function seen(pose, x, y, z)
  local function turn(a, b, degrees)
    local sin, cos = math.sin(math.rad(degrees)), math.cos(math.rad(degrees))
    return a * cos - b * sin, a * sin + b * cos
  end
  x, z = turn(x, z, pose.heading)
  y, z = turn(y, z, pose.pitch)
  x, y = turn(x, y, pose.roll)
  return x, y, z
end

function checks.the_gunsight_has_uprights_taller_than_any_tuft()
  local m = stage.new()
  look(m, { x = -4000, y = 1900, z = 20000, heading = 0, pitch = 40, roll = 0 }, "picture_draw")
  for y = HEIGHT // 2 - 3, HEIGHT // 2 + 3 do
    for _, right in ipairs{ -14, -13, 13, 14 } do
      assert(inked(m, WIDTH // 2 + right, y), ("no ink at %d, %d"):format(right, y))
    end
  end
end

function checks.the_horizon_is_right_at_any_attitude()
  local m = stage.new()
  m:poke("invasion_started", 1)
  math.randomseed(2)
  for _ = 1, 150 do
    local pose = { x = -4000, y = 1900, z = 20000, heading = 0 }
    pose.pitch, pose.roll = math.random(-60, 60), math.random(0, 23) * 15 + math.random(-1, 1)
    look(m, pose, "picture_draw", "view_show")
    local picture, wrong = m:picture(VIEW_IN_MEMORY), 0
    local right, up, ahead = seen(pose, 0, 1, 0)
    for y = 2, HEIGHT - 1, 5 do
      for x = 2, WIDTH - 1, 5 do
        local above = right * (x - 111.5) + up * (55.5 - y) + ahead * FOCAL_PIXELS
        if math.abs(above) > 3 and (picture:pixel(x, y) == BRIGHT_CYAN) ~= (above > 0) then
          wrong = wrong + 1
        end
      end
    end
    -- The hills and the sight cover a few of the thousand.
    assert(wrong < 12, ("%d wrong at pitch %d, roll %d"):format(wrong, pose.pitch, pose.roll))
  end
end

function checks.the_runway_is_clipped_and_drawn_where_it_should_be()
  local m = stage.new()
  local runway, samples = game.vector(m, "runway"), 0
  local function near_ink(x, y)
    for line = y - 2, y + 2 do
      for pixel = x - 2, x + 2 do
        if inked(m, pixel, line) then
          return true
        end
      end
    end
  end
  math.randomseed(3)
  for _ = 1, 120 do
    local pose = {
      x = runway.x + math.random(-400, 400), y = math.random(40, 500),
      z = runway.z + math.random(-1500, 1500),
      heading = math.random(360), pitch = math.random(-70, 0), roll = math.random(360),
    }
    look(m, pose, "scenery_draw")
    for along = -1024, 1024, 32 do
      for side = -64, 64, 128 do
        local right, up, ahead =
          seen(pose, runway.x + side - pose.x, -pose.y - EYE_FEET, runway.z + along - pose.z)
        local x = math.floor(WIDTH / 2 + FOCAL_PIXELS * right / ahead)
        local y = math.floor(HEIGHT / 2 - FOCAL_PIXELS * up / ahead)
        if ahead > 100 and x > 3 and x < WIDTH - 4 and y > 3 and y < HEIGHT - 4 then
          assert(near_ink(x, y), "no line near a point of the runway: " .. zx.json(pose))
          samples = samples + 1
        end
      end
    end
  end
  assert(samples > 1000)
end

---Each tuft in the hidden picture, by the first pixel of its top line.
---@param m zx.Machine
---@return { x: integer, y: integer, lines: integer }[]
local function tufts(m)
  local found = {}
  for y = 1, HEIGHT - 4 do
    for x = 1, WIDTH - 2 do
      if inked(m, x, y) and not inked(m, x - 1, y) and not inked(m, x, y - 1)
        and not inked(m, x + 1, y - 1) and not inked(m, x + 2, y - 1) then
        local lines = inked(m, x, y + 1) and (inked(m, x, y + 2) and 3 or 2) or 1
        table.insert(found, { x = x, y = y, lines = lines })
      end
    end
  end
  return found
end

function checks.tufts_cover_the_ground_stay_where_they_are_and_grow_as_they_near()
  local m, fewest, errors, count = stage.new(), math.huge, 0, 0
  math.randomseed(4)
  for _, band in ipairs{ { 80, 128, 3 }, { 250, 256, 2 }, { 600, 512, 1 }, { 1500, 1024, 1 } } do
    local feet, gap, usual_lines = table.unpack(band)
    for heading = 0, 359, 50 do
      local pose = {
        x = math.random(-4000, 20000), y = feet, z = math.random(-4000, 20000),
        heading = heading, pitch = -math.random(5, 15), roll = math.random(-20, 20),
      }
      look(m, pose, "ground_draw")
      local found, usual = tufts(m), 0
      for _, tuft in ipairs(found) do
        local nearest = math.huge
        for east = -11, 11 do
          for north = -11, 11 do
            local right, up, ahead = seen(
              pose, east * gap - pose.x % gap, -feet - EYE_FEET, north * gap - pose.z % gap)
            local across = WIDTH / 2 + FOCAL_PIXELS * right / ahead - tuft.x
            local down = HEIGHT / 2 - FOCAL_PIXELS * up / ahead - tuft.y
            nearest = math.min(nearest, ahead > 0 and across ^ 2 + down ^ 2 or math.huge)
          end
        end
        assert(nearest < 7 ^ 2, "a tuft is off the lattice: " .. zx.json{ tuft, pose })
        errors, count = errors + math.sqrt(nearest), count + 1
        usual = usual + (tuft.lines == usual_lines and 1 or 0)
      end
      assert(2 * usual > #found, "the tufts are the wrong size at " .. feet)
      fewest = math.min(fewest, #found)
    end
  end
  assert(fewest >= 25, fewest .. " tufts")
  assert(errors / count < 2, errors / count)
  look(m, { x = 3000, y = 800, z = 3000, heading = 0, pitch = -65 }, "ground_draw")
  assert(#tufts(m) >= 8, "the ground is bare in a dive")
  return ("at least %d in view, %.1f pixels out on average"):format(fewest, errors / count)
end

function checks.an_alien_grows_and_then_scatters()
  local m = stage.land_wave(stage.new())
  m:poke("alien_states", 0, string.rep("\255", 7))
  local at = game.position(m, 0)
  local function width()
    look(m, { x = at.x, y = 400, z = at.z - 1900, pitch = -5 }, "creatures_draw")
    local left, right = WIDTH, 0
    for y = 0, HEIGHT - 1 do
      for x = 0, WIDTH - 1 do
        if inked(m, x, y) then
          left, right = math.min(left, x), math.max(right, x)
        end
      end
    end
    return right - left + 1
  end
  local last = 0
  for _, state in ipairs{ 1, 8, 12, 16 } do
    m:poke("alien_states", state)
    assert(width() > last * 1.7, "no bigger in state " .. state)
    last = width()
  end
  m:poke("exploding_alien", 0)
  m:poke("explosion_ticks_left", 2)
  assert(width() > last * 1.2, "it did not scatter")
end

function checks.the_arrow_is_whole_in_level_flight()
  local m = stage.new()
  stage.fly(m, { x = 8000, y = 1500, z = 6300 })
  game.play(m, 5)
  local picture, red = m:picture(VIEW), 0
  for y = 0, HEIGHT - 1 do
    for x = WIDTH - 16, WIDTH - 1 do
      red = red + (picture:pixel(x, y) == BRIGHT_RED and 1 or 0)
    end
  end
  expect(red, 36, "the arrow's pixels")
end

function checks.an_alien_far_below_is_not_in_range()
  local function is_in_range(feet_up, pitch)
    local m = stage.land_wave(stage.new())
    m:poke("alien_states+1", string.rep("\255", 7))
    local at = game.position(m, 0)
    stage.fly(m, { x = at.x, y = feet_up, z = at.z - 1700, pitch = pitch })
    game.play(m, 5)
    return game.shows(m, "IN RANGE")
  end
  assert(is_in_range(300, -8) and not is_in_range(1900, -45))
end

function checks.a_hunt_is_smooth_and_no_frame_mixes_two_pictures()
  for _, flight in ipairs{ { "48k", 600 }, { "128k", 150 } } do
    local model, ticks = table.unpack(flight)
    local m = game.start(model)
    m:press("FIRE")
    local record = watch.start(m)
    pilot.take_off(m)
    for _ = 1, ticks do
      pilot.hunt(m)
    end
    local figures, median = watch.rates(record)
    print(("  %s: %s"):format(model, figures))
    assert(median >= 10)

    -- What the beam drew must be the whole of the last picture, or of the one before.
    local newer, older
    m:on({ pc = "picture_start" }, function()
      older, newer = newer, m:picture(VIEW_IN_MEMORY)
    end)
    m:hold("RIGHT")
    game.play(m, 4)
    for _ = 1, 300 do
      m:run{ frames = 1 }
      local drawn = m:picture(VIEW)
      assert(drawn == newer or drawn == older, "a frame flickered")
    end
  end
end

---Circles a point, looking in and firing, at a steep bank and with or without an explosion.
---@param m zx.Machine
---@param middle { x: integer, y: integer, z: integer }
---@return string figures
---@return integer frames that the slowest picture took
local function circle(m, middle)
  local height = m:peek_word("attacker_y")
  game.play(m, 3)
  local record = watch.start(m)
  m:hold("SPACE")
  for _, exploding in ipairs{ game.NOBODY, 0 } do
    for heading = 0, 359, 45 do
      for _, feet in ipairs{ 600, 1300, 2100, 3000 } do
        local east, north = math.sin(math.rad(heading)), math.cos(math.rad(heading))
        for _ = 1, 3 do
          stage.fly(m, {
            x = middle.x - math.floor(feet * east), y = middle.y,
            z = middle.z - math.floor(feet * north), heading = heading, roll = 60,
          })
          m:poke_word("attacker_y", height)
          m:poke("exploding_alien", exploding)
          m:poke("explosion_ticks_left", 9)
          game.play(m)
        end
      end
    end
  end
  return watch.rates(record), math.max(table.unpack(record.gaps))
end

---The attacker, coming down on the town.
---@return table machine
local function over_the_town()
  local m = stage.attack_from(250, 250)
  m:poke_word("attacker_y", 2700)
  return m
end

function checks.the_range_and_the_height_keep_up_in_the_busiest_view()
  local m, ranges, late = over_the_town(), {}, 0
  m:on({ pc = "panel_update_dials" }, function() late = late - 1 end)
  m:on({ pc = "view_show" }, function()
    table.insert(ranges, m:peek_word("target_feet"))
    local figures = m:text():match(("[^\n]*\n"):rep(21) .. "([^\n]*)")
    local shown = tonumber(figures:sub(14, 18):match("%d+$"))
    assert(#ranges < 3 or shown == ranges[#ranges] or shown == ranges[#ranges - 1], figures)
    assert(#ranges < 5 or tonumber(figures:sub(20, 23):match("%d+$")) > 400, figures)
    late = late + 1
  end)
  circle(m, TOWN)
  assert(late > 10, "no picture ran late")
end

function checks.the_range_of_an_alien_that_is_hit_is_not_left_showing()
  local m = stage.land_wave(stage.new())
  game.play(m, 3)
  assert(stage.shoot(m, m:peek("target_alien")))
  game.play(m, 4)
  expect(m:peek_word("target_feet"), 0, "the range")
end

function checks.the_busiest_views_keep_five_pictures_a_second()
  local figures, slowest = circle(over_the_town(), TOWN)
  print("  the attacker over the town: " .. figures)
  assert(slowest <= 9, "a picture of the town took " .. slowest .. " frames")

  -- The three fields around the bridge.
  local field = game.field(stage.new(), 7)
  local m = stage.attack_from(4 * field.x, 4 * field.z)
  m:poke("alien_states+1", 22, 21)
  m:poke("alien_fields", 7, 9, 5, 10, 13, 6, 3, 8)
  m:poke("feeding_slots", 1, 2)
  print("  three giants by the bridge: " .. circle(m, { x = field.x, y = 300, z = field.z }))
end

return checks
