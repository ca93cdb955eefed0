#include "lamps.h"
#include "aircraft.h"
#include "aliens.h"
#include "attacker.h"
#include "marks.h"
#include "score.h"
#include "simulation.h"
#include "world.h"

#include <string.h>

#define THROTTLE_LAMPS COLOUR_OF(1, 14)
#define ALIEN_LAMPS COLOUR_OF(30, 4)
#define AIRCRAFT_LAMPS COLOUR_OF(17, 0)
#define SOUTH_WEST_OF_MAP COLOUR_OF(24, 23)

#define UNLIT (BLACK | PAPER(BLUE))
#define EMPTY_FIELD GREEN
#define ALARM (FLASH | BRIGHT | WHITE | PAPER(RED))
#define HIDDEN (BLUE | PAPER(BLUE))

static uint8_t throttle_shown;
static uint16_t score_shown;
static uint8_t states_shown[WAVE_SIZE];

void lamps_show_throttle(void) {
    while (throttle_shown < aircraft.throttle) {
        THROTTLE_LAMPS[-SCREEN_COLUMNS * throttle_shown++] = YELLOW | PAPER(BLUE);
    }
    while (throttle_shown > aircraft.throttle) {
        THROTTLE_LAMPS[-SCREEN_COLUMNS * --throttle_shown] = UNLIT;
    }
}

static void show_scores(void) {
    score_shown = score_tens;
    put_score(score_shown, CELL(0, 0));
    put_score(best_tens, CELL(26, 0));
    put_2_digits(wave, CELL(12, 0));
}

static uint8_t colour_of(uint8_t state) {
    if (state == GONE) {
        return HIDDEN;
    }
    if (state >= SPROUTING) {
        return ALARM;
    }
    return state == DORMANT ? BRIGHT | PAPER(YELLOW) : BRIGHT | WHITE | PAPER(MAGENTA);
}

// Each field has a cell of the map to itself.
static uint8_t *field_lamp(uint8_t field) {
    const Place *place = &places[field];
    return SOUTH_WEST_OF_MAP + (uint8_t)place->x_page / 8 -
           (uint8_t)place->z_page / 8 * SCREEN_COLUMNS;
}

static void show_aliens(void) {
    static uint8_t field_colours[FIELD_COUNT];
    memcpy(states_shown, alien_states, WAVE_SIZE);
    memset(field_colours, EMPTY_FIELD, FIELD_COUNT);
    for (uint8_t alien = 0; alien != WAVE_SIZE; alien++) {
        uint8_t state = states_shown[alien];
        uint8_t colour = colour_of(state);
        ALIEN_LAMPS[alien * SCREEN_COLUMNS] = colour;
        if (state < CRUISING) {
            field_colours[alien_fields[alien]] = colour;
        }
    }
    *SOUTH_WEST_OF_MAP = attacker_is_flying() ? ALARM : BRIGHT | CYAN;
    for (uint8_t field = 0; field != FIELD_COUNT; field++) {
        *field_lamp(field) = field_colours[field];
    }
}

void lamps_update(void) {
    if (memcmp(states_shown, alien_states, WAVE_SIZE)) {
        show_aliens();
    }
    if (score_shown != score_tens) {
        show_scores();
    }
    if (aircraft_left != FIRST_AIRCRAFT) {
        AIRCRAFT_LAMPS[aircraft_left] = HIDDEN;
    }
}

void lamps_start(void) {
    throttle_shown = 0;
    show_scores();
    show_aliens();
}
