-- Steers the robot through a room with the stick and keys. Each move is tried on a clone of the
-- machine, and the clone that gets through plays on: as if a player rewound after every mistake.
local errands = require("errands")
local game = require("game")
local terrain = require("terrain")

local pilot = {}

local PAUSE_TURNS, MOVE_TURNS, RIDE_TURNS = 5, 30, 200
local MOST_TRIES = 400
local SPRING_RISE, FRESH_REST = 9, 10
-- A turn that has been spent counts for less than one to come, so the search presses on.
local PAST_WEIGHT, ERRAND_WEIGHT, REPEAT_WEIGHT = 0.5, 200, 2

---Whether a lift or ferry has just come to rest under a spot.
---@param m zx.Machine
---@param spot integer
---@return boolean
local function platform_is_at(m, spot)
  local u, v, z = terrain.point(spot)
  for index = game.ROBOT_INDEX + 1 - m:peek("mover_count"), game.SPARKLE_INDEX - 1 do
    local thing = game.thing(m, index)
    if thing.u == u and thing.v == v and thing.top == z then
      return thing.rise >= FRESH_REST -- the same byte is its timer
    end
  end
  return false
end

---@param m zx.Machine
---@param is_ready fun(): boolean
---@return boolean
local function wait_until(m, is_ready)
  local lives = m:peek("lives")
  for _ = 1, RIDE_TURNS do
    if is_ready() then
      return true
    elseif not game.turn(m) or m:peek("lives") < lives then
      break
    end
  end
  return false
end

---@param m zx.Machine
---@param ground string
---@param u integer
---@param v integer
---@param z integer
---@return boolean
local function has_arrived(m, ground, u, v, z)
  local robot = game.robot(m)
  local error = math.max(math.abs(robot.u - u), math.abs(robot.v - v))
  if ground == "spring" then
    return error <= 4 and robot.rise == SPRING_RISE
  end
  local is_level = robot.z == z or ground == "platform" and math.abs(robot.z - z) < game.LEVEL
  return error <= (ground == "firm" and 1 or 3) and is_level and m:peek("robot_stands") == 1
end

---@param m zx.Machine
---@param room Terrain
---@param move Move
---@return boolean
local function make_move(m, room, move)
  local u, v, z = terrain.point(move.to)
  local ground, lives, keys = room.ground[move.to], m:peek("lives"), {}
  if ground == "passing" then
    return wait_until(m, function()
      return game.robot(m).z == z
    end)
  elseif ground == "platform" then
    local has_come = wait_until(m, function()
      return platform_is_at(m, move.to)
    end)
    if move.kind == "ride" or not has_come then
      return has_come and game.robot(m).z >= z
    end
  end
  if move.kind == "hop" then
    local is_on_valve = errands.act_until(m, function()
      return game.robot(m).z == z - game.LEVEL and m:peek("boxes+2") == 0
    end)
    if not is_on_valve then
      return false
    end
    game.turn(m)
    keys = { game.JUMP, game.ACTION }
  elseif move.kind == "jump" then
    keys = { game.JUMP }
  end
  for _ = 1, MOVE_TURNS do
    table.insert(keys, game.key_towards(game.robot(m), u, v))
    if not game.turn(m, table.unpack(keys)) or m:peek("lives") < lives then
      break
    elseif has_arrived(m, ground, u, v, z) then
      return true
    end
    keys = {}
  end
  return false
end

---@class Stage
---@field errands Errand[] those that remain
---@field room Terrain
---@field turns table<integer, integer> to the first errand's goal
---@field can_hop boolean
---@field visits table<integer, integer> how often each spot has been tried

---Plans the first errand: on foot if it can be, then with a crate, then with a valve for a step.
---@param m zx.Machine
---@param spot integer
---@param list Errand[]
---@return Stage?
function pilot.plan(m, spot, list)
  local room = terrain.read(m)
  local goals = list[1].goals(m, room)
  local turns = room:distances(spot, goals)
  if turns then
    return { errands = list, room = room, turns = turns, can_hop = false, visits = {} }
  end
  local pushes = room:pushes(spot, goals)
  if pushes then
    local longer = {}
    for index, push in ipairs(pushes) do
      longer[index] = errands.push(push)
    end
    return pilot.plan(m, spot, table.move(list, 1, #list, #longer + 1, longer))
  end
  turns = m:read("boxes", 3) ~= "\0\0\0" and room:distances(spot, goals, true)
  if turns then
    return { errands = list, room = room, turns = turns, can_hop = true, visits = {} }
  end
end

---The spot where the robot is, or that it will step on from a doorway.
---@param m zx.Machine
---@return integer
function pilot.spot(m)
  local robot = game.robot(m)
  local west, east, south, north = m:read("walls", 4):byte(1, 4)
  robot.u = math.min(math.max(robot.u, west), east - 1)
  robot.v = math.min(math.max(robot.v, south), north - 1)
  return terrain.spot(robot)
end

---@class Try
---@field m zx.Machine
---@field stage Stage
---@field spot integer where it ends
---@field act fun(m: zx.Machine): boolean
---@field finishes boolean?
---@field spent number an estimate of the turns up to its end
---@field rank number

---Queues all that might be done from a spot.
---@param tries Try[]
---@param m zx.Machine
---@param stage Stage
---@param spot integer
---@param spent number
local function offer(tries, m, stage, spot, spent)
  local room, base = stage.room, PAST_WEIGHT * spent + ERRAND_WEIGHT * #stage.errands
  ---@param to integer
  ---@param turns integer
  ---@param act fun(m: zx.Machine): boolean
  ---@param finishes boolean?
  local function add(to, turns, act, finishes)
    local try = { m = m, stage = stage, spot = to, act = act, finishes = finishes }
    try.spent, try.rank = spent + turns, base + turns + stage.turns[to]
    table.insert(tries, try)
  end
  ---@param move Move
  local function add_move(move)
    add(move.to, move.turns, function(clone)
      return make_move(clone, room, move)
    end)
  end
  if pilot.spot(m) ~= terrain.spot(game.robot(m)) then -- in a doorway
    add_move { kind = "walk", to = spot, turns = 0 }
  else
    if stage.turns[spot] == 0 then
      add(spot, 0, stage.errands[1].finish, true)
    end
    for _, move in ipairs(room:moves_from(spot)) do
      if stage.turns[move.to] and (stage.can_hop or move.kind ~= "hop") then
        add_move(move)
      end
    end
  end
  if room.ground[spot] == "firm" then
    add(spot, PAUSE_TURNS, function(clone)
      game.turns(clone, PAUSE_TURNS)
      return game.robot(clone).z == game.robot(m).z
    end)
  end
end

---A spot grows less tempting each time that it is tried, so an enemy cannot hold up the search.
---@param tries Try[]
---@return Try?
local function take_best(tries)
  local best, best_rank = nil, math.huge
  for index, try in ipairs(tries) do
    local rank = try.rank + REPEAT_WEIGHT * (try.stage.visits[try.spot] or 0)
    if rank < best_rank then
      best, best_rank = index, rank
    end
  end
  local try = best and table.remove(tries, best)
  if try then
    try.stage.visits[try.spot] = (try.stage.visits[try.spot] or 0) + 1
  end
  return try
end

---Does the errands in order without losing a life, and returns the machine that did, if one can.
---@param start zx.Machine it is left as it is
---@param list Errand[]
---@return zx.Machine?
function pilot.run(start, list)
  local tries, seen, lives = {}, {}, start:peek("lives")
  local first = pilot.plan(start, pilot.spot(start), list)
  if first then
    offer(tries, start, first, pilot.spot(start), 0)
  end
  for _ = 1, MOST_TRIES do
    local try = take_best(tries)
    if not try then
      break
    end
    local m, stage, spot = try.m:clone(), try.stage, try.spot
    local is_done = try.act(m) and m:peek("lives") >= lives
    if is_done and try.finishes then
      if #stage.errands == 1 then
        return m
      end
      is_done = wait_until(m, function()
        return m:peek("robot_stands") == 1 and game.turn(m) and m:peek("robot_stands") == 1
      end) and m:peek("lives") >= lives
      spot = pilot.spot(m)
      stage = is_done and pilot.plan(m, spot, { table.unpack(stage.errands, 2) })
    end
    local moment = is_done and stage and ("%d %d %d"):format(#stage.errands, spot, m:frame() // 12)
    if moment and not seen[moment] then
      seen[moment] = true
      offer(tries, m, stage, spot, try.spent)
    end
  end
end

return pilot
