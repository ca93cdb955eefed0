-- What a glance at the screen tells a pilot: the arrows, the marks and the message. It reads
-- nothing but the display.
local program = require("games.runtime.program")

local glance = {}

local LEFT, TOP, WIDTH, HEIGHT = 16, 8, 224, 112
local MESSAGE_ROW = 15
-- Each arrow's place in the view, and its pixels.
local ARROWS = {
  left = { 8, 32, { 0x10, 0x30, 0x7F, 0xFF, 0xFF, 0x7F, 0x30, 0x10 } },
  right = { 208, 32, { 0x08, 0x0C, 0xFE, 0xFF, 0xFF, 0xFE, 0x0C, 0x08 } },
  up = { 108, 8, { 0x18, 0x3C, 0x7E, 0xFF, 0x3C, 0x3C, 0x3C, 0x3C } },
  down = { 108, 96, { 0x3C, 0x3C, 0x3C, 0x3C, 0xFF, 0x7E, 0x3C, 0x18 } },
}
-- From its widest line to its tip, which with a gap is this many lines from the aiming point.
local MARK, MARK_REACH = { 0xFE, 0x7C, 0x38, 0x10 }, 11
-- Pixels that other lines may spoil.
local ARROW_FAULTS, MARK_FAULTS = 10, 2

local ONES = { [0] = 0 }
for byte = 1, 255 do
  ONES[byte] = ONES[byte >> 1] + (byte & 1)
end

---@param y integer on the screen
---@return integer index of its first byte in a string of the display
local function line_start(y)
  return program.line_offset(y) + 1
end

---How many pixels differ from a shape, or from its negative if that is fewer.
---@param pixels string
---@param x integer in the view
---@param y integer
---@param shape integer[]
---@param step integer 1 to go down, or -1 to go up
---@return integer
local function faults(pixels, x, y, shape, step)
  local count = 0
  for index, wanted in ipairs(shape) do
    local at = line_start(TOP + y + (index - 1) * step) + (LEFT + x) // 8
    count = count + ONES[(string.unpack(">I2", pixels, at) << x % 8 >> 8 & 0xFF) ~ wanted]
  end
  return math.min(count, 8 * #shape - count)
end

---@param pixels string
---@return { right: integer, up: integer }? aim in pixels from the gunsight
local function find_marks(pixels)
  local best, fewest = nil, MARK_FAULTS + 1
  for y = 0, HEIGHT - 1 do
    for column = 0, WIDTH // 8 - 1, 7 do
      local word = string.unpack(">i8", pixels, line_start(TOP + y) + LEFT // 8 + column - 1)
      -- A mark's widest line is seven like pixels between two changes.
      local changes = word ~ word >> 1
      local near = changes << 1 | changes << 2 | changes << 3
      local starts = changes & changes << 7 & ~(near | near << 3)
      for bit = 0, starts ~= 0 and 63 or -1 do
        local x = 8 * column - 8 + bit
        if starts << bit < 0 and x >= 0 and x <= WIDTH - 8 then
          for step = -1, 1, 2 do
            local count = y + 3 * step >= 0 and faults(pixels, x, y, MARK, step) or fewest
            if count < fewest then
              best = { right = x + 3 - WIDTH // 2, up = HEIGHT // 2 - y - step * MARK_REACH }
              fewest = count
            end
          end
        end
      end
    end
  end
  return best
end

local wordings = {}

---@class Glance
---@field left boolean whether that arrow is shown
---@field right boolean
---@field up boolean
---@field down boolean
---@field aim { right: integer, up: integer }? the point between the marks
---@field message string

---@param m zx.Machine
---@return Glance
function glance.at(m)
  local pixels = m:read(0x4000, 0x1000)
  local seen, lines = { aim = find_marks(pixels) }, {}
  for name, arrow in pairs(ARROWS) do
    seen[name] = faults(pixels, arrow[1], arrow[2], arrow[3], 1) <= ARROW_FAULTS
  end
  for line = 1, 8 do
    local at = line_start(8 * MESSAGE_ROW + line - 1)
    lines[line] = pixels:sub(at, at + 31)
  end
  -- Reading the letters is slow, and there are few messages.
  local look = table.concat(lines)
  wordings[look] = wordings[look] or m:text():match(("[^\n]*\n"):rep(MESSAGE_ROW) .. " *([^\n]*)")
  seen.message = wordings[look]
  return seen
end

return glance
