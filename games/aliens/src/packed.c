#include "packed.h"
#include "screen.h"

#define REPEAT 0x80

void unpack_screen(const uint8_t *packed) {
    screen_clear(BLACK);
    uint8_t *to = SCREEN_PIXELS;
    for (uint8_t code = *packed++; code; code = *packed++) {
        const uint8_t *from = packed;
        if (code & REPEAT) {
            code -= REPEAT;
            from = to - *packed++ - 1;
        } else {
            packed += code;
        }
        do {
            *to++ = *from++;
        } while (--code);
    }
}
