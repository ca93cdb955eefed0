# The core's other hosts. The root Makefile includes this.
#
# make web         build the web page, and serve it on 127.0.0.1; PORT=8000
# make libretro    build the libretro core and its .info file, into target/libretro
# make bare-metal  build the firmware for a Cortex-M4
# make test-hosts  try them in Chromium, RetroArch and QEMU
# make lint-hosts  what the workspace's lint leaves out: the two cross-built crates, and JavaScript
#
# host-packages and host-targets only download, so they can run while cargo compiles.

PORT ?= 8000
WASM := wasm32-unknown-unknown
THUMB := thumbv7em-none-eabi
HOST_TEST_PACKAGES := binutils chromium-headless-shell python3 qemu-system-arm retroarch xauth xvfb
HOST_LINT_PACKAGES := node-typescript

# Runs cargo's command $(1) on the crate core/$(2), for the target $(3).
cross = core/with-target $(3) "$(TARGET)" cargo $(1) --locked --release --target $(3) \
	--manifest-path core/$(2)/Cargo.toml --target-dir "$(TARGET)"

.PHONY: web site libretro bare-metal test-hosts lint-hosts host-packages host-targets

host-packages:
	$(call install,$(BUILD_PACKAGES) $(HOST_TEST_PACKAGES) $(HOST_LINT_PACKAGES))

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

# Choosing the whole workspace keeps the features as `make test` has them, so nothing is built twice.
test-hosts: site bare-metal
	$(call install,$(BUILD_PACKAGES) $(HOST_TEST_PACKAGES))
	cargo build --locked --release --workspace --lib --bin zedex-tape --examples --test hosts
	$(gather_libretro)
	cargo test $(TESTED) --test hosts -- --include-ignored --show-output

lint-hosts:
	$(call install,build-essential shellcheck $(HOST_LINT_PACKAGES))
	for crate in web bare-metal; do cargo fmt --check --manifest-path core/$$crate/Cargo.toml || exit; done
	$(call cross,clippy,web,$(WASM)) -- -D warnings
	$(call cross,clippy,bare-metal,$(THUMB)) -- -D warnings
	tsc --project core/web
	tsc --project core/web/tsconfig.worker.json
	shellcheck core/with-target
