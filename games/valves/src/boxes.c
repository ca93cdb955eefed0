#include "boxes.h"

#include "items.h"
#include "motion.h"
#include "sounds.h"

#define REACH 4
#define LAST (BOXES - 1)

uint8_t boxes[BOXES];
Place *box_places[BOXES];

// Nothing over the robot's head is.
static bool is_in_reach(const Thing *item) {
    const Span *span = item->box, *own = robot.box;
    for (uint8_t axis = U; axis <= Z; axis++, span++, own++) {
        if (span->low > (uint8_t)(own->high + REACH) || own->low > (uint8_t)(span->high + REACH)) {
            return false;
        }
    }
    return item->box[Z].low < robot.box[Z].high;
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

static void put_down(void) {
    uint8_t slot = item_slots[0].code != EMPTY;
    if (item_slots[slot].code != EMPTY || !has_headroom()) {
        sound_effect(&sound_refusal);
        return;
    }
    unpack(slot, &robot);
    shift(&robot, UP, LEVEL);
    robot.flags |= CHANGED;
    move_along(EMPTY, NULL);
    sound_effect(&sound_put);
}

void boxes_act(void) {
    for (uint8_t slot = 0; slot < ITEM_SLOTS; slot++) {
        const Thing *item = &item_slots[slot];
        if (FAMILY(item->code) == LOOSE_VALVE && is_in_reach(item)) {
            take(slot);
            return;
        }
    }
    if (boxes[LAST]) {
        put_down();
    } else {
        move_along(EMPTY, NULL);
        sound_effect(&sound_step);
    }
}
