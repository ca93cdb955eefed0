// Tries the calls of zedex.h, on threads with the least stack that it allows. mod.rs makes the
// files.

#define _POSIX_C_SOURCE 200809L

#include <math.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <zedex.h>

#define CHECK(claim) ((claim) ? (void)0 : fail(__LINE__, #claim))
#define FAILS(call, words) (zedex_clear_error(), CHECK(!(call) && has(zedex_last_error(), words)))
#define COUNT(array) (sizeof(array) / sizeof *(array))

enum { LEAST_STACK = 64 << 10, CODE = 0x8000, SPARE = 40000 };

typedef struct {
    uint8_t *bytes;
    size_t length;
} Bytes;

static void fail(int line, const char *claim) {
    fprintf(stderr, "calls.c:%d: %s; the last error is \"%s\"\n", line, claim, zedex_last_error());
    _Exit(1);
}

static bool has(const char *text, const char *words) {
    return text && strstr(text, words);
}

static Bytes read_file(const char *name) {
    FILE *file = fopen(name, "rb");
    CHECK(file && !fseek(file, 0, SEEK_END));
    Bytes read = {malloc((size_t)ftell(file)), (size_t)ftell(file)};
    rewind(file);
    CHECK(fread(read.bytes, 1, read.length, file) == read.length && !fclose(file));
    return read;
}

// It frees the bytes, which the machine must not need.
static Zedex *open_bytes(Bytes file, const char *name) {
    Zedex *zedex = zedex_open(file.bytes, file.length, name);
    free(file.bytes);
    return zedex;
}

static Zedex *run(Zedex *zedex, int frames) {
    CHECK(zedex);
    while (frames--)
        zedex_run_frame(zedex);
    return zedex;
}

static bool shows(const Zedex *zedex, const char *words) {
    char text[ZEDEX_SCREEN_TEXT_SIZE];
    return zedex_screen_text(zedex, text, sizeof text) && has(text, words);
}

static Bytes state_of(const Zedex *zedex) {
    size_t size = zedex_state_size(zedex);
    Bytes state = {malloc(size), 0};
    CHECK((state.length = zedex_save_state(zedex, state.bytes, size)));
    return state;
}

static bool are_same(const Zedex *one, const Zedex *other) {
    Bytes a = state_of(one), b = state_of(other);
    bool same = a.length == b.length && !memcmp(a.bytes, b.bytes, a.length);
    free(a.bytes), free(b.bytes);
    return same;
}

// A 48K that is about to run `code`, with interrupts off.
static Zedex *with_code(const char *code, size_t length) {
    Zedex *zedex = zedex_power_on(NULL);
    ZedexRegisters registers = {.pc = CODE, .sp = 0xFF00};
    CHECK(zedex_write(zedex, CODE, (const uint8_t *)code, length));
    CHECK(zedex_set_registers(zedex, &registers));
    return zedex;
}

static pthread_t start_thread(void *(*work)(void *), void *argument) {
    pthread_t thread;
    pthread_attr_t attributes;
    CHECK(!pthread_attr_init(&attributes) && !pthread_attr_setstacksize(&attributes, LEAST_STACK));
    CHECK(!pthread_create(&thread, &attributes, work, argument));
    pthread_attr_destroy(&attributes);
    return thread;
}

static void any_file_opens_and_a_bad_one_says_why(void) {
    const char *names[] = {"a.tap", "a.wav", "sides.zip"};
    for (size_t at = 0; at < COUNT(names); at++) {
        Zedex *zedex = run(open_bytes(read_file(names[at]), NULL), 20);
        CHECK(shows(zedex, "SIDE A"));
        zedex_free(zedex);
    }
    FAILS(zedex_open((const uint8_t *)"text", 4, "two\nlines"), "two\\nlines: ");
    FAILS(zedex_open((const uint8_t *)"", 0, "a.tap"), "a.tap: ");
    FAILS(zedex_open((const uint8_t *)"", SIZE_MAX, ""), "no buffer");
    FAILS(open_bytes((Bytes){calloc(65 << 20, 1), 65 << 20}, "a.tap"), "limit of 64 MiB");
    FAILS(zedex_open_path("none.tap", NULL), "none.tap: ");
    zedex_free(NULL);
    CHECK(has(zedex_last_error(), "none.tap: "));
}

static void only_a_path_leads_to_other_files(void) {
    FAILS(open_bytes(read_file("a.m3u"), "a.m3u"), "a.tap");
    Zedex *zedex = run(zedex_open_path("a.m3u", NULL), 20);
    CHECK(shows(zedex, "SIDE A"));
    zedex_free(zedex);
}

static void every_option_takes_its_choices(void) {
    Zedex *zedex = zedex_power_on(NULL);
    char value[256];
    const char *name, *choice;
    for (size_t option = 0; (name = zedex_option_name(option)); option++) {
        CHECK(*zedex_option_title(name) && zedex_option(zedex, name, value, sizeof value));
        CHECK(!strcmp(value, zedex_option_choice(name, 0)));
        for (size_t at = 1; (choice = zedex_option_choice(name, at)); at++) {
            CHECK(zedex_set_option(zedex, name, choice));
            CHECK(zedex_option(zedex, name, value, sizeof value) && !strcmp(value, choice));
        }
        CHECK(zedex_set_option(zedex, name, zedex_option_choice(name, 0)));
    }
    FAILS(zedex_set_option(zedex, "colour", "red"), "late_timing");
    FAILS(zedex_set_option(zedex, "load", "slow"), "fast or real");
    CHECK(zedex_set_option(zedex, "Model", "128K") && zedex_frame_rate(zedex) > 50.07);
    CHECK(zedex_reset(zedex) && fabs(zedex_frame_rate(zedex) - 50.02) < 0.01);
    FAILS(zedex_model(zedex, value, 4), "has 4 bytes, and needs 5");
    CHECK(zedex_model(zedex, value, 5) && !strcmp(value, "128k"));
    zedex_free(zedex);
}

static void a_setup_gives_the_model_the_rom_and_the_profile(void) {
    // IN A,(254); LD (SPARE),A; XOR A; JR back
    static const uint8_t rom[0x4000] = {0xDB, 0xFE, 0x32, 0x40, 0x9C, 0xAF, 0x18, 0xF8};
    ZedexSetup *setup = zedex_setup_new();
    FAILS(zedex_setup_profile(setup, "model = 3"), "the profile: line 1");
    CHECK(zedex_setup_profile(setup, "player1.scheme = \"qaop\"\ncolour = 1"));
    CHECK(zedex_setup_rom(setup, rom, sizeof rom) && zedex_setup_option(setup, "model", "128k"));
    FAILS(zedex_power_on(setup), "the ROM: ");
    CHECK(zedex_setup_option(setup, "model", "48k"));
    Zedex *zedex = zedex_power_on(setup);
    zedex_setup_free(setup);

    uint32_t kind;
    CHECK(has(zedex_next_notice(zedex, &kind), "line 2") && kind == ZEDEX_NOTICE_WARNING);
    CHECK(!zedex_next_notice(zedex, NULL));
    CHECK(zedex_set_pad(zedex, 0, ZEDEX_PAD_LEFT));
    CHECK((zedex_peek(run(zedex, 1), SPARE) & 31) == 29); // O
    zedex_free(zedex);
}

static void keys_pads_and_the_pc_reach_the_stick(void) {
    // IN A,(31); LD (SPARE),A; JR back
    Zedex *zedex = with_code("\xDB\x1F\x32\x40\x9C\x18\xF9", 7);
    CHECK(zedex_set_keys(zedex, "left + FIRE") && zedex_peek(run(zedex, 1), SPARE) == 18);
    CHECK(zedex_set_key(zedex, "FIRE", false) && zedex_set_key(zedex, "UP", true));
    FAILS(zedex_set_keys(zedex, "UP+JUMP"), "keys are A-Z");
    CHECK(zedex_peek(run(zedex, 1), SPARE) == 10);
    CHECK(zedex_set_keys(zedex, "") && zedex_press(zedex, ZEDEX_PC_DOWN, NULL));
    CHECK(zedex_set_pad(zedex, 0, ZEDEX_PAD_RIGHT | ZEDEX_PAD_SOUTH));
    CHECK(zedex_peek(run(zedex, 1), SPARE) == 21);
    CHECK(zedex_release(zedex, ZEDEX_PC_DOWN) && zedex_set_pad(zedex, 0, 0));
    CHECK(zedex_peek(run(zedex, 4), SPARE) == 0);
    FAILS(zedex_set_pad(zedex, 2, 0), "no player 2");
    FAILS(zedex_set_pad(zedex, 0, ZEDEX_PAD_START << 1), "0x10000");
    zedex_free(zedex);
}

static void a_game_is_taken_into_play(void) {
    Zedex *zedex = zedex_open_path("builtin:demo", NULL);
    char controls[64];
    FAILS(zedex_controls(zedex, controls, sizeof controls), "no controls");
    CHECK(zedex_skip_to_play(zedex) && zedex_controls(zedex, controls, sizeof controls));
    CHECK(has(controls, "LEFT RIGHT"));
    zedex_free(zedex);
}

static void basic_is_typed_and_what_it_saves_comes_out(void) {
    Zedex *zedex = run(zedex_power_on(NULL), 100);
    FAILS(zedex_type(zedex, "\xC3\xA9"), "\xC3\xA9");
    CHECK(zedex_type(zedex, "SAVE \"mine\" CODE 0,10\n") && shows(run(zedex, 250), "Start tape"));
    CHECK(zedex_set_keys(zedex, "A"));
    size_t total = 0, length;
    for (int frame = 0; frame < 100; frame++, total += length) {
        const uint8_t *tap = zedex_saved_tape(run(zedex, 1), &length);
        CHECK(tap && (total || !length || !memcmp(tap + 4, "mine", 4)));
    }
    CHECK(total == 21 + 14);
    zedex_free(zedex);
}

static void sides_change_and_cheats_are_made(void) {
    Bytes zip = read_file("sides.zip");
    Zedex *zedex = run(zedex_open(zip.bytes, zip.length, "sides.zip"), 20);
    CHECK(zedex_side_count(zedex) == 2 && zedex_change_side(zedex, 1));
    CHECK(shows(run(zedex, 50), "SIDE B"));
    FAILS(zedex_change_side(zedex, 2), "no side 2");

    CHECK(zedex_offer_cheats(zedex, zip.bytes, zip.length, NULL));
    FAILS(zedex_set_cheat(zedex, "ammo", true), "Lives");
    Bytes demo = read_file("demo.tap");
    CHECK(zedex_insert_tape(zedex, demo.bytes, demo.length, "demo.tap"));
    CHECK(zedex_side_count(zedex) == 3 && zedex_seek_tape(zedex, 0));
    FAILS(zedex_seek_tape(zedex, 1000), "no block 1000");
    uint8_t before = zedex_peek(run(zedex, 150), SPARE);
    CHECK(zedex_set_cheat(zedex, "lives", true) && zedex_peek(zedex, SPARE) == 9);
    CHECK(zedex_set_cheat(zedex, "lives", false) && zedex_peek(zedex, SPARE) == before);
    free(zip.bytes), free(demo.bytes), zedex_free(zedex);
}

static void disks_start_and_what_is_written_comes_out(void) {
    Bytes roms = read_file("plus3.roms");
    ZedexSetup *setup = zedex_setup_new();
    FAILS(zedex_setup_offer_roms(setup, roms.bytes + 1, 0x4000), "no ROM of the +2A");
    CHECK(zedex_setup_offer_roms(setup, roms.bytes, roms.length));
    const char *names[] = {"a.trd", "a.dsk"};
    for (size_t at = 0; at < COUNT(names); at++) {
        Bytes own = read_file(names[at]), other = read_file(names[1 - at]), copy;
        Zedex *zedex = run(zedex_open_with(own.bytes, own.length, NULL, setup), 150);
        CHECK(shows(zedex, "VISIT 1"));
        CHECK(zedex_take_disk_written(zedex) && !zedex_take_disk_written(zedex));
        FAILS(zedex_disk_image(zedex, "tap", &copy.length), "dsk, trd, scl or fdi");
        const uint8_t *image = zedex_disk_image(zedex, "", &copy.length);
        Zedex *again = run(zedex_open_with(image, copy.length, NULL, setup), 150);
        CHECK(shows(again, "VISIT 2"));

        Bytes state = state_of(zedex);
        CHECK(zedex_load_state(again, state.bytes, state.length) && are_same(zedex, again));
        FAILS(zedex_insert_disk(zedex, other.bytes, other.length, "other"), "other: ");
        CHECK(zedex_insert_disk(zedex, image, copy.length, NULL) && zedex_side_count(zedex) == 2);
        free(own.bytes), free(other.bytes), free(state.bytes), zedex_free(zedex), zedex_free(again);
    }
    free(roms.bytes), zedex_setup_free(setup);
}

static void a_binary_runs_and_calls_a_dos_rom_of_ours(void) {
    // LD A,42; LD (SPARE),A; HALT, which the Beta 128 pages in for a JP to it
    static uint8_t dos[0x4000];
    memcpy(dos + 0x3D00, "\x3E\x2A\x32\x40\x9C\x76", 6);
    ZedexSetup *setup = zedex_setup_new();
    FAILS(zedex_setup_dos_rom(setup, dos, 100), "has 100");
    CHECK(zedex_setup_dos_rom(setup, dos, sizeof dos));
    CHECK(zedex_setup_option(setup, "model", "pentagon512"));
    CHECK(zedex_setup_option(setup, "address", "0x8000"));
    Zedex *zedex = run(zedex_open_with((const uint8_t *)"\xC3\x00\x3D", 3, NULL, setup), 2);
    Zedex *clone = zedex_clone(zedex);
    size_t length;
    CHECK(zedex_peek(zedex, SPARE) == 42 && are_same(zedex, clone));
    FAILS(zedex_disk_image(zedex, "trd", &length), "no disk");
    zedex_free(zedex), zedex_free(clone), zedex_setup_free(setup);
}

static void the_mouse_moves_and_clicks(void) {
    // LD BC,0xFBDF; IN L,(C); DEC B; IN H,(C); LD (SPARE),HL; JR back
    Zedex *zedex = with_code("\x01\xDF\xFB\xED\x68\x05\xED\x60\x22\x40\x9C\x18\xF3", 13);
    CHECK(!zedex_has_mouse(zedex) && zedex_set_option(zedex, "with", "mouse"));
    uint8_t x = zedex_peek(run(zedex, 1), SPARE);
    CHECK(zedex_has_mouse(zedex) && zedex_move_mouse(zedex, 2.5, 0) &&
          zedex_move_mouse(zedex, 2.5, 9));
    CHECK(zedex_set_mouse_buttons(zedex, true, false));
    CHECK(zedex_peek(run(zedex, 1), SPARE) == (uint8_t)(x + 5));
    CHECK((zedex_peek(zedex, SPARE + 1) & 3) == 1);
    zedex_free(zedex);
}

static void ulaplus_gives_true_colours(void) {
    // Mode 1, and entry 8, which is a black border's, as GGGRRRBB 010 100 00. Then HALT.
    const char code[] = "\x01\x3B\xBF\x3E\x40\xED\x79\x06\xFF\x3E\x01\xED\x79"
                        "\x06\xBF\x3E\x08\xED\x79\x06\xFF\x3E\x50\xED\x79\x76";
    static uint32_t pixels[ZEDEX_WIDTH * ZEDEX_HEIGHT];
    Zedex *zedex = run(with_code(code, sizeof code), 2);
    CHECK(zedex_draw(zedex, ZEDEX_BORDER_NORMAL, ZEDEX_PIXELS_ARGB8888, pixels, sizeof pixels));
    CHECK(pixels[0] == 0xFF924900);
    zedex_free(zedex);
}

static void each_format_of_pixels_fills_exactly_its_buffer(void) {
    // LD A,6; OUT (254),A; HALT
    Zedex *zedex = run(with_code("\x3E\x06\xD3\xFE\x76", 5), 2);
    const uint32_t argb = 0xFFD7D700;
    const uint16_t rgb565 = 26 << 11 | 53 << 5;
    const struct {
        uint32_t format;
        size_t size;
        const void *yellow;
    } formats[] = {{ZEDEX_PIXELS_ARGB8888, 4, &argb},
                   {ZEDEX_PIXELS_RGBA32, 4, "\xD7\xD7\x00\xFF"},
                   {ZEDEX_PIXELS_RGB24, 3, "\xD7\xD7\x00"},
                   {ZEDEX_PIXELS_RGB565, 2, &rgb565}};
    const size_t areas[] = {[ZEDEX_BORDER_NORMAL] = ZEDEX_WIDTH * ZEDEX_HEIGHT,
                            [ZEDEX_BORDER_NONE] = ZEDEX_PAPER_WIDTH * ZEDEX_PAPER_HEIGHT,
                            [ZEDEX_BORDER_FULL] = ZEDEX_FULL_WIDTH * ZEDEX_FULL_HEIGHT};
    for (size_t at = 0; at < COUNT(formats); at++) {
        for (uint32_t border = 0; border < COUNT(areas); border++) {
            size_t pixel = formats[at].size, size = pixel * areas[border];
            uint8_t *pixels = calloc(size, 1);
            FAILS(zedex_draw(zedex, border, formats[at].format, pixels, size - 1), "and needs");
            CHECK(zedex_draw(zedex, border, formats[at].format, pixels, size));
            bool ends_yellow = !memcmp(pixels + size - pixel, formats[at].yellow, pixel);
            CHECK(ends_yellow == (border != ZEDEX_BORDER_NONE));
            free(pixels);
        }
    }
    char pixel;
    FAILS(zedex_draw(zedex, 3, 0, &pixel, 1), "ZEDEX_BORDER_");
    FAILS(zedex_draw(zedex, 0, 4, &pixel, 1), "ZEDEX_PIXELS_");
    zedex_free(zedex);
}

static bool look_alike(const Zedex *one, const Zedex *other) {
    static uint32_t a[ZEDEX_WIDTH * ZEDEX_HEIGHT], b[COUNT(a)];
    CHECK(zedex_draw(one, 0, 0, a, sizeof a) && zedex_draw(other, 0, 0, b, sizeof b));
    return !memcmp(a, b, sizeof a);
}

static void no_picture_and_no_sound_change_nothing_else(void) {
    Zedex *start = run(open_bytes(read_file("demo.tap"), "demo 128.tap"), 10);
    Zedex *seen = zedex_clone(start), *unseen = zedex_clone(start);
    size_t count, other_count;
    CHECK(zedex_set_output(unseen, false, false));
    CHECK(are_same(run(seen, 100), run(unseen, 100)));
    CHECK(look_alike(unseen, start) && !look_alike(unseen, seen));
    CHECK(zedex_samples(unseen, &count) && count == 0);

    CHECK(zedex_set_output(unseen, true, true) && look_alike(run(seen, 1), run(unseen, 1)));
    const int16_t *sound = zedex_samples(seen, &count),
                  *other = zedex_samples(unseen, &other_count);
    CHECK(count > 950 && count == other_count && !memcmp(sound, other, 4 * count));
    zedex_free(start), zedex_free(seen), zedex_free(unseen);
}

static void note_time(void *context, uint16_t port, uint8_t value, uint64_t t_states) {
    (void)port, (void)value;
    *(uint64_t *)context = t_states;
}

static void sound_lags_as_the_manual_says_at_any_rate(void) {
    for (uint32_t hz = 22050; hz < 192000; hz *= 2) {
        // DJNZ $; LD A,16; OUT (254),A; HALT
        Zedex *zedex = with_code("\x10\xFE\x3E\x10\xD3\xFE\x76", 7);
        uint64_t t_states = 0;
        size_t count;
        CHECK(zedex_set_sample_rate(zedex, hz) &&
              zedex_set_ports(zedex, NULL, note_time, &t_states));
        const int16_t *pairs = zedex_samples(run(zedex, 1), &count);
        double edge = (double)t_states * hz / 3500000;
        size_t after = 1;
        double half = pairs[2 * ((size_t)edge + 32)] / 2.0;
        while (pairs[2 * after] < half)
            after++;
        double rise = pairs[2 * after] - pairs[2 * after - 2];
        double lag = (double)after - (pairs[2 * after] - half) / rise - edge;
        CHECK(half > 1000 && fabs(lag - 14.5) < 0.15);
        FAILS(zedex_set_sample_rate(zedex, 7999), "from 8000 to 192000");
        zedex_free(zedex);
    }
}

static void memory_and_registers_are_read_and_written(void) {
    // EXX; HALT; JR $
    Zedex *zedex = with_code("\xD9\x76\x18\xFE", 4);
    static uint8_t memory[0x10000], bank[ZEDEX_BANK_SIZE];
    zedex_poke(zedex, 0, 1), zedex_poke(zedex, 0xFFFF, 2);
    CHECK(zedex_read(zedex, 0, memory, sizeof memory) && memory[0] == 0xF3 && memory[0xFFFF] == 2);
    FAILS(zedex_read(zedex, 1, memory, sizeof memory), "end of memory");
    FAILS(zedex_write(zedex, 0xFFFF, memory, 2), "end of memory");
    CHECK(zedex_read_bank(zedex, 0, bank, sizeof bank) && bank[0x3FFF] == 2);
    CHECK(zedex_write_bank(zedex, 5, bank, sizeof bank) && zedex_peek(zedex, 0x7FFF) == 2);
    FAILS(zedex_read_bank(zedex, 7, bank, sizeof bank), "no bank 7");
    FAILS(zedex_read_bank(zedex, 0, bank, 1), "needs 16384");
    FAILS(zedex_write_bank(zedex, 0, bank, 1), "not 1");

    ZedexRegisters cpu = {.pc = CODE, .sp = 0xFF00, .hl = 1, .hl_alt = 2, .iy = 3, .im = 3};
    FAILS(zedex_set_registers(zedex, &cpu), "im must");
    cpu.im = 2;
    CHECK(zedex_set_registers(zedex, &cpu) && zedex_registers(run(zedex, 1), &cpu));
    CHECK(cpu.hl == 2 && cpu.hl_alt == 1 && cpu.iy == 3 && cpu.im == 2 && cpu.halted && !cpu.iff1);
    zedex_poke(zedex, 23728, 1); // The ROM then returns from an NMI.
    CHECK(zedex_t_states(zedex) / 69888 == 1 && zedex_nmi(zedex));
    CHECK(zedex_registers(run(zedex, 1), &cpu) && cpu.pc == CODE + 2 && !cpu.halted);
    zedex_free(zedex);
}

static void states_clones_and_history_go_on_exactly(void) {
    Zedex *zedex = run(open_bytes(read_file("demo.tap"), "demo 128.tap"), 30);
    Zedex *clone = zedex_clone(zedex), *other = zedex_power_on(NULL);
    Bytes state = state_of(zedex);
    FAILS(zedex_save_state(zedex, state.bytes, state.length - 1), "and needs");
    FAILS(zedex_load_state(other, state.bytes, state.length / 2), "cut short");
    CHECK(zedex_load_state(other, state.bytes, state.length));
    CHECK(are_same(run(zedex, 30), run(clone, 30)) && are_same(zedex, run(other, 30)));
    zedex_free(other);
    CHECK(look_alike(zedex, other = run(open_bytes(state, NULL), 30)));
    zedex_free(other);

    Bytes szx = {malloc(zedex_state_size(zedex)), zedex_state_size(zedex)};
    FAILS(zedex_save_snapshot(zedex, "tap", szx.bytes, szx.length), "sna, z80 or szx");
    CHECK((szx.length = zedex_save_snapshot(zedex, "szx", szx.bytes, szx.length)));
    CHECK(look_alike(run(zedex, 5), other = run(open_bytes(szx, NULL), 5)));

    uint8_t *sna = malloc(zedex_state_size(zedex));
    ZedexSetup *setup = zedex_setup_new();
    CHECK(zedex_setup_option(setup, "with", "ulaplus"));
    Zedex *fitted = run(zedex_power_on(setup), 100);
    CHECK(!zedex_next_notice(fitted, NULL));
    CHECK(zedex_save_snapshot(fitted, "sna", sna, zedex_state_size(zedex)));
    const char *note = zedex_next_notice(fitted, NULL);
    CHECK(note && strstr(note, "ulaplus add-on"));
    free(sna), zedex_setup_free(setup), zedex_free(fitted);

    FAILS(zedex_rewind(clone), "no earlier moment");
    uint64_t t_states = zedex_t_states(clone);
    CHECK(zedex_start_history(clone) && zedex_rewind(run(clone, 5)));
    CHECK(zedex_t_states(clone) == t_states);
    zedex_free(zedex), zedex_free(clone), zedex_free(other);
}

typedef struct {
    Zedex *own, *other;
    int reads, writes;
} Device;

static uint8_t read_port(void *context, uint16_t port, uint8_t value, uint64_t t_states) {
    Device *device = context;
    CHECK(port == 0x00EF && value == 0xFF && t_states < 20);
    FAILS(zedex_clone(device->own), "in use");
    FAILS((zedex_run_frame(device->own), false), "in use");
    FAILS((zedex_free(device->own), false), "in use");
    CHECK(zedex_t_states(run(device->other, 1)));
    device->reads++;
    return 41;
}

static void write_port(void *context, uint16_t port, uint8_t value, uint64_t t_states) {
    CHECK(port == (42 << 8 | 0xEF) && value == 42 && t_states > 20);
    ((Device *)context)->writes++;
}

static void a_device_is_called_back_but_not_by_a_clone(void) {
    // IN A,(239); INC A; OUT (239),A; HALT
    Device device = {with_code("\xDB\xEF\x3C\xD3\xEF\x76", 6), zedex_power_on(NULL), 0, 0};
    CHECK(zedex_set_ports(device.own, read_port, write_port, &device));
    zedex_free(run(zedex_clone(device.own), 1));
    CHECK(device.reads == 0 && device.writes == 0);
    zedex_free(run(device.own, 1));
    CHECK(device.reads == 1 && device.writes == 1);
    zedex_free(device.other);
}

static void *play_a_clone(void *start) {
    CHECK(!*zedex_last_error());
    Zedex *zedex = run(zedex_clone(start), 50);
    FAILS(zedex_set_keys(zedex, "THREAD"), "THREAD");
    return zedex;
}

static void threads_are_independent(void) {
    Zedex *start = zedex_open_path("builtin:demo", NULL), *alone = run(zedex_clone(start), 50);
    FAILS(zedex_set_keys(start, "MAIN"), "MAIN");
    pthread_t threads[4];
    for (size_t at = 0; at < COUNT(threads); at++)
        threads[at] = start_thread(play_a_clone, start);
    for (size_t at = 0; at < COUNT(threads); at++) {
        void *played;
        CHECK(!pthread_join(threads[at], &played) && are_same(played, alone));
        zedex_free(played);
    }
    CHECK(has(zedex_last_error(), "MAIN"));
    zedex_free(start), zedex_free(alone);
}

static void *try_all(void *result) {
    CHECK(has(zedex_version(), "."));
    any_file_opens_and_a_bad_one_says_why();
    only_a_path_leads_to_other_files();
    every_option_takes_its_choices();
    a_setup_gives_the_model_the_rom_and_the_profile();
    keys_pads_and_the_pc_reach_the_stick();
    a_game_is_taken_into_play();
    basic_is_typed_and_what_it_saves_comes_out();
    sides_change_and_cheats_are_made();
    disks_start_and_what_is_written_comes_out();
    a_binary_runs_and_calls_a_dos_rom_of_ours();
    the_mouse_moves_and_clicks();
    ulaplus_gives_true_colours();
    each_format_of_pixels_fills_exactly_its_buffer();
    no_picture_and_no_sound_change_nothing_else();
    sound_lags_as_the_manual_says_at_any_rate();
    memory_and_registers_are_read_and_written();
    states_clones_and_history_go_on_exactly();
    a_device_is_called_back_but_not_by_a_clone();
    threads_are_independent();
    return result;
}

int main(void) {
    return pthread_join(start_thread(try_all, NULL), NULL);
}
