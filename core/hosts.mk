# The core's other hosts. The root Makefile includes this.
#
# make web         build the web page, and serve it on 127.0.0.1; PORT=8000
# make libretro    build the libretro core and its .info file, into target/libretro
# make bare-metal  build the firmware for a Cortex-M4
# make header      write core/capi/include/zedex.h again, with cbindgen
# make test-hosts  what `make test` leaves out: try them in Chromium, RetroArch and QEMU, and from Python
# make lint-hosts  what the workspace's lint leaves out: the crates outside it, JavaScript, C and Python
#
# host-packages and host-targets only download, so they can run while cargo compiles.

PORT ?= 8000
WASM := wasm32-unknown-unknown
THUMB := thumbv7em-none-eabi
HOST_TEST_PACKAGES := chromium-headless-shell qemu-system-arm retroarch xauth xvfb
# Debian's plain cbindgen is too old for Rust 2024.
CBINDGEN_PACKAGE := cbindgen-web
HOST_LINT_PACKAGES := $(CBINDGEN_PACKAGE) node-typescript
GYMNASIUM := gymnasium==1.4.0
NUMPY := numpy==2.4.6
CBINDGEN := cbindgen --quiet --config core/capi/cbindgen.toml core/capi/src/lib.rs
C_SOURCES := core/capi/examples/*.c core/host-tests/tests/hosts/capi/*.c tests/bench/through-c.c
PYTHON_FOLDERS := core/capi/examples core/host-tests/tests/hosts/capi

# Runs cargo's command $(1) on the crate core/$(2), for the target $(3).
cross = core/with-target $(3) "$(TARGET)" cargo $(1) --locked --release --target $(3) \
	--manifest-path core/$(2)/Cargo.toml --target-dir "$(TARGET)"

.PHONY: web site libretro bare-metal header test-hosts test-devices lint-hosts lint-capi host-packages host-python host-targets

host-packages: host-python
	$(call install,$(BUILD_PACKAGES) $(HOST_TEST_PACKAGES) $(HOST_LINT_PACKAGES))

host-python:
	$(call install,python3-venv)
	$(call python_install,$(NUMPY))
	$(call python_install,$(GYMNASIUM))

host-targets:
	for target in $(WASM) $(THUMB); do core/with-target $$target "$(TARGET)" true || exit; done

site:
	$(call install,build-essential)
	$(call cross,build,web,$(WASM))
	mkdir -p "$(TARGET)/web/games"
	cp games/*/*.tap "$(TARGET)/web/games"
	cp core/web/site/* docs/licences/*.txt tools/dist/zedex.svg "$(TARGET)/web"
	cp "$(TARGET)/$(WASM)/release/zedex_web.wasm" "$(TARGET)/web/zedex.wasm"

web: site
	$(call install,python3)
	python3 -m http.server $(PORT) --bind 127.0.0.1 --directory "$(TARGET)/web"

bare-metal:
	$(call install,build-essential)
	$(call cross,build,bare-metal,$(THUMB))

# RetroArch pairs a core with its .info file by name.
define gather_libretro
	mkdir -p "$(TARGET)/libretro"
	cp core/libretro/zedex_libretro.info "$(TARGET)/libretro"
	cp "$(PROGRAMS)/libzedex_libretro.so" "$(TARGET)/libretro/zedex_libretro.so"
endef

libretro:
	$(call install,build-essential)
	cargo build --locked --release --package zedex-libretro
	$(gather_libretro)

header:
	$(call install,$(CBINDGEN_PACKAGE))
	$(CBINDGEN) --output core/capi/include/zedex.h

# Choosing the whole workspace keeps the features as `make test` has them, so nothing is built twice.
test-hosts: site bare-metal host-python build-packages
	$(call install,$(HOST_TEST_PACKAGES))
	@$(MAKE) --silent roms
	cargo build --locked --release --workspace --lib --bins --test hosts
	$(gather_libretro)
	PATH="$(PYTHON_ENV)/bin:$$PATH" cargo test $(TESTED) --test hosts -- --ignored --show-output

# Cargo would compile the core again for a crate outside the workspace, so rustc is given the one that is built.
test-devices:
	rustc --test --edition 2024 core/devices-example/src/lib.rs -o "$(TARGET)/devices-example" \
		--extern zedex_core="$(PROGRAMS)/libzedex_core.rlib" -L dependency="$(PROGRAMS)/deps"
	"$(TARGET)/devices-example"

lint-hosts: lint-capi
	$(call install,build-essential shellcheck $(HOST_LINT_PACKAGES))
	for crate in web bare-metal devices-example; do cargo fmt --check --manifest-path core/$$crate/Cargo.toml || exit; done
	$(call cross,clippy,web,$(WASM)) -- -D warnings
	$(call cross,clippy,bare-metal,$(THUMB)) -- -D warnings
	$(call cross,clippy,devices-example,$(THUMB)) -- -D warnings
	cargo clippy --locked --release --tests --manifest-path core/devices-example/Cargo.toml --target-dir "$(TARGET)" -- -D warnings
	tsc --project core/web
	tsc --project core/web/tsconfig.worker.json
	shellcheck core/with-target

# The tests compile the C, with warnings as errors.
lint-capi: lint-tools host-python
	$(call install,$(CBINDGEN_PACKAGE))
	$(CBINDGEN) | diff --unified core/capi/include/zedex.h - || { echo "Run make header"; false; }
	clang-format --dry-run --Werror --style=file:games/.clang-format $(C_SOURCES)
	"$(PYTHON_ENV)/bin/ruff" check --quiet --no-cache --config games/ruff.toml $(PYTHON_FOLDERS)
	"$(PYTHON_ENV)/bin/ruff" format --quiet --no-cache --config games/ruff.toml --check $(PYTHON_FOLDERS)
	"$(PYTHON_ENV)/bin/mypy" --strict --cache-dir "$(TARGET)/mypy" core/capi/examples
