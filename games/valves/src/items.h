// The valves and extra lives in this room's two item slots.
#ifndef ITEMS_H
#define ITEMS_H

#include "places.h"

typedef struct {
    const Sprite *art;
    const char *name;
    uint8_t colour;
} ValveKind;

extern const ValveKind valve_kinds[KINDS];

// The place that each slot stands for.
extern Place *slot_places[ITEM_SLOTS];

void items_load(void);
void items_save(void);

// Destroys the loose valves that the rebuilt room has closed on.
void items_crush(void);

// Fills a slot with a Code, on behalf of a place.
void item_put(uint8_t slot, uint8_t code, const Point *at, Place *place);

// The item with this Code, or NULL.
const Thing *item_find(uint8_t code);

void items_update(void);

#endif
