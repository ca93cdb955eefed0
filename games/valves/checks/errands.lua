-- What the robot may be sent to do in a room: where it must stand, and what it then presses.
local game = require("game")
local terrain = require("terrain")

local errands = {}

local MOST_PRESSES, SEATING_TURNS = 8, 90

---@class Errand
---@field goals fun(m: zx.Machine, room: Terrain): integer[]
---@field finish fun(m: zx.Machine): boolean

---@param m zx.Machine
---@return Thing?
local function first_item(m)
  local item = game.thing(m, game.SLOT_INDICES[1])
  return item.code ~= 0 and item or nil
end

---Presses the action key until `is_done`.
---@param m zx.Machine
---@param is_done fun(): boolean
---@return boolean
function errands.act_until(m, is_done)
  for _ = 1, MOST_PRESSES do
    if not game.turn(m, game.ACTION) or is_done() then
      return true
    end
    game.turn(m)
  end
  return false
end

---The two cells just inside a door.
---@param m zx.Machine
---@param door integer
---@return integer[]
function errands.threshold(m, door)
  local edge = m:peek(m:address("walls") + (door ~ 1)) - 1 + door % 2
  local spots = {}
  for index, along in ipairs { game.CENTRE - 1, game.CENTRE } do
    local u, v = door < 2 and edge or along, door < 2 and along or edge
    spots[index] = terrain.spot { u = u, v = v, z = game.FLOOR }
  end
  return spots
end

---@param door integer
---@return Errand
function errands.leave(door)
  return {
    goals = function(m)
      return errands.threshold(m, door)
    end,
    finish = function(m)
      local room = m:peek("room_number")
      for _ = 1, 8 do
        game.turn(m, game.HEADINGS[door].key)
        if m:peek("room_number") ~= room then
          return true
        end
      end
      return false
    end,
  }
end

---@param push Push
---@return Errand
function errands.push(push)
  return {
    goals = function()
      return { push.from }
    end,
    finish = function(m)
      game.turns(m, 2, game.HEADINGS[push.heading].key)
      game.turns(m, 14) -- for it to glide a cell, and perhaps to fall
      return true
    end,
  }
end

---Takes the room's only item, which is a valve.
---@type Errand
errands.take = {
  goals = function(m)
    local spot = terrain.spot(assert(first_item(m)))
    local spots = { spot + 1 }
    for heading = 0, 3 do
      for level = -1, 1 do
        table.insert(spots, terrain.beside(spot, heading) + level)
      end
    end
    return spots
  end,
  finish = function(m)
    local valve, robot = first_item(m), game.robot(m)
    if valve and math.max(math.abs(valve.u - robot.u), math.abs(valve.v - robot.v)) > game.CELL then
      game.turn(m, game.key_towards(robot, valve.u, valve.v))
    end
    return errands.act_until(m, function()
      return not first_item(m)
    end)
  end,
}

---The socket's top, and the spots in line with it from which a valve would creep there.
---@param m zx.Machine
---@param room Terrain
---@return integer[]
local function socket_spots(m, room)
  local top = terrain.spot(assert(game.find(m, game.SOCKET))) + 1
  local spots = { top }
  for heading = 0, room:is_clear(top, 0, 6) and -1 or 3 do
    local spot = terrain.beside(top, heading)
    while room.ground[spot] and room:is_clear(spot, 0, 2) do
      table.insert(spots, spot)
      spot = terrain.beside(spot, heading)
    end
  end
  return spots
end

---Seats a carried valve in the room's socket.
---@type Errand
errands.seat = {
  goals = socket_spots,
  finish = function(m)
    local kind, before = game.find(m, game.SOCKET).code & 3, m:peek("chambers_activated")
    errands.act_until(m, function()
      local item = first_item(m)
      return item ~= nil and item.code & 3 == kind
    end)
    for _ = 1, SEATING_TURNS do
      if m:peek("chambers_activated") ~= before then
        return true
      end
      game.turn(m)
    end
    return false
  end,
}

return errands
