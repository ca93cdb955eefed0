aliens_TITLE := Harvest
aliens_ORIGIN := 0x6600
# Two pages of tables lie above this: see view.inc.
aliens_TOP := 0xFA00
aliens_CFLAGS := --opt-code-speed --reserve-regs-iy --max-allocs-per-node 20000

ALIENS_SCREENS := $(addprefix build/aliens/art/,loading briefing cockpit)
ALIENS_DRAWINGS := $(addprefix aliens/art/,wireframe.py shapes.py landscape.py ground.py sketch.py)
aliens_OBJECTS := build/aliens/world.rel $(ALIENS_SCREENS:%=%_screen.rel)

$(ALIENS_SCREENS:%=%.scr): $(ALIENS_DRAWINGS)

build/aliens/%_screen.rel: build/aliens/%.scr aliens/art/pack.py
	python3 -B aliens/art/pack.py $< $(@:.rel=.s)
	sdasz80 -o $@ $(@:.rel=.s)

build/aliens/world.c build/aliens/measures.h &: aliens/art/world.py $(ALIENS_DRAWINGS)
	@mkdir -p $(@D)
	python3 -B $< $(@D)

build/aliens/world.rel: build/aliens/world.c aliens/src/world.h
	$(SDCC) $(SDCC_FLAGS) -Ialiens/src -I$(@D) -c -o $@ $<

$(call objects,aliens): build/aliens/measures.h

$(eval $(call GAME,aliens))
