#include "boxes.h"

#include "chamber.h"
#include "items.h"
#include "motion.h"
#include "sounds.h"

// A press that misses a valve by no more than this was meant for it.
#define NEAR (CELL + REACH)
#define LAST (BOXES - 1)

uint8_t boxes[BOXES];
Place *box_places[BOXES];

static uint8_t limit;

static bool is_beyond(const Span *span, const Span *other) {
    return span->low > other->high && (uint8_t)(span->low - other->high) > limit;
}

static bool is_near(const Thing *item) {
    if (FAMILY(item->code) != LOOSE_VALVE) {
        return false;
    }
    const Span *span = item->box;
    for (const Span *own = robot.box; own != robot.box + 3; own++, span++) {
        if (is_beyond(span, own) || is_beyond(own, span)) {
            return false;
        }
    }
    return limit > REACH || item->box[Z].low < robot.box[Z].high;
}

Thing *boxes_valve_within(uint8_t distance) {
    limit = distance;
    if (is_near(&item_slots[0])) {
        return &item_slots[0];
    }
    return is_near(&item_slots[1]) ? &item_slots[1] : NULL;
}

bool boxes_hold(uint8_t code) {
    return boxes[0] == code || boxes[1] == code || boxes[LAST] == code;
}

static void move_along(uint8_t code, Place *place) {
    for (uint8_t box = LAST; box; box--) {
        boxes[box] = boxes[box - 1];
        box_places[box] = box_places[box - 1];
    }
    boxes[0] = code;
    box_places[0] = place;
}

// Fills an item slot from the last box, where `model` is.
static void unpack(uint8_t slot, const Thing *model) {
    Point at;
    thing_position(model, &at);
    item_put(slot, boxes[LAST], &at, box_places[LAST]);
}

static void take(uint8_t slot) {
    Thing *item = &item_slots[slot];
    uint8_t code = item->code;
    Place *place = slot_places[slot];
    place->content = EMPTY;
    if (boxes[LAST]) {
        unpack(slot, item);
    } else {
        thing_remove(item);
    }
    move_along(code, place);
    sound_effect(&sound_take);
}

static bool has_headroom(void) {
    shift(&robot, UP, LEVEL);
    bool is_clear = robot.box[Z].high <= walls[Z].high && !thing_obstacle(&robot);
    shift(&robot, DOWN, LEVEL);
    return is_clear;
}

static Advice put_down(void) {
    bool has_missed = boxes_valve_within(NEAR) != NULL;
    uint8_t slot = item_slots[0].code != EMPTY;
    if (item_slots[slot].code != EMPTY || !has_headroom()) {
        sound_effect(&sound_refusal);
        return has_missed ? OUT_OF_REACH : NO_SPACE;
    }
    unpack(slot, &robot);
    shift(&robot, UP, LEVEL);
    robot.flags |= CHANGED;
    move_along(EMPTY, NULL);
    sound_effect(&sound_put);
    return has_missed ? PUT_INSTEAD : NO_ADVICE;
}

Advice boxes_act(void) {
    const Thing *valve = boxes_valve_within(REACH);
    if (valve) {
        take(valve != item_slots);
        return NO_ADVICE;
    }
    if (boxes[LAST]) {
        return put_down();
    }
    bool is_laden = boxes[0] | boxes[1];
    move_along(EMPTY, NULL);
    if (boxes_valve_within(is_laden ? NEAR : ANY_DISTANCE)) {
        sound_effect(&sound_refusal);
        return OUT_OF_REACH;
    }
    sound_effect(&sound_step);
    if (!is_laden) {
        return NOTHING_TO_TAKE;
    }
    // A chamber has its own advice on putting down.
    return chamber ? NO_ADVICE : PRESS_AGAIN;
}
