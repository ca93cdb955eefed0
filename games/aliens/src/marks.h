// Writing and needles, straight onto the screen. The runtime's text is too slow for use in flight.
#ifndef MARKS_H
#define MARKS_H

#include "geometry.h"
#include "screen.h"

#define CELL(column, row) (SCREEN_PIXELS + (row) / 8 * 0x800 + (row) % 8 * 32 + (column))
#define COLOUR_OF(column, row) (SCREEN_ATTRIBUTES + (row)*SCREEN_COLUMNS + (column))

// These leave the colours alone, and return the next cell.
uint8_t *put_character(char character, uint8_t *cell);
uint8_t *put_spaces(uint8_t count, uint8_t *cell);
uint8_t *put_words(const char *words, uint8_t *cell);

// These fill that many cells, with spaces in front. The number must fit.
uint8_t *put_2_digits(uint16_t number, uint8_t *cell);
uint8_t *put_3_digits(uint16_t number, uint8_t *cell);
uint8_t *put_4_digits(uint16_t number, uint8_t *cell);
uint8_t *put_5_digits(uint16_t number, uint8_t *cell);

// Fills six cells with a score that is in tens.
void put_score(uint16_t tens, uint8_t *cell);

typedef struct {
    uint8_t x, y;
    int16_t across, down; // 256ths of a pixel for each step
    uint8_t length;       // steps
} Needle;

// Inverts its pixels, so that a second call rubs it out.
void flip_needle(const Needle *needle);

// Sets its direction, clockwise from up, and takes its length from pixels to steps.
void aim_needle(Needle *needle, Angle angle);

// Draws `next` before it rubs out `shown`, so that no frame lacks both.
void move_needle(Needle *shown, const Needle *next);

#endif
