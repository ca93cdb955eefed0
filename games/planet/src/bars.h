// The bars above and below the text, and the colour of the display.
#ifndef BARS_H
#define BARS_H

#include "runtime.h"

// Each level has its own ink, on black.
uint8_t bars_ink(void);
void bars_colour_row(uint8_t row, uint8_t attribute);

void bars_draw(uint8_t lower_row);
void bars_prompt(uint8_t row, const char *prompt);

#endif
