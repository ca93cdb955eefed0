// The table of verbs, and those that only move or look at things. The rest are in actions.c.
#include "verbs.h"

#include "actions.h"
#include "describe.h"
#include "editor.h"
#include "hints.h"
#include "nouns.h"
#include "parser.h"
#include "prose.h"
#include "sounds.h"

#include <stddef.h>

const char which_ways[] = "Go north, south, east, west, up or down.";

static void go(uint8_t target) {
    if (!IS_WAY(target)) {
        tell(target == SHIP ? "It will not let you in until it has seen the dark rod waved."
                            : which_ways);
    } else if (IS_CLOSED(noun_exit(target))) {
        tell_of("A % is in the way.", noun_name(target));
    } else {
        enter_room(way(DIRECTION_OF(target))->to);
        way_back = FIRST_WAY + OPPOSITE(DIRECTION_OF(target));
        describe_fully_next();
    }
}

static void get(uint8_t target) {
    if (target >= FIRST_FIXTURE) {
        tell_of("The % is not coming with you.", noun_name(target));
    } else if (is_carried(target)) {
        tell("You have it already.");
    } else if (target == DARK_ROD && is_hunting(TREE)) {
        tell("The tree whisks the rod out of reach, and dangles it a little nearer its mouth.");
    } else if (count_at(CARRIED) == CARRY_LIMIT) {
        tell("Six things are all you can carry. Drop something first.");
    } else {
        places[target] = CARRIED;
        tell_about("You take the %.", target);
        play(target == DARK_ROD ? &sound_magic : &sound_take);
    }
}

static void drop(uint8_t thing) {
    places[thing] = here;
    tell_about("You put down the %.", thing);
}

static void examine(uint8_t target) {
    if (IS_WAY(target)) {
        const uint8_t type = noun_exit(target);
        say_of("A %. ", exit_name(type));
        tell_of(IS_CLOSED(type) ? exit_pairs[PAIR_OF(type)].clue : "The way % is clear.",
                direction_names[DIRECTION_OF(target)]);
    } else {
        tell(things[target].description);
        if (target == MANUAL) {
            read_manual();
        }
    }
}

static void look(uint8_t none) {
    (void)none;
    describe_fully_next();
}

static void inventory(uint8_t none) {
    (void)none;
    describe_load();
}

static void help(uint8_t none) {
    (void)none;
    if (wants_answer) {
        give_answer();
        return;
    }
    say("Verbs: ");
    for (uint8_t index = 0; index < VERBS; index++) {
        say_separator(index, VERBS, ", ");
        say(verbs[index].name);
    }
    tell(".\nN, S, E, W, U and D move you, and one word of a name will do.\n");
    give_nudge();
}

static void quit(uint8_t none) {
    (void)none;
    tell("Giving up counts as a failure. Are you sure? (YES or NO)");
    if (*read_line(MENU_YES_OR_NO) == 'Y') {
        tell("You sit down on the planet and put up your hand.");
        fate = RESIGNED;
    } else {
        tell("That's the spirit.");
    }
}

const Verb verbs[VERB_WORDS] = {
    {"GO", "walk run climb crawl enter board leave exit flee follow", OPEN_WAY, go},
    {"GET", "pick grab", LYING, get},
    {"EXAMINE", "x read inspect study check", HELD | LYING | STANDING | SHUT_WAY, examine},
    {"LOOK", "l wait z exits", 0, look},
    {"OPEN", "unlock", HELD | STANDING | SHUT_WAY, open_it},
    {"PUSH", "move pull roll kick hit break", STANDING | SHUT_WAY, push_it},
    {"DROP", "put", HELD, drop},
    {"INVENTORY", "i inv", 0, inventory},
    {"LIGHT", "burn", HELD | LYING | SHUT_WAY, light_it},
    {"SHOOT", "kill attack fight fire cut", STANDING | SHUT_WAY, shoot_it},
    {"THROW", "give feed", HELD, throw_it},
    {"HELP", "hint", 0, help},
    {"WAVE", "shake", HELD, wave_it},
    {"RUB", "polish play", HELD, rub_it},
    {"TAKE", "", LYING, get},
    {"QUIT", "q restart", 0, quit},
    {"USE", "turn switch", HELD | LYING | STANDING | SHUT_WAY, NULL},
    {"SEARCH", "", STANDING, NULL},
    {"AGAIN", "g", 0, NULL},
};

// It stops when the hands are full.
static void obey_for_everything(const Verb *chosen) {
    bool is_done = false;
    for (uint8_t thing = 0; thing < FIRST_FIXTURE; thing++) {
        if (reach_of(thing) == chosen->suits) {
            const bool is_full = verb != DROP && count_at(CARRIED) == CARRY_LIMIT;
            chosen->handler(thing);
            if (is_full) {
                return;
            }
            is_done = true;
        }
    }
    if (!is_done) {
        tell_of("There is nothing to %.", chosen->name);
    }
}

void obey(void) {
    const Verb *chosen = &verbs[verb];
    if (noun == EVERYTHING) {
        obey_for_everything(chosen);
    } else if (chosen->suits && reach_of(noun) == ABSENT) {
        tell(can_see() ? "You see no such thing here." : "You cannot find that in the dark.");
    } else if (chosen->suits == HELD && reach_of(noun) != HELD) {
        tell_of("You are not holding the %.", noun_name(noun));
    } else {
        chosen->handler(noun);
    }
}
