# Rebuilds the committed tapes, symbol files and DOS ROM, byte for byte. Needs sdcc 4.2 and Python 3.
#
# make NAME   one game; runtime/README.md says what its game.mk may set
# make -B DEBUG=1 build/NAME/NAME.ihx   the same with source lines, for a debugger; then `make clean`
# make lint   clang-format, cppcheck, luacheck, ruff and mypy; ONLY=NAME for one folder

ZEDEX_TAPE ?= cargo run --quiet --package zedex-tools --bin zedex-tape --
# sdcc breaks ties between registers by where its heap puts things, which the environment can move.
SDCC_PATH := $(shell command -v sdcc)
SDCC := env -i PATH=$(dir $(SDCC_PATH)) $(or $(SDCC_PATH),sdcc) -mz80 --sdcccall 1 $(if $(DEBUG),--debug)
SDCC_FLAGS := --std-sdcc11 --Werror -Iruntime

.PHONY: all clean lint
.DELETE_ON_ERROR:
.SECONDARY:
.SECONDEXPANSION:

GAMES := $(patsubst %/game.mk,%,$(sort $(wildcard */game.mk)))
.PHONY: $(GAMES)

all: $(GAMES)

clean:
	rm -rf build

# The files with the endings $(2) in the folders $(1), and in the folders within them.
files = $(sort $(wildcard $(foreach within,$(1) $(1:%=%/*),$(addprefix $(within)/*.,$(2)))))
objects = $(patsubst %,build/%.rel,$(basename $(call files,$(1),c s)))
# In a pattern rule, the game that the stem belongs to.
game = $(firstword $(subst /, ,$*))

build/%.rel: %.c $$(call files,$$(game) runtime,h mk)
	@mkdir -p $(@D)
	$(SDCC) $(SDCC_FLAGS) -Ibuild/$(game) $($(game)_CFLAGS) -c -o $@ $<

# Art gets no source lines: they go by a file's name alone, which it may share with code.
build/%.rel: %.s $$(call files,$$(game) runtime,inc)
	@mkdir -p $(@D)
	sdasz80 -g $(if $(findstring /art/,$<),,$(if $(DEBUG),-y)) -I$(*D) -Iruntime -Ibuild/$(game) -o $@ $<

build/%.scr: %.py $$(wildcard $$(*D)/*.s) runtime/canvas.py runtime/font.s
	@mkdir -p $(@D)
	PYTHONPATH=runtime python3 -B $< $@

build/%.bin: build/%.ihx
	sdobjcopy -I ihex -O binary $< $@

runtime_CFLAGS := --opt-code-size
CRT0 := build/runtime/crt0.rel

# Areas are laid out in the order that the linker meets them, and the assembler starts every object
# with _CODE. This empty object puts _SLOW before it.
FIRST := build/runtime/first.rel
$(FIRST):
	@mkdir -p $(@D)
	printf 'XL3\nH 1 areas 0 global symbols\nA _SLOW size 0 flags 0 addr 0\n' > $@

build/runtime/runtime.lib: $(filter-out $(CRT0),$(call objects,runtime))
	rm -f $@
	sdar rcsD $@ $^

# Keeps the program's own names, without C's underscore, and drops the linker's and the compiler's.
SYMBOLS = sed -En '/^DEF [sl]_(_|[A-Z])/d; s/^DEF _?([a-z])/DEF \1/p' $< \
	| LC_ALL=C sort -k3,3 -k2,2 > $@

# The rules of a game on the runtime. Its game.mk ends with $(eval $(call GAME,name)).
define GAME
$(1)_ORIGIN ?= 0x8000
$(1)_TOP ?= 0xFCFC
$(1)_SCREEN ?= $(patsubst %.py,build/%.scr,$(wildcard $(1)/loading.py $(1)/art/loading.py))

$(1): $(1)/$(1).tap $(1)/$(1).sym

build/$(1)/$(1).ihx build/$(1)/$(1).noi &: $(FIRST) $(CRT0) $(call objects,$(1)) \
		$$($(1)_OBJECTS) build/runtime/runtime.lib $(1)/game.mk Makefile
	$(SDCC) --no-std-crt0 --code-loc 0 --data-loc 0 -Wl-b_SLOW=$$($(1)_ORIGIN) -Wl-j \
		$$($(1)_LDFLAGS) -o build/$(1)/$(1).ihx $$(filter %.rel %.lib,$$^)
	@awk -v game=$(1) -v origin=$$($(1)_ORIGIN) -v top=$$($(1)_TOP) \
		-f runtime/check-size.awk build/$(1)/$(1).noi

$(1)/$(1).tap: build/$(1)/$(1).bin $$($(1)_SCREEN)
	$$(ZEDEX_TAPE) pack --code $$< --address $$($(1)_ORIGIN) --name "$$($(1)_TITLE)" \
		$$(addprefix --screen ,$$($(1)_SCREEN)) --force -o $$@

$(1)/$(1).sym: build/$(1)/$(1).noi
	$$(SYMBOLS)
endef

include $(GAMES:%=%/game.mk)

ONLY ?= runtime $(GAMES)
linted = $(call files,$(ONLY),$(1))
# What cppcheck should make of sdcc's own words.
SDCC_WORDS := '-D__at(address)=' -D__naked= -D__critical= -D__sfr=char -D__banked=

lint:
	$(if $(call linted,c h),clang-format --dry-run --Werror $(call linted,c h))
	$(if $(call linted,c),cppcheck --quiet --error-exitcode=1 --std=c11 --platform=avr8 \
		--enable=style --inline-suppr -Iruntime $(SDCC_WORDS) $(call linted,c))
	$(if $(call linted,lua),luacheck --quiet $(call linted,lua))
	$(if $(call linted,py),ruff check --quiet $(call linted,py))
	$(if $(call linted,py),ruff format --quiet --check $(call linted,py))
	for folder in $(sort $(dir $(call linted,py))); do \
		MYPYPATH=runtime mypy --strict --cache-dir build/mypy $$folder*.py || exit; \
	done
