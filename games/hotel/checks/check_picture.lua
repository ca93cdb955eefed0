-- The pointer and the figures, against the scenery of every kind of room.

local expect = require("games.runtime.checking").expect
local solution = require("solution")

local checks = {}

local ATTRIBUTES, POINTER_COLOURS = 0x5800, 0x7A
local RED, WHITE = 10, 15
local ARROW = {
  ".#......", ".##.....", ".###....", ".####...", ".#####..", ".######.", ".#######",
  ".####...", ".##.....",
}
-- The attributes of the two lowest rows of each body, in the order of `cast`.
local COATS = { 0x58, 0x50, 0x78, 0x70, 0x60, 0x68 }
local FACE, FIRST_CLOSE_UP = 0x78, 6

--- Plays the story, and keeps a game in each kind of room, with each set of people in it.
---@param guest Guest
---@return Guest[]
local function every_scene(guest)
  local m, scenes, known = guest.m, {}, {}
  m:on({ pc = "take_turn" }, function()
    local room = m:peek_word("shown_room")
    -- Its template, whether it is lit or chalked, and who is there.
    local look = m:peek(room + 2) .. "/" .. (m:peek(room + 3) & 4)
    for _, actor in ipairs(m:records("cast", { "room:word", "x", "y" }, #COATS)) do
      look = look .. (actor.room == room and "+" or "-")
    end
    if not known[look] then
      known[look] = true
      table.insert(scenes, guest:clone())
    end
  end)
  for _, chapter in ipairs(solution) do
    chapter.play(guest)
  end
  return scenes
end

--- Puts the pointer somewhere by a touch of the stick, and lets a whole frame show it.
---@param m zx.Machine
---@param x integer
---@param y integer
local function show_pointer(m, x, y)
  m:run{ frames = 1 }
  m:poke("pointer_x", x + 1)
  m:poke("pointer_y", y)
  m:press("LEFT", 1, 8)
end

function checks.the_pointer_is_red_on_white_everywhere_and_leaves_no_trace(guest)
  local scenes, places = every_scene(guest), 0
  math.randomseed(6)
  for _, scene in ipairs(scenes) do
    local m = scene.m
    show_pointer(m, 246, 187)
    local before, beyond = m:read(0x4000, 6912), m:read(ATTRIBUTES + 768, 256)
    local _, cells = m:read(ATTRIBUTES, 768):gsub(string.char(POINTER_COLOURS), "")
    expect(cells, 2, "cells with the pointer's colours")
    for _ = 1, 12 do
      local x, y = math.random(0, 246), math.random(0, 183)
      show_pointer(m, x, y)
      local picture = m:picture{ x = x, y = y, width = 8, height = #ARROW }
      for line, row in ipairs(ARROW) do
        for across = 1, 8 do
          local wanted = row:sub(across, across) == "#" and RED or WHITE
          expect(picture:pixel(across - 1, line - 1), wanted, "a pixel in room " .. scene:room())
        end
      end
      places = places + 1
    end
    show_pointer(m, 246, 187)
    assert(m:read(0x4000, 6912) == before and m:read(ATTRIBUTES + 768, 256) == beyond, "a trace")
  end
  return ("%d places in %d scenes"):format(places, #scenes)
end

function checks.chalk_on_a_hatch_is_white_on_black_and_on_the_hatch(guest, m)
  m:poke("cellar_open", 1)
  guest:pick("OTTO")
  guest:click("CELLAR_DOOR")
  guest:apply("CHALK", "HATCH")
  show_pointer(m, 246, 187)
  local hatch = guest:spots("HATCH")[1]
  local x, y = 8 * hatch.column + 16, 8 * hatch.row + 16
  local picture = m:picture{ border = "none" }
  expect({ picture:pixel(x, y), picture:pixel(x, y - 6) % 8 }, { WHITE, 0 }, "the cross")
end

--- Asserts that everyone in the shown room has their own colours on the screen.
---@param m zx.Machine
---@param seen table<integer, boolean>
local function expect_figures(m, seen)
  for person, actor in ipairs(m:records("cast", { "room:word", "x", "y" }, #COATS)) do
    if actor.room == m:peek_word("shown_room") then
      local waist = ATTRIBUTES + actor.y // 8 * 32 + actor.x // 8
      for row, wanted in ipairs{ COATS[person], COATS[person], FACE } do
        local found = { m:read(waist - 32 * row, 2):byte(1, 2) }
        expect(found, { wanted, wanted }, ("person %d at %d"):format(person, actor.x))
      end
      seen[person] = true
    end
  end
end

function checks.figures_keep_their_colours_wherever_they_stand_and_hide_nobody(guest)
  local seen = {}
  for _, scene in ipairs(every_scene(guest)) do
    local m = scene.m
    show_pointer(m, 246, 187)
    expect_figures(m, seen)
    if m:peek(m:peek_word("shown_room") + 2) < FIRST_CLOSE_UP then
      -- A hasty guest moves the pointer behind the game's back, which can smear the picture.
      m:call("draw_room")
      for x = 240, 0, -24 do
        m:call("walk_to", { a = x, interrupts = true })
        expect_figures(m, seen)
      end
      local walked = m:read(0x4000, 6912)
      m:call("draw_room")
      assert(m:read(0x4000, 6912) == walked, "a walk left a trace")
    end
  end
  expect(#seen, #COATS, "people seen")
end

return checks
