#include "scenery.h"
#include "attacker.h"
#include "camera.h"
#include "pace.h"
#include "world.h"

// In 256ths of a turn.
#define HILL_SIGHT 30

// Tufts are 256 feet apart, and twice as far from each of these heights.
#define LOW_FEET 120
#define HIGH_FEET 450

#define CLOSE_PAGES 18

static void draw_hills(void) {
    origin_at_eye();
    for (const Hill *hill = hills; hill != hills + HILL_COUNT; hill++) {
        if ((uint8_t)(hill->bearing - HIGH_BYTE(eye_heading) + HILL_SIGHT) < 2 * HILL_SIGHT) {
            draw_edges(place_vertices(0, hill->shape));
        }
    }
}

// The corner of a square of four tufts by four, whose middle is two and a half gaps ahead.
static int16_t first_tuft(int16_t feet, Fraction heading, uint8_t doublings) {
    int16_t ahead = HIGH_BYTE(heading) * 10 - 256;
    uint8_t page = HIGH_BYTE(feet + (ahead << doublings) - MAP_FEET / 2);
    return (page & (uint8_t)(0xFF << doublings)) << 8;
}

// A lattice on the ground keeps pace with the eye, and shows its speed and height.
static void draw_tufts(void) {
    static Vector corner;
    uint8_t doublings = eye.y < LOW_FEET ? 0 : eye.y < HIGH_FEET ? 1 : 2;
    corner.x = first_tuft(eye.x, sine(eye_heading), doublings);
    corner.z = first_tuft(eye.z, cosine(eye_heading), doublings);
    origin_at_middle();
    move_origin(&corner);
    draw_dots(doublings, tufts_walk);
}

// The attacker and the town, both in full, would halve the rate of pictures.
static bool attacker_is_close(void) {
    return attacker_is_flying() &&
           pages_to(HIGH_BYTE(attacker_feet.x), HIGH_BYTE(attacker_feet.z)) < CLOSE_PAGES;
}

static void draw_place(bool plain, const Place *place) {
    origin_at_walk(place->walk);
    if (origin_near_view(place->radius_units)) {
        bool near = !plain && pages_to(place->x_page, place->z_page) < place->near_pages;
        draw_edges(place_vertices(0, near ? place->near : place->far));
    }
}

void scenery_draw(void) {
    draw_hills();
    bool plain = attacker_is_close();
    const Place *place = places;
    while ((place = next_in_sight(place)) != places + PLACE_COUNT && pace_has_time(PACE_SHORT)) {
        draw_place(plain, place++);
    }
    if (pace_allows_ornament()) {
        draw_tufts();
    }
}
