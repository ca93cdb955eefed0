-- Draws all the rooms: zedex-headless lab games/valves/sheet.lua FILE.png [FIRST LAST]
package.path = "games/valves/checks/?.lua;" .. package.path
local game = require("game")

local path = assert(arg[1], "name the picture to write")
local m = game.start(game.open(), 0, 0)
local rooms, pictures, captions = game.rooms(m), {}, {}
local first, last = tonumber(arg[2] or 1), tonumber(arg[3] or #rooms)
for index = first, last do
  local room = rooms[index]
  game.visit(m, room.number, game.doors(room)[1])
  game.turns(m, 5)
  table.insert(pictures, m:picture { memory = true, height = 168 })
  table.insert(captions, ("%02X"):format(room.number))
end
local columns = math.ceil(math.sqrt(#pictures))
zx.grid(pictures, { captions = captions, columns = columns }):save(path)
