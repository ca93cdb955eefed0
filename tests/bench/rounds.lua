local start = zx.open("builtin:demo")
start:run{ pc = "main_loop" }
for round = 1, tonumber(arg[1]) do
  local m, seed = start:clone(), round & 0xFFFF
  m:poke_word("seed", seed)
  m:call("random")
  assert(m:peek_word("seed") == (seed * 773 + 13849) & 0xFFFF)
end
