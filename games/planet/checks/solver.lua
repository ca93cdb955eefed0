-- Finds the way off the planet. It reads the map and the things from memory, knows only what a
-- player could learn of how exits open, and decides afresh each turn, since creatures interfere.

local dwindle = require("dwindle")
local THING, PAIR, CARRIED, NOWHERE = dwindle.THING, dwindle.PAIR, dwindle.CARRIED, dwindle.NOWHERE

local solver = { LAST_COMMAND = "WAVE DARK ROD" }

-- For each pair: what must be carried, and the command, in which % is the exit's direction.
-- Solid rock is left out, to show that no world needs it blasted.
local OPENERS = {
  [PAIR.HATCH] = { command = "OPEN %" },
  [PAIR.BOULDER] = { command = "PUSH %" },
  [PAIR.PLATE] = { tool = THING.LASER, command = "SHOOT %" },
  [PAIR.WEB] = { tool = THING.LAMP, command = "LIGHT %" },
  [PAIR.ROCKFALL] = { tool = THING.GOURD, command = "THROW GOURD" },
  [PAIR.DOOR] = { tool = THING.STATUE, command = "WAVE STATUE" },
  [PAIR.PANE] = { tool = THING.BOWL, command = "RUB BOWL" },
  [PAIR.GRILLE] = { tool = THING.KEY, command = "OPEN %" },
  [PAIR.ICE] = { tool = THING.SALT, command = "THROW SALT" },
}

local CARRY_LIMIT = 6
local ESSENTIAL = {
  [THING.DARK] = true, [THING.LAMP] = true, [THING.TIN] = true, [THING.MEAT] = true,
}

local WORDS = {}
for word, thing in pairs(THING) do
  WORDS[thing] = word
end

---@class View
---@field map table[]
---@field here integer
---@field places integer[]
---@field hideouts table<integer, integer> the fixture that each hidden thing is in

---@param game Game
---@return View
local function look(game)
  local view = { map = game:map(), here = game:get("here"), places = {}, hideouts = {} }
  for index, place in ipairs{ game.m:read("places", 21):byte(1, -1) } do
    view.places[index - 1] = place
  end
  view.hideouts[game:get("hidden")] = THING.LOCKER
  view.hideouts[game:get("hidden+1")] = THING.CAIRN
  return view
end

---@param view View
---@param thing integer
---@return integer
local function room_of(view, thing)
  local place = view.places[view.hideouts[thing] or thing]
  return place == CARRIED and view.here or place
end

---Searches outwards from here with a set of tools. Gives the first step towards each room that
---can be reached, and their number.
---@param view View
---@param tools table<integer, boolean>
---@return table<integer, table>, integer
local function explore(view, tools)
  local steps, queue = { [view.here] = {} }, { view.here }
  for _, room in ipairs(queue) do
    for direction = 0, 5 do
      local link = view.map[room][direction]
      local closed = link.type % 2 == 1
      local opener = closed and OPENERS[link.type // 2]
      local passable = not closed or opener and (not opener.tool or tools[opener.tool])
      if passable and not steps[link.to] then
        steps[link.to] = room == view.here and { direction = direction, opener = opener }
          or steps[room]
        table.insert(queue, link.to)
      end
    end
  end
  return steps, #queue
end

---@param view View
---@return table<integer, boolean>
local function load_of(view)
  local load = {}
  for thing = 0, THING.MANUAL do
    load[thing] = view.places[thing] == CARRIED or nil
  end
  return load
end

---A tool that is within reach and would bring more rooms within it.
---@param view View
---@param tools table<integer, boolean>
---@return integer?
local function useful_tool(view, tools)
  local steps, reach = explore(view, tools)
  for tool = THING.GOURD, THING.SALT do
    if not tools[tool] and steps[room_of(view, tool)] then
      local with_it = setmetatable({ [tool] = true }, { __index = tools })
      if select(2, explore(view, with_it)) > reach then
        return tool
      end
    end
  end
end

---How many rooms can be reached, fetching tools on the way.
---@param game Game
---@return integer
function solver.reachable(game)
  local view, tools = look(game), {}
  for tool in function() return useful_tool(view, tools) end do
    tools[tool] = true
  end
  return select(2, explore(view, tools))
end

---With full hands, the thing whose loss puts the fewest rooms out of reach.
---@param view View
---@return integer?
local function burden(view)
  local carried, choice, best = 0, nil, 0
  for thing = THING.MANUAL, 0, -1 do
    if view.places[thing] == CARRIED then
      local without = load_of(view)
      without[thing], carried = nil, carried + 1
      local reach = select(2, explore(view, without))
      if not ESSENTIAL[thing] and reach > best then
        choice, best = thing, reach
      end
    end
  end
  return carried == CARRY_LIMIT and choice or nil
end

---@param direction integer
---@return string
local function initial(direction)
  return dwindle.DIRECTIONS[direction]:sub(1, 1)
end

local fetch

---The next command on the way to a room, or nil on arrival.
---@param view View
---@param room integer
---@return string?
local function travel(view, room)
  local step = explore(view, load_of(view))[room]
  if not step then
    return fetch(view, assert(useful_tool(view, load_of(view)), "no way on"))
  end
  local command = step.opener and step.opener.command or "%"
  return step.direction and (command:gsub("%%", initial(step.direction)))
end

---The next command towards carrying a thing.
---@param view View
---@param thing integer
---@return string
function fetch(view, thing)
  local step, hideout = travel(view, room_of(view, thing)), view.hideouts[thing]
  if step then
    return step
  elseif hideout then
    return hideout == THING.LOCKER and "OPEN LOCKER" or "PUSH CAIRN"
  end
  local spare = burden(view)
  return spare and "DROP " .. WORDS[spare] or "GET " .. WORDS[thing]
end

---Takes an open exit to a room with no fizzing gourd. Failing that, throws something to distract
---the predator.
---@param view View
---@param fizzing boolean
---@return string
local function flee(view, fizzing)
  for direction = 0, 5 do
    local link = view.map[view.here][direction]
    if link.type % 2 == 0 and not (fizzing and view.places[THING.GOURD] == link.to) then
      return initial(direction)
    end
  end
  return "THROW LAMP"
end

---@param game Game
---@param view View
---@return string
local function pursue(game, view)
  local places = view.places
  if places[THING.LAMP] ~= CARRIED then
    return fetch(view, THING.LAMP)
  elseif game:get("lamp_lit") == 0 then
    return "LIGHT LAMP"
  elseif places[THING.DARK] == CARRIED then
    return travel(view, places[THING.SHIP]) or solver.LAST_COMMAND
  elseif game:get("fed") == 1 or places[THING.TREE] == NOWHERE then
    return fetch(view, THING.DARK)
  elseif places[THING.TIN] == CARRIED then
    return "OPEN TIN"
  elseif places[THING.MEAT] == CARRIED then
    return travel(view, places[THING.TREE]) or "THROW MEAT"
  end
  return fetch(view, places[THING.MEAT] == NOWHERE and THING.TIN or THING.MEAT)
end

---@param game Game
---@return string
local function next_command(game)
  local view, fizzing = look(game), game:get("fuse") > 0
  local command = fizzing and "I" or pursue(game, view)
  local in_danger = game:get("roof_loose") == 1 or game.m:read("jaws", 3):find("\1")
    or fizzing and view.places[THING.GOURD] == view.here
  local is_move = command:find("^[NSEWUD]$")
  return in_danger and not is_move and flee(view, fizzing) or command
end

---Plays until the attempt is over or only the last command is left. Returns the commands.
---@param game Game
---@return string[]
function solver.approach(game)
  local commands = {}
  while game:get("fate") == dwindle.FATE.ALIVE do
    local command, minute = next_command(game), game:get("minute")
    if command == solver.LAST_COMMAND then
      break
    end
    table.insert(commands, command)
    game:enter(command)
    assert(game:get("minute") == minute + 1, "not understood: " .. command)
  end
  return commands
end

---Returns the commands, and whether they won. It stops short of the ending, to save time.
---@param game Game
---@return string[], boolean
function solver.play(game)
  local commands = solver.approach(game)
  if game:get("fate") == dwindle.FATE.ALIVE then
    table.insert(commands, solver.LAST_COMMAND)
    game:hammer(solver.LAST_COMMAND)
    game.m:hold("ENTER")
    game.m:run{ pc = "exam_verdict" }
  end
  return commands, game:get("fate") == dwindle.FATE.ESCAPED
end

return solver
