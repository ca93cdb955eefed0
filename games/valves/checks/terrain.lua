-- A room as cells and levels: where the robot can stand, and the moves that lead from there.
-- It knows nothing of enemies or timing, which pilot.lua finds out by trying.
local game = require("game")

local terrain = {}
local Terrain = {}
Terrain.__index = Terrain

local LEVELS = 8 -- a spot is its cell times this, plus its level
local ROW = 16 -- a cell is its U plus this times its V, both in cells
local CELL_STEPS = { [0] = 1, -1, ROW, -ROW }
local LIFT_TOP = 4
-- In half levels: the robot, and the room that it needs over a jump, a valve and a spring.
local BODY, JUMP, HOP, BOUNCE = 4, 8, 10, 12

---@class Terrain
---@field filled table<integer, integer> for each cell inside the walls, a bit for each half level
---@field ground table<integer, string> for each spot, what the robot would stand on
---@field rides table<integer, integer[]> for a spot on a lift or ferry, where that goes
---@field crates integer[] the spots that they stand on
---@field moves table<integer, Move[]>

---@class Move
---@field kind "walk"|"jump"|"hop"|"bounce"|"ride"
---@field from integer
---@field to integer
---@field turns integer an estimate

---@param point {u: integer, v: integer, z: integer}
---@return integer
function terrain.spot(point)
  local cell = point.u // game.CELL + point.v // game.CELL * ROW
  return cell * LEVELS + (point.z - game.FLOOR) // game.LEVEL
end

---@param spot integer
---@return integer u, integer v, integer z
function terrain.point(spot)
  local cell, half = spot // LEVELS, game.CELL // 2
  local z = game.FLOOR + spot % LEVELS * game.LEVEL
  return cell % ROW * game.CELL + half, cell // ROW * game.CELL + half, z
end

---@param spot integer
---@param heading integer
---@return integer
function terrain.beside(spot, heading)
  return spot + CELL_STEPS[heading] * LEVELS
end

---Whether a spot's cell is empty between two heights, in half levels above the spot.
---@param spot integer
---@param low integer
---@param high integer
---@return boolean
function Terrain:is_clear(spot, low, high)
  local filled = self.filled[spot // LEVELS]
  return filled ~= nil and filled >> spot % LEVELS * 2 & (1 << high) - (1 << low) == 0
end

---Adds a box one level high, or takes it away.
---@param spot integer
---@param ground string?
function Terrain:toggle(spot, ground)
  local cell = spot // LEVELS
  self.filled[cell] = self.filled[cell] ~ 3 << spot % LEVELS * 2
  self.ground[spot + 1] = ground
  self.moves = {}
end

---@param thing Thing
function Terrain:add_ferry(thing)
  local stops = {}
  for way = 0, 1 do
    local heading, stop = (thing.code - game.FERRY_EAST) * 2 + way, terrain.spot(thing)
    while self:is_clear(terrain.beside(stop, heading), 0, 2) do
      stop = terrain.beside(stop, heading)
    end
    stops[way] = stop + 1
    self.ground[stop + 1] = "platform"
  end
  self.rides[stops[0]], self.rides[stops[1]] = { stops[1] }, { stops[0] }
end

---@param thing Thing
function Terrain:add_lift(thing)
  local floor = terrain.spot(thing) // LEVELS * LEVELS
  self.ground[floor] = nil
  for level = 1, LIFT_TOP do
    self.ground[floor + level] = (level == 1 or level == LIFT_TOP) and "platform" or "passing"
    self.rides[floor + level] = level == LIFT_TOP and { floor + 1 } or { floor + level + 1 }
  end
end

---@param thing Thing
function Terrain:add(thing)
  local spot = terrain.spot(thing)
  if thing.flags & game.DEADLY ~= 0 then
    if thing.flags & game.SCENERY ~= 0 then
      local bits = thing.top - thing.z < game.LEVEL and 1 or 3
      self.filled[spot // LEVELS] = self.filled[spot // LEVELS] | bits << spot % LEVELS * 2
    end
  elseif thing.code == game.SPRING then
    self:toggle(spot, "spring")
  else
    self:toggle(spot, thing.flags & game.MOVING ~= 0 and "belt" or "firm")
    if thing.code == game.CRATE or thing.code == game.DRUM then
      table.insert(self.crates, spot)
    end
  end
end

---The room as it now is.
---@param m zx.Machine
---@return Terrain
function terrain.read(m)
  local self = { filled = {}, ground = {}, rides = {}, crates = {}, moves = {} }
  setmetatable(self, Terrain)
  local west, east, south, north = m:read("walls", 4):byte(1, 4)
  for u = west, east - 1, game.CELL do
    for v = south, north - 1, game.CELL do
      local spot = terrain.spot { u = u, v = v, z = game.FLOOR }
      self.filled[spot // LEVELS], self.ground[spot] = 0, "firm"
    end
  end
  local ferries = {}
  for _, thing in ipairs(game.things(m)) do
    if thing.code == game.LIFT then
      self:add_lift(thing)
    elseif thing.code == game.FERRY_EAST or thing.code == game.FERRY_NORTH then
      table.insert(ferries, thing)
    elseif thing.flags & game.SOLID ~= 0 and thing.code ~= game.ROBOT then
      self:add(thing)
    end
  end
  for _, ferry in ipairs(ferries) do
    self:add_ferry(ferry)
  end
  return self
end

---Where something that enters a spot's cell at that height would come to rest, if safely.
---@param spot integer
---@return integer?
function Terrain:landing(spot)
  for below = spot, spot - spot % LEVELS, -1 do
    if not self:is_clear(below, 0, 2) then
      return nil
    elseif self.ground[below] and self.ground[below] ~= "passing" then
      return below
    end
  end
end

---Adds the leaps along a heading that rise at most `climb` levels, and need `headroom`.
---@param moves Move[]
---@param kind string
---@param from integer
---@param heading integer
---@param climb integer
---@param headroom integer
function Terrain:add_leaps(moves, kind, from, heading, climb, headroom)
  local over = from
  for distance = 1, kind == "hop" and 1 or 3 do
    if not self:is_clear(over, 1, headroom) then
      return
    end
    local is_over_thorns = not self:is_clear(over, 0, 1)
    over = terrain.beside(over, heading)
    local to = self:landing(over + climb)
    local too_far = distance == 3 and (to == over + climb or is_over_thorns)
    if to and not too_far and self:is_clear(over, 2 * climb, headroom) then
      table.insert(moves, { kind = kind, from = from, to = to, turns = 2 * headroom + distance })
    end
  end
end

---@param from integer
---@return Move[]
function Terrain:moves_from(from)
  if self.moves[from] then
    return self.moves[from]
  end
  local moves = {}
  for _, to in ipairs(self.rides[from] or {}) do
    table.insert(moves, { kind = "ride", from = from, to = to, turns = 20 })
  end
  for heading = 0, 3 do
    local beside = terrain.beside(from, heading)
    if self.ground[from] == "spring" then
      self:add_leaps(moves, "bounce", from, heading, 3, BOUNCE)
    else
      local to = self:is_clear(beside, 0, BODY) and self:landing(beside)
      if to then
        table.insert(moves, { kind = "walk", from = from, to = to, turns = 5 + 2 * (beside - to) })
      end
      self:add_leaps(moves, "jump", from, heading, 1, JUMP)
      if self.ground[beside + 2] and self.ground[from] == "firm" then
        self:add_leaps(moves, "hop", from, heading, 2, HOP)
      end
    end
  end
  self.moves[from] = moves
  return moves
end

---Every spot that can be reached, with the moves that arrive there.
---@param start integer
---@param can_hop boolean? whether there is a valve to use as a step
---@return table<integer, Move[]>
function Terrain:reach(start, can_hop)
  local arrivals, queue = { [start] = {} }, { start }
  for _, spot in ipairs(queue) do
    for _, move in ipairs(self:moves_from(spot)) do
      if can_hop or move.kind ~= "hop" then
        if not arrivals[move.to] then
          arrivals[move.to] = {}
          table.insert(queue, move.to)
        end
        table.insert(arrivals[move.to], move)
      end
    end
  end
  return arrivals
end

---The estimated turns to the nearest goal from every spot on the way, if there is a way.
---@param start integer
---@param goals integer[]
---@param can_hop boolean?
---@return table<integer, integer>?
function Terrain:distances(start, goals, can_hop)
  local arrivals, turns, queue = self:reach(start, can_hop), {}, {}
  for _, goal in ipairs(goals) do
    if arrivals[goal] then
      turns[goal] = 0
      table.insert(queue, goal)
    end
  end
  for _, spot in ipairs(queue) do
    for _, move in ipairs(arrivals[spot]) do
      if turns[spot] + move.turns < (turns[move.from] or math.huge) then
        turns[move.from] = turns[spot] + move.turns
        table.insert(queue, move.from)
      end
    end
  end
  return turns[start] and turns or nil
end

---@class Push
---@field from integer where the robot stands
---@field heading integer
---@field before Push?

---The last of the fewest pushes of one crate that open a way to a goal.
---@param crate integer
---@param start integer
---@param goals integer[]
---@return Push?
function Terrain:pushes_of(crate, start, goals)
  local queue, seen, found = { { crate = crate, robot = start } }, { [crate] = true }, nil
  self:toggle(crate)
  for _, state in ipairs(queue) do
    self:toggle(state.crate, "firm")
    local arrivals = self:reach(state.robot)
    for _, goal in ipairs(goals) do
      found = found or arrivals[goal] and state.push
    end
    for heading = 0, 3 do
      local from = terrain.beside(state.crate, heading ~ 1)
      local to = self:landing(terrain.beside(state.crate, heading))
      if arrivals[from] and to and not seen[to] then
        seen[to] = true
        local push = { from = from, heading = heading, before = state.push }
        table.insert(queue, { crate = to, robot = from, push = push })
      end
    end
    self:toggle(state.crate)
    if found then
      break
    end
  end
  self:toggle(crate, "firm")
  return found or nil
end

---The pushes, in order, that open a way to a goal, if any do.
---@param start integer
---@param goals integer[]
---@return Push[]?
function Terrain:pushes(start, goals)
  for _, crate in ipairs(self.crates) do
    local pushes, push = {}, self:pushes_of(crate, start, goals)
    while push do
      table.insert(pushes, 1, push)
      push = push.before
    end
    if #pushes > 0 then
      return pushes
    end
  end
end

return terrain
