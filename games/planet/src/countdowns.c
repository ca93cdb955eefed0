#include "countdowns.h"

#include "prose.h"
#include "scenes.h"
#include "sounds.h"

// The turns that follow the one in which a countdown starts.
#define FURTHER_TURNS 3
#define MUTATION_MINUTE 240

// By the turns that are left.
static const char *const attacks[PREDATORS][FURTHER_TURNS + 1] = {
    {"The branches close. In due course the tree puts out a new pair of boots.",
     "A branch is round your neck. This is your last chance to leave!",
     "A root has found your ankle, and is measuring it.",
     "The strangler tree stirs, though there is no wind, and leans your way."},
    {"The hound springs. It is a messy eater, but a thorough one.",
     "The hound crouches to spring. This is your last chance!",
     "The hound has found your heartbeat, and pads towards it.",
     "The hound lifts its ears and growls."},
    {"The centipede swallows you whole. The view is excellent.",
     "The centipede rears over you, jaws wide. This is your last chance!",
     "The centipede pours itself round you in a ring.",
     "The centipede tastes the air, chiming hungrily."},
};

void start_fuse(void) {
    if (fuse) {
        tell("The stalk is burning already.");
    } else {
        tell("The gourd's stalk spits and catches. You have three minutes to be elsewhere.");
        fuse = FURTHER_TURNS + 1;
    }
}

static void wreck(uint8_t room) {
    if (open_exits(room, ROCKFALL)) {
        tell(exit_pairs[ROCKFALL].opening);
    }
    if (open_exits(room, ROCK)) {
        tell(exit_pairs[ROCK].opening);
    }
    for (uint8_t creature = FIRST_CREATURE; creature < THINGS; creature++) {
        if (places[creature] == room) {
            places[creature] = NOWHERE;
            tell_about("That is the end of the %.", creature);
        }
    }
}

static void explode(void) {
    const uint8_t room = room_of(GOURD);
    places[GOURD] = vine_room;
    if (room == here) {
        tell("The gourd explodes. On so small a planet, some of you reaches orbit.");
        fate = KILLED;
    } else {
        tell("BOOM! The gourd explodes, and the whole planet rings.");
        wreck(room);
        tell_of("Another gourd will have ripened in the %.", room_name(vine_room));
    }
    play(&sound_blast);
}

static void burn_fuse(void) {
    if (!--fuse) {
        explode();
    } else if (fuse < FURTHER_TURNS) {
        say(room_of(GOURD) == here ? "The gourd is fizzing right beside you"
                                   : "You can hear the gourd fizzing");
        tell(fuse == 1 ? ". One minute left!" : ".");
    }
}

static void close_jaws(uint8_t creature) {
    uint8_t *turns = &jaws[PREDATOR(creature)];
    if (!is_hunting(creature)) {
        *turns = 0;
        return;
    }
    *turns = *turns ? *turns - 1 : FURTHER_TURNS;
    tell(attacks[PREDATOR(creature)][*turns]);
    play(&sound_alarm);
    if (!*turns) {
        fate = KILLED;
    }
}

static void irradiate(void) {
    switch (minute) {
    case 120:
        tell("Your skin has begun to itch, and to turn grey. Half of your time is gone.");
        break;
    case 180:
        tell("Your knuckles brush the floor. You have an hour left, and eleven fingers.");
        break;
    case 220:
        tell("It is getting hard to remember what ships are for. Twenty minutes left.");
        break;
    case MUTATION_MINUTE:
        tell("The itching stops. What a pleasant cave this is! You have mutated, and you shamble "
             "off to tell somebody about the things you once had.");
        fate = MUTATED;
        break;
    default:
        return;
    }
    play(&sound_geiger);
}

void delayed_events(void) {
    if (fuse) {
        burn_fuse();
    }
    for (uint8_t creature = FIRST_CREATURE; creature <= LAST_PREDATOR && fate == ALIVE;
         creature++) {
        close_jaws(creature);
    }
    if (fate == ALIVE) {
        irradiate();
    }
}
