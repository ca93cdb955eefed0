// Drawing the room. A point is at x = U + V - 128, and y = (U - V) / 2 - Z + 168.
#ifndef DRAW_H
#define DRAW_H

#include "screen.h"
#include "things.h"

#define VIEW_ROWS 21

// The walls and scenery, which are drawn once for each visit.
#define BACKDROP ((uint8_t *)LOW_MEMORY)
#define BACKDROP_BYTES (VIEW_ROWS * 8 * SCREEN_COLUMNS)

// `foot` is the first byte of the wall's last line, in the backdrop.
void draw_wall(const Wall *wall, uint8_t *foot);
void draw_mirrored_wall(const Wall *wall, uint8_t *foot);

// Adds to the backdrop, so scenery must come from the back to the front.
void draw_scenery(Thing *thing);

// Brings the screen up to date with every mover that is CHANGED.
void draw_changes(void);

// Repaints up to eight cells by eight, where the backdrop has changed.
void draw_cells(const Cells *cells);

// `corner` is the first byte of a cell. Colours are left alone.
void letters_on_screen(uint8_t *corner, const char *words);
void letters_on_backdrop(uint8_t *corner, const char *words);

void sprite_mirror(Sprite *sprite);

#endif
