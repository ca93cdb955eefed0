// What a command can be about: a thing, the exit in some direction, or a kind of exit that is
// not in this room.
#ifndef NOUNS_H
#define NOUNS_H

#include "world.h"

enum {
    FIRST_WAY = THINGS,
    FIRST_ABSENT_EXIT = FIRST_WAY + DIRECTIONS,
    NOUNS = FIRST_ABSENT_EXIT + PAIRS,
    EVERYTHING = NOUNS, // only for GET and DROP
};

#define IS_WAY(noun) ((noun) >= FIRST_WAY)
#define DIRECTION_OF(noun) ((uint8_t)((noun)-FIRST_WAY))

// How a noun is at hand. A verb has a set of these that suit it.
enum {
    ABSENT = 0,
    HELD = 0x01,
    LYING = 0x02,
    STANDING = 0x04, // a fixture or a creature
    OPEN_WAY = 0x08,
    SHUT_WAY = 0x10,
};

uint8_t reach_of(uint8_t noun);

// For a noun that is at hand.
const char *noun_name(uint8_t noun);

// The type of exit that a noun is, or NOTHING.
uint8_t noun_exit(uint8_t noun);

#endif
