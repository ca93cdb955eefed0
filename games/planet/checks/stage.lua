-- Sets up the scenes that the checks need.

local dwindle = require("dwindle")

local stage = {}

---A world with no creatures, and the player listening in a daylit room with only open tunnels.
---@param title Game
---@param carried string? the things in hand, by their names in `dwindle.THING`
---@return Game
function stage.empty(title, carried)
  stage.world = stage.world or title:world(7)
  local game = stage.world:clone()
  for _, thing in pairs(dwindle.THING) do
    game:put(thing, thing == dwindle.THING.SHIP and 47 or dwindle.NOWHERE)
  end
  game.m:poke("hidden", dwindle.NOWHERE, dwindle.NOWHERE)
  for name in (carried or ""):gmatch("%S+") do
    game:put(dwindle.THING[name], dwindle.CARRIED)
  end
  for room = 0, 47 do
    for direction = 0, 3 do
      game:join(room, direction, (game:link(room, direction)), 0)
    end
    game:seal_shafts(room)
  end
  return game:listen()
end

---Puts a thing in the player's room.
---@param game Game
---@param name string
function stage.bring(game, name)
  game:put(dwindle.THING[name], game:get("here"))
end

---Gives one of the room's compass exits a type, and returns the room beyond.
---@param game Game
---@param direction integer
---@param type integer
---@return integer
function stage.exit(game, direction, type)
  local beyond = game:link(game:get("here"), direction)
  game:join(game:get("here"), direction, beyond, type)
  return beyond
end

return stage
