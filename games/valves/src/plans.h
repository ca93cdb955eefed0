// The ship's plans, which plans.py compiles from rooms/*.txt.
#ifndef PLANS_H
#define PLANS_H

#include "places.h"

#define ROOMS 128
#define CHAMBERS 24

// A room's number is its row and column on the map, as two hexadecimal digits.
#define MAP_SIZE 16
#define FIRST_ROOM 0x78
#define FIRST_CHAMBER 0x7A
#define FIRST_KIND 0

// The room templates.
enum { CHAMBER, BRIDGE, GARDENS, WORKSHOPS, CONCOURSE, HOLD, ENGINES, DECKS };

// The cells go from west to east, and the rows from north to south. A run below GAP is an index
// into `stacks`, plus REPEAT for each further cell. GAP + n passes over n cells.
typedef struct {
    uint8_t room;
    uint8_t deck : 4;
    uint8_t doors : 4;
    uint8_t columns : 4;
    uint8_t rows : 4;
    uint8_t length;
    uint8_t runs[];
} Plan;

#define REPEAT 0x40
#define GAP 0xC0

// One Plan after another, in the order of their numbers.
extern const uint8_t plans[];

// What a cell holds: a Code for each level.
#define LEVELS 5
extern const uint8_t stacks[][LEVELS];

typedef struct {
    uint8_t room, kind;
    uint8_t crew; // BCD
} Chamber;

extern const Chamber chambers[CHAMBERS];

// From the nearest to FIRST_CHAMBER, so that the nearest four are dealt one of each kind.
extern const Location place_starts[PLACES];

// Two bits for each room's number, from the low end: the Heading that leads to FIRST_CHAMBER.
extern const uint8_t ways[MAP_SIZE * MAP_SIZE / 4];

// For each kind of valve, the room of its nearest chamber to FIRST_CHAMBER, other than that one.
extern const uint8_t second_chambers[KINDS];

#endif
