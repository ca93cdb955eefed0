# The demo is all assembly, and has its own start-up.

demo: demo/demo.tap demo/demo.sym

# main.s is linked first, so that the program starts at its first byte.
DEMO_OBJECTS := build/demo/main.rel $(filter-out build/demo/main.rel,$(call objects,demo))

build/demo/demo.ihx build/demo/demo.noi &: $(DEMO_OBJECTS) demo/game.mk
	sdldz80 -n -j $(if $(DEBUG),-y) -b CODE=0x8000 -b BUFFERS=0xB000 -i build/demo/demo.ihx $(DEMO_OBJECTS)

demo/demo.tap: build/demo/demo.bin
	$(ZEDEX_TAPE) pack --code $< --address 0x8000 --name "Zedex demo" --force -o $@

demo/demo.sym: build/demo/demo.noi
	$(SYMBOLS)
