// Text on the 24 character rows, in cells from three to eight pixels wide.
#ifndef TEXT_H
#define TEXT_H

#include "screen.h"

// 96 glyphs of eight bytes, from the space. A game that defines `font` replaces the runtime's.
extern const uint8_t font[];

// The width of a cell: 8 until the game changes it. Six gives 42 columns, and five 51.
extern uint8_t text_cell_width;

// Given to every screen cell that a character touches, unless it is TEXT_KEEP_COLOURS.
extern uint8_t text_attribute;
#define TEXT_KEEP_COLOURS 0

// Where the next character goes: a pixel across and a row down.
extern uint8_t text_x, text_row;

// `column` is in text cells.
void text_at(uint8_t column, uint8_t row);

// Overwrites one cell and moves right. Nothing wraps, and what is off the screen is not drawn.
void text_char(char character);

// A newline goes to the next row, under the string's first character.
void text_print(const char *string);
void text_centred(uint8_t row, const char *string);

// Decimal, with noughts in front to make at least `digits`.
void text_number(uint16_t number, uint8_t digits);

// Two BCD digits.
void text_bcd(uint8_t number);

#endif
