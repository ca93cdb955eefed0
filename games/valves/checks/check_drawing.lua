-- The pace, with contention, and the picture, in every room.
local game = require("game")
local picture = require("picture")
local program = require("games.runtime.program")
local trial = require("trial")

local expect = require("games.runtime.checking").expect
local FRAMES_PER_SECOND = program.FRAMES_PER_SECOND
local STROLL_TURNS = 24

local checks = {}

---Walks in and jumps, and gives the frames of each turn until the robot dies or leaves.
---@param m zx.Machine
---@param key string
---@return integer[]
local function stroll(m, key)
  local lengths, began = {}, nil
  local room, lives = m:peek("room_number"), m:peek("lives")
  m:hold(key)
  for turn = 0, STROLL_TURNS do
    m:run { pc = "robot_update" }
    if m:peek("room_number") ~= room or m:peek("lives") < lives then
      break
    end
    lengths[turn] = began and m:frame() - began
    began = m:frame()
    if turn == STROLL_TURNS // 2 then
      m:hold(game.JUMP)
    end
  end
  m:release()
  m:run { pc = "end_turn" }
  return lengths
end

---@param m zx.Machine
function checks.pace_and_overlap(m)
  local slowest, longest_entry, judged = {}, 0, 0
  for index, room in ipairs(game.rooms(m)) do
    local door = game.doors(room)[1]
    m:poke("lives", 5)
    longest_entry = math.max(longest_entry, game.visit(m, room.number, door))
    slowest[index] = math.max(table.unpack(stroll(m, game.HEADINGS[door ~ 1].key)))
    if room.number == 0x78 then
      expect(slowest[index], 3, "frames for a turn in the empty first room")
    end
    local pixels, wrong = picture.judge(m)
    expect(wrong, 0, ("wrong pixels in room %02X"):format(room.number))
    judged = judged + pixels
  end
  table.sort(slowest)
  local median, busiest = slowest[65], slowest[128]
  local seconds = longest_entry / program.T_STATES_PER_SECOND
  local pace = "slowest turn: %d frames (%.1f a second) in the median room, %d (%.1f) at worst"
  print(pace:format(median, FRAMES_PER_SECOND / median, busiest, FRAMES_PER_SECOND / busiest))
  print(("slowest entry to a room: %.2f s; %d pixels in the right order"):format(seconds, judged))
  assert(median == 3 and busiest <= 5 and seconds <= 0.5, "too slow")
end

---@param m zx.Machine
function checks.no_pixel_is_written_but_with_its_final_value(m)
  trial.enter(m, 0x2A)
  for _ = 1, 6 do
    local writes, passing = picture.flickers(m, "LEFT")
    assert(writes > 100 and passing == 0, "flicker")
  end
end

return checks
