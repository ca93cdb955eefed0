-- The builder: how many rooms it makes, what they cost, and what chance puts in them.

local Guest = require("guest")
local register = require("register")

local rooms, all_states = register.rooms, register.all_states
local HALL, BEDROOM, VAULT = register.HALL, register.BEDROOM, register.VAULT
local BED, HAS_DOOR, SPECK = register.BED, register.HAS_DOOR, register.SPECK
local DUPLICATE, NO_SPACE = 1, 2

local checks = {}
local title = Guest.arrive()

---@param m zx.Machine
---@param number integer
---@return integer address Of the instance, or 0
local function find(m, number)
  local probe = m:clone()
  probe:call("instance_find", { hl = number })
  return probe:registers().de
end

---@param seed integer
---@param plan integer[]? The first floor, the last, and the doors on each
---@return zx.Machine
local function build(seed, plan)
  local m = title.m:clone()
  m:poke("hotel_plan", plan or { 3, 12, 10 })
  m:call("random_start", { hl = seed })
  m:call("build_hotel")
  return m
end

function checks.floors_and_doors_are_parameters()
  for _, case in ipairs{
    { plan = { 3, 12, 10 }, halls = 10, rooms = 100, last = 1210 },
    { plan = { 3, 12, 8 }, halls = 10, rooms = 80, last = 1208 },
    { plan = { 3, 13, 10 }, halls = 11, rooms = 110, last = 1310 },
  } do
    local m = build(1, case.plan)
    local bedrooms = rooms(m, BEDROOM)
    assert(m:peek("instance_error") == 0)
    assert(#rooms(m, HALL) == case.halls and #bedrooms == case.rooms)
    assert(bedrooms[1].identity == 301 and bedrooms[#bedrooms].identity == case.last)
  end
end

function checks.a_hundred_and_ten_instances_take_440_bytes()
  local m = build(1, { 3, 13, 10 })
  assert(find(m, 302) - find(m, 301) == 4)
  -- The ten halls between the floors lie among them.
  assert(find(m, 1310) + 4 - find(m, 301) - 10 * 4 == 440)
end

function checks.a_duplicate_and_a_lack_of_space_are_reported()
  assert(build(1, { 2, 12, 10 }):peek("instance_error") == DUPLICATE)
  local guest = title:clone()
  guest.m:poke("hotel_plan", 3, 14, 10)
  assert(build(1, { 3, 14, 10 }):peek("instance_error") == NO_SPACE)
  guest:check_in(1)
  guest:expect("cannot be built to this plan: error 2")
end

function checks.there_is_no_300_311_201_or_1301_but_there_is_a_404(_, m)
  for _, number in ipairs{ 300, 311, 201, 1301 } do
    assert(find(m, number) == 0)
  end
  assert(find(m, 404) ~= 0 and #rooms(m, BEDROOM, HAS_DOOR) == 99)
end

function checks.beds_are_dealt_evenly_and_repeatably_and_one_speck_is_never_in_404()
  local counts, specks = { 0, 0, 0 }, {}
  for seed = 1, 30 do
    local m = build(seed)
    for _, room in ipairs(rooms(m, BEDROOM)) do
      counts[room.state & BED] = counts[room.state & BED] + 1
    end
    local holders = rooms(m, BEDROOM, SPECK)
    assert(#holders == 1 and holders[1].identity ~= 404)
    specks[holders[1].identity] = true
  end
  assert(next(specks, next(specks)), "the speck never moves")
  for _, count in ipairs(counts) do
    assert(math.abs(count - 1000) < 100)
  end
  assert(all_states(build(7)) == all_states(build(7)))
  assert(all_states(build(7)) ~= all_states(build(8)))
  return table.concat(counts, ", ") .. " in 30 hotels"
end

function checks.the_maze_is_16_instances_linked_both_ways_and_all_in_reach(_, m)
  local vaults, seen, count = rooms(m, VAULT), {}, 0
  assert(#vaults == 16)
  ---@param here integer
  local function walk(here)
    seen[here], count = true, count + 1
    for way, step in pairs{ [0] = -1, 1, 4, -4 } do
      if vaults[here].state & 1 << way ~= 0 and not (here == 1 and way == 3) then
        assert(vaults[here + step].state & 1 << (way ~ 1) ~= 0)
        if not seen[here + step] then
          walk(here + step)
        end
      end
    end
  end
  walk(1)
  assert(count == 16)
end

return checks
