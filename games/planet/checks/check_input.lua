-- Typing ahead, pausing, the stick and the speed of replies.

local dwindle, stage, stick = require("dwindle"), require("stage"), require("stick")
local expect = require("games.runtime.checking").expect_text
local T_STATES_PER_SECOND = require("games.runtime.program").T_STATES_PER_SECOND

local checks = {}

function checks.enter_alone_reaches_the_first_prompt(title)
  for _, game in ipairs{ title:clone(), dwindle.open("128k") } do
    game.m:type("\n\n\n")
    expect(game:screen(), "THE PIT")
  end
end

function checks.typing_is_never_lost(title)
  -- Moves are the shortest commands with the longest replies.
  local commands = ("N,E,HELP,S,W,X MANUAL,L,I,E,W,"):rep(12):gsub(",", "\n")
  local patient = stage.empty(title, "MANUAL")
  local start = patient:clone()
  for command in commands:gmatch("(.-)\n") do
    patient:enter(command)
  end
  assert(patient:get("minute") == 120)
  local typists = {
    function(game) game.m:type(commands) end,
    function(game) -- 25 keys a second
      for key in commands:gmatch(".") do
        game:hammer(key)
      end
    end,
  }
  for _, typist in ipairs(typists) do
    local game = start:clone():listen()
    typist(game)
    game:screen()
    assert(table.concat(game.lines, "\n") == table.concat(patient.lines, "\n"))
  end

  local early = title:clone()
  early:hammer("\n7\n\nI\nI\n")
  early:screen()
  assert(early.m:peek_word("world_number") == 7 and early:get("minute") == 2)
end

function checks.a_full_screen_pauses_and_keeps_the_key_that_ends_the_pause(title)
  local game = stage.empty(title)
  for _, thing in pairs(dwindle.THING) do
    game:put(thing, game:get("here"))
  end
  game:hammer("HELP\n")
  local screen = game:screen()
  expect(screen, "More: ")
  assert(screen:match("\n(.-)\n") == "> HELP", "unread text scrolled away")
  game.m:run{ frames = 100 }
  assert(game:screen() == screen)
  game:hammer("GET")
  expect(game:screen(), "> GET_")
end

function checks.a_long_line_is_cut_short_and_can_be_rubbed_out(title)
  local game = stage.empty(title)
  game:hammer(("AB"):rep(150))
  expect(game:screen(), "> " .. ("AB"):rep(19) .. "A_\n")
  game:hammer(("\b"):rep(45) .. "N\n")
  game:screen()
  assert(game:get("minute") == 1)
end

function checks.the_stick_offers_the_verbs_and_what_is_at_hand(title)
  local game = stage.empty(title, "LASER")
  stage.bring(game, "KEY")
  stage.exit(game, 2, 7)
  stick.press(game, "LEFT")
  assert(#stick.words(game) == 16)
  for verb, nouns in pairs{
    GO = "NORTH SOUTH WEST", GET = "KEY", DROP = "LASER", EXAMINE = "LASER KEY PLATE",
  } do
    stick.choose(game, verb)
    assert(table.concat(stick.words(game), " ") == nouns .. " (back)", verb)
    stick.choose(game, "(back)")
  end
  stick.choose(game, "SHOOT")
  stick.choose(game, "PLATE")
  assert(game:get("minute") == 1 and select(2, game:link(game:get("here"), 2)) == 6)
end

function checks.a_reply_begins_within_three_tenths_of_a_second(title)
  local game, begun, ended = title:world(7), 0, 0
  game:hammer("HELP\n") -- to fill the screen
  for _, command in ipairs{
    "W", "E", "LOOK", "HELP", "X MANUAL", "XYZZY", "GET XYZZY", "EXAMINE LIFEBOAT", "HELP",
    "EXAMINE THE DAMP SURVIVAL MANUAL", "GET A A A A A A A A A A A A A A A A A A", "X S S S S",
  } do
    game:screen()
    game:hammer(command)
    game:screen()
    game.m:run{ frames = 1 }
    local start = game.m:t_states()
    game.m:hold("ENTER")
    game.m:run{ pc = "row_draw" }
    begun = math.max(begun, (game.m:t_states() - start) / T_STATES_PER_SECOND)
    game.m:run{ pc = "bars_draw" }
    ended = math.max(ended, (game.m:t_states() - start) / T_STATES_PER_SECOND)
    game.m:release()
  end
  assert(ended < 0.3, ended)
  return ("at worst it begins in %.2f s and is complete in %.2f s"):format(begun, ended)
end

return checks
