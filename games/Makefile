# Rebuilds the committed tapes and symbol files, byte for byte. Needs sdcc 4.2.

ZEDEX_TAPE ?= cargo run --quiet --package zedex-tools --bin zedex-tape --

.PHONY: all clean
.DELETE_ON_ERROR:

all: demo/demo.tap demo/demo.sym

clean:
	rm -rf build

# main.s is linked first, so that the program starts at its first byte.
DEMO_SOURCES := demo/main.s $(filter-out demo/main.s,$(sort $(wildcard demo/*.s)))
DEMO_OBJECTS := $(DEMO_SOURCES:%.s=build/%.rel)

build/demo/%.rel: demo/%.s $(wildcard demo/*.inc)
	@mkdir -p $(@D)
	sdasz80 -g -Idemo -o $@ $<

build/demo/demo.ihx: $(DEMO_OBJECTS) Makefile
	sdldz80 -n -j -b CODE=0x8000 -b BUFFERS=0xB000 -i $@ $(DEMO_OBJECTS)

build/%.bin: build/%.ihx
	sdobjcopy -I ihex -O binary $< $@

demo/demo.tap: build/demo/demo.bin
	$(ZEDEX_TAPE) pack --code $< --address 0x8000 --name "Zedex demo" --force -o $@

# Keeps the program's own names, and drops the linker's for the start and length of each area.
demo/demo.sym: build/demo/demo.ihx
	grep -E '^DEF [a-z]{2}' $(<:.ihx=.noi) | LC_ALL=C sort -k3,3 -k2,2 > $@
