// Objects and creatures. A name takes "a", and its words are what the player may call it.
#ifndef THINGS_H
#define THINGS_H

#include "runtime.h"

enum {
    // These can be carried.
    DARK_ROD,
    GOURD,
    LAMP,
    LASER,
    STATUE,
    BOWL,
    KEY,
    SALT,
    TIN,
    PALE_ROD,
    FORKED_ROD,
    MEAT,
    MANUAL,
    // These cannot.
    SHIP,
    LOCKER,
    CAIRN,
    // Creatures.
    TREE,
    HOUND,
    CENTIPEDE,
    FILCHER,
    SHAMBLER,
    THINGS,
    NOTHING = 0xFF,
};

#define FIRST_FIXTURE SHIP
#define FIRST_HIDEOUT LOCKER
#define HIDEOUTS 2
#define FIRST_CREATURE TREE
#define PREDATORS 3
#define LAST_PREDATOR CENTIPEDE
#define PREDATOR(creature) ((uint8_t)((creature)-FIRST_CREATURE))

typedef struct {
    const char *name;
    const char *label; // for the stick's menu: nine letters at most
    const char *description;
} Thing;

extern const Thing things[THINGS];

const char *thing_name(uint8_t thing);

// Tells `text` with the thing's name for its %.
void tell_about(const char *text, uint8_t thing);

#endif
