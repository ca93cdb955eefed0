#include "guide.h"

#include "boxes.h"
#include "chamber.h"
#include "game.h"
#include "items.h"
#include "motion.h"
#include "ship.h"
#include "signs.h"

#define WANTED (LOOSE_VALVE + FIRST_KIND)
#define ALL_SIGNS 0x0F

static uint8_t way_from(uint8_t room) {
    return (uint8_t)(ways[room / 4] >> room % 4 * 2) % 4;
}

// Back towards the chamber, until the robot is on the way from there to the goal.
static uint8_t way_to(uint8_t goal) {
    while (goal != FIRST_CHAMBER) {
        uint8_t way = way_from(goal);
        goal = room_beyond(goal, way);
        if (goal == room_number) {
            return OPPOSITE(way);
        }
    }
    return way_from(room_number);
}

// The room of the first such valve, or else the robot's.
static uint8_t valve_room(void) {
    for (const Place *place = places; place != places + PLACES; place++) {
        if (place->content == WANTED) {
            return place->now.room;
        }
    }
    return room_number;
}

// Whether a valve is higher than a jump, and the room has a crate for a step.
static bool needs_crate(const Thing *valve) {
    if (valve->box[Z].low > FLOOR + LEVEL) {
        for (const Thing *thing = movers; thing != things + MOVERS; thing++) {
            if (thing->code == CRATE) {
                return true;
            }
        }
    }
    return false;
}

// A cold chamber for a valve that is carried, or else the robot's room.
static uint8_t second_chamber(void) {
    for (uint8_t kind = 0; kind < KINDS; kind++) {
        if (boxes_hold(LOOSE_VALVE + kind) && !place_in(second_chambers[kind], SEATED_VALVE)) {
            return second_chambers[kind];
        }
    }
    return room_number;
}

Advice guide_update(void) {
    uint8_t goal = room_number, way = NO_WAY, signs = 0;
    Advice advice = NO_ADVICE;
    if (!chambers_activated) {
        if (boxes_hold(WANTED)) {
            goal = FIRST_CHAMBER;
            advice = DELIVER;
        } else if (item_find(WANTED)) {
            advice = needs_crate(item_find(WANTED)) ? PUSH_CRATE : VALVE_IS_HERE;
        } else if (is_winnable) {
            goal = valve_room();
            advice = FETCH;
        }
        if (room_number == FIRST_ROOM) {
            signs = ALL_SIGNS;
        }
    } else if (chambers_activated == 1) {
        goal = second_chamber();
        // A chamber keeps its top line, which tells of its sleepers.
        advice = goal == room_number ? EXPLORE : chamber ? FOLLOW_SIGN : DELIVER;
    } else if (chamber) {
        advice = EXPLORE;
    }
    if (goal != room_number) {
        way = way_to(goal);
        signs |= DOOR(way);
    }
    signs_show(signs, way);
    return advice;
}
