-- Asserts the game's rules and speed against the running Z80 code.
-- ZEDEX_SLOW=1 has the solver play worlds 0-999, and not just 0-49.

local title = require("dwindle").open()

for _, group in ipairs{ "checks_parser", "checks_events", "checks_input", "checks_worlds" } do
  local checks = require(group)
  local claims = {}
  for claim in pairs(checks) do
    table.insert(claims, claim)
  end
  table.sort(claims)
  for _, claim in ipairs(claims) do
    local figures = checks[claim](title)
    print("ok  " .. claim:gsub("_", " ") .. (figures and ": " .. figures or ""))
  end
end
