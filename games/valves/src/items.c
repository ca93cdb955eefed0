#include "items.h"

#include "chamber.h"
#include "game.h"
#include "motion.h"
#include "panel.h"
#include "ship.h"
#include "sounds.h"

const ValveKind valve_kinds[KINDS] = {
    {&art_valve_globe, "GLOBE", RED},
    {&art_valve_cone, "CONE", MAGENTA},
    {&art_valve_ring, "RING", CYAN},
    {&art_valve_fork, "FORK", WHITE},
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
        if (item->code >= LOOSE_VALVE) {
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
            thing_remove(item);
            slot_places[slot]->content = EMPTY;
            lives++;
            panel_counts();
            sound_effect(&sound_life);
        } else if (family == VANISHING) {
            thing_fade(item);
            if (item->code == EMPTY) {
                lose(slot_places[slot]);
                panel_say(is_winnable ? "A VALVE WAS CRUSHED" : NULL);
                sound_effect(&sound_crumble);
            }
        }
    }
}
