-- Reads the hotel's instances, for the checks.

local register = {
  -- Templates.
  HALL = 3, BEDROOM = 4, VAULT = 5,
  -- A bedroom's state.
  BED = 3, LIGHT = 4, TAP = 8, TELEVISION = 16, RADIO = 32, HAS_DOOR = 64, SPECK = 128,
}

--- The instances of one template, or those of them with a bit of their state set.
---@param m zx.Machine
---@param kind integer
---@param bit integer?
---@return table[]
function register.rooms(m, kind, bit)
  local found = {}
  local layout = { "identity:word", "kind", "state" }
  for _, room in ipairs(m:records("instances", layout, m:peek("instance_count"))) do
    if room.kind == kind and (not bit or room.state & bit ~= 0) then
      found[#found + 1] = room
    end
  end
  return found
end

---@param m zx.Machine
---@return string
function register.all_states(m)
  return m:read("instances", 4 * m:peek("instance_count"))
end

return register
