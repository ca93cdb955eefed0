#include "pointer.h"
#include "aircraft.h"
#include "aliens.h"
#include "attacker.h"
#include "attitude.h"
#include "camera.h"
#include "explosion.h"
#include "horizon.h"
#include "simulation.h"
#include "world.h"

#define GUN_RANGE_FEET 1900
#define TURNING_CIRCLE_FEET 1300
#define ALIEN_HEIGHT_FEET 96
#define FURTHEST_OFFSET_FEET 4096
#define MARK_GAP 10
#define TICKS_TO_WATCH 12

#define MIDDLE_PIXEL (VIEW_WIDTH / 2 - 4)
// Clear of the horizon in level flight, whose cells have no colour to spare.
#define SIDE_ARROW_LINE 32

static const uint8_t left_arrow[] = {0x10, 0x30, 0x7F, 0xFF, 0xFF, 0x7F, 0x30, 0x10, 0};
static const uint8_t right_arrow[] = {0x08, 0x0C, 0xFE, 0xFF, 0xFF, 0xFE, 0x0C, 0x08, 0};
static const uint8_t up_arrow[] = {0x18, 0x3C, 0x7E, 0xFF, 0x3C, 0x3C, 0x3C, 0x3C, 0};
static const uint8_t down_arrow[] = {0x3C, 0x3C, 0x3C, 0x3C, 0xFF, 0x7E, 0x3C, 0x18, 0};
static const uint8_t mark[] = {0xFE, 0x7C, 0x38, 0x10, 0};

uint16_t target_feet;
Approach approach;

static Vector offset;

static uint8_t choose_alien(void) {
    if (attacker_is_flying() && attack_slot != exploding_alien) {
        return attack_slot;
    }
    static uint8_t nearest, least;
    nearest = NOBODY;
    least = UINT8_MAX;
    for (uint8_t alien = 0; alien != WAVE_SIZE; alien++) {
        if (alien_states[alien] == GONE || alien == exploding_alien) {
            continue;
        }
        const Place *field = &places[alien_fields[alien]];
        uint8_t pages = pages_to(field->x_page, field->z_page);
        if (pages < least) {
            least = pages;
            nearest = alien;
        }
    }
    return nearest;
}

static void draw_sign(const uint8_t *sprite, uint16_t top_left) {
    static Patch patch;
    view_sprite(sprite, top_left);
    patch.left = top_left;
    patch.top = top_left >> 8;
    patch.right = patch.left + 7;
    patch.bottom = patch.top + 7;
    tint(&patch);
}

static void draw_mark(void) {
    uint8_t pixel = MIDDLE_PIXEL + limit(origin.pixel - 3 - MIDDLE_PIXEL, MIDDLE_PIXEL);
    draw_sign(mark, VIEW_POINT(pixel, origin.line < MARK_GAP ? 0 : origin.line - MARK_GAP));
}

// The arrow shows which way to move the stick, so a bank does not turn it.
static void draw_arrow(void) {
    int16_t right = flat_right(&offset);
    bool ahead = flat_ahead(&offset) > (int16_t)magnitude(right) * 2;
    if (ahead && origin.at.y > 0) {
        draw_sign(up_arrow, VIEW_POINT(MIDDLE_PIXEL, 8));
        return;
    }
    approach = target_feet < TURNING_CIRCLE_FEET ? TARGET_OVERSHOT : TARGET_FAR;
    if (ahead) {
        draw_sign(down_arrow, VIEW_POINT(MIDDLE_PIXEL, VIEW_HEIGHT - 16));
    } else if ((right < 0) != aircraft_inverted()) {
        draw_sign(left_arrow, VIEW_POINT(8, SIDE_ARROW_LINE));
    } else {
        draw_sign(right_arrow, VIEW_POINT(VIEW_WIDTH - 16, SIDE_ARROW_LINE));
    }
}

void pointer_draw(void) {
    approach = TARGET_FAR;
    if (exploding_alien != NOBODY && explosion_ticks_left > EXPLOSION_TICKS - TICKS_TO_WATCH) {
        return;
    }
    uint8_t alien = choose_alien();
    if (alien != NOBODY) {
        offset_from_eye(alien_position(alien), &offset);
        offset.y += ALIEN_HEIGHT_FEET << alien_doublings(alien);
    } else if (!invasion_started && !aircraft_on_runway()) {
        offset_from_eye(&runway, &offset);
    } else {
        target_feet = 0;
        return;
    }
    target_feet = rough_length(offset.x, offset.z);
    if (target_feet > FURTHEST_OFFSET_FEET) {
        offset.x >>= 3;
        offset.y >>= 3;
        offset.z >>= 3;
    }
    origin_at_offset(&offset);
    project(&origin);
    if (rough_length(target_feet, offset.y) < GUN_RANGE_FEET) {
        approach = TARGET_IN_RANGE;
    }
    if (IN_VIEW(origin)) {
        draw_mark();
    } else {
        draw_arrow();
    }
}
