// The bottom of the screen: the two portraits, the verbs and the player's pockets.
#ifndef PANEL_H
#define PANEL_H

#include "runtime.h"

enum { PLACE_ROW = 16, SENTENCE_ROW, PANEL_ROW };

// Set when the panel must be drawn again.
extern bool panel_is_stale;

void panel_draw(void);

// Clears the panel and the sentence. The pointer stays off them until `pointer_release`.
void panel_erase(void);

// The person, verb or item at a cell, or NOTHING.
uint8_t panel_thing_at(uint8_t column, uint8_t row);

void print_name(uint8_t person, uint8_t x, uint8_t row);
void draw_portrait(uint8_t person, uint8_t column);

#endif
