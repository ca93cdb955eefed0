-- Wins from any state of the game by doing what Think says, which shows that it has no dead ends.

local LOBBY, LIFT, STREET, TELEPHONE, FIRST_VAULT = 1, 90, 91, 92, 100
local SHAFT_VAULT, HANDLE_VAULT = FIRST_VAULT + 15, FIRST_VAULT + 11
local TAP, TELEVISION, RADIO = 8, 16, 32
-- The way from the cellar door to each vault.
local ROUTES = {
  [0] = "", "R", "FRRN", "FRRNR", "F", "FR", "FRR", "FRRR",
  "FRFFLN", "FRF", "FRFR", "FRRRF", "FRFFL", "FRFF", "FRFRF", "FRFRFR",
}
local OPPOSITE = { L = "R", R = "L", F = "N", N = "F" }

--- Goes to any room that has a way in.
---@param guest Guest
---@param identity integer
local function travel(guest, identity)
  local here = guest:room()
  if here == TELEPHONE then
    guest:click("BACK")
  elseif here == STREET then
    guest:click("ENTRANCE")
  elseif here == LIFT then
    guest:click("LIFT_DOORS")
  elseif here ~= identity and ROUTES[here - FIRST_VAULT] then
    guest:explore(ROUTES[here - FIRST_VAULT]:reverse():gsub(".", OPPOSITE) .. "N")
  end
  if guest:room() == identity then
    return
  elseif ROUTES[identity - FIRST_VAULT] then
    guest:ride_to(LOBBY)
    guest:click("CELLAR_DOOR")
    guest:explore(ROUTES[identity - FIRST_VAULT])
  elseif identity > 300 then
    guest:visit(identity)
  else
    guest:ride_to(identity)
  end
end

--- Goes to a bedroom, and sees that something there is on.
---@param guest Guest
---@param number integer
---@param label string
---@param bit integer
local function switch_on(guest, number, label, bit)
  travel(guest, number)
  if guest.m:peek(guest.m:peek_word("shown_room") + 3) & bit == 0 then
    guest:click(label)
  end
end

---@param guest Guest
---@param label "VERA"|"OTTO"
local function become(guest, label)
  if guest.m:peek("playing") ~= guest.things[label] then
    guest:pick(label)
  end
end

--- Fetches an item that Think says is lying somewhere.
---@param guest Guest
local function fetch(guest)
  local m = guest.m
  local item = m:peek("blank_thing")
  travel(guest, m:peek_word(m:peek_word(m:address("item_rooms") + 2 * item)))
  for label, thing in pairs(guest.things) do
    if thing == item then
      guest:click(label)
    end
  end
end

---@param guest Guest
---@param place integer
---@param item string
---@param thing string
local function use_at(guest, place, item, thing)
  travel(guest, place)
  guest:apply(item, thing)
end

--- What to do about each of Think's answers. Its hints are passed over.
---@type table<string, fun(guest: Guest)>
local STEPS = {
  ["it is lying in"] = fetch,
  ["Change places with me"] = function(guest)
    become(guest, guest.m:peek("playing") == guest.things.VERA and "OTTO" or "VERA")
  end,
  ["talk to Mr Crane"] = function(guest) use_at(guest, LOBBY, "TALK", "CRANE") end,
  ["and dial 0"] = function(guest)
    switch_on(guest, 301, "TELEVISION", TELEVISION)
    guest:ring(0)
  end,
  ["take the key"] = function(guest) use_at(guest, LOBBY, "TAKE", "KEY_HOOK") end,
  ["The other light"] = function(guest) travel(guest, tonumber(guest.heard:match("%d+"))) end,
  ["tap running in 307"] = function(guest)
    switch_on(guest, 307, "TAP", TAP)
    use_at(guest, 2, "CORD", "SWITCHBOARD")
  end,
  ["dial 4, 0, 4"] = function(guest)
    travel(guest, 301)
    guest:ring(404)
  end,
  ["Switch on a radio"] = function(guest)
    switch_on(guest, 301, "RADIO", RADIO)
    guest:ring(13)
  end,
  ["Use the cellar key"] = function(guest) use_at(guest, LOBBY, "KEY", "CELLAR_DOOR") end,
  ["radio on in 304"] = function(guest) switch_on(guest, 304, "RADIO", RADIO) end,
  ["Take soap"] = function(guest)
    use_at(guest, 301, "TAKE", "SOAP_DISH")
    use_at(guest, SHAFT_VAULT, "SOAP", "HATCH")
  end,
  ["handle is on the floor"] = function(guest) use_at(guest, HANDLE_VAULT, "TAKE", "HANDLE") end,
  ["Use the crank handle"] = function(guest) use_at(guest, 13, "HANDLE", "WINCH") end,
  ["where the tape recorder is"] = function(guest)
    travel(guest, tonumber(guest.heard:match("%d+")))
    guest:ring(13)
  end,
  ["Otto uses the open hatch"] = function(guest)
    become(guest, "OTTO")
    if guest.m:peek("playing") == guest.things.OTTO then
      use_at(guest, SHAFT_VAULT, "USE", "HATCH")
    end
    use_at(guest, 13, "USE", "WINCH")
  end,
  ["take the odd flower"] = function(guest)
    become(guest, "OTTO")
    travel(guest, 404)
    if not guest:holds("MICROPHONE") then
      guest:apply("TAKE", "BUG")
    end
    guest:click("SERVICE")
  end,
  ["settles it"] = function(guest)
    use_at(guest, tonumber(guest.heard:match("room (%d+)")), "MICROPHONE", "COLONEL")
  end,
}

---@param guest Guest
return function(guest)
  for _ = 1, 60 do
    if guest.m:name(guest.m:registers().pc) == "await_fire" then
      return
    end
    guest:pick("THINK")
    for answer, step in pairs(STEPS) do
      if guest.heard:find(answer, 1, true) then
        step(guest)
        break
      end
    end
  end
  error("a dead end, at: " .. guest.heard)
end
