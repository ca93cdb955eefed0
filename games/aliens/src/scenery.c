#include "scenery.h"
#include "attacker.h"
#include "camera.h"
#include "ground.h"
#include "pace.h"
#include "world.h"

// In 256ths of a turn.
#define HILL_SIGHT 30

#define CLOSE_PAGES 18

static void draw_hills(void) {
    origin_at_eye();
    for (const Hill *hill = hills; hill != hills + HILL_COUNT; hill++) {
        if ((uint8_t)(hill->bearing - HIGH_BYTE(eye_heading) + HILL_SIGHT) < 2 * HILL_SIGHT) {
            draw_edges(place_vertices(0, hill->shape));
        }
    }
}

// The attacker and the town, both in full, would halve the rate of pictures.
static bool attacker_is_close(void) {
    return attacker_is_flying() &&
           pages_to(HIGH_BYTE(attacker_feet.x), HIGH_BYTE(attacker_feet.z)) < CLOSE_PAGES;
}

void scenery_draw(void) {
    static const Place *place;
    static bool plain;
    draw_hills();
    plain = attacker_is_close();
    for (place = next_in_sight(places); place != places + PLACE_COUNT;
         place = next_in_sight(place + 1)) {
        origin_at_walk(place->walk);
        if (origin_near_view(place->radius_units)) {
            if (!pace_has_time(PACE_SHORT)) {
                break;
            }
            bool near = !plain && pages_to_place(place) < place->near_pages;
            draw_edges(place_vertices(0, near ? place->near : place->far));
        }
    }
    if (pace_allows_ornament()) {
        ground_draw();
    }
}
