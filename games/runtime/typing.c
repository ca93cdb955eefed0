// Turns keys into characters under interrupt, so that none is lost while the game is busy.
#include "input.h"

#include <string.h>

#define QUEUE_SIZE 128

extern void (*volatile on_keys)(void);

// By key. A tilde types nothing.
static const char plain[] = "~ZXCVASDFGQWERT1234509876POIUY\nLKJH ~MNB";
static const char with_caps[] = "~ZXCVASDFGQWERT~~~~\1\b~\4\3\2POIUY\nLKJH ~MNB";
static const char with_sym[] = "~:~?/~~~~~~~~<>!@#$%_)('&\";~~~\n=+-^ ~.,*";

static char queue[QUEUE_SIZE];
static volatile uint8_t head, tail;
static uint8_t rows_before[KEY_ROWS];

static void enqueue(char typed) {
    uint8_t next = (tail + 1) & (QUEUE_SIZE - 1);
    if (typed != '~' && next != head) {
        queue[tail] = typed;
        tail = next;
    }
}

static void note_new_keys(void) {
    const char *layout = KEY_IS_DOWN(KEY_SYM)    ? with_sym
                         : KEY_IS_DOWN(KEY_CAPS) ? with_caps
                                                 : plain;
    for (uint8_t row = 0; row < KEY_ROWS; row++, layout += KEYS_PER_ROW) {
        uint8_t fresh = key_rows[row] & ~rows_before[row];
        rows_before[row] = key_rows[row];
        for (const char *key = layout; fresh; fresh >>= 1, key++) {
            if (fresh & 1) {
                enqueue(*key);
            }
        }
    }
}

void typing_start(void) {
    on_keys = NULL;
    memcpy(rows_before, (const uint8_t *)key_rows, KEY_ROWS);
    head = tail;
    on_keys = note_new_keys;
}

char typing_next(void) {
    if (head == tail) {
        return TYPED_NOTHING;
    }
    char typed = queue[head];
    head = (head + 1) & (QUEUE_SIZE - 1);
    return typed;
}
