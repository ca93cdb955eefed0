// The top two thirds of the screen. A room is put together out of sight, and then shown.
#ifndef STAGE_H
#define STAGE_H

#include "screen.h"

enum { STAGE_ROWS = 16, STAGE_LINES = STAGE_ROWS * 8, BODY_ROWS = 4, FIGURE_ROWS = 6 };

typedef struct {
    uint8_t pixels[STAGE_LINES];
    uint8_t attributes[STAGE_ROWS];
} Column;

// Something that can be pointed at.
typedef struct {
    uint8_t thing;
    uint8_t number; // Which one, where there are several alike.
    Cells cells;
} Spot;

// A whole room, or a prop to lay over one. Its compressed columns follow its spots.
typedef struct {
    Cells cells;
    uint8_t spot_count;
    Spot spots[];
} Picture;

// Column by column, a line is two bytes: the pixels that it covers, and which of those are paper.
// A figure's body then has an attribute for each of its rows, or 0 to keep the room's paper.
typedef struct {
    uint8_t columns, lines;
    uint8_t bytes[];
} Sprite;

extern Column stage[SCREEN_COLUMNS];

// Where `stage_sprite` draws.
extern uint8_t sprite_x, sprite_y;
extern bool sprite_flipped;

void stage_start(void);

// Replaces everything, spots included.
void stage_room(const Picture *room);
void stage_prop(const Picture *prop);
void stage_prop_at(const Picture *prop, uint8_t column);
void stage_mirror(void);

// Leaves `sprite_y` just below the sprite.
void stage_sprite(const Sprite *sprite);

// The same for a figure's body, which must lie on whole cells. Its hat and legs are inked black.
void stage_body(const Sprite *body);

// Adds a spot, two cells square, with its corner at `sprite_x` and `sprite_y`.
Spot *stage_spot(uint8_t thing);

// The smallest spot that holds the cell, or null.
const Spot *stage_spot_at(uint8_t column, uint8_t row);

// Remembers three columns, so that a figure can be drawn on them and taken off again.
void stage_save(uint8_t column);
void stage_restore(void);

// Copies to the screen all of the stage, or the saved columns from a row down.
void stage_show(void);
void stage_show_saved(uint8_t first_row);

#endif
