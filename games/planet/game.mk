planet_TITLE := Dwindle
planet_ORIGIN := 0x5E00
# The prose goes first, in the memory that the ULA slows.
planet_CFLAGS := --opt-code-size --constseg SLOW
$(eval $(call GAME,planet))
