#include "items.h"

#include "advice.h"
#include "chamber.h"
#include "game.h"
#include "motion.h"
#include "panel.h"
#include "ship.h"
#include "sounds.h"

#define LIFE_SPARKLE_TURNS 8

const ValveKind valve_kinds[KINDS] = {
    {&art_valve_globe, "GLOBE VALVE", RED},
    {&art_valve_cone, "CONE VALVE", MAGENTA},
    {&art_valve_ring, "RING VALVE", CYAN},
    {&art_valve_fork, "FORK VALVE", WHITE},
};

Place *slot_places[ITEM_SLOTS];

void item_put(uint8_t slot, uint8_t code, const Point *at, Place *place) {
    Thing *item = &item_slots[slot];
    slot_places[slot] = place;
    thing_make(item, EXTRA_LIFE, at); // every item has the same box
    if (code != EXTRA_LIFE) {
        item->code = code;
        item->art = valve_kinds[KIND(code)].art;
    }
    if (FAMILY(code) == LOOSE_VALVE) {
        item->flags |= LOOSE;
    }
}

const Thing *item_find(uint8_t code) {
    if (item_slots[0].code == code) {
        return &item_slots[0];
    }
    return item_slots[1].code == code ? &item_slots[1] : NULL;
}

void items_load(void) {
    uint8_t slot = 0;
    for (Place *place = places; place != places + PLACES && slot < ITEM_SLOTS; place++) {
        if (place->content && place->now.room == room_number) {
            item_put(slot++, place->content, &place->now.point, place);
        }
    }
}

// The valve of a place is gone for good.
static void lose(Place *place) {
    place->content = EMPTY;
    game_count_valves();
}

void items_save(void) {
    for (uint8_t slot = 0; slot < ITEM_SLOTS; slot++) {
        const Thing *item = &item_slots[slot];
        Place *place = slot_places[slot];
        if (item->code >= SPARKLE) {
            place->content = EMPTY;
        } else if (item->code >= LOOSE_VALVE) {
            place->content = item->code;
            place->now.room = room_number;
            thing_position(item, &place->now.point);
        } else if (item->code >= VANISHING) {
            lose(place);
        }
    }
}

void items_crush(void) {
    for (Thing *item = item_slots; item != item_slots + ITEM_SLOTS; item++) {
        if (FAMILY(item->code) == LOOSE_VALVE && thing_obstacle(item)) {
            thing_vanish(item);
        }
    }
}

static void update_valve(Thing *valve) {
    if (chamber_attract(valve)) {
        return;
    }
    if (valve->flags & MOVING) {
        valve->flags &= ~MOVING;
        slide(valve, valve->heading, GLIDE_SPEED);
    }
    fall(valve);
}

void items_update(void) {
    Thing *item = item_slots;
    for (uint8_t slot = 0; slot < ITEM_SLOTS; slot++, item++) {
        uint8_t family = FAMILY(item->code);
        if (family == LOOSE_VALVE) {
            update_valve(item);
        } else if (family == EXTRA_LIFE && item->flags & TOUCHED) {
            item->flags = 0;
            thing_sparkle(item, 0);
            advice_notice(SPARE_LIFE);
            lives++;
            panel_counts();
            sound_effect(&sound_life);
        } else if (family == SPARKLE) {
            thing_sparkle(item, ++item->timer);
            if (item->timer == LIFE_SPARKLE_TURNS) {
                thing_remove(item);
                slot_places[slot]->content = EMPTY;
            }
        } else if (family == VANISHING) {
            thing_fade(item);
            if (item->code == EMPTY) {
                lose(slot_places[slot]);
                advice_notice(CRUSHED);
                sound_effect(&sound_crumble);
            }
        }
    }
}
