-- Chooses the walkthrough's way round the ship: always to the nearest useful valve or socket.
local errands = require("errands")
local game = require("game")
local pilot = require("pilot")

local tour = {}

-- Rooms whose valve proved to be out of reach without another for a step.
local needs_step = {}

---What is worth doing, by room.
---@param m zx.Machine
---@return table<integer, Errand>
local function jobs(m)
  local carried, load, seated, wanted, found = {}, 0, {}, { [0] = 0, 0, 0, 0 }, {}
  for _, code in ipairs { m:read("boxes", 3):byte(1, 3) } do
    if code ~= 0 then
      carried[code & 3], wanted[code & 3], load = true, wanted[code & 3] - 1, load + 1
    end
  end
  for _, place in ipairs(game.places(m)) do
    seated[place.room] = seated[place.room] or place.content & ~3 == game.SEATED_VALVE
  end
  for _, chamber in ipairs(game.chambers(m)) do
    if not seated[chamber.room] then
      wanted[chamber.kind] = wanted[chamber.kind] + 1
      found[chamber.room] = carried[chamber.kind] and errands.seat
    end
  end
  for _, place in ipairs(game.places(m)) do
    local is_wanted = place.content & ~3 == game.LOOSE_VALVE and wanted[place.content & 3] > 0
    if is_wanted and load < 3 and (load > 0 or not needs_step[place.room]) then
      found[place.room] = errands.take
    end
  end
  return found
end

---@param m zx.Machine
---@param list Errand[]
---@return zx.Machine
local function must(m, list)
  return assert(pilot.run(m, list), ("stuck in room %02X"):format(m:peek("room_number")))
end

---Goes to take or seat one valve, and out of that room by the door it came in.
---@param m zx.Machine
---@return zx.Machine, integer the rooms that it entered
function tour.next_valve(m)
  local worth_doing = jobs(m)
  for _, route in ipairs(game.routes(m)) do
    local job = worth_doing[route.room]
    if job then
      for _, door in ipairs(route.doors) do
        m = must(m, { errands.leave(door) })
      end
      local is_last = job == errands.seat and m:peek_bcd("chambers_activated", 1) == 23
      local way_out = errands.leave(game.robot(m).heading ~ 1)
      local list = is_last and { job } or { job, way_out }
      if job == errands.take and not pilot.plan(m, pilot.spot(m), list) then
        needs_step[route.room], list = true, { way_out }
      end
      return must(m, list), #route.doors + #list - 1
    end
  end
  error("no valve is left to take or to seat")
end

return tour
