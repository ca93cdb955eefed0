-- Judges the screen by casting a ray through each pixel, which is not how the game sorts things.
local game = require("game")

local picture = {}

local VIEW_LINES, BACKDROP, ART = 168, 0x5B00, 12

---@param x integer
---@param y integer
---@return integer
local function screen_address(x, y)
  return 0x4000 | (y & 0xC0) << 5 | (y & 7) << 8 | (y & 0x38) << 2 | x // 8
end

---Gives a thing its sprite, and where that belongs on the screen.
---@param m zx.Machine
---@param thing table a Thing
local function add_sprite(m, thing)
  local art = m:peek_word(thing.address + ART)
  thing.columns, thing.lines = m:peek(art), m:peek(art + 1)
  thing.pixels = m:read(art + 2, 2 * thing.columns * thing.lines)
  thing.x = thing.u + thing.v - game.CENTRE - 4 * thing.columns
  thing.y = (thing.u - thing.v) // 2 + thing.half - thing.z + VIEW_LINES - thing.lines
end

---@param thing table
---@param x integer
---@param y integer
---@return integer? 1 for ink and 0 for paper
local function pixel_of(thing, x, y)
  x, y = x - thing.x, y - thing.y
  if x < 0 or y < 0 or x >= 8 * thing.columns or y >= thing.lines then
    return nil
  end
  local at = 2 * (y * thing.columns + x // 8) + 1
  local unlit, opaque = thing.pixels:byte(at, at + 1)
  return opaque >> 7 - x % 8 & 1 == 1 and ~unlit >> 7 - x % 8 & 1 or nil
end

---The heights at which a pixel's ray enters and leaves a box. Higher is nearer to the eye.
---@param thing Thing
---@param x integer
---@param y integer
---@return number, number
local function crossing(thing, x, y)
  local sum, difference = x + 0.5 + game.CENTRE, 2 * (y + 0.5 - VIEW_LINES)
  local at_u, at_v = thing.u - (sum + difference) / 2, (sum - difference) / 2 - thing.v
  return math.max(at_u - thing.half, at_v - thing.half, thing.z),
    math.min(at_u + thing.half, at_v + thing.half, thing.top)
end

---What a pixel should be, or nil where sprites overhang their boxes or the boxes intersect.
---@param things table[]
---@param x integer
---@param y integer
---@param behind integer the backdrop's pixel
---@return integer?
local function expected(things, x, y, behind)
  local hits = {}
  for _, thing in ipairs(things) do
    local pixel = pixel_of(thing, x, y)
    if pixel then
      local far, near = crossing(thing, x, y)
      table.insert(hits, { pixel = pixel, far = far, near = near })
    end
  end
  local front = hits[1]
  for index = 2, #hits do
    local hit = hits[index]
    if hit.far >= hit.near or front.far >= front.near then
      return nil
    elseif hit.far >= front.near then
      front = hit
    elseif hit.near > front.far then
      return nil
    end
  end
  return front and front.pixel or behind
end

---Compares the pixels round the robot with the rays, and gives how many it judged and found wrong.
---@param m zx.Machine
---@return integer, integer
function picture.judge(m)
  local robot, things = game.robot(m), {}
  add_sprite(m, robot)
  for _, thing in ipairs(game.things(m)) do
    add_sprite(m, thing)
    if math.abs(thing.x - robot.x) < 32 and math.abs(thing.y - robot.y) < 44 then
      table.insert(things, thing)
    end
  end
  local judged, wrong = 0, 0
  for y = math.max(robot.y, 0), robot.y + robot.lines - 1 do
    local line, backdrop = m:read(screen_address(0, y), 32), m:read(BACKDROP + 32 * y, 32)
    for x = robot.x, robot.x + 8 * robot.columns - 1 do
      local column, shift = x // 8 + 1, 7 - x % 8
      local pixel = expected(things, x, y, backdrop:byte(column) >> shift & 1)
      if pixel then
        judged = judged + 1
        wrong = wrong + (pixel ~ line:byte(column) >> shift & 1)
      end
    end
  end
  return judged, wrong
end

---Whether drawing the room afresh would leave the screen as it is.
---@param m zx.Machine
---@return boolean
function picture.is_fresh(m)
  local redrawn = m:clone()
  redrawn:call("view_draw")
  return redrawn:read(0x4000, 6912) == m:read(0x4000, 6912)
end

---Plays a turn, and counts the writes to the room's pixels, and those that did not stay.
---@param m zx.Machine
---@param ... string keys
---@return integer, integer
function picture.flickers(m, ...)
  local writes, passing = {}, 0
  local id = m:on({ write = { from = 0x4000, to = screen_address(255, 127) } }, function(event)
    table.insert(writes, event)
  end)
  game.turn(m, ...)
  m:off(id)
  for _, write in ipairs(writes) do
    passing = passing + (m:peek(write.address) == write.value and 0 or 1)
  end
  return #writes, passing
end

return picture
