// The pointer. The interrupt moves and draws it, so that it never waits for the game.
#ifndef POINTER_H
#define POINTER_H

#include "input.h"

enum { NEXT_VERB = CONTROL_A, CHANGE_PLACES = CONTROL_B, ASK_FOR_HINT = CONTROL_C };

// The arrow's top left corner. Its tip is one pixel further across.
extern volatile uint8_t pointer_x, pointer_y;

void pointer_start(void);

// As `controls_pressed`, with the mouse's left button as fire and its right as the next verb.
uint8_t pointer_pressed(void);

// Keeps the arrow off some rows of the screen while they are drawn, until `pointer_release`.
void pointer_avoid(uint8_t first_row, uint8_t rows);
void pointer_release(void);

#endif
