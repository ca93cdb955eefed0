// The building: its templates, and the instances that are made from them.
#ifndef HOTEL_H
#define HOTEL_H

#include <stddef.h>

#include "stage.h"
#include "templates.h"
#include "words.h"

// Indexes into `templates`.
enum {
    LOBBY_KIND,
    MEZZANINE_KIND,
    PENTHOUSE_KIND,
    HALL_KIND,
    GUEST_KIND,
    VAULT_KIND,
    // Nobody walks about in these, or can drop anything there.
    LIFT_KIND,
    STREET_KIND,
    TELEPHONE_KIND,
};

// Identities. A landing's is its floor, and a bedroom's is its number.
enum {
    LOBBY_ID = 1,
    MEZZANINE_ID = 2,
    PENTHOUSE_ID = 13,
    LIFT_ID = 90,
    STREET_ID,
    TELEPHONE_ID,
    FIRST_VAULT_ID = 100,
    ROOMS_PER_FLOOR = 100,
    ABOVE_THE_PIANO = 307,
    MISSING_ROOM = 404,
};

// A bedroom's state.
enum {
    BED_COLOUR = 0x03,
    LIGHT_ON = 0x04,
    TAP_ON = 0x08,
    TELEVISION_ON = 0x10,
    RADIO_ON = 0x20,
    HAS_DOOR = 0x40,
    HAS_SPECK = 0x80,
};

// Besides these, an item is the verb "use that item on". Handlers get USE in place of GO and DIAL.
enum { LOOK = THING_COUNT, USE, TAKE, TALK, DROP, THINK, GO, DIAL, PLAY_AS, WALK };

// What a template's `scenery` points to.
typedef struct {
    const Picture *picture;
    const char *name;
    Hook dress; // Adds the props that the instance's state calls for. May be null.
} Scenery;

// The penthouse is on the floor above the last.
typedef struct {
    uint8_t first_floor, last_floor, doors;
} Plan;

extern Plan hotel_plan;
extern Instance *lobby, *missing_room;
// The eavesdropper's bedroom.
extern Instance *den;

// Makes every room, from the random numbers as they stand. A failure sets `instance_error`.
void build_hotel(void);

const Scenery *scenery_of(const Instance *room);

// Which door of its hall leads to a bedroom, from 1.
uint8_t door_of(const Instance *room);

// Whether the dumb waiter of 404 passes through this room.
bool is_on_the_shaft(const Instance *room);

#endif
