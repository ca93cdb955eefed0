#include "machines.h"

#include "game.h"
#include "motion.h"
#include "sounds.h"

#define LIFT_TOP (FLOOR + 4 * LEVEL)
#define CRUSHER_TOP (FLOOR + 4 * LEVEL)
#define CRUSHER_FALL 6
#define REST_TURNS 12
#define CRUMBLE_TURNS 11
#define CRAB_SPEED 2

// Once pushed, it goes on to the next cell.
static void update_crate(Thing *crate) {
    if (crate->flags & MOVING) {
        bool is_clear = slide(crate, crate->heading, GLIDE_SPEED);
        if (!is_clear || crate->box[AXIS(crate->heading)].low % CELL == 0) {
            crate->flags &= ~MOVING;
        }
    }
    fall(crate);
}

// The robot's weight starts its timer.
static void update_cracked(Thing *block) {
    if (block->timer && ++block->timer > CRUMBLE_TURNS) {
        thing_vanish(block);
        sound_effect(&sound_crumble);
    }
}

static bool rests(Thing *thing) {
    if (!thing->timer) {
        return false;
    }
    thing->timer--;
    return true;
}

static void turn_back(Thing *thing) {
    thing->heading = OPPOSITE(thing->heading);
    thing->timer = REST_TURNS;
}

static void update_lift(Thing *lift) {
    if (rests(lift)) {
        return;
    }
    if (lift->heading == UP ? lift->box[Z].high == LIFT_TOP || !hoist(lift)
                            : !slide(lift, DOWN, 1)) {
        turn_back(lift);
    }
}

static void update_ferry(Thing *ferry) {
    if (rests(ferry)) {
        return;
    }
    if (slide(ferry, ferry->heading, GLIDE_SPEED)) {
        ferry->flags |= MOVING;
    } else {
        ferry->flags &= ~MOVING;
        turn_back(ferry);
    }
}

static void update_crusher(Thing *crusher) {
    if (rests(crusher)) {
        return;
    }
    if (crusher->heading == UP) {
        if (crusher->box[Z].high >= CRUSHER_TOP || !slide(crusher, UP, 2)) {
            turn_back(crusher);
        }
    } else if (!slide(crusher, DOWN, CRUSHER_FALL)) {
        turn_back(crusher);
        sound_effect(&sound_thud);
    }
}

// A crab turns back at an obstacle, and a prowler turns right.
static void update_crab(Thing *crab) {
    static const uint8_t right_of[] = {SOUTH, NORTH, EAST, WEST};
    if (!slide(crab, crab->heading, CRAB_SPEED)) {
        crab->heading = crab->code == PROWLER ? right_of[crab->heading] : OPPOSITE(crab->heading);
    }
    thing_show(crab, turn & 2 ? &art_crab_a : &art_crab_b);
}

static void update_drone(Thing *drone) {
    if (!slide(drone, drone->heading, 2)) {
        drone->heading = OPPOSITE(drone->heading);
    }
    if (!slide(drone, NORTH + drone->second_heading, 1)) {
        drone->second_heading = OPPOSITE(drone->second_heading);
    }
    thing_show(drone, turn & 1 ? &art_drone_a : &art_drone_b);
}

// It waits while the robot is in a doorway.
static void update_hunter(Thing *hunter) {
    if (!robot_is_outside(U) && !robot_is_outside(V)) {
        slide_towards(hunter, &robot);
    }
    thing_show(hunter, turn & 4 ? &art_hunter_a : &art_hunter_b);
}

void machines_update(void) {
    for (Thing *thing = movers; thing != &sparkle; thing++) {
        switch (thing->code) {
        case CRATE:
        case DRUM:
            update_crate(thing);
            break;
        case CRACKED:
            update_cracked(thing);
            break;
        case LIFT:
            update_lift(thing);
            break;
        case FERRY_EAST:
        case FERRY_NORTH:
            update_ferry(thing);
            break;
        case CRAB_EAST:
        case CRAB_NORTH:
        case PROWLER:
            update_crab(thing);
            break;
        case DRONE:
            update_drone(thing);
            break;
        case HUNTER:
            update_hunter(thing);
            break;
        case CRUSHER:
            update_crusher(thing);
            break;
        case VANISHING:
        case NEARLY_GONE:
            thing_fade(thing);
            break;
        }
    }
}
