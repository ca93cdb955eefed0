-- Plays every room from every door: to each other door, and to its valve or socket and out again.
-- zedex-headless lab games/valves/survey.lua [ROOM...], after changing rooms/*.txt.
package.path = "games/valves/checks/?.lua;" .. package.path
local errands = require("errands")
local game = require("game")
local pilot = require("pilot")

local NAMES = { [0] = "east", "west", "north", "south" }

local start = game.start(game.open(), 0, 0)
local places, sockets, chosen = game.places(start), {}, {}
local has_place = {}
for _, place in ipairs(places) do
  place.content = game.LOOSE_VALVE
  has_place[place.room] = true
end
for _, chamber in ipairs(game.chambers(start)) do
  sockets[chamber.room] = chamber.kind
end
for _, name in ipairs(arg) do
  chosen[assert(tonumber(name, 16), "a room is two hexadecimal digits")] = true
end

---A machine in a room's doorway, having fetched a valve of a kind if one is given.
---@param room integer
---@param door integer
---@param kind integer?
---@return zx.Machine
local function arrive(room, door, kind)
  local m = start:clone()
  if kind then
    local donor = places[places[1].room == room and 2 or 1]
    m:poke("boxes", game.LOOSE_VALVE + kind)
    m:poke_word("box_places", m:address(donor))
    m:poke(m:address(donor), 0)
  end
  game.visit(m, room, door)
  return m
end

local trips, failures = 0, 0
for _, room in ipairs(game.rooms(start)) do
  local number = room.number
  for _, door in ipairs((#arg == 0 or chosen[number]) and game.doors(room) or {}) do
    ---@param what string
    ---@param list Errand[]
    ---@param kind integer?
    ---@param spare_kind integer?
    local function try(what, list, kind, spare_kind)
      trips = trips + 1
      if pilot.run(arrive(number, door, kind), list) then
        return
      elseif spare_kind and pilot.run(arrive(number, door, spare_kind), list) then
        return print(("%02X from the %s: a valve for a step"):format(number, NAMES[door]))
      end
      failures = failures + 1
      print(("%02X from the %s: NO WAY to %s"):format(number, NAMES[door], what))
    end
    for _, exit in ipairs(game.doors(room)) do
      if exit ~= door then
        try("the " .. NAMES[exit], { errands.leave(exit) })
      end
    end
    if sockets[number] then
      try("the socket", { errands.seat, errands.leave(door) }, sockets[number])
    elseif has_place[number] then
      try("the valve", { errands.take, errands.leave(door) }, nil, 0)
    end
  end
end
print(("%d trips, %d failed"):format(trips, failures))
assert(failures == 0, "part of the ship cannot be reached")
