-- The case from the lobby to the end, in chapters. Each begins where the last one left off.

---@class Chapter
---@field hint string Part of what Think says at its start
---@field play fun(guest: Guest)

---@type Chapter[]
return {
  {
    hint = "clerk in the lobby",
    play = function(guest)
      guest:click("CRANE")
      guest:click("RULES")
      guest:click("POSTER")
      guest:click("KEY_HOOK")
      guest:expect("Kindly keep your hands")
    end,
  },
  {
    hint = "Crane away from his desk",
    play = function(guest)
      guest:ride_to(4)
      guest:click("BLANK_WALL")
      guest:visit(403)
      guest:click("TELEVISION")
      guest:ring(0)
      guest:expect("A TELEVISION, in 403?")
    end,
  },
  {
    hint = "Nobody is guarding",
    play = function(guest)
      guest:ride_to(1)
      guest:click("REGISTER")
      guest:expect("Burns his light all night")
      guest:click("KEY_HOOK")
    end,
  },
  {
    hint = "burns a light",
    play = function(guest)
      guest:click("STREET_DOOR")
      local lit = guest:lit_windows()
      assert(#lit == 2, "404 and one other should be lit")
      guest:click_cell(23, 10)
      guest:expect("404 has a window")
      guest:click("ENTRANCE")
      guest.den = lit[1] == 404 and lit[2] or lit[1]
      guest:visit(guest.den)
      guest:click("RECORDER")
      guest:click("COPY")
      guest:click("CORD")
    end,
  },
  {
    hint = "belongs in the switchboard",
    play = function(guest)
      guest:ride_to(2)
      guest:click("FELIX")
      guest:apply("COPY", "FELIX")
      guest:apply("CORD", "SWITCHBOARD")
      guest:expect("No clattering")
      guest:click("PIPE")
      guest:expect("room 307")
      guest:visit(307)
      guest:click("TAP")
      guest:ride_to(2)
      guest:apply("CORD", "SWITCHBOARD")
      guest:expect("404 is on the telephone again")
    end,
  },
  {
    hint = "has a telephone again",
    play = function(guest)
      guest:visit(304)
      guest:ring(404)
      guest:expect("you have been bricked up")
    end,
  },
  {
    hint = "heard a tune",
    play = function(guest)
      guest:ring(13)
      guest:expect("Never listen to anything")
      guest:click("RADIO")
      guest:apply("LOOK", "RADIO")
      guest:ring(13)
      guest:expect("I'll unlock the lift")
      guest:click("SERVICE")
      guest:click("SOAP_DISH")
      guest:ride_to(13)
      guest:click("COLONEL")
      guest:apply("COPY", "COLONEL")
      guest:click("PHOTOGRAPH")
      guest:click("TROPHIES")
      guest:click("WINCH")
    end,
  },
  {
    hint = "starts in the cellars",
    play = function(guest)
      guest:ride_to(1)
      guest:apply("KEY", "CELLAR_DOOR")
      guest:click("CELLAR_DOOR")
    end,
  },
  {
    hint = "Follow the music",
    play = function(guest)
      guest:explore("FRFRFR")
      guest:click("HATCH")
      guest:expect("something slippery")
      guest:apply("SOAP", "HATCH")
      guest:click("HATCH")
      guest:expect("a job for Otto")
      guest:pick("TALK")
      guest:pick("OTTO")
    end,
  },
  {
    hint = "needs its handle",
    play = function(guest)
      guest:explore("LNLNRRF")
      guest:click("HANDLE")
      guest:explore("NLLLNN")
      guest:ride_to(13)
      guest:apply("HANDLE", "WINCH")
    end,
  },
  {
    hint = "hate to be rung from",
    play = function(guest)
      guest:click("WINCH")
      guest:expect("Hands off!")
      guest:visit(guest.den)
      guest:ring(13)
      guest:expect("That room is PRIVATE!")
      guest:ride_to(13)
    end,
  },
  {
    hint = "One of us rides",
    play = function(guest)
      guest:pick("OTTO")
      guest:click("HATCH")
      guest:click("WINCH")
      assert(guest:room() == 404)
    end,
  },
  {
    hint = "has been listening",
    play = function(guest)
      guest:click("ODILE")
      guest:click("SERVICE")
      guest:expect("without some proof")
      guest:apply("TAKE", "BUG")
      guest:click("SERVICE")
    end,
  },
  {
    hint = "Who can read music",
    play = function(guest)
      guest:explore("LNLNLNN")
      guest:apply("MICROPHONE", "FELIX")
      guest:expect("Think again")
      guest:visit(guest.den)
      guest:apply("MICROPHONE", "COLONEL")
      guest:expect("THE END")
    end,
  },
}
