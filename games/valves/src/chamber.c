#include "chamber.h"

#include "advice.h"
#include "bcd.h"
#include "draw.h"
#include "game.h"
#include "items.h"
#include "motion.h"
#include "panel.h"
#include "ship.h"
#include "sounds.h"
#include "view.h"

#define SPARKLE_HEIGHT 13
#define SPARKLE_FRAMES 4
#define HINT_TURNS 2
#define FLASHES 16

const Chamber *chamber;
bool socket_is_covered;
static const Thing *socket;

const Chamber *chamber_find(uint8_t room) {
    for (const Chamber *found = chambers; found != chambers + CHAMBERS; found++) {
        if (found->room == room) {
            return found;
        }
    }
    return NULL;
}

void chamber_fit_socket(Thing *plinth) {
    Point at;
    socket = plinth;
    plinth->code = SOCKET + chamber->kind;
    thing_position(plinth, &at);
    at.z += SPARKLE_HEIGHT;
    thing_make(&sparkle, EXTRA_LIFE, &at); // for the box of an item
    thing_remove(&sparkle);
}

// The sparkle hovers a unit above the socket, and so reaches into what is a level above that.
void chamber_survey(void) {
    socket_is_covered = chamber && thing_obstacle(&sparkle);
}

bool chamber_is_too_low(const Thing *thing) {
    return thing->box[Z].low < socket->box[Z].high;
}

static bool overlaps(const Span *span, const Span *other) {
    return span->low < other->high && other->low < span->high;
}

bool chamber_is_over_socket(const Thing *thing) {
    return overlaps(&thing->box[U], &socket->box[U]) && overlaps(&thing->box[V], &socket->box[V]) &&
           !chamber_is_too_low(thing);
}

static void advance_inks(void) {
    uint8_t *cell = SCREEN_ATTRIBUTES;
    for (; cell != SCREEN_ATTRIBUTES + SCREEN_ROWS * SCREEN_COLUMNS; cell++) {
        *cell = (*cell & ~INK_BITS) | ((*cell + 1) & INK_BITS);
    }
}

static void activate(void) {
    // A valve that is put down in the very middle has not been drawn yet.
    chamber_update_sparkle();
    draw_changes();
    panel_follow_boxes();
    advice_say(FITS);
    for (uint8_t flash = 0; flash < FLASHES; flash++) {
        advance_inks();
        sound_chime(flash);
        wait_frames(2);
    }
    room_set_colour(WHITE);
    chambers_activated = bcd_add(chambers_activated, 1);
    view_colour();
    panel_draw();
    advice_notice(NO_ADVICE);
    advice_update();
}

static bool is_on_socket(const Thing *valve) {
    const uint8_t inset = CELL / 2 - SMALL_HALF;
    return valve->box[U].low == (uint8_t)(socket->box[U].low + inset) &&
           valve->box[V].low == (uint8_t)(socket->box[V].low + inset) &&
           valve->box[Z].low == socket->box[Z].high;
}

bool chamber_attract(Thing *valve) {
    if (!chamber || KIND(valve->code) != chamber->kind) {
        return false;
    }
    if (!is_on_socket(valve)) {
        slide_towards(valve, socket);
        return false;
    }
    valve->code += SEATED_VALVE - LOOSE_VALVE;
    valve->flags &= ~(LOOSE | MOVING);
    activate();
    return true;
}

void chamber_update_sparkle(void) {
    if (!chamber) {
        return;
    }
    uint8_t kind = chamber->kind, phase = sparkle.timer;
    if (item_slots[0].code || item_slots[1].code) {
        sparkle.code = EMPTY;
        sparkle.timer = 0;
        thing_show(&sparkle, NULL);
        return;
    }
    if (phase < SPARKLE_FRAMES) {
        thing_sparkle(&sparkle, kind + phase);
    } else {
        sparkle.code = HINT + kind;
        thing_show(&sparkle, valve_kinds[kind].art);
    }
    sparkle.timer = phase == SPARKLE_FRAMES + HINT_TURNS - 1 ? 0 : phase + 1;
}
