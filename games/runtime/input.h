// The Kempston stick and the keyboard, read on every interrupt.
#ifndef INPUT_H
#define INPUT_H

#include "runtime.h"

// The stick's own bits, and three more that only keys can set.
enum {
    CONTROL_RIGHT = 0x01,
    CONTROL_LEFT = 0x02,
    CONTROL_DOWN = 0x04,
    CONTROL_UP = 0x08,
    CONTROL_FIRE = 0x10,
    CONTROL_A = 0x20,
    CONTROL_B = 0x40,
    CONTROL_C = 0x80,
};

// In the order of the keyboard's eight half-rows.
// clang-format off
typedef enum {
    KEY_CAPS,  KEY_Z,   KEY_X, KEY_C, KEY_V,
    KEY_A,     KEY_S,   KEY_D, KEY_F, KEY_G,
    KEY_Q,     KEY_W,   KEY_E, KEY_R, KEY_T,
    KEY_1,     KEY_2,   KEY_3, KEY_4, KEY_5,
    KEY_0,     KEY_9,   KEY_8, KEY_7, KEY_6,
    KEY_P,     KEY_O,   KEY_I, KEY_U, KEY_Y,
    KEY_ENTER, KEY_L,   KEY_K, KEY_J, KEY_H,
    KEY_SPACE, KEY_SYM, KEY_M, KEY_N, KEY_B,
} Key;
// clang-format on

#define KEY_ROWS 8
#define KEYS_PER_ROW 5

// The keys that are down: a byte for each half-row.
extern volatile uint8_t key_rows[KEY_ROWS];

#define KEY_IS_DOWN(key) (key_rows[(key) / KEYS_PER_ROW] & 1 << (key) % KEYS_PER_ROW)

typedef struct {
    uint8_t key_bit;
    uint8_t row;
    uint8_t controls;
} KeyBinding;

// clang-format off
#define BIND(key, controls) {1 << (key) % KEYS_PER_ROW, (key) / KEYS_PER_ROW, controls}
#define END_OF_BINDINGS {0, 0, 0}
// clang-format on

// The keys that act as controls. Until a game sets this, only the stick does.
extern const KeyBinding *volatile key_bindings;

// The controls that are down now.
extern volatile uint8_t controls_held;

// The controls that have gone down since the last call, however briefly.
uint8_t controls_pressed(void);

// Whether any key, or any part of the stick, has gone down since the last call.
bool anything_pressed(void);

// What `typing_next` gives besides capitals, digits, the space and the SYM signs.
enum {
    TYPED_NOTHING = 0,
    TYPED_LEFT = 1,
    TYPED_DOWN = 2,
    TYPED_UP = 3,
    TYPED_RIGHT = 4,
    TYPED_DELETE = '\b',
    TYPED_ENTER = '\n',
};

// Empties the queue of typed characters, and has the interrupt fill it. It holds 127.
void typing_start(void);
char typing_next(void);

#endif
