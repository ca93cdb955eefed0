hotel_TITLE := Nocturne
hotel_ORIGIN := 0x5E00
hotel_CFLAGS := --opt-code-size --max-allocs-per-node 20000 -Ihotel/src
hotel_OBJECTS := build/hotel/words.rel build/hotel/art.rel

HOTEL_SCRIPTS := $(wildcard hotel/art/*.py) hotel/art/font.s runtime/canvas.py

build/hotel/words.s build/hotel/words.h &: hotel/art/make_words.py hotel/art/listing.py hotel/art/words.txt
	@mkdir -p $(@D)
	python3 -B $< $(@D)

build/hotel/art.s build/hotel/art.h &: hotel/art/make_art.py $(HOTEL_SCRIPTS) $(wildcard hotel/art/*.txt)
	@mkdir -p $(@D)
	PYTHONPATH=runtime python3 -B $< $(@D)

$(hotel_OBJECTS): %.rel: %.s
	sdasz80 -o $@ $<

$(call objects,hotel): build/hotel/words.h | build/hotel/art.h
build/hotel/art/loading.scr: $(HOTEL_SCRIPTS) hotel/art/sprites.txt

$(eval $(call GAME,hotel))
