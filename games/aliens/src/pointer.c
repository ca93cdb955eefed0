#include "pointer.h"
#include "aircraft.h"
#include "aliens.h"
#include "attitude.h"
#include "camera.h"
#include "explosion.h"
#include "horizon.h"
#include "messages.h"
#include "simulation.h"
#include "world.h"

#define GUN_RANGE_FEET 1900
// A target that is nearer than the first cannot be turned onto until it is as far as the second.
#define TURNING_CIRCLE_FEET 1300
#define ROOM_TO_TURN_FEET 2200
#define ALIEN_MIDDLE_FEET 56
#define FURTHEST_OFFSET_FEET 4096
#define TICKS_TO_WATCH 12
#define HIGH_ENOUGH_FEET 200
#define GENTLE_CLIMB DEGREES(5)

// From the aiming point to the tip of each mark, in lines.
#define MARK_GAP 8
#define MARK_LINES 4

#define MIDDLE_PIXEL (VIEW_WIDTH / 2 - 4)
// Clear of the horizon in level flight, whose cells have no colour to spare.
#define SIDE_ARROW_LINE 32

static const uint8_t left_arrow[] = {0x10, 0x30, 0x7F, 0xFF, 0xFF, 0x7F, 0x30, 0x10, 0};
static const uint8_t right_arrow[] = {0x08, 0x0C, 0xFE, 0xFF, 0xFF, 0xFE, 0x0C, 0x08, 0};
static const uint8_t up_arrow[] = {0x18, 0x3C, 0x7E, 0xFF, 0x3C, 0x3C, 0x3C, 0x3C, 0};
static const uint8_t down_arrow[] = {0x3C, 0x3C, 0x3C, 0x3C, 0xFF, 0x7E, 0x3C, 0x18, 0};
static const uint8_t upper_mark[] = {0xFE, 0x7C, 0x38, 0x10, 0};
static const uint8_t lower_mark[] = {0x10, 0x38, 0x7C, 0xFE, 0};

uint8_t target_alien;
uint16_t target_feet;
Approach approach;
bool climbing_away;

static Vector offset;

void pointer_start(void) {
    target_alien = NOBODY;
}

// The alien that has grown most, and of two alike the nearer.
static uint8_t greatest_threat(void) {
    uint8_t found = NOBODY;
    uint16_t greatest = 0;
    for (uint8_t alien = 0; alien != WAVE_SIZE; alien++) {
        if (alien_states[alien] == GONE || alien == exploding_alien) {
            continue;
        }
        uint8_t nearness = ~pages_to_place(&places[alien_fields[alien]]);
        uint16_t threat = alien_states[alien] << 8 | nearness;
        if (threat >= greatest) {
            greatest = threat;
            found = alien;
        }
    }
    return found;
}

// Feeders grow in step, so only the attacker can overtake the one that was chosen.
static void choose_target(void) {
    uint8_t alien = attack_slot;
    if (aliens_landed != WAVE_SIZE) {
        alien = NOBODY;
    } else if (alien == NOBODY || alien == exploding_alien) {
        alien = target_alien;
        if (alien == NOBODY || alien == exploding_alien || alien_states[alien] == GONE) {
            alien = greatest_threat();
        }
    }
    if (alien != target_alien) {
        target_alien = alien;
        approach = TARGET_ASIDE;
    }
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

// One above and one below, so that the horizon cannot hide both. They are tinted together.
static void draw_marks(void) {
    static Patch patch;
    uint8_t pixel = origin.pixel < 3 ? 0 : origin.pixel - 3;
    patch.left = pixel < VIEW_WIDTH - 8 ? pixel : VIEW_WIDTH - 8;
    patch.right = patch.left + 6;
    patch.top = patch.bottom = origin.line;
    if (origin.line >= MARK_GAP + MARK_LINES - 1) {
        patch.top -= MARK_GAP + MARK_LINES - 1;
        view_sprite(upper_mark, VIEW_POINT(patch.left, patch.top));
    }
    if (origin.line <= VIEW_HEIGHT - MARK_GAP - MARK_LINES) {
        patch.bottom += MARK_GAP + MARK_LINES - 1;
        view_sprite(lower_mark, VIEW_POINT(patch.left, origin.line + MARK_GAP));
    }
    tint(&patch);
}

// 1 if the target is ahead and well above the nose, -1 if it is ahead and well below, or else 0.
static int8_t rise_to_target(int16_t right) {
    int16_t ahead = flat_ahead(&offset);
    if (ahead <= (int16_t)magnitude(right) * 2) {
        return 0;
    }
    int16_t rise = scale(offset.y, cosine(eye_pitch)) - scale(ahead, attitude.forward.y);
    if (magnitude(rise) < magnitude(right) / 2) {
        return 0;
    }
    return (rise > 0) == aircraft_inverted() ? -1 : 1;
}

// The arrow shows which way to steer, so a bank does not turn it.
static void draw_arrow(void) {
    int16_t right = flat_right(&offset);
    int8_t rise = rise_to_target(right);
    if (rise > 0) {
        approach = TARGET_ABOVE;
    } else if (target_alien != NOBODY &&
               target_feet <
                   (approach == TARGET_OVERSHOT ? ROOM_TO_TURN_FEET : TURNING_CIRCLE_FEET)) {
        approach = TARGET_OVERSHOT;
    } else if (rise) {
        approach = TARGET_BELOW;
    } else {
        approach = TARGET_ASIDE;
        if ((right < 0) != aircraft_inverted()) {
            draw_sign(left_arrow, VIEW_POINT(8, SIDE_ARROW_LINE));
        } else {
            draw_sign(right_arrow, VIEW_POINT(VIEW_WIDTH - 16, SIDE_ARROW_LINE));
        }
    }
}

static void point_at_offset(void) {
    target_feet = rough_length(offset.x, offset.z);
    bool in_range =
        target_feet < GUN_RANGE_FEET && rough_length(target_feet, offset.y) < GUN_RANGE_FEET;
    bool well_above = offset.y < -HIGH_ENOUGH_FEET;
    if (target_feet > FURTHEST_OFFSET_FEET) {
        offset.x >>= 3;
        offset.y >>= 3;
        offset.z >>= 3;
    }
    origin_at_offset(&offset);
    project(&origin);
    if (IN_VIEW(origin)) {
        approach = in_range ? TARGET_IN_RANGE : TARGET_IN_VIEW;
        draw_marks();
    } else {
        draw_arrow();
        climbing_away = well_above && aircraft.pitch > GENTLE_CLIMB && target_alien != NOBODY;
    }
}

static bool is_watching_explosion(void) {
    return exploding_alien != NOBODY && explosion_ticks_left > EXPLOSION_TICKS - TICKS_TO_WATCH;
}

void pointer_draw(void) {
    choose_target();
    climbing_away = false;
    if (target_alien != NOBODY && !is_watching_explosion()) {
        offset_from_eye(alien_position(target_alien), &offset);
        offset.y += ALIEN_MIDDLE_FEET << alien_doublings(target_alien);
        point_at_offset();
    } else if (!invasion_started && !aircraft_on_runway()) {
        offset_from_eye(&runway, &offset);
        point_at_offset();
    } else {
        approach = TARGET_ASIDE;
        target_feet = 0;
    }
    if (approach == TARGET_ABOVE || must_climb()) {
        draw_sign(up_arrow, VIEW_POINT(MIDDLE_PIXEL, 8));
    } else if (approach == TARGET_BELOW || climbing_away) {
        draw_sign(down_arrow, VIEW_POINT(MIDDLE_PIXEL, VIEW_HEIGHT - 16));
    }
}
