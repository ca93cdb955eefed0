-- Adjusts Lua's own library, before any script runs.

---@type { folder: string?, plain: (fun(thrown: any): any), write: fun(text: string) }
local host = ...
local raw_pcall, raw_xpcall, raw_resume = pcall, xpcall, coroutine.resume

-- The lab's errors are caught as strings, like Lua's own. Ctrl-C cannot be caught: `plain` raises it anew.
---@param ok boolean
---@param ... any
---@return boolean, any ...
local function caught(ok, ...)
  if ok then
    return true, ...
  end
  return false, host.plain((...))
end

---@param body function
---@param ... any
rawset(_G, "pcall", function(body, ...)
  return caught(raw_pcall(body, ...))
end)

---@param body function
---@param handler function
---@param ... any
rawset(_G, "xpcall", function(body, handler, ...)
  return caught(raw_xpcall(body, function(thrown)
    local ok, plain = raw_pcall(host.plain, thrown)
    return ok and handler(plain)
  end, ...))
end)

---@param thread thread
---@param ... any
rawset(coroutine, "resume", function(thread, ...)
  return caught(raw_resume(thread, ...))
end)

-- Lua's own `print` would go on for ever into a closed pipe or a full disk.
---@param ... any
rawset(_G, "print", function(...)
  local texts = table.pack(...)
  for index = 1, texts.n do
    texts[index] = tostring(texts[index])
  end
  host.write(table.concat(texts, "\t", 1, texts.n) .. "\n")
end)

-- The script's folder is not put in `package.path`, where a `?` or `;` in its name would have a meaning.
---@param name string
---@return function|string, string?
local function beside_script(name)
  local path = host.folder .. "/" .. name:gsub("%.", "/") .. ".lua"
  local file = io.open(path)
  if not file then
    return ("no file '%s'"):format(path)
  end
  file:close()
  return assert(loadfile(path, "t")), path
end

package.path = "./?.lua;./?/init.lua;" .. package.path
if host.folder then
  table.insert(package.searchers, 2, beside_script)
end
