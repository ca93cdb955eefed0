-- The deal, the boxes, the sockets and what becomes of a valve.
local game = require("game")
local trial = require("trial")

local expect, item = require("games.runtime.checking").expect, trial.item
local HOME, RED_CHAMBER, RED, YELLOW, WHITE = 0x78, 0x28, 2, 6, 7
local ROOM_CELL, BOX_CELL = 0x5800 + 10 * 32 + 16, 0x5800 + 22 * 32 - 2

---@param m zx.Machine
---@param s integer
---@param r integer
---@return integer[] lives, integer[] counts
local function deal(m, s, r)
  m:poke("deal_start", s)
  m:poke("deal_count", r)
  m:call("deal_places")
  local lives, counts = {}, { 0, 0, 0, 0 }
  for n, place in ipairs(game.places(m)) do
    expect(place.content, n % 16 == r and 12 or 96 + (s + n - 1) % 4, "place " .. n)
    expect(m:read(m:address(place, "u"), 4), m:read(m:address(place, "start_u"), 4), "its position")
    if place.content == game.EXTRA_LIFE then
      table.insert(lives, n)
    else
      counts[place.content - 95] = counts[place.content - 95] + 1
    end
  end
  return lives, counts
end

local checks = {}

---@param m zx.Machine
function checks.all_deals(m)
  game.places(m)[5] = { u = 1, room = 2 }
  for s = 0, 3 do
    for r = 0, 15 do
      local lives, counts = deal(m, s, r)
      local has_three, wanted = r >= 1 and r <= 4, { 9, 9, 9, 9 }
      wanted[(s + r - 1) % 4 + 1] = has_three and 6 or 7
      expect(#lives, has_three and 3 or 2, "lives")
      expect(counts, table.concat(wanted, " "), "counts")
    end
  end
  for s, wanted in pairs { [0] = "16 32 / 9 9 9 7", [2] = "4 20 36 / 9 6 9 9" } do
    local lives, counts = deal(m, s, 2 * s)
    expect(table.concat(lives, " ") .. " / " .. table.concat(counts, " "), wanted, "the deal")
  end
end

---Enters the first room, with items on its floor at these Us.
---@param m zx.Machine
---@param ... integer a code, then its U, for each
---@return table the first place
local function furnish(m, ...)
  local places, list = game.places(m), { ... }
  for n = 1, #list // 2 do
    places[n] = { content = list[2 * n - 1], u = list[2 * n], v = 128, z = 64, room = HOME }
  end
  trial.enter(m, HOME)
  trial.stand(m, 128, 128, 64)
  return places[1]
end

---@param m zx.Machine
function checks.four_presses(m)
  local place = furnish(m, 96, 144)
  for _, wanted in ipairs { "96 0 0", "0 96 0", "0 0 96" } do
    game.turns(m, 4, game.ACTION)
    game.turn(m)
    expect(trial.boxes(m), wanted, "the boxes, for one long press")
    local box = (wanted:find("96") + 1) // 2
    expect(m:peek(BOX_CELL + 3 * box) & 7, RED, "its box's ink")
    expect(place.content, 0, "a carried valve's place")
  end
  trial.act(m)
  expect(trial.boxes(m), "0 0 0", "the boxes")
  local valve = item(m, 1)
  expect({ valve.code, valve.u, valve.z, game.robot(m).z }, "96 128 64 76", "put down")
  trial.enter(m, RED_CHAMBER)
  expect({ place.content, place.u, place.v, place.z, place.room }, "96 128 128 64 120", "saved")
end

---@param m zx.Machine
function checks.reach_and_exchange(m)
  furnish(m, 96, 145)
  trial.carry(m, 0, 97, 98)
  local far = m:clone()
  trial.act(far)
  expect({ item(far, 1).code, item(far, 2).code }, "96 98", "five units is out of reach")
  trial.stand(m, 129, 128, 64)
  trial.act(m)
  expect(trial.boxes(m), "96 0 97", "the boxes")
  expect({ item(m, 1).code, item(m, 1).u }, "98 145", "what was pushed out")
end

---@param m zx.Machine
function checks.refusals(m)
  local full = m:clone()
  furnish(full, 96, 100, 97, 160)
  trial.carry(full, 0, 98, 99)
  trial.act(full)
  expect(trial.boxes(full), "0 98 99", "with both slots full")

  trial.enter(m, 0x58)
  trial.carry(m, 0, 0, 99)
  trial.act(m)
  expect(trial.boxes(m), "0 0 99", "in a doorway")
  trial.stand(m, 72, 168, 64)
  trial.act(m)
  expect(trial.boxes(m), "0 0 99", "under an arch")
  trial.stand(m, 168, 184, 64)
  game.turn(m, game.JUMP)
  trial.act(m)
  expect(trial.boxes(m), "0 0 99", "in the air")
end

---@param m zx.Machine
function checks.pushing_and_falling(m)
  furnish(m, 96, 144)
  game.turns(m, 6, "RIGHT")
  assert(item(m, 1).u > 150, "a valve can be pushed")
  game.move(m, item(m, 1), 100, 128, 100)
  game.turns(m, 12)
  expect(item(m, 1).z, 64, "a valve falls")
end

---@param m zx.Machine
function checks.extra_life(m)
  local place = furnish(m, game.EXTRA_LIFE, 144)
  trial.act(m)
  expect(trial.boxes(m), "0 0 0", "a life cannot be carried")
  game.turns(m, 2, "RIGHT")
  expect({ m:peek("lives"), place.content, item(m, 1).code }, "6 12 108", "a life, when touched")
  local hasty = m:clone()
  local states = trial.series(m, 8, function()
    return item(m, 1).code .. "/" .. place.content
  end)
  expect(states, "109/12 110/12 111/12 108/12 109/12 110/12 111/12 0/0", "its sparkle and place")
  for _, each in ipairs { m, hasty } do
    trial.enter(each, HOME)
    expect({ each:peek("lives"), item(each, 1).code }, "6 0", "on coming back")
  end
end

---@param m zx.Machine
function checks.seating(m)
  trial.enter(m, RED_CHAMBER)
  trial.stand(m, 183, 102, 76)
  local wrong = m:clone()
  trial.carry(wrong, 0, 0, 97)
  trial.act(wrong)
  game.turns(wrong, 4)
  expect({ item(wrong, 1).code, item(wrong, 1).u, item(wrong, 1).v }, "97 183 102", "another kind")

  trial.carry(m, 0, 0, 96)
  game.turn(m, game.ACTION)
  expect({ item(m, 1).code, item(m, 1).u, item(m, 1).v, item(m, 1).z }, "96 184 103 76", "turn 1")
  game.turn(m)
  expect({ item(m, 1).code, item(m, 1).u, item(m, 1).v }, "96 184 104", "turn 2")
  expect(m:peek(ROOM_CELL) & 7, YELLOW, "the ink")
  local inks, before = {}, m:read(0x5800, 768)
  m:on({ pc = "sound_chime" }, function()
    table.insert(inks, m:peek(ROOM_CELL) & 7)
    for cell, now in ipairs { m:read(0x5800, 768):byte(1, 768) } do
      local was = before:byte(cell)
      expect(now, was & ~7 | was + #inks & 7, "every cell's attribute")
    end
  end)
  game.turn(m)
  expect(inks, "7 0 1 2 3 4 5 6 7 0 1 2 3 4 5 6", "the flashes")
  expect({ item(m, 1).code, m:peek("chambers_activated"), game.robot(m).z }, "100 1 88", "turn 3")
  assert(m:text():find("2 SLEEPERS SAFE") and m:text():find("01/24"), "the panel follows")
  trial.act(m)
  trial.enter(m, HOME)
  trial.enter(m, RED_CHAMBER)
  game.turn(m)
  expect({ item(m, 1).code, m:peek(ROOM_CELL) & 7 }, "100 " .. WHITE, "on coming back")
  expect(game.thing(m, game.SPARKLE_INDEX).code, 0, "the sparkle, by a seated valve")

  m:poke("lives", 0)
  game.restart(m)
  trial.enter(m, RED_CHAMBER)
  expect({ item(m, 1).code, m:peek(ROOM_CELL) & 7 }, "0 " .. YELLOW, "in the next game")
end

---@param m zx.Machine
function checks.a_valve_never_climbs(m)
  game.places(m)[1] = { content = 96, u = 184, v = 128, z = 64, room = RED_CHAMBER }
  trial.enter(m, RED_CHAMBER)
  game.turns(m, 20)
  expect({ item(m, 1).code, item(m, 1).v, item(m, 1).z }, "96 118 64", "against the socket")
end

---@param m zx.Machine
function checks.sparkle(m)
  local function code()
    return game.thing(m, game.SPARKLE_INDEX).code
  end
  trial.enter(m, RED_CHAMBER)
  expect(trial.series(m, 8, code), "108 109 110 111 104 104 108 109", "a red sparkle")
  local sparkle = game.thing(m, game.SPARKLE_INDEX)
  expect({ sparkle.u, sparkle.v, sparkle.z }, "184 104 77", "its position")
  trial.stand(m, 128, 128, 64)
  trial.carry(m, 0, 0, 97)
  trial.act(m)
  expect(code(), 0, "with an item in the room")
  game.turn(m, game.ACTION)
  expect(code(), 108, "once that is taken")
  trial.enter(m, 0x4B)
  expect(trial.series(m, 7, code), "110 111 108 109 106 106 110", "a cyan sparkle")
end

---@param m zx.Machine
function checks.crushing(m)
  local places = game.places(m)
  ---@param place table
  local function crush(place)
    place.u, place.v, place.z, place.room = 72, 184, 64, HOME
    local built
    local id = m:on({ pc = "items_crush" }, function()
      built = item(m, 1).code
    end)
    trial.enter(m, HOME)
    m:off(id)
    expect({ built, item(m, 1).code }, "97 64", "when built, and when first drawn")
    local states = trial.series(m, 3, function()
      return item(m, 1).code .. "/" .. place.content
    end)
    expect(states, "64/97 65/97 0/0", "the valve and its place")
  end
  for n = 2, 10, 4 do
    crush(places[n])
    assert(m:text():find("A VALVE WAS CRUSHED"), "six valves of nine are enough")
  end
  crush(places[14])
  assert(m:text():find("TOO FEW VALVES TO WIN"), "five are not")
end

return checks
