local rig = {}

function rig.same(got, expected)
  if got ~= expected then
    error(("got %s, expected %s"):format(tostring(got), tostring(expected)), 2)
  end
end

-- A machine that is about to run `code` at 0x8000, with interrupts off.
function rig.with_code(code, model)
  local m = zx.open(nil, { model = model })
  m:poke(0x8000, code)
  m:set_registers{ pc = 0x8000, sp = 0xBF00 }
  return m
end

function rig.contents(path)
  local file <close> = assert(io.open(path, "rb"))
  return file:read("a")
end

return rig
