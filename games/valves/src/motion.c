#include "motion.h"

#define FASTEST_FALL 8
// Enough to keep up with a lift that is going down.
#define FIRST_FALL 2
#define UNLIMITED 255

Span walls[3];
uint8_t doors;
Thing *bumped;
uint8_t robot_killer;

// Headings number the ends of a box's spans: this is the side that trails.
#define TAIL(box, heading) (((const uint8_t *)(box))[heading])
#define NOSE(box, heading) TAIL(box, (uint8_t)OPPOSITE(heading))

// How far `to` lies beyond `from`, along a heading.
#define AHEAD(heading, from, to) ((uint8_t)(IS_BACKWARD(heading) ? (from) - (to) : (to) - (from)))

bool robot_is_outside(uint8_t axis) {
    const Span *span = &robot.box[axis], *inside = &walls[axis];
    return span->low < inside->low || span->high > inside->high;
}

static uint8_t robot_room_to_move(uint8_t heading) {
    uint8_t limit = NOSE(walls, heading);
    uint8_t across = AXIS(heading) ^ 1;
    const Span *span = &robot.box[across];
    if (robot_is_outside(across)) {
        limit = IS_BACKWARD(heading) ? DOOR_LOW : DOOR_HIGH;
    } else if (span->low >= DOOR_LOW && span->high <= DOOR_HIGH && doors & DOOR(heading)) {
        return UNLIMITED;
    }
    uint8_t nose = NOSE(robot.box, heading);
    return AHEAD(heading, nose, limit);
}

static uint8_t room_to_move(const Thing *thing, uint8_t heading) {
    if (thing == &robot && heading < UP) {
        return robot_room_to_move(heading);
    }
    uint8_t nose = NOSE(thing->box, heading), limit = NOSE(walls, heading);
    return AHEAD(heading, nose, limit);
}

static uint8_t overlap(const Thing *thing, const Thing *other, uint8_t heading) {
    uint8_t nose = NOSE(thing->box, heading), tail = TAIL(other->box, heading);
    return AHEAD(heading, tail, nose);
}

void shift(Thing *thing, uint8_t heading, uint8_t distance) {
    Span *span = &thing->box[AXIS(heading)];
    if (IS_BACKWARD(heading)) {
        distance = -distance;
    }
    span->low += distance;
    span->high += distance;
}

// The robot is marked TOUCHED only by what is deadly.
static void touch_robot(Thing *other) {
    other->flags |= TOUCHED;
    if (other->flags & DEADLY) {
        robot.flags |= TOUCHED;
        robot_killer = other->code;
    }
}

bool slide(Thing *thing, uint8_t heading, uint8_t distance) {
    bumped = NULL;
    uint8_t moved = room_to_move(thing, heading);
    if (!moved) {
        return false;
    }
    if (moved > distance) {
        moved = distance;
    }
    shift(thing, heading, moved);
    Thing *other;
    while (moved && (other = thing_obstacle(thing))) {
        uint8_t back = overlap(thing, other, heading);
        if (back > moved) {
            back = moved;
        }
        shift(thing, OPPOSITE(heading), back);
        moved -= back;
        bumped = other;
    }
    if (moved) {
        thing->flags |= CHANGED;
    }
    if (bumped == &robot) {
        touch_robot(thing);
    } else if (bumped && thing == &robot) {
        touch_robot(bumped);
    }
    return moved == distance;
}

void slide_towards(Thing *thing, const Thing *goal) {
    static Point from, to;
    thing_position(thing, &from);
    thing_position(goal, &to);
    if (from.u != to.u) {
        slide(thing, from.u < to.u ? EAST : WEST, 1);
    }
    if (from.v != to.v) {
        slide(thing, from.v < to.v ? NORTH : SOUTH, 1);
    }
}

bool hoist(Thing *thing) {
    shift(thing, UP, 1);
    Thing *load;
    while ((load = thing_obstacle(thing))) {
        if (!(load->flags & LOOSE) || !hoist(load)) {
            shift(thing, DOWN, 1);
            return false;
        }
    }
    thing->flags |= CHANGED;
    return true;
}

bool fall(Thing *thing) {
    int8_t rise = thing->rise;
    if (rise > -FASTEST_FALL) {
        thing->rise = rise - 1;
    }
    if (rise > 0 && !slide(thing, UP, rise)) {
        thing->rise = 0;
    }
    if (rise >= 0 || slide(thing, DOWN, -rise)) {
        return false;
    }
    thing->rise = -FIRST_FALL;
    Thing *support = bumped;
    if (support && support->flags & MOVING) {
        slide(thing, support->heading, GLIDE_SPEED);
        bumped = support;
    }
    return true;
}
