// The state of one attempt. With `random_seed`, it decides everything that a command can do.
#ifndef WORLD_H
#define WORLD_H

#include "exits.h"
#include "things.h"

// Rooms are numbered level by level, and row by row from the north-west.
#define LEVELS 3
#define SIDE 4
#define LEVEL_ROOMS (SIDE * SIDE)
#define ROOMS (LEVELS * LEVEL_ROOMS)
#define LEVEL_OF(room) ((uint8_t)((room) / (uint8_t)LEVEL_ROOMS))

// Each level has two regions. Each region but the first lies behind a gate that needs a tool.
#define REGIONS (2 * LEVELS)

#define CARRY_LIMIT 6

// Places that are not rooms.
enum { CARRIED = 0xFE, NOWHERE = 0xFF };

enum { NORTH, SOUTH, EAST, WEST, UP, DOWN, DIRECTIONS };
#define OPPOSITE(direction) ((direction) ^ 1)

typedef struct {
    uint8_t to;
    uint8_t type;
} Link;

typedef struct {
    Link links[DIRECTIONS];
    uint8_t scene;
    uint8_t region;
    bool seen;
} Room;

typedef enum { WAITING, ALIVE, ESCAPED, KILLED, MUTATED, RESIGNED } Fate;

extern uint16_t world_number;
extern Room rooms[ROOMS];
extern uint8_t gates[REGIONS];   // the pair of exit types that guards each region
extern uint8_t places[THINGS];   // a room, CARRIED or NOWHERE
extern uint8_t hidden[HIDEOUTS]; // the thing in each, or NOTHING
extern uint8_t here, pit_room, vine_room;
extern uint8_t minute;
extern Fate fate;
extern bool lamp_lit;
extern uint8_t manual_page;

// Countdowns, which are 0 when they are not running.
extern uint8_t fuse, jaws[PREDATORS];
extern bool fed[PREDATORS];
extern bool roof_loose;

extern const char *const direction_names[DIRECTIONS];

Link *way(uint8_t direction);

// Sets the type of a link at both of its ends.
void set_link(uint8_t room, uint8_t direction, uint8_t type);

// Opens the closed exits of one pair that lead from a room, and says how many there were.
uint8_t open_exits(uint8_t room, uint8_t pair);

void enter_room(uint8_t room);

bool is_carried(uint8_t thing);
bool is_here(uint8_t thing);
uint8_t count_at(uint8_t place);

// Only the top level has daylight.
bool can_see(void);
bool is_visible(uint8_t thing);

// Where a thing is, counting one that is carried or hidden as in the room with its keeper.
uint8_t room_of(uint8_t thing);

// Whether a predator is here and awake.
bool is_hunting(uint8_t creature);

#endif
