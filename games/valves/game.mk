valves_TITLE := Cold Start
# The backdrop lies below the origin, and the things above the top.
valves_ORIGIN := 0x7000
valves_TOP := 0xF600
valves_CFLAGS := --opt-code-size
valves_OBJECTS := build/valves/plans.rel

build/valves/plans.c: valves/rooms/plans.py $(wildcard valves/rooms/*.txt)
	@mkdir -p $(@D)
	python3 -B $< $@

build/valves/plans.rel: build/valves/plans.c $(wildcard valves/src/*.h runtime/*.h)
	$(SDCC) $(SDCC_FLAGS) -Ivalves/src -c -o $@ $<

$(eval $(call GAME,valves))
