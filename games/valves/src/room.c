#include "room.h"

#include "chamber.h"
#include "draw.h"
#include "motion.h"
#include "ship.h"
#include "signs.h"

#include <string.h>

#define CEILING 176
#define POST_OFFSET 4
#define LEFT_PIXEL 0x80

static Point cursor;

// The backdrop's byte for a corner of a cell, on the floor.
static uint8_t *floor_at(uint8_t u, uint8_t v) {
    uint8_t y = u / 2 - v / 2 + 168 - FLOOR;
    uint8_t x = u + v - ROOM_CENTRE;
    return BACKDROP + y * SCREEN_COLUMNS + x / 8;
}

static void mark_floor(void) {
    for (uint8_t u = walls[U].low + CELL; u != walls[U].high; u += CELL) {
        for (uint8_t v = walls[V].low + CELL; v != walls[V].high; v += CELL) {
            *floor_at(u, v) = LEFT_PIXEL;
        }
    }
}

// The two sides that the eye looks over have only a rim.
static bool is_far(uint8_t side) {
    return side == NORTH || side == WEST;
}

static uint8_t edge_of(uint8_t side) {
    const Span *span = &walls[AXIS(side)];
    return IS_BACKWARD(side) ? span->low : span->high;
}

static void build_wall(uint8_t side) {
    const Span *length = &walls[AXIS(side) ^ 1];
    uint8_t edge = edge_of(side), pattern = room_number + side;
    for (uint8_t along = length->low; along != length->high; along += CELL) {
        const Wall *wall = is_far(side) ? deck->walls[pattern++ % WALL_PATTERN] : &wall_rim;
        if (doors & DOOR(side) && along >= DOOR_LOW && along < DOOR_HIGH) {
            wall = &wall_sill;
        }
        if (AXIS(side) == V) {
            draw_wall(wall, floor_at(along, edge) + (CELL / 2 - 1) * SCREEN_COLUMNS);
        } else {
            draw_mirrored_wall(wall, floor_at(edge, along) - SCREEN_COLUMNS);
        }
    }
}

static void add(uint8_t code) {
    Thing *thing = things_add(code, &cursor);
    if (code == BLOCK) {
        thing->art = deck->block;
    } else if (code == FURNITURE) {
        thing->art = deck->furniture;
    } else if (code == PLINTH) {
        chamber_fit_socket(thing);
    }
    if (thing->flags & SCENERY) {
        draw_scenery(thing);
    }
}

static void build_door(uint8_t side) {
    if (!(doors & DOOR(side))) {
        return;
    }
    uint8_t *across = AXIS(side) == U ? &cursor.u : &cursor.v;
    uint8_t *along = AXIS(side) == U ? &cursor.v : &cursor.u;
    uint8_t post = is_far(side) ? TALL_POST : SHORT_POST;
    *across = IS_BACKWARD(side) ? edge_of(side) - POST_OFFSET : edge_of(side) + POST_OFFSET;
    cursor.z = FLOOR;
    *along = DOOR_LOW - POST_OFFSET;
    add(post);
    *along += 2 * (CELL + POST_OFFSET);
    add(post);
}

static void draw_shadow(void) {
    Thing shadow;
    thing_make(&shadow, BLOCK, &cursor);
    shadow.art = &art_shadow;
    draw_scenery(&shadow);
}

static void build_stack(const uint8_t *stack) {
    cursor.z = FLOOR;
    if (!stack[0] && (stack[1] | stack[2] | stack[3])) {
        draw_shadow();
    }
    for (uint8_t level = 0; level < LEVELS; level++, cursor.z += LEVEL) {
        if (stack[level]) {
            add(stack[level]);
        }
    }
}

static void next_cell(void) {
    cursor.u += CELL;
    if (cursor.u > walls[U].high) {
        cursor.u = walls[U].low + CELL / 2;
        cursor.v -= CELL;
    }
}

// A plan's order is also from the back to the front.
static void build_cells(const Plan *plan) {
    cursor.u = walls[U].low + CELL / 2;
    cursor.v = walls[V].high - CELL / 2;
    for (uint8_t index = 0; index < plan->length; index++) {
        uint8_t run = plan->runs[index];
        for (uint8_t cells = run >= GAP ? run - GAP : run / REPEAT + 1; cells; cells--) {
            if (run < GAP) {
                build_stack(stacks[run % REPEAT]);
            }
            next_cell();
        }
    }
}

static void set_span(Span *span, uint8_t cells) {
    span->low = ROOM_CENTRE - cells * (CELL / 2);
    span->high = ROOM_CENTRE + cells * (CELL / 2);
}

void room_build(const Plan *plan) {
    set_span(&walls[U], plan->columns);
    set_span(&walls[V], plan->rows);
    walls[Z].low = FLOOR;
    walls[Z].high = CEILING;
    things_clear();
    memset(BACKDROP, 0, BACKDROP_BYTES);
    signs_forget();
    mark_floor();
    for (uint8_t side = EAST; side <= SOUTH; side++) {
        build_wall(side);
    }
    build_door(NORTH);
    build_door(WEST);
    build_cells(plan);
    build_door(SOUTH);
    build_door(EAST);
}
