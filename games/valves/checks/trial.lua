-- What the checks share: setting a scene, and watching what follows.
local game = require("game")

local trial = {}

---@param m zx.Machine
---@return integer[]
function trial.boxes(m)
  return { m:read("boxes", 3):byte(1, 3) }
end

---@param m zx.Machine
---@param slot integer 1 or 2
---@return Thing
function trial.item(m, slot)
  return game.thing(m, game.SLOT_INDICES[slot])
end

---Brings the robot into a room by its first door.
---@param m zx.Machine
---@param number integer
function trial.enter(m, number)
  for _, room in ipairs(game.rooms(m)) do
    if room.number == number then
      game.visit(m, number, game.doors(room)[1])
    end
  end
end

---@param m zx.Machine
---@param u integer
---@param v integer
---@param z integer
function trial.stand(m, u, v, z)
  game.move(m, game.robot(m), u, v, z)
  game.turn(m)
end

---Fills the boxes from the last three places.
---@param m zx.Machine
---@param ... integer a code for each box
function trial.carry(m, ...)
  for box, code in ipairs { ... } do
    local place = game.places(m)[33 + box]
    place.content = code == 0 and place.content or 0
    m:poke(m:address("boxes") + box - 1, code)
    m:poke_word(m:address("box_places") + 2 * box - 2, m:address(place))
  end
end

---One press of the action key, and a turn without it.
---@param m zx.Machine
function trial.act(m)
  game.turn(m, game.ACTION)
  game.turn(m)
end

---The values of a function after each of some turns.
---@param m zx.Machine
---@param turns integer
---@param value fun(): any
---@return any[]
function trial.series(m, turns, value)
  local values = {}
  for index = 1, turns do
    game.turn(m)
    values[index] = value()
  end
  return values
end

return trial
