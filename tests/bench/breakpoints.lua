-- For each round, prints the time of a run with breakpoints over that of a run with none.
local file, rounds = ...
local start = zx.open(file)
start:run{ frames = 10 }

local function seconds(breakpoints)
  local m = start:clone()
  for index = 1, breakpoints do
    m:on({ pc = 0xF000 + 3 * index }, error)
  end
  local began = os.clock()
  m:run{ frames = 2000 }
  return os.clock() - began
end

for _ = 1, tonumber(rounds) do
  print(seconds(100) / seconds(0))
end
