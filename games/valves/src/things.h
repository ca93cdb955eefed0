// Everything in the room is a Thing: a box and a picture. U runs east, V north and Z up.
#ifndef THINGS_H
#define THINGS_H

#include "art.h"
#include "runtime.h"

#include <stddef.h>

#define CELL 16
#define LEVEL 12
#define FLOOR 64
#define ROOM_CENTRE 128u

// Half the width of the robot, of an item and of an enemy.
#define SMALL_HALF 6

enum { U, V, Z };

// Twice the axis, and one more to go down it.
typedef enum { EAST, WEST, NORTH, SOUTH, UP, DOWN } Heading;
#define AXIS(heading) ((uint8_t)(heading) >> 1)
#define IS_BACKWARD(heading) ((heading)&1)
#define OPPOSITE(heading) ((heading) ^ 1)

// A valve's kind, from 0 to 3, is added to the last five.
typedef enum {
    EMPTY,
    ROBOT,
    BLOCK,
    SPIKES,
    MINE,
    SPRING,
    TALL_POST,
    SHORT_POST,
    BELT_EAST,
    BELT_WEST,
    BELT_NORTH,
    BELT_SOUTH,
    EXTRA_LIFE,
    PLINTH, // becomes the chamber's SOCKET
    CRATE,
    DRUM,
    CRACKED,
    LIFT,
    FERRY_EAST,
    FERRY_NORTH,
    CRAB_EAST,
    CRAB_NORTH,
    PROWLER,
    DRONE,
    HUNTER,
    CRUSHER,
    FURNITURE,
    SLEEPER,
    VANISHING = 64,
    NEARLY_GONE,
    LOOSE_VALVE = 96,
    SEATED_VALVE = 100,
    HINT = 104,
    SPARKLE = 108,
    SOCKET = 112,
} Code;

#define KINDS 4
#define KIND(code) ((code) & (KINDS - 1))
#define FAMILY(code) ((uint8_t)((code) & ~(KINDS - 1)))

enum {
    SOLID = 0x01,
    CHANGED = 0x02, // since it was drawn
    DEADLY = 0x04,
    LOOSE = 0x08,   // can be pushed and lifted
    MOVING = 0x10,  // along its heading, with whatever stands on it
    TOUCHED = 0x20, // by the robot
    SCENERY = 0x40, // never changes
};

typedef struct {
    uint8_t low, high; // `high` lies outside
} Span;

// layout.inc has the same for the assembly.
typedef struct {
    Span box[3];
    uint8_t flags;
    uint8_t code;
    uint8_t left, right, top, bottom; // where it was last drawn
    const Sprite *art;
    uint8_t heading;
    union {
        int8_t rise; // of what can fall
        uint8_t timer;
        uint8_t second_heading;
    };
} Thing;

// Movers fill the array downwards from MOVERS and scenery upwards, so together they have no gap.
#define MOVERS 20
#define THINGS 111
extern Thing __at(0xF600) things[THINGS];
extern Thing *movers, *things_end;
extern uint8_t mover_count;

// The movers that every room has.
#define ITEM_SLOTS 2
#define robot (things[MOVERS - 1])
#define item_slots (&things[MOVERS - 1 - ITEM_SLOTS])
#define sparkle (things[MOVERS - 2 - ITEM_SLOTS])

// The middle of a box's base.
typedef struct {
    uint8_t u, v, z;
} Point;

// Leaves only the movers that every room has, and those empty.
void things_clear(void);

// Adds scenery or a mover. Nothing is drawn.
Thing *things_add(uint8_t code, const Point *at);

// Makes a thing afresh, as one of the codes up to SLEEPER.
void thing_make(Thing *thing, uint8_t code, const Point *at);

void thing_position(const Thing *thing, Point *at);
void thing_show(Thing *thing, const Sprite *art);
void thing_remove(Thing *thing);

// Makes a mover one of the four frames of a SPARKLE, which come round.
void thing_sparkle(Thing *thing, uint8_t frame);

// Turns a mover into a puff, which `thing_fade` removes on the third turn.
void thing_vanish(Thing *thing);
void thing_fade(Thing *thing);

// The first other solid that overlaps this thing, or NULL.
Thing *thing_obstacle(const Thing *thing);

#endif
