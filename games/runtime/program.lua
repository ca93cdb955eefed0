-- A game on the runtime, as its scripts see it. They are run from the project's root.
local program = { T_STATES_PER_SECOND = 3500000, FRAMES_PER_SECOND = 50.08, STACK_BYTES = 511 }

---Opens the tape that was last built. `builtin:NAME` would be the one inside the lab's own program.
---@param name string
---@param cell_width integer of its text
---@param model string?
---@param with string? its only add-ons
---@return zx.Machine
function program.open(name, cell_width, model, with)
  local stem = ("games/%s/%s"):format(name, name)
  return zx.open(stem .. ".tap", {
    symbols = stem .. ".sym", font = { address = "font", width = cell_width },
    model = model, with = with,
  })
end

---Where a line of pixels begins, counting from the start of the screen's memory.
---@param y integer
---@return integer
function program.line_offset(y)
  return y // 64 * 0x800 + y % 8 * 0x100 + y // 8 % 8 * 32
end

---Bytes from the top of the stack to the lowest that is not zero.
---@param m zx.Machine
---@return integer
function program.stack_used(m)
  local stack = m:read(0x10000 - program.STACK_BYTES, program.STACK_BYTES)
  return #stack - #stack:match("^\0*")
end

return program
