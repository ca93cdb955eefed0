#include "robot.h"

#include "advice.h"
#include "boxes.h"
#include "draw.h"
#include "motion.h"
#include "sounds.h"

#define WALK_SPEED 3
#define JUMP_RISE 6   // 21 high in all
#define SPRING_RISE 9 // 45
// A jump still counts for this many turns after the ground has gone.
#define GRACE_TURNS 3
#define DIRECTIONS (CONTROL_RIGHT | CONTROL_LEFT | CONTROL_UP | CONTROL_DOWN)
#define POSES 3
#define IS_BY_DOOR(middle) ((middle) >= DOOR_LOW - CELL && (middle) <= DOOR_HIGH + CELL)

bool robot_stands, robot_is_dazed;

static Point entrance;
static uint8_t entrance_heading;
static bool enters_by_door;
static uint8_t grace, stride;
static bool wants_action;

// Those for the east, which mirrored serve for the south; then the north's, for the west too.
static Sprite *const poses[2 * POSES] = {
    &art_robot_front_stand, &art_robot_front_left, &art_robot_front_right,
    &art_robot_back_stand,  &art_robot_back_left,  &art_robot_back_right,
};
static bool is_mirrored[2 * POSES];

static void show_pose(void) {
    static const uint8_t cycle[] = {0, 1, 1, 0, 2, 2};
    uint8_t heading = robot.heading;
    uint8_t pose = cycle[stride];
    if (heading == NORTH || heading == WEST) {
        pose += POSES;
    }
    if (is_mirrored[pose] != IS_BACKWARD(heading)) {
        is_mirrored[pose] = IS_BACKWARD(heading);
        sprite_mirror(poses[pose]);
        robot.flags |= CHANGED;
    }
    thing_show(&robot, poses[pose]);
}

void robot_start(void) {
    entrance.u = entrance.v = ROOM_CENTRE;
    entrance.z = FLOOR;
    entrance_heading = EAST;
    enters_by_door = false;
}

void robot_cross(void) {
    thing_position(&robot, &entrance);
    entrance.z = FLOOR;
    entrance_heading = robot_exit();
    enters_by_door = true;
}

// It starts wholly outside the walls, where nothing else can be.
void robot_appear(void) {
    if (enters_by_door) {
        const Span *inside = &walls[AXIS(entrance_heading)];
        uint8_t *along = AXIS(entrance_heading) == U ? &entrance.u : &entrance.v;
        *along =
            IS_BACKWARD(entrance_heading) ? inside->high + SMALL_HALF : inside->low - SMALL_HALF;
    }
    thing_make(&robot, ROBOT, &entrance);
    robot.heading = entrance_heading;
    robot.rise = -1;
    robot_stands = true;
    wants_action = robot_is_dazed = false;
    grace = GRACE_TURNS;
    stride = 0;
    show_pose();
}

uint8_t robot_exit(void) {
    if (robot.box[U].low > walls[U].high) {
        return EAST;
    }
    if (robot.box[U].high < walls[U].low) {
        return WEST;
    }
    if (robot.box[V].low > walls[V].high) {
        return NORTH;
    }
    return robot.box[V].high < walls[V].low ? SOUTH : NO_EXIT;
}

// A diagonal goes that way on the screen. Of two opposite directions, the newer wins.
static void steer(uint8_t held, uint8_t pressed) {
    static const uint8_t control_for[] = {CONTROL_RIGHT, CONTROL_LEFT, CONTROL_UP, CONTROL_DOWN};
    static const uint8_t diagonal_for[] = {CONTROL_DOWN | CONTROL_RIGHT, CONTROL_UP | CONTROL_LEFT,
                                           CONTROL_UP | CONTROL_RIGHT, CONTROL_DOWN | CONTROL_LEFT};
    held &= DIRECTIONS;
    for (uint8_t heading = EAST; heading <= SOUTH; heading++) {
        if (held == diagonal_for[heading]) {
            robot.heading = heading;
            return;
        }
    }
    if (pressed & DIRECTIONS) {
        held = pressed;
    }
    while (!(held & control_for[robot.heading])) {
        robot.heading = (robot.heading + 1) % 4;
    }
}

// Against an obstacle it pushes what is squarely ahead, or else edges to the middle of its cell,
// which takes it round corners. Against a doorpost it edges into the room, and against the wall
// within a cell of a door, into that.
static void walk(void) {
    if (slide(&robot, robot.heading, WALK_SPEED)) {
        return;
    }
    uint8_t across = AXIS(robot.heading) ^ 1;
    uint8_t middle = robot.box[across].low + SMALL_HALF;
    Thing *ahead = bumped;
    if (ahead && (ahead->flags & (LOOSE | MOVING)) == LOOSE && robot_stands &&
        middle >= ahead->box[across].low && middle <= ahead->box[across].high) {
        ahead->heading = robot.heading;
        ahead->flags |= MOVING;
    } else if (robot_is_outside(across) ||
               (!ahead && IS_BY_DOOR(middle) && doors & DOOR(robot.heading))) {
        slide(&robot, 2 * across + (middle > ROOM_CENTRE), WALK_SPEED);
    } else if (middle % CELL != CELL / 2) {
        slide(&robot, 2 * across + (middle % CELL > CELL / 2), 1);
    }
}

static void land_on(Thing *support) {
    if (support->code == SPRING) {
        robot.rise = SPRING_RISE;
        robot_stands = false;
        grace = 0;
        sound_effect(&sound_spring);
    } else if (support->code == CRACKED && !support->timer) {
        support->timer = 1;
    }
}

// A press of the action key that is still held waits for the robot to stand.
static void act(uint8_t held, uint8_t pressed) {
    wants_action = (pressed & CONTROL_ACTION) || (wants_action && held & CONTROL_ACTION);
    if (wants_action && robot_stands) {
        wants_action = false;
        advice_notice(robot_is_outside(U) || robot_is_outside(V) ? IN_DOORWAY : boxes_act());
    }
}

void robot_update(uint8_t pressed) {
    uint8_t held = controls_held | pressed;
    act(held, pressed);
    if (held & CONTROL_JUMP && grace) {
        robot.rise = JUMP_RISE;
        grace = 0;
        sound_effect(&sound_jump);
    }
    robot_stands = fall(&robot);
    if (robot_stands) {
        grace = GRACE_TURNS;
        if (bumped) {
            land_on(bumped);
        }
    } else if (grace) {
        grace--;
    }

    if (pressed & (DIRECTIONS | CONTROL_JUMP)) {
        robot_is_dazed = false;
    }
    if (held & DIRECTIONS && !robot_is_dazed) {
        steer(held, pressed);
        walk();
        stride = stride == 5 ? 0 : stride + 1;
        if (robot_stands && (stride == 1 || stride == 4)) {
            sound_effect(&sound_step);
        }
    } else {
        stride = 0;
    }
    if (!robot_stands) {
        stride = 1;
    }
    show_pose();
}
