# The DOS ROM, which the core has built in. Its own code lies where TR-DOS 5.03 has none, so that
# no program jumps into it, and every byte left over is RST 0x30, which means "not served".

DOS_ROM := ../core/src/rom/dos.rom
# entries.s is linked first, so that it starts at 0.
DOS_OBJECTS := build/dos/entries.rel $(filter-out build/dos/entries.rel,$(call objects,dos))

dos: $(DOS_ROM)

build/dos/dos.ihx build/dos/dos.noi &: $(DOS_OBJECTS) dos/game.mk
	sdldz80 -n -j -b DISK=0x0800 -b TEXTS=0x1000 -b BASIC=0x3200 \
		-i build/dos/dos.ihx $(DOS_OBJECTS)
	test $$(($$(sed -n 's/^DEF l_DISK //p' build/dos/dos.noi))) -le $$((0x1000 - 0x0800))
	test $$(($$(sed -n 's/^DEF l_BASIC //p' build/dos/dos.noi))) -le $$((0x38FF - 0x3200))

$(DOS_ROM): build/dos/dos.ihx
	@mkdir -p $(@D)
	sdobjcopy -I ihex -O binary --gap-fill 0xF7 --pad-to 0x4000 $< $@
