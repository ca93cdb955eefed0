// The template of all hundred bedrooms. Those with even numbers are mirrored.
#include "random.h"
#include "rooms.h"

enum { BED_COLOURS = 3, DRIPPING_X = 60, LIT_BY_THE_STREET = 7 };

static const Picture *const beds[] = {&art_bed_1, &art_bed_2, &art_bed_3};

static bool is_mirrored(const Instance *room) {
    return !(room->identity & 1);
}

uint8_t bedroom_x(const Instance *room, uint8_t x) {
    return is_mirrored(room) ? SCREEN_WIDTH - FIGURE_WIDTH - x : x;
}

void set_up_guest_room(Instance *room) {
    room->state |= 1 + random_below(BED_COLOURS);
}

void enter_guest_room(Instance *room) {
    if (room->state & RADIO_ON) {
        radio_start();
    }
    enter_hotel_room(room);
    if (room == den && !den_found) {
        den_found = true;
        say(SAY_DEN_FOUND);
    }
}

void leave_room(Instance *room) {
    (void)room;
    radio_stop();
}

// Nothing is bright, and the yellow walls turn blue above and cyan below.
static void darken(void) {
    for (Column *column = stage; column != stage + SCREEN_COLUMNS; column++) {
        uint8_t *cell = column->attributes;
        for (uint8_t row = 0; row < STAGE_ROWS; row++, cell++) {
            uint8_t attribute = *cell & ~BRIGHT;
            if (attribute == PAPER(YELLOW)) {
                attribute = row < LIT_BY_THE_STREET ? PAPER(BLUE) | BRIGHT : PAPER(CYAN);
            }
            *cell = attribute;
        }
    }
}

void dress_guest_room(Instance *room) {
    const uint8_t state = room->state;
    stage_prop(beds[(uint8_t)((state & BED_COLOUR) - 1)]);
    if (state & HAS_SPECK) {
        stage_prop(&art_speck);
    }
    if (is_on_the_shaft(room)) {
        stage_prop(&art_service_hatch);
    }
    if (room == den) {
        stage_prop(&art_recorder);
    }
    if (room == missing_room && !is_about(MICROPHONE)) {
        stage_prop(&art_flower);
    }
    if (state & TAP_ON) {
        stage_prop(&art_water);
    }
    if (state & RADIO_ON) {
        stage_prop(&art_radio_on);
    }
    if (!(state & LIGHT_ON)) {
        darken();
    }
    if (state & TELEVISION_ON) {
        stage_prop(&art_wrestling);
    }
    if (is_mirrored(room)) {
        stage_mirror();
    }
}

// The bit of the state that a thing switches, or 0.
static uint8_t switched_by(uint8_t thing) {
    switch (thing) {
    case SWITCH:
        return LIGHT_ON;
    case TAP:
        return TAP_ON;
    case TELEVISION:
        return TELEVISION_ON;
    case RADIO:
        return RADIO_ON;
    default:
        return 0;
    }
}

static void toggle(Instance *room, uint8_t bit) {
    room->state ^= bit;
    const bool on = room->state & bit;
    draw_room();
    if (bit == RADIO_ON) {
        if (on) {
            radio_start();
        } else {
            radio_stop();
        }
    } else if (bit == TELEVISION_ON) {
        if (on) {
            say(SAY_TELEVISION_ON);
        } else if (ACTOR(CRANE)->room == room) {
            say(SAY_CRANE_RETURNS);
            seat_crane();
            draw_room();
        }
    } else if (bit == TAP_ON && room->identity == ABOVE_THE_PIANO) {
        if (on) {
            place(ACTOR(FELIX), lobby, DRIPPING_X);
            sound_effect(&wrong_chord_sound);
            say(SAY_TAP_HITS_FELIX);
        } else {
            seat_felix();
        }
    }
}

static bool look(Instance *room, uint8_t thing) {
    if (thing == TELEPHONE) {
        open_telephone(room, false);
    } else if (thing != SWITCH && room->state & switched_by(thing)) {
        say(thing == RADIO ? SAY_RADIO_ON : thing == TAP ? SAY_TAP_ON : SAY_TELEVISION_ON);
    } else {
        return false;
    }
    return true;
}

static bool take(Instance *room, uint8_t thing) {
    if (thing == TELEPHONE) {
        open_telephone(room, true);
    } else if (thing == SPECK) {
        room->state &= ~HAS_SPECK;
        gain(SEQUIN);
        say(SAY_SEQUIN_FOUND);
    } else if (thing != SOAP_DISH) {
        return false;
    } else if (holds(SOAP)) {
        say(SAY_ENOUGH_SOAP);
    } else {
        gain(SOAP);
        describe(SOAP);
    }
    return true;
}

static bool use(Instance *room, uint8_t thing) {
    const uint8_t bit = switched_by(thing);
    if (bit) {
        toggle(room, bit);
    } else if (thing == HALL_DOOR) {
        go_to(room->identity / ROOMS_PER_FLOOR, hall_door_x(door_of(room)));
    } else if (thing == BED) {
        say(SAY_BED_REFUSED);
    } else if (thing == SERVICE) {
        say(SAY_SCREWED_SHUT);
    } else {
        return take(room, thing);
    }
    return true;
}

bool handle_guest_room(Instance *room, uint8_t verb, uint8_t thing) {
    if (room == missing_room && handle_missing_room(verb, thing)) {
        return true;
    }
    if (verb == LOOK) {
        return look(room, thing);
    }
    if (verb == USE) {
        return use(room, thing);
    }
    return verb == TAKE && take(room, thing);
}
