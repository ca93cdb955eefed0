// Draws text a whole row at a time, which is four times as quick as the runtime's `text_char`.
#ifndef ROW_H
#define ROW_H

#include "screen.h"

#define COLUMNS 42

// Replaces the pixels of a row with up to COLUMNS characters.
void row_draw(uint8_t row, const char *text);

#endif
