-- Runs a game's checks, and compares what they find.
local checking = {}

---Runs the functions of each module `check_SUBJECT`, whose names are their claims. A check may
---return figures to print. One that fails does not stop the rest.
---@param subjects string[]
---@param arguments (fun(): ...)? gives each check its own
function checking.run(subjects, arguments)
  local passed, failed = 0, 0
  for _, subject in ipairs(subjects) do
    local checks, claims = require("check_" .. subject), {}
    for claim in pairs(checks) do
      table.insert(claims, claim)
    end
    table.sort(claims)
    for _, claim in ipairs(claims) do
      local ok, said = pcall(checks[claim], table.unpack(arguments and { arguments() } or {}))
      local line = (ok and "ok      " or "FAILED  ") .. claim:gsub("_", " ")
      print(said and ("%s: %s"):format(line, said) or line)
      passed, failed = passed + (ok and 1 or 0), failed + (ok and 0 or 1)
    end
  end
  assert(failed == 0, ("%d of %d checks failed"):format(failed, passed + failed))
  print(passed .. " checks passed")
end

---@param value any
---@return any
local function flattened(value)
  return type(value) == "table" and table.concat(value, " ") or value
end

---A list is compared as its items with spaces between.
---@param found any
---@param wanted any
---@param what string
function checking.expect(found, wanted, what)
  found, wanted = flattened(found), flattened(wanted)
  if found ~= wanted then
    error(("%s: %s, not %s"):format(what, found, wanted), 2)
  end
end

---Asserts that `text` has `part` in it, and returns where.
---@param text string
---@param part string
---@return integer
function checking.expect_text(text, part)
  return text:find(part, 1, true) or error(("no %q in %q"):format(part, text), 2)
end

return checking
