#include "marks.h"

#include <string.h>

uint8_t *put_spaces(uint8_t count, uint8_t *cell) {
    for (; count; count--) {
        cell = put_character(' ', cell);
    }
    return cell;
}

uint8_t *put_words(const char *words, uint8_t *cell) {
    while (*words) {
        cell = put_character(*words++, cell);
    }
    return cell;
}

void put_score(uint16_t tens, uint8_t *cell) {
    put_character('0', tens ? put_5_digits(tens, cell) : put_spaces(5, cell));
}

// Each step is a whole pixel one way, so that no pixel is inverted twice.
void aim_needle(Needle *needle, Angle angle) {
    Fraction across = sine(angle);
    Fraction up = cosine(angle);
    uint16_t wide = magnitude(across);
    uint16_t tall = magnitude(up);
    uint16_t longer = wide > tall ? wide : tall;
    int16_t shorter = (uint16_t)fraction(wide > tall ? tall : wide, longer) >> 6;
    int16_t step_across = wide > tall ? 256 : shorter;
    int16_t step_up = wide > tall ? shorter : 256;
    needle->across = across < 0 ? -step_across : step_across;
    needle->down = up < 0 ? step_up : -step_up;
    needle->length = scale(needle->length, longer);
}

void move_needle(Needle *shown, const Needle *next) {
    if (memcmp(shown, next, sizeof(Needle))) {
        flip_needle(next);
        flip_needle(shown);
        *shown = *next;
    }
}
