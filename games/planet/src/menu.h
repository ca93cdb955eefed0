// The words that the stick chooses from, in a grid under the text.
#ifndef MENU_H
#define MENU_H

#include "runtime.h"

#define MENU_ROWS 4

typedef enum { MENU_COMMAND, MENU_NUMBER, MENU_YES_OR_NO } Menu;

// Offers the first words of a line.
void menu_start(Menu menu);
void menu_draw(void);

// Acts on the controls that were just pressed. Returns the characters that this types, if any.
const char *menu_steer(uint8_t pressed);

#endif
