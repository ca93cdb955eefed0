-- Makes the manual's picture: the lobby, the fourth floor, the street and a bedroom.
-- From the project's root: zedex-headless lab games/hotel/sheet.lua docs/pictures/hotel.png
package.path = "games/hotel/checks/?.lua;" .. package.path

local Guest = require("guest")
local solution = require("solution")

local path = assert(arg[1], "name the PNG to write")
local guest, pictures = Guest.arrive(), {}
local m = guest.m

---@param index integer
---@param column integer of the pointer
---@param row integer
local function take(index, column, row)
  guest:point_at(column, row)
  m:run{ frames = 20 }
  pictures[index] = m:picture{ border = "none" }
end

function guest.on_page()
  local page = m:text()
  if page:find("There is no Miss Lark") then
    take(1, 20, 4)
  elseif page:find("Fourth floor, fourth") then
    take(3, 25, 11)
  end
end

guest:check_in(50)
for chapter = 1, 4 do
  solution[chapter].play(guest)
end
guest:click("SOAP_DISH")
guest:click("RADIO")
guest:click("TELEVISION")
take(4, 26, 4)
guest:ride_to(4)
guest:click("BLANK_WALL")
take(2, 10, 7)
zx.grid(pictures, { columns = 2, scale = 2 }):save(path)
