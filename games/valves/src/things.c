#include "things.h"

#include <string.h>

#define COMMON_MOVERS (2 + ITEM_SLOTS)
#define BIG_HALF (CELL / 2)
#define POST_HALF 4

typedef struct {
    const Sprite *art;
    uint8_t half, height, flags, heading;
} Piece;

static const Piece pieces[] = {
    [ROBOT] = {&art_robot_front_stand, SMALL_HALF, 2 * LEVEL, SOLID | LOOSE, EAST},
    [BLOCK] = {&art_block, BIG_HALF, LEVEL, SCENERY | SOLID, EAST},
    [SPIKES] = {&art_spikes, SMALL_HALF, LEVEL / 2, SCENERY | SOLID | DEADLY, EAST},
    [MINE] = {&art_mine, SMALL_HALF, LEVEL, SCENERY | SOLID | DEADLY, EAST},
    [SPRING] = {&art_spring, BIG_HALF, LEVEL, SCENERY | SOLID, EAST},
    [TALL_POST] = {&art_tall_post, POST_HALF, 3 * LEVEL, SCENERY, EAST},
    [SHORT_POST] = {&art_short_post, POST_HALF, CELL, SCENERY, EAST},
    [BELT_EAST] = {&art_belt_east, BIG_HALF, LEVEL, SCENERY | SOLID | MOVING, EAST},
    [BELT_WEST] = {&art_belt_west, BIG_HALF, LEVEL, SCENERY | SOLID | MOVING, WEST},
    [BELT_NORTH] = {&art_belt_north, BIG_HALF, LEVEL, SCENERY | SOLID | MOVING, NORTH},
    [BELT_SOUTH] = {&art_belt_south, BIG_HALF, LEVEL, SCENERY | SOLID | MOVING, SOUTH},
    [EXTRA_LIFE] = {&art_spare_robot, SMALL_HALF, LEVEL, SOLID, EAST},
    [PLINTH] = {&art_socket, BIG_HALF, LEVEL, SCENERY | SOLID, EAST},
    [CRATE] = {&art_crate, BIG_HALF, LEVEL, SOLID | LOOSE, EAST},
    [DRUM] = {&art_drum, BIG_HALF, LEVEL, SOLID | LOOSE, EAST},
    [CRACKED] = {&art_cracked, BIG_HALF, LEVEL, SOLID, EAST},
    [LIFT] = {&art_platform, BIG_HALF, LEVEL, SOLID, UP},
    [FERRY_EAST] = {&art_platform, BIG_HALF, LEVEL, SOLID, EAST},
    [FERRY_NORTH] = {&art_platform, BIG_HALF, LEVEL, SOLID, NORTH},
    [CRAB_EAST] = {&art_crab_a, SMALL_HALF, LEVEL, SOLID | DEADLY, EAST},
    [CRAB_NORTH] = {&art_crab_a, SMALL_HALF, LEVEL, SOLID | DEADLY, NORTH},
    [PROWLER] = {&art_crab_a, SMALL_HALF, LEVEL, SOLID | DEADLY, EAST},
    [DRONE] = {&art_drone_a, SMALL_HALF, LEVEL, SOLID | DEADLY, EAST},
    [HUNTER] = {&art_hunter_a, SMALL_HALF, LEVEL, SOLID | DEADLY, EAST},
    [CRUSHER] = {&art_mine, SMALL_HALF, LEVEL, SOLID | DEADLY, UP},
    [FURNITURE] = {&art_console, BIG_HALF, LEVEL, SCENERY | SOLID, EAST},
    [SLEEPER] = {&art_sleeper, SMALL_HALF, 2 * LEVEL, SOLID, EAST},
};

// It follows the last thing, and ends every search.
static const Thing all_space = {
    .box = {{0, 255}, {0, 255}, {0, 255}}, .flags = SOLID, .right = 255, .bottom = 255};

Thing __at(0xF600) things[THINGS];
Thing *movers, *things_end;
uint8_t mover_count;

static void end_at(Thing *end) {
    things_end = end;
    memcpy(end, &all_space, sizeof(Thing));
}

void things_clear(void) {
    memset(things, 0, MOVERS * sizeof(Thing));
    mover_count = COMMON_MOVERS;
    movers = &things[MOVERS - COMMON_MOVERS];
    end_at(&things[MOVERS]);
}

Thing *things_add(uint8_t code, const Point *at) {
    Thing *thing;
    if (pieces[code].flags & SCENERY) {
        thing = things_end;
        end_at(thing + 1);
    } else {
        thing = --movers;
        mover_count++;
    }
    thing_make(thing, code, at);
    return thing;
}

void thing_make(Thing *thing, uint8_t code, const Point *at) {
    const Piece *piece = &pieces[code];
    uint8_t half = piece->half;
    thing->box[U].low = at->u - half;
    thing->box[U].high = at->u + half;
    thing->box[V].low = at->v - half;
    thing->box[V].high = at->v + half;
    thing->box[Z].low = at->z;
    thing->box[Z].high = at->z + piece->height;
    thing->flags = piece->flags | CHANGED;
    thing->code = code;
    thing->art = piece->art;
    thing->heading = piece->heading;
    thing->timer = 0;
}

void thing_position(const Thing *thing, Point *at) {
    uint8_t half = (uint8_t)(thing->box[U].high - thing->box[U].low) / 2;
    at->u = thing->box[U].low + half;
    at->v = thing->box[V].low + half;
    at->z = thing->box[Z].low;
}

void thing_show(Thing *thing, const Sprite *art) {
    if (thing->art != art) {
        thing->art = art;
        thing->flags |= CHANGED;
    }
}

void thing_remove(Thing *thing) {
    thing->code = EMPTY;
    thing->flags = CHANGED;
    thing->art = NULL;
}

void thing_sparkle(Thing *thing, uint8_t frame) {
    static const Sprite *const frames_art[] = {&art_spark_small, &art_spark_large, &art_puff_thin,
                                               &art_spark_large};
    frame %= COUNT_OF(frames_art);
    thing->code = SPARKLE + frame;
    thing_show(thing, frames_art[frame]);
}

void thing_vanish(Thing *thing) {
    thing->code = VANISHING;
    thing->flags = CHANGED;
    thing->art = &art_puff_thick;
    thing->timer = 0;
}

void thing_fade(Thing *thing) {
    if (thing->code == NEARLY_GONE) {
        thing_remove(thing);
    } else if (thing->timer++) {
        thing->code = NEARLY_GONE;
        thing_show(thing, &art_puff_thin);
    }
}
