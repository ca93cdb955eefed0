// The ship's rooms, each an instance of its deck's template.
#ifndef SHIP_H
#define SHIP_H

#include "plans.h"
#include "screen.h"
#include "templates.h"

// The state of an instance: its colour in INK_BITS, this, and its doors.
#define SEEN 0x08
#define DOORS_SHIFT 4

#define WALL_PATTERN 4

// The scenery of a template.
typedef struct {
    const char *name; // a chamber is described instead
    const Sprite *block, *furniture;
    const Wall *walls[WALL_PATTERN];
    uint8_t colours[2]; // rooms take them like the squares of a chessboard
} Deck;

extern uint8_t room_number;
extern const Deck *deck;
extern uint8_t rooms_seen;

// Makes every room afresh, and shows none.
void ship_build(void);

// Leaves the room that is shown, and builds one, which may be the same.
void ship_enter(uint8_t room);

uint8_t room_beyond(uint8_t room, uint8_t heading);
uint8_t room_colour(void);
void room_set_colour(uint8_t colour);

#endif
