-- Whole worlds: their shape, their solution and their transcripts.

local dwindle, solver = require("dwindle"), require("solver")
local T_STATES_PER_SECOND = require("games.runtime.program").T_STATES_PER_SECOND
local SCENES = 62
local WORLDS = (os.getenv("ZEDEX_SLOW") or "") == "" and 50 or 1000

local checks = {}

---Links are two-way, compass links wrap, shafts do not, and no two rooms look alike.
---@param map table[]
local function check_shape(map)
  local scenes = {}
  for room = 0, 47 do
    local level, row, column = room // 16 * 16, room // 4 % 4, room % 4
    local neighbours = {
      [0] = level + (row - 1) % 4 * 4 + column,
      level + (row + 1) % 4 * 4 + column,
      level + row * 4 + (column + 1) % 4,
      level + row * 4 + (column - 1) % 4,
      room - 16,
      room + 16,
    }
    for direction = 0, 5 do
      local link = map[room][direction]
      if direction < 4 or link.to ~= dwindle.NOWHERE then
        local back = map[link.to][direction ~ 1]
        assert(link.to == neighbours[direction] and back.to == room and back.type == link.type)
      end
    end
    assert(not scenes[map[room].scene])
    scenes[map[room].scene] = true
  end
end

---Reaches a world's first prompt. Also returns the seconds for which the briefing is up before
---the world is ready.
---@param title Game
---@param number integer
---@return Game, number
local function timed_world(title, number)
  local game, times = title:clone(), {}
  game.m:on({ pc = { "generate_world", "console_pause" } }, function()
    table.insert(times, game.m:t_states())
  end)
  game:hammer("\n")
  game:enter(tostring(number))
  game.m:off()
  return game, (times[2] - times[1]) / T_STATES_PER_SECOND
end

function checks.every_world_is_connected_and_the_solver_escapes(title)
  local seen, fewest, most, total, slowest = {}, math.huge, 0, 0, 0
  for number = 0, WORLDS - 1 do
    local game, seconds = timed_world(title, number)
    local name, rooms = "world " .. number, game:room_bytes()
    assert(not seen[rooms], name .. " is a repeat")
    seen[rooms] = true
    check_shape(game:map())
    assert(solver.reachable(game) == 48, name .. " is not connected")
    local commands, won = solver.play(game)
    assert(won and #commands < 240, name .. " was lost: " .. table.concat(commands, ", "))
    fewest, most = math.min(fewest, #commands), math.max(most, #commands)
    total, slowest = total + #commands, math.max(slowest, seconds)
  end
  assert(slowest < 3, "a world took longer to make than the briefing does to glance at")
  return ("%d worlds in %d to %d turns, %.0f on average; the slowest took %.2f s to make"):format(
    WORLDS, fewest, most, total / WORLDS, slowest)
end

function checks.a_number_and_commands_repeat_the_transcript(title)
  local first = title:world(11):listen()
  local commands = solver.approach(first)

  -- The second time is a later attempt, after other play, at another pace.
  local second = title:world(12)
  solver.approach(second)
  for _, line in ipairs{ "X MANUAL", "QUIT", "YES", "11" } do
    second:enter(line)
  end
  second:listen()
  for index, command in ipairs(commands) do
    second.m:run{ frames = 1 + index % 7 }
    second:enter(command)
  end
  assert(table.concat(first.lines, "\n") == table.concat(second.lines, "\n"))
  return #first.lines .. " lines"
end

function checks.no_line_is_too_wide_or_splits_a_word(title)
  local game, words = title:world(0):listen(), {}
  local program = game.m:read("start", game.m:address("row_draw") - game.m:address("start"))
  for word in program:gmatch("%a%a+") do
    words[word:upper()] = true
  end
  solver.approach(game)

  -- Every description, whole and in order, and on the screen as it is in the transcript.
  local room = game:get("here")
  game:put(dwindle.THING.HOUND, dwindle.NOWHERE)
  game:put(dwindle.THING.CENTIPEDE, dwindle.NOWHERE)
  for scene = 0, SCENES - 1 do
    game:set_scene(room, scene)
    game.m:poke("roof_loose", 0)
    local asked = game.m:clone()
    asked:call("room_description", { a = room })
    local description, first = game:string_at(asked:registers().de), #game.lines + 2
    assert(game:enter("L"):find(description, 1, true), description)
    assert(game:screen():find(table.concat(game.lines, "\n", first), 1, true), description)
  end

  for _, line in ipairs(game.lines) do
    assert(#line <= dwindle.COLUMNS, line)
    for word in line:gsub("^>.*", ""):gmatch("%a+") do
      assert(#word == 1 or words[word:upper()], word)
    end
  end
  return #game.lines .. " lines"
end

return checks
