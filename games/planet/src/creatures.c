#include "creatures.h"

#include "prose.h"
#include "random.h"
#include "scenes.h"
#include "sounds.h"

#define COMPASS_POINTS 4
#define NO_WAY 0xFF

static const char *const farewells[PREDATORS] = {
    "The tree drops everything to catch the meat. It chews for a while, and its branches sink to "
    "the floor. It snores.",
    "The hound takes the meat in one gulp, turns round three times and falls over, asleep.",
    "You watch the meat travel down the centipede, putting the legs to sleep pair by pair.",
};

static const char *const shot_replies[THINGS - FIRST_CREATURE] = {
    "You lop off a branch. Two more come to see what happened.",
    "The hound never sees it coming. There is a yelp and a smell of burnt doormat.",
    "The beam goes through the centipede and comes out as a rainbow.",
    "You part its hair. The filcher drops down a crack and retires from crime.",
    "It looks at you so sadly that you aim at the wall.",
};

// A creature keeps to its level, and needs an open exit.
static uint8_t way_out(uint8_t creature) {
    const Link *links = rooms[places[creature]].links;
    uint8_t direction = random_below(COMPASS_POINTS);
    for (uint8_t tries = COMPASS_POINTS; tries; tries--) {
        if (!IS_CLOSED(links[direction].type)) {
            return direction;
        }
        direction = (direction + 1) & (COMPASS_POINTS - 1);
    }
    return NO_WAY;
}

static void tell_movement(uint8_t creature, const char *text, uint8_t direction) {
    say_of("The % ", can_see() ? thing_name(creature) : "thing in the dark");
    tell_of(text, direction_names[direction]);
}

// Moves a creature if it can move. If it was here, `leaving` says how it goes.
static bool wander(uint8_t creature, const char *leaving) {
    const uint8_t direction = way_out(creature);
    if (direction == NO_WAY) {
        return false;
    }
    if (is_here(creature)) {
        tell_movement(creature, leaving, direction);
    }
    places[creature] = rooms[places[creature]].links[direction].to;
    if (is_here(creature)) {
        tell_movement(creature, "comes in from the %.", OPPOSITE(direction));
    }
    return true;
}

// It takes the loot only as far as the next room, and fears the lamp and the gourd.
static void filch(void) {
    const uint8_t loot = random_below(FIRST_FIXTURE);
    if (is_carried(loot) && loot != LAMP && loot != GOURD && way_out(FILCHER) != NO_WAY) {
        tell_about("A tug, a giggle, and your % is gone!", loot);
        wander(FILCHER, "runs % with it.");
        places[loot] = places[FILCHER];
        play(&sound_alarm);
    }
}

// It remembers where things are, and is never wrong.
static void reminisce(void) {
    const uint8_t thing = random_below(FORKED_ROD + 1), room = room_of(thing);
    if (room != here && room != NOWHERE) {
        say_of("\"I had a % once,\" sighs the shambler. ", thing_name(thing));
        tell_of("\"Try the %.\"", room_name(room));
    }
}

static bool stays_put(uint8_t creature) {
    return places[creature] == NOWHERE ||
           (creature <= LAST_PREDATOR && (is_here(creature) || fed[PREDATOR(creature)]));
}

void creatures_act(void) {
    for (uint8_t creature = HOUND; creature < THINGS; creature++) {
        if (stays_put(creature)) {
            continue;
        }
        if (!random_below(3)) {
            wander(creature, "wanders off to the %.");
        } else if (is_here(creature)) {
            if (creature == FILCHER) {
                filch();
            } else {
                reminisce();
            }
        }
    }
}

void shoot_creature(uint8_t creature) {
    tell(shot_replies[(uint8_t)(creature - FIRST_CREATURE)]);
    if (creature == HOUND || creature == FILCHER) {
        places[creature] = NOWHERE;
    }
}

bool feed_predator(void) {
    for (uint8_t creature = FIRST_CREATURE; creature <= LAST_PREDATOR; creature++) {
        if (is_hunting(creature)) {
            fed[PREDATOR(creature)] = true;
            places[MEAT] = NOWHERE;
            tell(farewells[PREDATOR(creature)]);
            return true;
        }
    }
    return false;
}

void distract_predators(void) {
    for (uint8_t creature = FIRST_CREATURE; creature <= LAST_PREDATOR; creature++) {
        if (is_hunting(creature)) {
            jaws[PREDATOR(creature)] = 0;
            if (creature == TREE || !wander(creature, "chases the echo %.")) {
                tell_about("The % turns aside to see if that was food.", creature);
            }
        }
    }
}
