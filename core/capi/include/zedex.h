// Zedex, a ZX Spectrum emulator, for C and C++. Build with `pkg-config --cflags --libs zedex`.
//
//     Zedex *zedex = zedex_open(bytes, length, "game.tzx");
//     if (!zedex) return puts(zedex_last_error()), 1;
//     static uint32_t pixels[ZEDEX_WIDTH * ZEDEX_HEIGHT];
//     size_t count;
//     zedex_set_keys(zedex, "LEFT+FIRE");
//     zedex_run_frame(zedex);
//     zedex_draw(zedex, ZEDEX_BORDER_NORMAL, ZEDEX_PIXELS_ARGB8888, pixels, sizeof pixels);
//     const int16_t *stereo = zedex_samples(zedex, &count);
//     zedex_free(zedex);
//
// Errors. A call that fails returns false, NULL or 0, and `zedex_last_error` says why. A buffer that is
// too short is an error, and so is a NULL pointer unless the call's comment allows one.
//
// Pointers. Any other pointer must be valid for the size that is given with it, and a string must end
// in a zero. Text is UTF-8. The library keeps no pointer of yours but those of `zedex_set_ports`, and
// you free nothing of its own but machines and setups.
//
// Threads. Machines share nothing that changes, and can move between threads. Calls that take a
// `const Zedex *` can be made on one machine at the same time. Any other call needs the machine to
// itself: if two meet, the later fails. A thread needs only 64 KiB of stack.
//
// Licences. Zedex is under MIT or Apache 2.0, and contains z80emu, under the LGPL 3 or later, and
// Sinclair's ROMs. The manual's embedding.md says what those ask of you.

#ifndef ZEDEX_H
#define ZEDEX_H

// Made by cbindgen from core/capi/src. Run `make header` after a change there.

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// A kind of notice: a choice that was made for the user.
#define ZEDEX_NOTICE_NOTE 0

// Something that is wrong, but does not stop the program.
#define ZEDEX_NOTICE_WARNING 1

// Something for a player to see over the picture, and of no use in a log.
#define ZEDEX_NOTICE_HINT 2

// A part of the picture: about what a television shows, `ZEDEX_WIDTH` by `ZEDEX_HEIGHT`.
#define ZEDEX_BORDER_NORMAL 0

// Only the paper, `ZEDEX_PAPER_WIDTH` by `ZEDEX_PAPER_HEIGHT`.
#define ZEDEX_BORDER_NONE 1

// All of it, `ZEDEX_FULL_WIDTH` by `ZEDEX_FULL_HEIGHT`.
#define ZEDEX_BORDER_FULL 2

#define ZEDEX_WIDTH 320

#define ZEDEX_HEIGHT 240

#define ZEDEX_PAPER_WIDTH 256

#define ZEDEX_PAPER_HEIGHT 192

#define ZEDEX_FULL_WIDTH 352

#define ZEDEX_FULL_HEIGHT 296

// A format of pixels: each a `uint32_t`, 0xFFRRGGBB.
#define ZEDEX_PIXELS_ARGB8888 0

// Each four bytes: red, green, blue and 255.
#define ZEDEX_PIXELS_RGBA32 1

// Each three bytes: red, green and blue.
#define ZEDEX_PIXELS_RGB24 2

// Each a `uint16_t`, with red in the top five bits and blue in the bottom five.
#define ZEDEX_PIXELS_RGB565 3

// Bytes enough for `zedex_screen_text`.
#define ZEDEX_SCREEN_TEXT_SIZE 8192

// A pad's buttons, by their places. Add the stick's directions to those of the D-pad.
#define ZEDEX_PAD_UP (1 << 0)

#define ZEDEX_PAD_DOWN (1 << 1)

#define ZEDEX_PAD_LEFT (1 << 2)

#define ZEDEX_PAD_RIGHT (1 << 3)

// The bottom one of the four face buttons, which is fire.
#define ZEDEX_PAD_SOUTH (1 << 4)

#define ZEDEX_PAD_EAST (1 << 5)

#define ZEDEX_PAD_WEST (1 << 6)

#define ZEDEX_PAD_NORTH (1 << 7)

#define ZEDEX_PAD_L1 (1 << 8)

#define ZEDEX_PAD_R1 (1 << 9)

#define ZEDEX_PAD_L2 (1 << 10)

#define ZEDEX_PAD_R2 (1 << 11)

#define ZEDEX_PAD_L3 (1 << 12)

#define ZEDEX_PAD_R3 (1 << 13)

// It shows and hides the on-screen keyboard.
#define ZEDEX_PAD_SELECT (1 << 14)

// It is left for a menu of yours.
#define ZEDEX_PAD_START (1 << 15)

// The keys of a PC that have no character, numbered as SDL's keycodes are.
#define ZEDEX_PC_CAPS_LOCK 1073741881

#define ZEDEX_PC_INSERT 1073741897

#define ZEDEX_PC_HOME 1073741898

#define ZEDEX_PC_END 1073741901

#define ZEDEX_PC_RIGHT 1073741903

#define ZEDEX_PC_LEFT 1073741904

#define ZEDEX_PC_DOWN 1073741905

#define ZEDEX_PC_UP 1073741906

#define ZEDEX_PC_KEYPAD_ENTER 1073741912

#define ZEDEX_PC_LEFT_CTRL 1073742048

#define ZEDEX_PC_LEFT_SHIFT 1073742049

#define ZEDEX_PC_LEFT_ALT 1073742050

#define ZEDEX_PC_RIGHT_CTRL 1073742052

#define ZEDEX_PC_RIGHT_SHIFT 1073742053

// Bytes in a bank of RAM.
#define ZEDEX_BANK_SIZE 16384

// A Spectrum and its program, with its last picture and sound.
typedef struct Zedex Zedex;

// The choices with which machines are opened. One can open any number, on any threads, and need not
// outlive them. Only one thread may use it while it is being changed.
typedef struct ZedexSetup ZedexSetup;

// Every register of the Z80, the hidden ones included.
typedef struct {
  // A is the high byte, and the flags are the low one.
  uint16_t af;
  uint16_t bc;
  uint16_t de;
  uint16_t hl;
  uint16_t af_alt;
  uint16_t bc_alt;
  uint16_t de_alt;
  uint16_t hl_alt;
  uint16_t ix;
  uint16_t iy;
  uint16_t sp;
  // The next instruction or, while `halted`, the HALT itself. To jump, clear `halted` too.
  uint16_t pc;
  // The internal address latch, also called WZ.
  uint16_t memptr;
  uint8_t i;
  uint8_t r;
  // The flags if the last instruction computed them, else 0.
  uint8_t q;
  // The interrupt mode: 0, 1 or 2.
  uint8_t im;
  // This and those that follow are 0 or 1.
  uint8_t iff1;
  uint8_t iff2;
  uint8_t halted;
  // One more instruction must run before an interrupt is taken, as after EI.
  uint8_t interrupt_deferred;
} ZedexRegisters;

// Sees a read of a port, and returns what the CPU gets. `value` is the machine's own answer, and
// `t_states` the time since power-on.
typedef uint8_t (*ZedexPortIn)(void *context, uint16_t port, uint8_t value, uint64_t t_states);

// Sees a write to a port, after the machine's own devices have.
typedef void (*ZedexPortOut)(void *context, uint16_t port, uint8_t value, uint64_t t_states);

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// The library's version, such as "0.2.0".
const char *zedex_version(void);

// Starts any file that Zedex plays, zipped or not, on the model that suits it. A tape or a disk has been
// loaded when this returns. The bytes are copied, and no file is read but the ROMs of `zedex_setup_new`.
// `name` is for messages, and for hints such as an extension or "128"; it may be NULL. Returns NULL if
// the file cannot be started.
Zedex *zedex_open(const uint8_t *bytes, size_t length, const char *name);

// `zedex_open`, with the choices of `setup`, which may be NULL.
Zedex *zedex_open_with(const uint8_t *bytes, size_t length, const char *name, const ZedexSetup *setup);

// `zedex_open_with` for a file on disk, which can also be a playlist, a file in a zip as in
// "game.zip/side-b.tzx", or one of our own programs as in "builtin:demo".
Zedex *zedex_open_path(const char *path, const ZedexSetup *setup);

// A machine that has just been switched on, with no file. `setup` may be NULL, for a 48K.
Zedex *zedex_power_on(const ZedexSetup *setup);

// A copy that runs on exactly as the original would, with the same picture, keys and options. It has
// no port callbacks, so that trying something out does not work the original's devices.
Zedex *zedex_clone(const Zedex *zedex);

// Frees a machine. NULL is allowed. From the machine's own callback it fails, as any call does.
void zedex_free(Zedex *zedex);

// Why the last call that failed on this thread did so, on one line; or "" if none has. It is never
// NULL, and lasts until the next failure on this thread. A call that succeeds leaves it alone.
const char *zedex_last_error(void);

// Makes the last error "", so that a failure shows in a call whose result cannot show it.
void zedex_clear_error(void);

// Runs a frame. If the program has begun to load more of its tape or disk, that is done first.
void zedex_run_frame(Zedex *zedex);

// Finds a way through the game's menus and takes it, with no picture or sound. It can take seconds.
// If there is no way, it fails, and the machine stays where it was.
bool zedex_skip_to_play(Zedex *zedex);

// Presses the reset button, and winds the tape back. If the option "model" has changed, the machine
// becomes that.
bool zedex_reset(Zedex *zedex);

// Raises a non-maskable interrupt, which the next frame begins by taking.
bool zedex_nmi(Zedex *zedex);

// Writes the name of the model that is running, such as "48k". 32 bytes are enough.
bool zedex_model(const Zedex *zedex, char *buffer, size_t size);

// How many frames the model runs in a second, which is about 50. The library has no clock.
double zedex_frame_rate(const Zedex *zedex);

// The CPU's T-states since power-on.
uint64_t zedex_t_states(const Zedex *zedex);

// Takes the oldest thing that there is to tell the user, on one line, or returns NULL if there is none.
// It lasts until the machine is next asked for one. `kind` gets a `ZEDEX_NOTICE_`, and may be NULL.
const char *zedex_next_notice(Zedex *zedex, uint32_t *kind);

// Draws the last frame, which is black before the first, into a buffer of `size` bytes: line after
// line from the top, with no gaps, and in any palette that the program has set.
// `border` is a `ZEDEX_BORDER_`, and `format` a `ZEDEX_PIXELS_`.
bool zedex_draw(const Zedex *zedex, uint32_t border, uint32_t format, void *buffer, size_t size);

// Writes the text that is on the screen, as 24 lines that each end in a newline. A cell that matches
// no letter of the ROM's font or of the one at CHARS is a question mark.
bool zedex_screen_text(const Zedex *zedex, char *buffer, size_t size);

// The last frame's sound: `*count` pairs of samples, left then right. They last until the next call
// that changes the machine. The count varies by one from frame to frame.
const int16_t *zedex_samples(const Zedex *zedex, size_t *count);

// Changes the pairs of samples in a second from 48,000 to any of 8,000 to 192,000. That makes no
// click, so you can move it by up to 1% to follow a sound card's clock.
bool zedex_set_sample_rate(Zedex *zedex, uint32_t hz);

// Says whether frames are to make a picture, and sound. At first they make both. Without one they run
// faster, to the same state; the picture then stays as it was, or there are no samples.
bool zedex_set_output(Zedex *zedex, bool picture, bool sound);

// Holds these of the Spectrum's keys from the next frame on, such as "CAPS+1", and lets go of the rest;
// "" is none. They are A to Z, 0 to 9, ENTER, SPACE, CAPS and SYM, and the Kempston stick's UP, DOWN,
// LEFT, RIGHT, FIRE, FIRE2 and FIRE3. The keys of the PC and of the pads are added to them.
bool zedex_set_keys(Zedex *zedex, const char *names);

// `zedex_set_keys` that holds or lets go of only the keys that are named.
bool zedex_set_key(Zedex *zedex, const char *names, bool down);

// A key of the PC goes down. Shift is CAPS SHIFT, Ctrl is SYMBOL SHIFT, and the arrows, Tab and the left
// Alt are the stick. BASIC gets the symbols that the PC's keys show, and no press is too short.
//
// `key` is its character without Shift, such as 'a', '\r', '\b' or '\t', or a `ZEDEX_PC_`; so an SDL
// keycode will do. `text` is what the press types on the PC, and may be NULL. Repeats are ignored.
bool zedex_press(Zedex *zedex, uint32_t key, const char *text);

// A key of the PC comes up.
bool zedex_release(Zedex *zedex, uint32_t key);

// Types text, such as a line of BASIC and a newline, over the frames that follow.
bool zedex_type(Zedex *zedex, const char *text);

// Holds these `ZEDEX_PAD_` buttons of player 0 or 1 from the next frame on.
//
// From the first call, the machine keeps looking for the game's controls and puts them on pad 0, and
// at a menu it draws the keys that the pad can choose. That makes frames several times slower: where
// speed counts, set the option `find_controls` to "false", or use `zedex_set_keys`.
bool zedex_set_pad(Zedex *zedex, uint32_t player, uint32_t buttons);

// Writes the keys that `zedex_skip_to_play` or a pad found to steer the game: those for left, right, up,
// down and fire, such as "O P - - SPACE", with "-" for one that it lacks. 64 bytes are enough.
bool zedex_controls(const Zedex *zedex, char *buffer, size_t size);

// Whether a Kempston mouse is fitted, as it is once a program reads one. Until then, leave the pointer free.
bool zedex_has_mouse(const Zedex *zedex);

// Moves the mouse by so many of the Spectrum's pixels. Fractions add up, and a long move takes a few frames.
bool zedex_move_mouse(Zedex *zedex, double right, double down);

// Holds these of the mouse's buttons. No click is too short.
bool zedex_set_mouse_buttons(Zedex *zedex, bool left, bool right);

// The byte that the CPU would read at `address`.
uint8_t zedex_peek(const Zedex *zedex, uint16_t address);

// Writes a byte as the CPU would, so ROM stays as it is.
void zedex_poke(Zedex *zedex, uint16_t address, uint8_t value);

// `zedex_peek` for each of `length` bytes from `address` on. They must end by 0xFFFF.
bool zedex_read(const Zedex *zedex, uint16_t address, uint8_t *buffer, size_t length);

// `zedex_poke` for each of `length` bytes from `address` on. They must end by 0xFFFF.
bool zedex_write(Zedex *zedex, uint16_t address, const uint8_t *bytes, size_t length);

// Copies out a bank of RAM, paged in or not. A 48K has banks 5, 2 and 0, at 0x4000, 0x8000 and 0xC000.
bool zedex_read_bank(const Zedex *zedex, uint8_t bank, uint8_t *buffer, size_t size);

// Replaces a bank of RAM. `length` must be `ZEDEX_BANK_SIZE`.
bool zedex_write_bank(Zedex *zedex, uint8_t bank, const uint8_t *bytes, size_t length);

// Copies out the registers.
bool zedex_registers(const Zedex *zedex, ZedexRegisters *registers);

// Replaces the registers.
bool zedex_set_registers(Zedex *zedex, const ZedexRegisters *registers);

// Bytes enough for any state or snapshot of this machine, until its model, tape or disk changes.
size_t zedex_state_size(const Zedex *zedex);

// Writes an exact save state, with the tape and the disk, and returns its length. It is a `.state` file, which
// `zedex_open` and the other programs start, and is the same on every platform.
size_t zedex_save_state(const Zedex *zedex,
                        uint8_t *buffer,
                        size_t size);

// Goes on from a save state of any model; zeros may follow it. The options and callbacks stay, and the
// picture changes with the next frame. A failure changes nothing.
bool zedex_load_state(Zedex *zedex, const uint8_t *bytes, size_t length);

// Writes a snapshot for other emulators, and returns its length. `format` is "sna", "z80" or "szx".
// A notice names each thing that it leaves out, such as an add-on or the disk.
size_t zedex_save_snapshot(Zedex *zedex, const char *format, uint8_t *buffer, size_t size);

// From now on, keeps the last ten minutes for `zedex_rewind`. That takes a few MB, and at most 30.
bool zedex_start_history(Zedex *zedex);

// Goes back by up to ten frames, and draws the picture. It fails if there is no earlier moment.
bool zedex_rewind(Zedex *zedex);

// Puts another tape in the deck at its start, and leaves the program running. It becomes one of the
// sides. The arguments are those of `zedex_open`.
bool zedex_insert_tape(Zedex *zedex, const uint8_t *bytes, size_t length, const char *name);

// `zedex_insert_tape` for a disk. It fails if the model has no drive for that kind.
bool zedex_insert_disk(Zedex *zedex, const uint8_t *bytes, size_t length, const char *name);

// Whether the program has written to its disk since the last call. What it writes stays in the
// machine, and in its states, and reaches no file unless you keep a `zedex_disk_image`.
bool zedex_take_disk_written(Zedex *zedex);

// The disk in the drive as it is now: a file of `*length` bytes, which last until the machine is next
// asked for one. `format` is "dsk", "trd", "scl" or "fdi", or "" for the one that it came in.
const uint8_t *zedex_disk_image(Zedex *zedex, const char *format, size_t *length);

// How many tapes and disks the program has: those of its zip or playlist, and any put in since.
size_t zedex_side_count(const Zedex *zedex);

// Puts in one of those sides, counted from 0. A tape is wound back, and a disk keeps what was written.
bool zedex_change_side(Zedex *zedex, size_t side);

// Winds the tape to the start of a block, counted from 0. It plays when the program listens.
bool zedex_seek_tape(Zedex *zedex, size_t block);

// What the program saved to tape in the last frame: the next `*length` bytes of a TAP file, usually
// none. They last until the next call that changes the machine.
const uint8_t *zedex_saved_tape(const Zedex *zedex, size_t *length);

// Offers the cheats of a POK file, or of the one in a zip. The arguments are those of `zedex_open`.
bool zedex_offer_cheats(Zedex *zedex, const uint8_t *bytes, size_t length, const char *name);

// Turns a cheat on or off. `cheat` is pokes, such as "35136,0+35137,201", or the name or number of one
// on offer, perhaps with "=VALUE". The error for one that is not known lists those that are.
bool zedex_set_cheat(Zedex *zedex, const char *cheat, bool on);

// A setup that leaves everything to the file. It has any ROMs of the +2A and +3, and any TR-DOS, that
// are in the usual folders or in the one that the variable `ZEDEX_ROMS` names.
ZedexSetup *zedex_setup_new(void);

// Frees a setup. NULL is allowed.
void zedex_setup_free(ZedexSetup *setup);

// Chooses an option, such as "model" and "128k", "load" and "real", or "issue2" and "true". The error
// for a name or a value that is not known lists those that are.
bool zedex_setup_option(ZedexSetup *setup, const char *name, const char *value);

// Gives a game's profile, as the TOML that the window keeps: its options, pads and cheats. For example,
// `player1.scheme = "qaop"` makes pad 0 press those keys. `zedex_setup_option` comes before it.
bool zedex_setup_profile(ZedexSetup *setup, const char *toml);

// Gives a ROM in place of Sinclair's: 16, 32 or 64 KiB, as the model has. Opening checks that.
bool zedex_setup_rom(ZedexSetup *setup, const uint8_t *bytes, size_t length);

// Gives ROMs that are not built in, for when a file needs them: one to four of the +2A's and +3's, in
// any order, or TR-DOS 5.03 or 5.04T. They are known by their SHA-1, and it fails if none is.
bool zedex_setup_offer_roms(ZedexSetup *setup, const uint8_t *bytes, size_t length);

// Gives a Pentagon any DOS ROM of 16 KiB, in place of Zedex's own.
bool zedex_setup_dos_rom(ZedexSetup *setup, const uint8_t *bytes, size_t length);

// `zedex_setup_option` for a machine that is running. A new "model" waits for `zedex_reset`, and the
// options that say how a file is started count only in a setup.
bool zedex_set_option(Zedex *zedex, const char *name, const char *value);

// Writes the value that has been chosen for an option, or else its default. 256 bytes are enough.
bool zedex_option(const Zedex *zedex, const char *name, char *buffer, size_t size);

// The name of each option in turn, from 0, and then NULL. Like the next two, it lasts for good.
const char *zedex_option_name(size_t index);

// What a menu calls an option.
const char *zedex_option_title(const char *name);

// Each value that a menu offers for an option, from 0, and then NULL. The first is the default.
const char *zedex_option_choice(const char *name, size_t index);

// Has `zedex_run_frame` call back, on its own thread, at each access to a port. Any of the last three
// may be NULL. The frames that are never seen, in a fast load or `zedex_skip_to_play`, make no calls.
//
// Zedex fits its own add-ons as a program uses them. For a device on their ports, set the option "with".
//
// A callback must return: it may not throw or `longjmp`. It can use other machines, but any call on
// the one that is running fails.
bool zedex_set_ports(Zedex *zedex, ZedexPortIn port_in, ZedexPortOut port_out, void *context);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* ZEDEX_H */
