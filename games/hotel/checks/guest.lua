-- Plays the hotel with the stick. It reads memory to see where things are, as a player would look.

local checking = require("games.runtime.checking")
local program = require("games.runtime.program")

local SPOT = { "thing", "number", "column", "row", "width", "height" }
local PANEL_CELLS = {
  VERA = { 1, 20 }, OTTO = { 5, 20 },
  LOOK = { 11, 19 }, USE = { 16, 19 },
  TAKE = { 11, 21 }, TALK = { 16, 21 },
  DROP = { 11, 23 }, THINK = { 16, 23 },
}

---@class Guest
---@field m zx.Machine
---@field hasty boolean Whether to put the pointer in place by a poke
---@field heard string The pages that the last command brought up, with single spaces
---@field words integer How many words have been read
---@field commands integer
---@field den integer? The eavesdropper's room, once it has been seen from the street
---@field on_page fun(words: integer)? Called while each page is on the screen
local Guest = {}
Guest.__index = Guest

--- The number of each label in words.txt that names a thing.
---@type table<string, integer>
Guest.things = {}
do
  local count = 0
  for line in io.lines("games/hotel/art/words.txt") do
    local label = line:match("^([%u_]+) .* | ")
    if label then
      count = count + 1
      Guest.things[label] = count
    end
  end
end

--- Loads the tape, and stops at the title.
---@param model string?
---@param with string?
---@return Guest
function Guest.arrive(model, with)
  local m = program.open("hotel", 6, model, with)
  m:run{ pc = "await_fire" }
  return setmetatable({ m = m, hasty = false, heard = "", words = 0, commands = 0 }, Guest)
end

---@return Guest
function Guest:clone()
  local copy = { m = self.m:clone(), hasty = self.hasty, heard = "", words = 0, commands = 0 }
  return setmetatable(copy, Guest)
end

--- Presses fire, and runs until the game takes notice.
function Guest:fire()
  local m = self.m
  if m:peek("controls_held") ~= 0 then
    m:run{ write = "controls_held", value = 0 }
  end
  m:hold("FIRE")
  m:run{ write = "controls_held", value = 0x10 }
  m:release()
  m:run{ pc = "controls_pressed" }
end

--- Reads every page, until the game wants a command or is back at its title.
function Guest:listen()
  local m, pages = self.m, {}
  local stops = { "take_turn", "await_fire", "page_is_turned", "show_page" }
  while true do
    local stop = m:name(m:run{ pc = stops }.pc)
    if stop == "show_page" then
      pages[#pages + 1] = m:read("phrase", 181):match("^[^\0]*")
    elseif stop == "page_is_turned" then
      local _, words = (pages[#pages] or ""):gsub("%S+", "")
      self.words = self.words + words
      if self.on_page then
        self.on_page(words)
      end
      self:fire()
    else
      break
    end
  end
  self.heard = table.concat(pages, " ")
end

--- Starts a game from the title, after waiting some frames, which decide the random numbers.
---@param wait integer
function Guest:check_in(wait)
  self.m:run{ frames = wait }
  self:fire()
  self:listen()
end

---@param column integer
---@param row integer
function Guest:point_at(column, row)
  local m, x, y = self.m, math.min(column * 8 + 3, 247), row * 8 + 3
  if self.hasty then
    m:poke("pointer_x", x)
    m:poke("pointer_y", y)
    return
  end
  while true do
    local across, down = x - m:peek("pointer_x"), y - m:peek("pointer_y")
    m:release()
    if math.abs(across) <= 2 and math.abs(down) <= 2 then
      return
    end
    if math.abs(across) > 2 then
      m:hold(across > 0 and "RIGHT" or "LEFT")
    end
    if math.abs(down) > 2 then
      m:hold(down > 0 and "DOWN" or "UP")
    end
    m:run{ frames = 1 }
    m:run{ t_states = 8000 }
  end
end

--- The spots on the stage that are a certain thing.
---@param label string
---@param number integer?
---@return table[]
function Guest:spots(label, number)
  local found = {}
  for _, spot in ipairs(self.m:records("spots", SPOT, self.m:peek("spot_count"))) do
    if spot.thing == Guest.things[label] and (not number or spot.number == number) then
      found[#found + 1] = spot
    end
  end
  return found
end

--- A cell of a thing on the stage that nothing else covers.
---@param label string
---@param number integer?
---@return integer column
---@return integer row
function Guest:find(label, number)
  local spot = assert(self:spots(label, number)[1], label .. " is not in " .. self:room())
  local probe = self.m:clone()
  for down = 0, spot.height - 1 do
    for across = 0, spot.width - 1 do
      local column = spot.column + (across + spot.width // 2) % spot.width
      local row = spot.row + (down + spot.height // 2) % spot.height
      probe:call("stage_spot_at", { a = column, l = row })
      if probe:registers().de == probe:address(spot) then
        return column, row
      end
    end
  end
  error(label .. " is hidden in " .. self:room())
end

---@param column integer
---@param row integer
function Guest:click_cell(column, row)
  self:point_at(column, row)
  self:fire()
  self:listen()
end

--- Fires on a verb, a portrait, or an item in the player's pockets.
---@param label string
function Guest:pick(label)
  local cell = PANEL_CELLS[label]
  if not cell then
    assert(self:holds(label), "the player has no " .. label)
    local before = self.m:read("item_holders", Guest.things[label])
    local _, pocket = before:gsub(string.char(self.m:peek("playing")), "%0")
    cell = { 20 + pocket % 4 * 3, 19 + pocket // 4 * 3 }
  end
  self:click_cell(cell[1], cell[2])
end

--- Fires on a thing in the room.
---@param label string
---@param number integer?
function Guest:click(label, number)
  self.commands = self.commands + 1
  self:click_cell(self:find(label, number))
end

--- Uses a verb, or an item, on a thing in the room.
---@param verb string
---@param label string
function Guest:apply(verb, label)
  self:pick(verb)
  self:click(label)
end

---@param words string What the last command must have brought up
function Guest:expect(words)
  return checking.expect_text(self.heard, words)
end

---@param label string
---@return boolean
function Guest:holds(label)
  return self.m:peek(self.m:address("item_holders") + Guest.things[label]) == self.m:peek("playing")
end

--- The identity of the room that a variable points to: by default, the shown one.
---@param pointer string?
---@return integer
function Guest:room(pointer)
  return self.m:peek_word(self.m:peek_word(pointer or "shown_room"))
end

--- Goes from a bedroom or a landing to a landing.
---@param floor integer
function Guest:ride_to(floor)
  if self:room() > 300 then
    self:click("HALL_DOOR")
  end
  if self:room() ~= floor then
    self:click("LIFT")
    self:click("BUTTON", floor)
  end
end

---@param number integer
function Guest:visit(number)
  if self:room() ~= number then
    self:ride_to(number // 100)
    self:click("ROOM_DOOR", number % 100)
  end
  assert(self:room() == number)
end

---@param number integer
function Guest:ring(number)
  self:click("TELEPHONE")
  for digit in tostring(number):gmatch("%d") do
    self:click("DIGIT", tonumber(digit))
  end
end

--- Takes ways out of the vaults, written as the letters L, R, F and N.
---@param route string
function Guest:explore(route)
  local ways = { L = "LEFT_ARCH", R = "RIGHT_ARCH", F = "FAR_ARCH", N = "NEAR_STEPS" }
  for letter in route:gmatch(".") do
    self:click(ways[letter])
  end
end

--- The bedrooms whose windows are lit in the view from outside, read from the screen.
---@return integer[]
function Guest:lit_windows()
  local lit = {}
  for floor = 3, 12 do
    for door = 1, 10 do
      if self.m:peek(0x5800 + (14 - floor) * 32 + 31 - 2 * door) == 0x70 then
        lit[#lit + 1] = floor * 100 + door
      end
    end
  end
  return lit
end

return Guest
