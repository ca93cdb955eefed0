-- Wins with the stick alone, and says how long that takes someone who knows every answer.
-- Arguments: the model, and a folder for a picture of each page.
package.path = "games/hotel/checks/?.lua;" .. package.path

local Guest = require("guest")

local WORDS_PER_MINUTE = 200
local model, folder = ...

local guest = Guest.arrive(model)
local m, pages = guest.m, 0
function guest.on_page()
  pages = pages + 1
  if folder then
    m:screenshot(("%s/%03d.png"):format(folder, pages), { memory = true })
  end
end

guest:check_in(50)
for _, chapter in ipairs(require("solution")) do
  chapter.play(guest)
end
assert(m:name(m:registers().pc) == "await_fire", "the game did not go back to its title")

local playing, reading = m:frame() / 50 / 60, guest.words / WORDS_PER_MINUTE
print(("Won in %d commands and %d pages of %d words"):format(guest.commands, pages, guest.words))
print(("%.1f minutes of play, and %.1f of reading at %d words a minute"):format(
  playing, reading, WORDS_PER_MINUTE))
