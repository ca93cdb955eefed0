-- Times the ticks and the pictures of a running game, and fails if one is late or torn.
local game = require("game")
local program = require("games.runtime.program")

local watch = {}

local FRAMES_PER_SECOND = program.FRAMES_PER_SECOND
local SLOWEST_FRAMES = 10
-- T-states into a frame at which the beam starts on the view's first line and on its last.
local BEAM = { ["48k"] = { 16128, 40992 }, ["128k"] = { 16186, 41494 } }

---@param m zx.Machine
---@return { gaps: integer[], ticks: integer } record the frames between pictures, and a count
function watch.start(m)
  local record, beam = { gaps = {}, ticks = 0 }, BEAM[m:model()]
  local last_tick, last_picture, stopped
  m:on({ pc = { "simulation_run", "simulation_stop" } }, function(event)
    last_tick, last_picture, stopped = nil, nil, event.pc == m:address("simulation_stop")
  end)
  m:on({ pc = "tick" }, function()
    assert(not last_tick or m:frame() - last_tick == game.FRAMES_PER_TICK, "a tick out of time")
    last_tick, record.ticks = m:frame(), record.ticks + 1
  end)
  m:on({ pc = "view_show" }, function()
    assert(m:t_states("frame") >= beam[1], "a copy began ahead of the beam")
    if last_picture then
      assert(m:frame() - last_picture <= SLOWEST_FRAMES, "a picture took too long")
      -- The raid on the town is no part of a flight.
      if not stopped then
        table.insert(record.gaps, m:frame() - last_picture)
      end
    end
    last_picture = m:frame()
  end)
  m:on({ pc = "picture_start" }, function()
    if last_picture and m:frame() > last_picture then
      assert(m:t_states("frame") <= beam[2], "the beam caught up with a copy")
    end
  end)
  return record
end

---@param record { gaps: integer[] }
---@return string figures
---@return number median pictures a second
function watch.rates(record)
  local gaps, frames, on_time = record.gaps, 0, 0
  table.sort(gaps)
  for _, gap in ipairs(gaps) do
    frames = frames + gap
    on_time = on_time + (gap <= game.FRAMES_PER_TICK and 1 or 0)
  end
  local median = FRAMES_PER_SECOND / gaps[#gaps // 2 + 1]
  return ("%d pictures; a second: median %.1f, mean %.1f, worst %.1f; %.0f%% within a tick"):format(
    #gaps, median, FRAMES_PER_SECOND * #gaps / frames, FRAMES_PER_SECOND / gaps[#gaps],
    100 * on_time / #gaps), median
end

return watch
