-- Verbs, names and what takes a turn.

local dwindle, stage = require("dwindle"), require("stage")
local expect = require("games.runtime.checking").expect_text
local THING = dwindle.THING
local NOT_FOUND = 0xFF

local checks = {}

---Asserts that some commands all lead to one state, and returns a game in it.
---@param game Game
---@param commands string[]
---@return Game
local function alike(game, commands)
  local first
  for _, command in ipairs(commands) do
    local copy = game:clone()
    copy:enter(command)
    first = first or copy
    assert(copy:state() == first:state(), command .. " differs from " .. commands[1])
  end
  assert(first:get("minute") == game:get("minute") + 1, commands[1] .. " took no turn")
  return first
end

function checks.help_lists_sixteen_verbs_and_each_is_recognised(title)
  local game = stage.empty(title, "MANUAL")
  local reply, indexes, count = game:enter("HELP"), {}, 0
  for verb in reply:match("Verbs: (.-)%."):gmatch("%u+") do
    local copy = game:clone()
    copy:enter(verb .. " MANUAL")
    local index = copy:get("verb")
    if verb == "LOOK" then -- with a name, it is EXAMINE
      copy:enter(verb)
      index = copy:get("verb")
    end
    assert(index < 16 and not indexes[index], verb)
    indexes[index], count = true, count + 1
  end
  assert(count == 16)
  expect(reply, "Hint: ")
end

function checks.a_direction_is_the_same_however_it_is_given(title)
  local game = stage.empty(title)
  game.m:poke("here", 21)
  game:join(21, 4, 5, 0)
  game:join(21, 5, 37, 0)
  for direction, name in pairs(dwindle.DIRECTIONS) do
    local moved = alike(game, { name:sub(1, 1), name, "GO " .. name, "   go  " .. name:lower() })
    assert(moved:get("here") == game:link(21, direction), name)
  end
end

function checks.letters_typed_with_caps_shift_are_the_same(title)
  local game = stage.empty(title)
  local shifted = game:clone()
  game:enter("go north")
  shifted.m:type("GO North\n")
  shifted:screen()
  assert(game:get("minute") == 1 and game:state() == shifted:state())
end

function checks.get_is_take_and_any_whole_words_of_a_name_will_do(title)
  local game = stage.empty(title)
  stage.bring(game, "LAMP")
  local got = alike(game, {
    "GET BRASS STORM LAMP", "GET LAMP", "TAKE LAMP", "get  brass   lamp ", "TAKE THE STORM",
  })
  assert(got:place(THING.LAMP) == dwindle.CARRIED)
end

function checks.what_is_empty_or_unknown_takes_no_turn(title)
  local game = stage.empty(title, "LAMP")
  local before = game:state()
  for _, line in ipairs{ "XYZZY", "", "   ", "GETLAMP", "LAMP", ("Z"):rep(100) } do
    game:enter("DROP")
    game:enter("")
    game:enter(line)
    assert(game:get("verb") == NOT_FOUND and game:state() == before, line)
  end
  for _, line in ipairs{ "GET XYZZY", "DROP LAM", "DROP LAMPS", "DROP IRON LAMP", "DROP" } do
    game:enter(line)
    assert(game:get("verb") ~= NOT_FOUND and game:get("noun") == NOT_FOUND, line)
    assert(game:state() == before, line)
  end
  expect(game:enter("EXAMINE LIFEBOAT"), "only scenery")
end

function checks.what_is_at_hand_is_preferred_and_a_tie_is_asked_about(title)
  local game = stage.empty(title, "PALE")
  game:enter("EXAMINE ROD")
  assert(game:get("noun") == THING.PALE)
  stage.bring(game, "FORKED")
  game:enter("GET ROD")
  assert(game:place(THING.FORKED) == dwindle.CARRIED)
  local before = game:state()
  expect(game:enter("DROP ROD"), "the pale glass rod or the forked copper rod?")
  assert(game:state() == before)
  game:enter("COPPER")
  assert(game:place(THING.FORKED) == game:get("here"))

  stage.exit(game, 0, 3)
  stage.exit(game, 2, 3)
  expect(game:enter("X HATCH"), "It is stiff")
  expect(game:enter("OPEN HATCH"), "the way north or the way east?")
  game:enter("E")
  assert(select(2, game:link(game:get("here"), 2)) == 2)
  assert(select(2, game:link(game:get("here"), 0)) == 3)
end

function checks.six_things_can_be_carried(title)
  local game = stage.empty(title, "LAMP LASER KEY BOWL SALT")
  stage.bring(game, "TIN")
  stage.bring(game, "STATUE")
  game:enter("GET TIN")
  game:enter("GET STATUE")
  assert(game:place(THING.TIN) == dwindle.CARRIED and game:place(THING.STATUE) == game:get("here"))
end

function checks.a_world_number_has_sixteen_bits(title)
  assert(title:world(65535).m:peek_word("world_number") == 65535)
  for _, bad in ipairs{ 65536, 65540, 100000, "1 2", "X" } do
    expect(title:world(bad):screen(), "numbered from 0 to 65535")
  end
end

return checks
