// A program on the library for C. Its argument is the folder that it is in.

#include <assert.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <zedex.h>

// The address of the player's column in keys.tap.
#define COLUMN 0x9000

static const char *folder;
static uint8_t bytes[1 << 20];
static char text[ZEDEX_SCREEN_TEXT_SIZE];

static const char *path_of(const char *name) {
    static char path[4096];
    snprintf(path, sizeof path, "%s/%s", folder, name);
    return path;
}

static size_t read_file(const char *name) {
    FILE *file = fopen(path_of(name), "rb");
    assert(file);
    size_t length = fread(bytes, 1, sizeof bytes, file);
    fclose(file);
    return length;
}

static void run(Zedex *zedex, int frames) {
    while (frames--)
        zedex_run_frame(zedex);
}

static bool shows(const Zedex *zedex, const char *wanted) {
    return zedex_screen_text(zedex, text, sizeof text) && strstr(text, wanted);
}

static void play_a_game(void) {
    Zedex *zedex = zedex_open(bytes, read_file("games/keys.tap"), "keys.tap");
    assert(zedex_skip_to_play(zedex) && zedex_start_history(zedex));
    assert(zedex_controls(zedex, text, sizeof text) && !strcmp(text, "O P Q A M"));
    uint8_t start = zedex_peek(zedex, COLUMN);
    size_t length = zedex_save_state(zedex, bytes, zedex_state_size(zedex));
    Zedex *clone = zedex_clone(zedex);
    assert(zedex_set_pad(zedex, 0, ZEDEX_PAD_LEFT) && zedex_set_keys(clone, "P"));
    run(zedex, 20);
    run(clone, 20);
    assert(zedex_peek(zedex, COLUMN) < start && zedex_peek(clone, COLUMN) > start);
    while (zedex_rewind(zedex)) {
    }
    assert(zedex_load_state(clone, bytes, length));
    assert(zedex_peek(zedex, COLUMN) == start && zedex_peek(clone, COLUMN) == start);
    zedex_free(clone);
    zedex_free(zedex);
}

static void keep_a_disk(void) {
    ZedexSetup *setup = zedex_setup_new();
    assert(!zedex_setup_option(setup, "model", "zx81") && *zedex_last_error());
    assert(zedex_setup_option(setup, "model", "pentagon512"));
    assert(zedex_setup_profile(setup, "with = 'mouse'"));
    Zedex *zedex = zedex_open_path(path_of("games/visits.scl"), setup);
    run(zedex, 100);
    assert(shows(zedex, "VISIT 1") && zedex_take_disk_written(zedex) && zedex_has_mouse(zedex));
    assert(zedex_model(zedex, text, sizeof text) && !strcmp(text, "pentagon512"));
    assert(zedex_frame_rate(zedex) > 48 && zedex_frame_rate(zedex) < 49);
    size_t length;
    const uint8_t *image = zedex_disk_image(zedex, "trd", &length);
    Zedex *again = zedex_open_with(image, length, "copy.trd", setup);
    run(again, 100);
    assert(shows(again, "VISIT 2") && zedex_side_count(again) == 1);
    zedex_free(again);
    zedex_free(zedex);
    zedex_setup_free(setup);
}

static uint8_t port_in(void *context, uint16_t port, uint8_t value, uint64_t t_states) {
    (void)t_states;
    return port == 247 ? *(uint8_t *)context : value;
}

// The state is of BASIC, just after BORDER 2 and LET a=6.
static void go_on_from_a_state(void) {
    Zedex *zedex = zedex_power_on(NULL);
    assert(zedex_load_state(zedex, bytes, read_file("states/library.state")));
    assert(zedex_model(zedex, text, sizeof text) && !strcmp(text, "16k"));
    uint8_t seven = 7;
    assert(zedex_set_ports(zedex, port_in, NULL, &seven) && zedex_set_sample_rate(zedex, 44100));
    assert(zedex_type(zedex, "PRINT a*IN 247\n"));
    run(zedex, 300);
    assert(shows(zedex, "0 OK"));
    printf("answer %d\n", atoi(text));

    static uint32_t pixels[ZEDEX_WIDTH * ZEDEX_HEIGHT];
    assert(zedex_draw(zedex, ZEDEX_BORDER_NORMAL, ZEDEX_PIXELS_ARGB8888, pixels, sizeof pixels));
    assert(pixels[0] >= 0xFF800000 && (pixels[0] & 0xFFFF) == 0);
    size_t count;
    assert(zedex_samples(zedex, &count) && count >= 880 && count <= 881);

    // LD IX,0x1234; LD A,B; HALT
    const uint8_t code[] = {0xDD, 0x21, 0x34, 0x12, 0x78, 0x76};
    ZedexRegisters registers = {.pc = 0x7000, .sp = 0x7100, .bc = 0x2A00, .im = 2};
    assert(zedex_write(zedex, 0x7000, code, sizeof code) && zedex_set_registers(zedex, &registers));
    run(zedex, 1);
    assert(zedex_registers(zedex, &registers) && registers.halted && registers.im == 2);
    assert(registers.ix == 0x1234 && registers.af >> 8 == 42 && sizeof registers == 34);
    assert(zedex_read_bank(zedex, 5, bytes, ZEDEX_BANK_SIZE) && bytes[0x3000] == 0xDD);
    assert(zedex_save_snapshot(zedex, "szx", bytes, sizeof bytes) && !memcmp(bytes, "ZXST", 4));
    zedex_free(zedex);
}

int main(int count, char **arguments) {
    assert(count == 2);
    folder = arguments[1];
    play_a_game();
    keep_a_disk();
    go_on_from_a_state();
}
