#include "actions.h"

#include "countdowns.h"
#include "creatures.h"
#include "describe.h"
#include "nouns.h"
#include "parser.h"
#include "prose.h"
#include "sounds.h"

static void tell_opening(uint8_t pair) {
    tell(exit_pairs[pair].opening);
    play(&sound_opening);
}

// Opens the target if it is the closed form of `pair`.
static bool opens(uint8_t target, uint8_t pair) {
    if (noun_exit(target) != CLOSED(pair)) {
        return false;
    }
    set_link(here, DIRECTION_OF(target), OPENED(pair));
    tell_opening(pair);
    return true;
}

// For a power that is not aimed, and so works on all the room's exits of a pair.
static bool opens_all(uint8_t pair) {
    if (!open_exits(here, pair)) {
        return false;
    }
    tell_opening(pair);
    return true;
}

// A closed exit that resists gives its clue, so that a wrong guess is not a wasted minute.
static void fail(const char *text, uint8_t target) {
    say_of(text, noun_name(target));
    if (reach_of(target) == SHUT_WAY) {
        say(" ");
        say(exit_pairs[PAIR_OF(noun_exit(target))].clue);
    }
    tell("");
}

static void search(uint8_t hideout, const char *text) {
    uint8_t *thing = &hidden[(uint8_t)(hideout - FIRST_HIDEOUT)];
    if (*thing == NOTHING) {
        tell("There is nothing more in it.");
        return;
    }
    tell_about(text, *thing);
    places[*thing] = here;
    *thing = NOTHING;
    play(&sound_opening);
}

void open_it(uint8_t target) {
    if (target == LOCKER) {
        search(LOCKER, "You wrench the locker open, and out falls a %.");
    } else if (target == TIN) {
        places[MEAT] = places[TIN];
        places[TIN] = NOWHERE;
        tell("The tin unwinds into a ribbon, leaving a lump of meat.");
    } else if (target == MANUAL || target == SHIP) {
        tell_about("You would learn more if you examined the %.", target);
    } else if (reach_of(target) == OPEN_WAY) {
        tell("That way is open already.");
    } else if (!opens(target, HATCH) && !(is_carried(KEY) && opens(target, GRILLE))) {
        fail("You cannot open the %.", target);
    }
}

void push_it(uint8_t target) {
    if (target == CAIRN) {
        search(CAIRN, "The stones clatter down. Under them is a %.");
        places[CAIRN] = NOWHERE;
    } else if (target >= FIRST_CREATURE && target < THINGS) {
        tell_about("The % pushes back.", target);
    } else if (!opens(target, BOULDER)) {
        fail("Force does nothing to the %.", target);
    }
}

void light_it(uint8_t target) {
    if (target == LAMP) {
        if (!can_see()) {
            describe_fully_next();
        }
        tell(lamp_lit ? "It is lit already." : "The flint catches, and a tall flame stands up.");
        lamp_lit = true;
    } else if (!lamp_lit || room_of(LAMP) != here) {
        tell("You need a lighted lamp for that.");
    } else if (target == GOURD) {
        start_fuse();
    } else if (!opens(target, WEB)) {
        fail("The % will not burn.", target);
    }
}

void shoot_it(uint8_t target) {
    if (!is_carried(LASER)) {
        tell("You point a finger. It would go better with a weapon.");
        return;
    }
    if (target == LASER || target == SHIP) {
        tell("The safety catch has more sense than you.");
        return;
    }
    play(&sound_laser);
    if (target >= FIRST_CREATURE && target < THINGS) {
        shoot_creature(target);
    } else if (!opens(target, PLATE)) {
        fail("The beam glances off the %.", target);
    }
}

void throw_it(uint8_t thing) {
    places[thing] = here;
    if (thing == MEAT && feed_predator()) {
        return;
    }
    if (thing != SALT || !opens_all(ICE)) {
        tell_about("The % bounces off the wall and lands nearby.", thing);
    }
    distract_predators();
    if (thing == GOURD) {
        start_fuse();
    }
}

// The shorter way round the planet along one axis, given how far ahead the goal is.
static void say_bearing(uint8_t ahead, uint8_t forwards) {
    ahead %= (uint8_t)SIDE;
    if (ahead) {
        say_of(ahead == 2 ? " twice %," : " once %,",
               direction_names[ahead == SIDE - 1 ? OPPOSITE(forwards) : forwards]);
    }
}

static void dowse(void) {
    const uint8_t goal = places[is_carried(DARK_ROD) ? SHIP : DARK_ROD];
    if (goal == here) {
        tell("The fork spins like a propeller. You have arrived.");
        return;
    }
    say("The fork twitches");
    say_bearing(goal / (uint8_t)SIDE - here / (uint8_t)SIDE, SOUTH);
    say_bearing(goal - here, EAST);
    tell(LEVEL_OF(goal) == LEVEL_OF(here) ? " and stays level."
         : goal > here                    ? " and points down."
                                          : " and points up.");
}

void wave_it(uint8_t thing) {
    if (thing == DARK_ROD) {
        if (is_here(SHIP)) {
            fate = ESCAPED;
        } else {
            tell("The rod hums, listens for a ship, and hears none.");
        }
    } else if (thing == FORKED_ROD) {
        dowse();
    } else if (thing == STATUE) {
        if (!opens_all(BAT_DOOR)) {
            tell("The little wings flap. Nothing here waves back.");
        }
    } else {
        tell_about("You wave the %, and feel that marks are being deducted.", thing);
    }
}

void rub_it(uint8_t thing) {
    if (thing == PALE_ROD) {
        const uint8_t ship_room = places[SHIP];
        tell("The planet folds along a crease, and you are on the other side of it.");
        play(&sound_magic);
        enter_room(rooms[ship_room].seen && here != ship_room ? ship_room : pit_room);
        way_back = NOT_FOUND;
        describe_fully_next();
    } else if (thing == BOWL) {
        if (!opens_all(PANE)) {
            tell("The bowl sings one piercing note. Nothing here minds.");
        }
    } else if (thing == LAMP) {
        tell("Wrong sort of lamp.");
    } else {
        tell_about("The % is now slightly cleaner.", thing);
    }
}
