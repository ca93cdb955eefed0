-- Exits, the order of a turn, the countdowns and the endings.

local dwindle, stage = require("dwindle"), require("stage")
local expect = require("games.runtime.checking").expect_text
local THING, FATE = dwindle.THING, dwindle.FATE
local FAILED = "YOU HAVE FAILED"

local checks = {}

---Spends some turns, which must not end the attempt.
---@param game Game
---@param turns integer
local function survive(game, turns)
  for _ = 1, turns do
    game:enter("I")
    assert(game:get("fate") == FATE.ALIVE, "died in minute " .. game:get("minute"))
  end
end

function checks.four_moves_in_a_line_go_round_the_planet(title)
  local game = stage.empty(title)
  for _, start in ipairs{ 0, 22, 47 } do
    for direction in ("NSEW"):gmatch(".") do
      game.m:poke("here", start)
      for move = 1, 4 do
        game:enter(direction)
        assert((game:get("here") == start) == (move == 4) and game:get("here") // 16 == start // 16)
      end
    end
  end
  game:enter("D")
  assert(game:get("here") == 47, "down wraps")
end

function checks.each_pair_opens_on_both_sides_by_one_method(title)
  local methods = {
    [0] = "THROW GOURD", "OPEN HATCH", "PUSH BOULDER", "SHOOT PLATE", "LIGHT WEB", "THROW GOURD",
    "WAVE STATUE", "RUB BOWL", "OPEN GRILLE", "THROW SALT",
  }
  local others = {
    "OPEN N", "PUSH N", "SHOOT N", "LIGHT N", "WAVE STATUE", "RUB BOWL", "THROW SALT",
  }
  for pair, method in pairs(methods) do
    local game = stage.empty(title, "GOURD LASER LAMP STATUE BOWL KEY SALT")
    local room, beyond = game:get("here"), stage.exit(game, 0, 2 * pair + 1)
    game.m:poke("lamp_lit", 1)
    for _, other in ipairs(others) do
      if other ~= method and other ~= method:gsub(" .*", " N") then
        game:enter(other)
      end
    end
    game:enter("N")
    assert(game:get("here") == room and select(2, game:link(room, 0)) == 2 * pair + 1, method)
    game:enter(method)
    if method == "THROW GOURD" then
      game:enter("S")
      survive(game, 2)
    end
    assert(select(2, game:link(room, 0)) == 2 * pair, method)
    assert(select(2, game:link(beyond, 1)) == 2 * pair, method)
  end
end

function checks.a_gate_stays_shut_without_its_tool(title)
  for type, command in pairs{ [7] = "SHOOT N", [9] = "LIGHT N", [17] = "OPEN N" } do
    local game = stage.empty(title, "LAMP")
    stage.exit(game, 0, type)
    game:enter(command)
    assert(select(2, game:link(game:get("here"), 0)) == type, command)
  end
end

function checks.play_opens_with_inventory_then_room_then_prompt(title)
  local game = title:world(7)
  local screen = game:screen()
  assert(expect(screen, "You are carrying") < expect(screen, "THE PIT"))
  assert(expect(screen, "THE PIT") < expect(screen, "> _"))
  assert(game:get("minute") == 0)
end

function checks.a_turn_is_verb_then_room_then_chance_then_countdowns(title)
  local game = stage.empty(title, "KEY")
  stage.bring(game, "TREE")
  for seed = 1, 20 do
    local copy = game:clone():listen()
    copy.m:poke_word("random_seed", seed * 999)
    copy.m:poke("roof_loose", 1)
    local reply = copy:enter("DROP KEY")
    assert(expect(reply, "put down") < expect(reply, "The Pit"))
    assert(expect(reply, "The Pit") < expect(reply, "The roof"))
    if reply:find(FAILED) then
      assert(not reply:find("stirs"), "a countdown ran after death")
      game.killed = true
    else
      assert(expect(reply, "The roof") < expect(reply, "stirs"))
      game.spared = true
    end
    if game.killed and game.spared then
      return
    end
  end
  error("the roof always did the same")
end

function checks.a_fuse_lit_on_turn_t_explodes_on_t_plus_3_and_kills_only_in_its_room(title)
  for _, command in ipairs{ "LIGHT FUSE", "THROW GOURD" } do
    local game = stage.empty(title, "GOURD LAMP")
    game:enter("LIGHT LAMP")
    game:enter(command)
    survive(game, 2)
    local leaver = game:clone():listen()
    local reply = game:enter("I")
    assert(expect(reply, "explodes") < expect(reply, FAILED .. ", in minute 5"))
    reply = leaver:enter("N")
    expect(reply, "explodes")
    assert((leaver:get("fate") == FATE.ALIVE) == (command == "THROW GOURD"))
    assert(leaver:place(THING.GOURD) == leaver:get("vine_room"))
  end
end

function checks.a_predator_kills_after_three_more_turns_unless_left_or_distracted(title)
  for _, predator in ipairs{ "TREE", "HOUND", "CENTIPEDE" } do
    local game = stage.empty(title, "KEY MEAT")
    stage.bring(game, predator)
    survive(game, 3)
    for _, escape in ipairs{ "N", "THROW KEY", "THROW MEAT" } do
      local copy = game:clone()
      copy:enter(escape)
      survive(copy, escape == "THROW MEAT" and 5 or 2)
    end
    expect(game:enter("I"), FAILED .. ", in minute 4")
  end
end

function checks.the_tree_keeps_the_rod_until_it_is_fed_or_blown_up(title)
  for _, remedy in ipairs{ "OPEN TIN,THROW MEAT", "THROW GOURD,N,I,I,S" } do
    local game = stage.empty(title, "TIN GOURD")
    stage.bring(game, "TREE")
    stage.bring(game, "DARK")
    game:enter("GET ROD")
    assert(game:place(THING.DARK) ~= dwindle.CARRIED)
    for command in (remedy .. ",GET ROD"):gmatch("[^,]+") do
      game:enter(command)
    end
    assert(game:place(THING.DARK) == dwindle.CARRIED, remedy)
  end
end

function checks.alive_at_239_and_mutated_at_240_after_three_warnings(title)
  local game = stage.empty(title)
  local warnings = { [120] = "Half of your time", [180] = "an hour left", [220] = "Twenty minutes" }
  for minute = 1, 239 do
    local reply = game:enter("I")
    assert(game:get("minute") == minute and game:get("fate") == FATE.ALIVE)
    for due, warning in pairs(warnings) do
      assert((reply:find(warning) ~= nil) == (minute == due), warning)
    end
  end
  local reply = game:enter("I")
  assert(expect(reply, "You have mutated") < expect(reply, FAILED .. ", in minute 240"))
end

function checks.four_failures_offer_a_retry_and_the_fifth_relegates(title)
  local game, worlds = stage.empty(title), {}
  game:enter("QUIT")
  game:enter("NO")
  assert(game:get("fate") == FATE.ALIVE)
  for failure = 1, 6 do
    if failure == 2 then
      game.m:poke("minute", 239)
    elseif failure == 3 then
      stage.bring(game, "GOURD")
      game.m:poke("fuse", 1)
    else
      game:enter("QUIT")
    end
    local reply = game:enter((failure == 2 or failure == 3) and "I" or "YES")
    expect(reply, FAILED)
    assert((reply:find("RELEGATED") ~= nil) == (failure == 5))
    local attempt, world = reply:match("Attempt (%d) of 5. Press ENTER for world (%d+)")
    assert(tonumber(attempt) == failure % 5 + 1 and not worlds[world], reply)
    worlds[world] = true
    game:enter("")
    assert(game.m:peek_word("world_number") == tonumber(world) and game:get("fate") == FATE.ALIVE)
  end
end

function checks.the_ship_leaves_only_for_the_dark_rod(title)
  local game = stage.empty(title, "PALE FORKED KEY LASER")
  stage.bring(game, "SHIP")
  stage.bring(game, "DARK")
  for _, command in ipairs{
    "GO SHIP", "OPEN SHIP", "PUSH SHIP", "GET SHIP", "SHOOT SHIP", "WAVE SHIP", "WAVE PALE ROD",
    "WAVE FORKED ROD", "WAVE DARK ROD", "GET DARK ROD", "RUB DARK ROD", "N", "WAVE DARK ROD", "S",
  } do
    game:enter(command)
    assert(game:get("fate") == FATE.ALIVE, command)
  end
  expect(game:enter("WAVE DARK ROD"), "YOU HAVE ESCAPED")
end

function checks.the_lower_levels_are_dark_without_the_lamp(title)
  local game = stage.empty(title, "LAMP")
  game.m:poke("here", 20)
  stage.bring(game, "KEY")
  assert(not game:enter("LOOK"):find("key"))
  expect(game:enter("LIGHT LAMP"), "You see a big iron key")
end

return checks
