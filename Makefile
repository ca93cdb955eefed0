# make run        play the demo, or record it into out/ where there is no display
# make test       the tests; ZEDEX_CORPUS=FOLDER adds those that need other people's programs
# make test-slow  the same, with the slow tests, and then make test-hosts
# make roms       fetch the ROMs of the +2A and +3 from Debian, into target/roms
# make bench      our speed beside that of other emulators; ONLY=SUBJECT for one table
# make lint       formatting, Clippy, rustdoc, the other linters, and that the tapes match their sources
# make dist       an archive of the programs and all that goes with them, in out/

SHELL := bash
MAKEFLAGS += --no-print-directory

TARGET := $(abspath $(or $(CARGO_TARGET_DIR),target))
PROGRAMS := $(TARGET)/release
PYTHON_ENV := $(TARGET)/python
SKOOLKIT := skoolkit==10.1
TESTED := --locked --release --workspace --exclude zedex-core
DEBUG_CLIENT := tests/debug-adapter/node_modules/.package-lock.json
# `make test LONG_TESTS=` runs these too, and every case of the core's generated programs.
LONG_TESTS := $(if $(ZEDEX_SLOW),,$(shell grep '^[a-z]' tests/long-tests.txt))
SIDE_CRATES := tests/bench/peers tests/fuzz

BUILD_PACKAGES := build-essential pkg-config libsdl2-dev libudev-dev
TEST_PACKAGES := bsdutils desktop-file-utils ffmpeg fuse-emulator-sdl fuse-emulator-utils git \
	opense-basic procps python3-dev python3-venv sdcc sox umockdev x11-utils xdotool xvfb
BENCH_PACKAGES := chromium-headless-shell ffmpeg fuse-emulator-sdl python3-dev python3-venv time xdotool xvfb
LINT_PACKAGES := clang-format cppcheck lua-check python3-venv sdcc shellcheck

# Installs Debian's packages $(1). One that would remove another is unpacked under the target folder instead.
install = @tools/install-packages "$(TARGET)/packages" $(1)
export PATH := $(PATH):$(TARGET)/packages/bin

# Installs the pinned Python package $(1) into an environment of our own, once.
python_install = @test -f "$(PYTHON_ENV)/$(1)" || { python3 -m venv "$(PYTHON_ENV)" && \
	"$(PYTHON_ENV)/bin/pip" install --quiet $(1) && touch "$(PYTHON_ENV)/$(1)"; }

.PHONY: run roms build test test-slow bench lint dist build-packages node-modules test-tools lint-tools \
	tested-programs test-crates test-docs test-debug-adapter

run: build
	@if [ -n "$$DISPLAY$$WAYLAND_DISPLAY" ] || [ "$$(uname)" != Linux ]; then \
		"$(PROGRAMS)/zedex" builtin:demo; \
	else \
		mkdir -p out && \
		"$(PROGRAMS)/zedex-headless" capture builtin:demo --seconds 10 \
			-o out/demo.gif -o out/demo.wav -o out/demo.png && \
		echo "There is no display, so the demo was recorded: out/demo.gif, out/demo.wav and out/demo.png"; \
	fi

build-packages:
	$(call install,$(BUILD_PACKAGES))

# The programs and the tests look there by themselves.
roms:
	@tools/fetch-roms "$(TARGET)/roms"

test-tools:
	$(call install,$(TEST_PACKAGES))
	$(call python_install,$(SKOOLKIT))
	@$(MAKE) --silent roms node-modules

node-modules:
	$(call install,$(if $(shell command -v npm),,nodejs npm))
	@$(MAKE) --silent $(DEBUG_CLIENT)

$(DEBUG_CLIENT): tests/debug-adapter/package-lock.json
	cd tests/debug-adapter && npm ci --ignore-scripts --no-audit --no-fund --loglevel error

lint-tools:
	$(call install,$(LINT_PACKAGES))
	$(call python_install,mypy==2.5.0)
	$(call python_install,ruff==0.17.8)

build: build-packages
	cargo build --locked --release --workspace

tested-programs: build-packages
	cargo build $(TESTED) --lib --bins --tests
	cargo build --locked --release --workspace --lib --examples

test: build-packages
	@tools/side-by-side '$(MAKE) tested-programs' '$(MAKE) test-tools'
	@set -o pipefail; \
		tools/side-by-side '$(MAKE) test-crates' '$(MAKE) test-debug-adapter test-devices test-docs' | tests/summarise

# Many tests mostly wait for a window, so there are more threads than cores. The long ones need the cores.
test-crates:
	PATH="$(PYTHON_ENV)/bin:$$PATH" RUST_TEST_THREADS=$${RUST_TEST_THREADS:-$$(($$(nproc) + $(if $(LONG_TESTS),6,2)))} \
		ZEDEX_QUICK=$(if $(LONG_TESTS),1) cargo test $(TESTED) --tests -- $(addprefix --skip=,$(LONG_TESTS)) 2>&1

test-docs:
	cargo test --locked --release --workspace --doc

test-debug-adapter:
	cd tests/debug-adapter && PATH="$(PROGRAMS):$$PATH" node --test --test-reporter=spec

test-slow:
	ZEDEX_SLOW=1 $(MAKE) test test-hosts

bench: build site roms
	$(call install,$(BENCH_PACKAGES))
	cargo build --locked --release --manifest-path tests/bench/peers/Cargo.toml --target-dir "$(TARGET)/peers"
	$(CC) -O2 -Wall -Wextra -Werror -shared -fPIC tests/bench/fuse-timer.c -o "$(TARGET)/peers/fuse-timer.so"
	$(call python_install,$(SKOOLKIT))
	PATH="$(PYTHON_ENV)/bin:$$PATH" ZEDEX_PEERS="$(TARGET)/peers" cargo bench --locked --workspace --bench speed -- $(ONLY)

lint: lint-tools node-modules build lint-hosts
	cargo fmt --all --check
	for crate in $(SIDE_CRATES); do cargo fmt --check --manifest-path $$crate/Cargo.toml || exit; done
	cargo clippy --locked --release --workspace --all-targets -- -D warnings
	cargo clippy --locked --release --package zedex-core -- -D warnings
	for crate in $(SIDE_CRATES); do \
		cargo clippy --locked --release --no-default-features --manifest-path $$crate/Cargo.toml \
			--target-dir "$(TARGET)" -- -D warnings || exit; \
	done
	RUSTDOCFLAGS='-D warnings' cargo doc --locked --release --workspace --no-deps
	$(CC) -Wall -Wextra -Werror -fsyntax-only tests/bench/fuse-timer.c
	shellcheck .ci/run tests/summarise tools/install-packages tools/fetch-roms tools/side-by-side
	tsc --project tests/debug-adapter
	clang-format --style=file:games/.clang-format --dry-run --Werror tests/debug-adapter/program/*.[ch]
	luacheck --quiet frontend-headless tests/tests tests/compat tests/bench/*.lua
	cargo package --locked --workspace --allow-dirty --no-verify --quiet
	PATH="$(PYTHON_ENV)/bin:$$PATH" $(MAKE) -C games lint
	PATH="$(PYTHON_ENV)/bin:$$PATH" $(MAKE) -C games lint ONLY=../tools/dist
	rm -rf "$(TARGET)/games" && cp -R games "$(TARGET)/games"
	$(MAKE) -C "$(TARGET)/games" --silent --always-make ZEDEX_TAPE="$(PROGRAMS)/zedex-tape"
	for file in games/*/*.tap games/*/*.sym; do cmp $$file "$(TARGET)/$$file" || exit; done
	cmp core/src/rom/dos.rom "$(TARGET)/core/src/rom/dos.rom"

dist: build
	$(call install,git python3)
	python3 -B tools/dist/pack.py "$(PROGRAMS)" out

include core/hosts.mk
