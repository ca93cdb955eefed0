-- The other words that adventurers type, and the two kinds of HELP.

local dwindle, stage = require("dwindle"), require("stage")
local expect = require("games.runtime.checking").expect_text
local THING, PAIR = dwindle.THING, dwindle.PAIR

local checks = {}

---A room with a grille to the north, a plate to the east, a boulder to the west, and company.
---@param title Game
---@return Game
local function busy_room(title)
  local game = stage.empty(title, "MANUAL KEY LASER MEAT LAMP")
  for name in ("STATUE LOCKER CAIRN HOUND"):gmatch("%S+") do
    stage.bring(game, name)
  end
  game.m:poke("hidden", THING.BOWL, THING.SALT)
  stage.exit(game, 0, 2 * PAIR.GRILLE + 1)
  stage.exit(game, 2, 2 * PAIR.PLATE + 1)
  stage.exit(game, 3, 2 * PAIR.BOULDER + 1)
  game:join(game:get("here"), 5, game:get("here") + 16, 0)
  return game
end

---Enters commands, parted by commas, on a copy, and gives its state and the last reply.
---@param game Game
---@param commands string
---@return string, string
local function outcome(game, commands)
  local copy, reply = game:clone():listen(), ""
  for command in commands:gmatch("[^,]+") do
    reply = copy:enter(command)
  end
  assert(copy:get("minute") > game:get("minute"), commands .. " took no turn")
  return copy:state(), reply
end

local MEANINGS = {
  ["EXAMINE MANUAL"] = { "READ MANUAL", "USE MANUAL", "READ IT", "TURN PAGE", "SEARCH MANUAL" },
  ["EXAMINE MANUAL,EXAMINE MANUAL"] = { "READ MANUAL,AGAIN", "READ MANUAL,XYZZY,G" },
  ["OPEN GRILLE"] = {
    "UNLOCK GRILLE", "UNLOCK THE GRILLE WITH THE KEY", "USE KEY", "USE KEY ON GRILLE",
  },
  ["OPEN LOCKER"] = { "SEARCH LOCKER", "USE LOCKER", "OPEN UP LOCKER", "USE,LOCKER" },
  ["PUSH CAIRN"] = { "SEARCH CAIRN" },
  ["PUSH BOULDER"] = { "MOVE BOULDER", "PULL BOULDER" },
  ["SHOOT HOUND"] = { "KILL HOUND", "KILL HOUND WITH LASER", "FIRE LASER AT HOUND" },
  ["SHOOT PLATE"] = { "CUT PLATE", "USE LASER", "USE LASER ON THE PLATE" },
  ["THROW MEAT"] = { "GIVE MEAT TO HOUND", "THROW MEAT AT HOUND", "USE MEAT" },
  ["LIGHT LAMP"] = { "USE LAMP", "TURN ON LAMP", "SWITCH LAMP ON" },
  ["GET STATUE"] = { "PICK UP STATUE", "PICK STATUE UP", "GET ALL" },
  ["X STATUE,GET STATUE"] = { "X STATUE,GET IT", "X STATUE,PICK IT UP" },
  ["DROP KEY"] = { "PUT DOWN KEY", "PUT KEY DOWN" },
  ["D"] = { "CLIMB DOWN", "CLIMB,DOWN", "GO DOWN THE TUNNEL" },
  ["S,N"] = { "WALK SOUTH,GO BACK", "MOVE SOUTH,BACK" },
  ["LOOK"] = { "LOOK AROUND", "SEARCH", "EXAMINE ROOM", "WAIT", "EXITS" },
}

function checks.other_words_mean_the_sixteen_verbs(title)
  local game, count = busy_room(title), 0
  for plain, others in pairs(MEANINGS) do
    local state, reply = outcome(game, plain)
    for _, other in ipairs(others) do
      local its_state, its_reply = outcome(game, other)
      assert(its_state == state and its_reply == reply, other .. " gives " .. its_reply)
      count = count + 1
    end
  end
  return count .. " commands"
end

function checks.get_all_stops_at_six_and_drop_all_leaves_nothing(title)
  local game = stage.empty(title)
  for name in ("LAMP LASER STATUE BOWL KEY SALT TIN PALE LOCKER"):gmatch("%S+") do
    stage.bring(game, name)
  end
  local function carried()
    return select(2, game.m:read("places", 21):gsub(string.char(dwindle.CARRIED), ""))
  end
  assert(select(2, game:enter("GET ALL"):gsub("Six things", "")) == 1 and carried() == 6)
  expect(game:enter("THROW ALL"), "One thing at a time")
  game:enter("DROP ALL")
  assert(carried() == 0 and game:get("minute") == 2)
  expect(game:enter("DROP EVERYTHING"), "nothing to DROP")
end

function checks.it_is_the_one_thing_that_a_new_room_shows(title)
  local game = stage.empty(title)
  expect(game:enter("BACK"), "GO where?")
  game:put(THING.BOWL, stage.exit(game, 0, 0))
  game:enter("N")
  game:enter("GET IT")
  assert(game:place(THING.BOWL) == dwindle.CARRIED)
end

function checks.a_tool_with_no_target_is_answered_with_its_verb(title)
  local game = stage.empty(title, "LASER")
  stage.bring(game, "HOUND")
  expect(game:enter("USE LASER"), "SHOOT what?")
  assert(game:get("minute") == 0)
  game:enter("HOUND")
  assert(game:place(THING.HOUND) == dwindle.NOWHERE)
  expect(game:enter("TALK TO HOUND"), "Try EXAMINE")
  expect(game:enter("CLIMB OUT"), "Go north")
end

function checks.a_blast_says_that_it_is_a_gourd_that_ripens(title)
  local game = stage.empty(title, "GOURD")
  stage.exit(game, 0, 0)
  game:enter("THROW GOURD")
  expect(game:enter("N") .. game:enter("LOOK") .. game:enter("LOOK"), "Another gourd will")
end

function checks.only_a_second_help_gives_the_answer(title)
  local game = stage.empty(title, "STATUE")
  stage.exit(game, 0, 2 * PAIR.DOOR + 1)
  for _, between in ipairs{ "LOOK", "XYZZY" } do
    local reply = game:enter("HELP")
    expect(reply, "Verbs: GO")
    expect(reply, "Examine the carved bat door. HELP again")
    assert(not reply:lower():find("statue"))
    expect(game:clone():listen():enter("HELP"), "Answer: WAVE STATUE.")
    game:enter(between)
  end
  assert(not game:enter("HELP"):find("Answer"), "HELP after an unknown verb gave the answer")
end

function checks.a_hint_does_not_send_the_player_to_find_what_is_here(title)
  local game = title:world(0):listen()
  local pair = game.m:peek("gates+1")
  for direction = 0, 3 do
    stage.exit(game, direction, 2 * pair + 1)
  end
  local nudge = game:enter("HELP"):match("Hint: (.-)HELP again")
  assert(nudge:find("^The way on is past a") and not nudge:find("Find"), nudge)
end

function checks.breaking_is_not_answered_as_pushing(title)
  expect(busy_room(title):enter("BREAK GRILLE"), "Force does nothing to the")
end

function checks.a_first_help_names_no_tool_and_no_hiding_place(title)
  for number = 0, 9 do
    local game = title:world(number):listen()
    local nudge = game:enter("HELP"):match("Hint: (.-)HELP again")
    assert(
      nudge:find("^The way on is past a [%l ]+%. $")
        or nudge:find("^Examine the [%l ]+%. $")
    )
    local answer = game:enter("HELP")
    assert(answer:find("You need the") or answer:find("Answer: %u%u"), answer)
  end
end

return checks
