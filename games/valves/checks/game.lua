-- Starts the game, plays it a turn at a time, and reads its records.
local program = require("games.runtime.program")

local game = {}

game.CELL, game.LEVEL, game.FLOOR, game.CENTRE = 16, 12, 64, 128

-- As in things.h.
game.ROBOT, game.SPRING, game.EXTRA_LIFE = 1, 5, 12
game.CRATE, game.DRUM, game.LIFT = 14, 15, 17
game.FERRY_EAST, game.FERRY_NORTH = 18, 19
game.LOOSE_VALVE, game.SEATED_VALVE, game.SOCKET = 96, 100, 112
game.SOLID, game.DEADLY, game.MOVING, game.SCENERY = 0x01, 0x04, 0x10, 0x40
local THING_SIZE, MOVERS = 16, 20
game.ROBOT_INDEX, game.SLOT_INDICES, game.SPARKLE_INDEX = 19, { 17, 18 }, 16

-- By Heading, from 0.
game.HEADINGS = {
  [0] = { key = "RIGHT", du = 1, dv = 0, step = 1 },
  { key = "LEFT", du = -1, dv = 0, step = -1 },
  { key = "UP", du = 0, dv = 1, step = -16 },
  { key = "DOWN", du = 0, dv = -1, step = 16 },
}
game.JUMP, game.ACTION = "FIRE", "ENTER"

local PLACE = { "content", "start_u", "start_v", "start_z", "start_room", "u", "v", "z", "room" }

---@class Thing
---@field u integer the middle
---@field v integer
---@field z integer the base
---@field top integer
---@field half integer
---@field flags integer
---@field code integer
---@field heading integer
---@field rise integer
---@field address integer

---A machine at the menu.
---@param model string?
---@return zx.Machine
function game.open(model)
  local m = program.open("valves", 8, model)
  m:run { pc = "tune_step" }
  return m
end

---Presses fire at the menu, and stops before the first turn.
---@param m zx.Machine
---@param start integer? with `count`, the deal
---@param count integer?
---@return zx.Machine
function game.start(m, start, count)
  m:hold(game.JUMP)
  m:run { pc = "deal_places" }
  m:release()
  if start then
    m:poke("deal_start", start)
    m:poke("deal_count", count)
  end
  m:run { pc = "end_turn" }
  return m
end

---Goes from a game that is being lost, through the summary and the menu, into the next.
---@param m zx.Machine
function game.restart(m)
  m:release()
  m:run { pc = "wait_for_key" }
  m:press("ENTER")
  m:run { pc = "tune_step" }
  game.start(m)
end

local TURN_OR_END = { pc = { "end_turn", "summary_show", "ending_tell" } }

---Plays a turn with just these keys held, and returns whether the game goes on.
---@param m zx.Machine
---@param ... string
---@return boolean
function game.turn(m, ...)
  m:release()
  if ... then
    m:hold(...)
  end
  return m:run(TURN_OR_END).pc == m:address("end_turn")
end

---@param m zx.Machine
---@param count integer
---@param ... string
function game.turns(m, count, ...)
  for _ = 1, count do
    game.turn(m, ...)
  end
end

---The key that takes a thing nearer to a point, unless it is as near as a step can bring it.
---@param thing Thing
---@param u integer
---@param v integer
---@return string?
function game.key_towards(thing, u, v)
  local du, dv = u - thing.u, v - thing.v
  if math.abs(du) >= math.max(2, math.abs(dv)) then
    return du > 0 and "RIGHT" or "LEFT"
  elseif math.abs(dv) >= 2 then
    return dv > 0 and "UP" or "DOWN"
  end
  return nil
end

---@param m zx.Machine
---@param index integer
---@return Thing
function game.thing(m, index)
  local address = m:address("things") + THING_SIZE * index
  local u, u_high, v, _, z, top, flags, code, heading, rise =
    string.unpack("BBBBBBBBxxxxxxBb", m:read(address, THING_SIZE))
  local half = (u_high - u) // 2
  return {
    u = u + half, v = v + half, z = z, top = top, half = half,
    flags = flags, code = code, heading = heading, rise = rise, address = address,
  }
end

---@param m zx.Machine
---@return Thing
function game.robot(m)
  return game.thing(m, game.ROBOT_INDEX)
end

---Every thing in the room but the empty ones.
---@param m zx.Machine
---@return Thing[]
function game.things(m)
  local things = {}
  local last = (m:peek_word("things_end") - m:address("things")) // THING_SIZE - 1
  for index = MOVERS - m:peek("mover_count"), last do
    local thing = game.thing(m, index)
    if thing.code ~= 0 then
      table.insert(things, thing)
    end
  end
  return things
end

---The first thing whose code is one of the four from `family`.
---@param m zx.Machine
---@param family integer
---@return Thing?
function game.find(m, family)
  for _, thing in ipairs(game.things(m)) do
    if thing.code & ~3 == family then
      return thing
    end
  end
end

---@param m zx.Machine
---@return table[]
function game.places(m)
  return m:records("places", PLACE, 36)
end

---@param m zx.Machine
---@return table[]
function game.chambers(m)
  return m:records("chambers", { "room", "kind", "crew:bcd1" }, 24)
end

---@param m zx.Machine
---@return table[]
function game.rooms(m)
  return m:records("instances", { "number:word", "deck", "state" }, 128)
end

---The headings of a room's doors.
---@param room table one of `game.rooms`
---@return integer[]
function game.doors(room)
  local doors = {}
  for heading = 0, 3 do
    if room.state >> 4 + heading & 1 == 1 then
      table.insert(doors, heading)
    end
  end
  return doors
end

---Every room from the nearest to the furthest, each with the doors that lead there.
---@param m zx.Machine
---@return {room: integer, doors: integer[]}[]
function game.routes(m)
  local doors = {}
  for _, room in ipairs(game.rooms(m)) do
    doors[room.number] = game.doors(room)
  end
  local here = m:peek("room_number")
  local found, seen = { { room = here, doors = {} } }, { [here] = true }
  for _, route in ipairs(found) do
    for _, door in ipairs(doors[route.room]) do
      local beyond = route.room + game.HEADINGS[door].step
      if not seen[beyond] then
        seen[beyond] = true
        local longer = { table.unpack(route.doors) }
        table.insert(longer, door)
        table.insert(found, { room = beyond, doors = longer })
      end
    end
  end
  return found
end

---For tests: pokes a thing to a position.
---@param m zx.Machine
---@param thing Thing
---@param u integer
---@param v integer
---@param z integer
function game.move(m, thing, u, v, z)
  local half, changed = thing.half, 0x02
  m:poke(thing.address, u - half, u + half, v - half, v + half, z, z + thing.top - thing.z)
  m:poke(thing.address + 6, thing.flags | changed)
end

---For tests: brings the robot in by a door of any room.
---@param m zx.Machine
---@param room integer
---@param door integer the heading that leads out of it
---@return integer the T-states that it took
function game.visit(m, room, door)
  local way = game.HEADINGS[door]
  local robot = game.robot(m)
  local u, v = game.CENTRE - 80 * way.du - 8 * way.dv, game.CENTRE - 80 * way.dv - 8 * way.du
  game.move(m, robot, u, v, game.FLOOR)
  m:call("robot_cross")
  return m:call("enter_room", { a = room })
end

return game
