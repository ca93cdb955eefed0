-- Asserts the game's rules and its speed against the running Z80 code.
-- From the project's root: zedex-headless lab games/aliens/checks.lua
local passed, failed = 0, 0
for _, subject in ipairs{ "aliens", "combat", "flight", "view" } do
  local checks, names = require("check_" .. subject), {}
  for name in pairs(checks) do
    table.insert(names, name)
  end
  table.sort(names)
  for _, name in ipairs(names) do
    local ok, problem = pcall(checks[name])
    print((ok and "ok: " or "FAILED: ") .. name:gsub("_", " "))
    if ok then
      passed = passed + 1
    else
      print(problem)
      failed = failed + 1
    end
  end
end
print(("%d passed, %d failed"):format(passed, failed))
assert(failed == 0)
