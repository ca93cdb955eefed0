hotel_TITLE := Nocturne
hotel_ORIGIN := 0x5E00
hotel_CFLAGS := --opt-code-size -Ihotel
hotel_OBJECTS := build/hotel/words.rel build/hotel/art.rel

HOTEL_SCRIPTS := $(wildcard hotel/*.py) hotel/font.s runtime/canvas.py

build/hotel/words.s build/hotel/words.h &: hotel/make_words.py hotel/listing.py hotel/words.txt
	@mkdir -p $(@D)
	python3 -B $< $(@D)

build/hotel/art.s build/hotel/art.h &: hotel/make_art.py $(HOTEL_SCRIPTS) $(wildcard hotel/*.txt)
	@mkdir -p $(@D)
	PYTHONPATH=runtime python3 -B $< $(@D)

$(hotel_OBJECTS): %.rel: %.s
	sdasz80 -o $@ $<

$(call objects,hotel): build/hotel/words.h | build/hotel/art.h
build/hotel/loading.scr: $(HOTEL_SCRIPTS) hotel/sprites.txt

$(eval $(call GAME,hotel))
