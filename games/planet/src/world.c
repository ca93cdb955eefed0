#include "world.h"

#include <string.h>

uint16_t world_number;
Room rooms[ROOMS];
uint8_t gates[REGIONS];
uint8_t places[THINGS];
uint8_t hidden[HIDEOUTS];
uint8_t here, pit_room, vine_room;
uint8_t minute;
Fate fate;
bool lamp_lit;
uint8_t manual_page;
uint8_t fuse, jaws[PREDATORS];
bool fed[PREDATORS];
bool roof_loose;

const char *const direction_names[DIRECTIONS] = {"north", "south", "east", "west", "up", "down"};

Link *way(uint8_t direction) {
    return &rooms[here].links[direction];
}

void set_link(uint8_t room, uint8_t direction, uint8_t type) {
    Link *link = &rooms[room].links[direction];
    link->type = type;
    rooms[link->to].links[OPPOSITE(direction)].type = type;
}

uint8_t open_exits(uint8_t room, uint8_t pair) {
    const Link *link = rooms[room].links;
    uint8_t opened = 0;
    for (uint8_t direction = 0; direction < DIRECTIONS; direction++, link++) {
        if (link->type == CLOSED(pair) && link->to != NOWHERE) {
            set_link(room, direction, OPENED(pair));
            opened++;
        }
    }
    return opened;
}

void enter_room(uint8_t room) {
    here = room;
    memset(jaws, 0, sizeof jaws);
    roof_loose = false;
}

bool is_carried(uint8_t thing) {
    return places[thing] == CARRIED;
}

bool is_here(uint8_t thing) {
    return places[thing] == here;
}

uint8_t count_at(uint8_t place) {
    uint8_t count = 0;
    for (uint8_t thing = 0; thing < THINGS; thing++) {
        count += places[thing] == place;
    }
    return count;
}

bool can_see(void) {
    return here < LEVEL_ROOMS || (lamp_lit && room_of(LAMP) == here);
}

// The lamp can be found by touch, so that dropping it in the dark is not the end.
bool is_visible(uint8_t thing) {
    return is_here(thing) && (thing == LAMP || can_see());
}

uint8_t room_of(uint8_t thing) {
    for (uint8_t hideout = 0; hideout < HIDEOUTS; hideout++) {
        if (hidden[hideout] == thing) {
            return places[FIRST_HIDEOUT + hideout];
        }
    }
    return is_carried(thing) ? here : places[thing];
}

bool is_hunting(uint8_t creature) {
    return is_here(creature) && !fed[PREDATOR(creature)];
}
