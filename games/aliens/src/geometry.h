// Angles, fractions and vectors. In the world x is east, y up and z north.
#ifndef GEOMETRY_H
#define GEOMETRY_H

#include "runtime.h"

// The aliens' rules measure in units, and the aircraft in feet.
#define UNITS_PER_FOOT 4

// A full turn is 65536.
typedef int16_t Angle;
#define DEGREES(count) ((Angle)((count)*65536L / 360))
#define QUARTER_TURN 0x4000
#define HALF_TURN 0x8000u

// From -16383 to 16383, which stand for -1 and 1.
typedef int16_t Fraction;

typedef struct {
    int16_t x, y, z;
} Vector;

#define HIGH_BYTE(word) ((int8_t)((uint16_t)(word) >> 8))

// Sines are known at 1024 steps in a turn.
#define TO_SINE_STEP(angle) (((uint16_t)(angle) + 32) & 0xFFC0)

Fraction sine(Angle angle);
Fraction cosine(Angle angle);
int16_t scale(int16_t value, Fraction by);

// `part` is no more than `whole`, which is below 32768.
Fraction fraction(uint16_t part, uint16_t whole);

// The length of `vector` along a direction of Fractions.
int16_t along(const Vector *vector, const Vector *direction);

uint16_t magnitude(int16_t value);

// Holds `value` between -`bound` and `bound`.
int16_t limit(int16_t value, int16_t bound);

// The length of (x, z), at most an eighth too long.
uint16_t rough_length(int16_t x, int16_t z);

#endif
