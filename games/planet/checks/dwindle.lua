-- Drives the game for the other scripts: types at it, reads its variables and hears what it says.

local program = require("games.runtime.program")

local dwindle = {
  COLUMNS = 42,
  CARRIED = 0xFE,
  NOWHERE = 0xFF,
  DIRECTIONS = { [0] = "NORTH", "SOUTH", "EAST", "WEST", "UP", "DOWN" },
}

---Numbers the words of a list from 0, as a C enum does.
---@param names string
---@return table<string, integer>
local function enum(names)
  local numbers, count = {}, 0
  for name in names:gmatch("%S+") do
    numbers[name], count = count, count + 1
  end
  return numbers
end

dwindle.FATE = enum("WAITING ALIVE ESCAPED KILLED MUTATED RESIGNED")
dwindle.PAIR = enum("ROCK HATCH BOULDER PLATE WEB ROCKFALL DOOR PANE GRILLE ICE")
dwindle.THING = enum([[DARK GOURD LAMP LASER STATUE BOWL KEY SALT TIN PALE FORKED MEAT MANUAL
  SHIP LOCKER CAIRN TREE HOUND CENTIPEDE FILCHER SHAMBLER]])

local ROOM_BYTES = 15
-- Everything that a command can change, with its size.
local STATE = {
  { "rooms", 48 * ROOM_BYTES }, { "places", 21 }, { "hidden", 2 }, { "jaws", 3 }, { "fed", 3 },
  { "here", 1 }, { "minute", 1 }, { "fate", 1 }, { "lamp_lit", 1 }, { "manual_page", 1 },
  { "fuse", 1 }, { "roof_loose", 1 }, { "random_seed", 2 }, { "attempt", 1 },
}
local KEYS = { [" "] = "SPACE", ["\n"] = "ENTER", ["\b"] = "CAPS+0" }

---@class Game
---@field m zx.Machine
---@field lines string[]? what has been printed since `listen`
local Game = {}
Game.__index = Game

---The game at its title.
---@param model string?
---@return Game
function dwindle.open(model)
  local m = program.open("planet", 6, model)
  m:run{ pc = "play_tune" }
  return setmetatable({ m = m }, Game)
end

---@return Game
function Game:clone()
  return setmetatable({ m = self.m:clone() }, Game)
end

---@param address integer
---@return string
function Game:string_at(address)
  return (self.m:read(address, 400):match("^[^\0]*"))
end

---Starts keeping the lines that are printed.
---@return Game
function Game:listen()
  self.lines = {}
  self.m:on({ pc = "console_new_line" }, function()
    table.insert(self.lines, self:string_at(self.m:peek_word("console_line")))
  end)
  return self
end

---Types a key in every frame, each going down as the last comes up.
---@param text string
function Game:hammer(text)
  local last
  self.m:run{ frames = 1 } -- keys are read as a frame begins
  for character in text:gmatch(".") do
    local key = KEYS[character] or character:upper()
    if key == last then
      self.m:run{ frames = 1 }
    end
    self.m:hold(key)
    self.m:run{ frames = 1 }
    self.m:release()
    last = key
  end
end

---Types a line, passes any pauses, and stops as the next prompt begins. While listening, returns
---the reply as one line.
---@param line string
---@return string?
function Game:enter(line)
  local before, pause = self.lines and #self.lines, self.m:address("keys_wait")
  if line == "" then
    self.m:run{ frames = 1 } -- for the last ENTER to be seen to rise
  end
  self:hammer(line)
  self.m:hold("ENTER")
  self.m:run{ pc = "console_mark_read" }
  self.m:release()
  while self.m:run{ pc = { "read_line", pause } }.pc == pause do
    self.m:run{ frames = 2 }
    self.m:hold("SPACE")
    self.m:run{ pc = "keys_next" }
    self.m:release()
  end
  return before and table.concat(self.lines, " ", before + 2)
end

---What is on the screen once the game is waiting.
---@return string
function Game:screen()
  self.m:run{ pc = "keys_idle" }
  return self.m:text()
end

---From the title, a copy that has reached the first prompt of a world.
---@param number integer
---@return Game
function Game:world(number)
  local game = self:clone()
  game:hammer("\n")
  game:enter(tostring(number))
  return game
end

---@param name string
---@return integer
function Game:get(name)
  return self.m:peek(name)
end

---@param thing integer
---@return integer
function Game:place(thing)
  return self.m:peek("places+" .. thing)
end

---@param thing integer
---@param place integer
function Game:put(thing, place)
  self.m:poke("places+" .. thing, place)
end

---@param room integer
---@param direction integer
---@return string
local function link_address(room, direction)
  return "rooms+" .. room * ROOM_BYTES + 2 * direction
end

---Where a link leads, and its type.
---@param room integer
---@param direction integer
---@return integer, integer
function Game:link(room, direction)
  return self.m:read(link_address(room, direction), 2):byte(1, 2)
end

---Makes a link of some type between two rooms, at both ends.
---@param room integer
---@param direction integer
---@param to integer
---@param type integer
function Game:join(room, direction, to, type)
  self.m:poke(link_address(room, direction), to, type)
  self.m:poke(link_address(to, direction ~ 1), room, type)
end

---@param room integer
function Game:seal_shafts(room)
  self.m:poke(link_address(room, 4), dwindle.NOWHERE, 1, dwindle.NOWHERE, 1)
end

---@param room integer
---@param scene integer
function Game:set_scene(room, scene)
  self.m:poke(link_address(room, 6), scene) -- it follows the six links
end

---@return string
function Game:room_bytes()
  return self.m:read("rooms", 48 * ROOM_BYTES)
end

---Each room's `scene`, and its links by direction, from room 0.
---@return table[]
function Game:map()
  local bytes, rooms = self:room_bytes(), {}
  for room = 0, 47 do
    local record = { bytes:byte(room * ROOM_BYTES + 1, (room + 1) * ROOM_BYTES) }
    rooms[room] = { scene = record[13] }
    for direction = 0, 5 do
      rooms[room][direction] = { to = record[2 * direction + 1], type = record[2 * direction + 2] }
    end
  end
  return rooms
end

---@return string
function Game:state()
  local parts = {}
  for index, variable in ipairs(STATE) do
    parts[index] = self.m:read(variable[1], variable[2])
  end
  return table.concat(parts)
end

return dwindle
