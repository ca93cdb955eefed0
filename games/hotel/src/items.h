// The eight things that can be carried. Each is in a pocket, on a floor, or nowhere.
#ifndef ITEMS_H
#define ITEMS_H

#include "hotel.h"

enum { ITEM_COUNT = SEQUIN, ICON_LINES = 14 };

// Indexed by the item: who carries it, and otherwise which room it lies in.
extern uint8_t item_holders[ITEM_COUNT + 1];
extern Instance *item_rooms[ITEM_COUNT + 1];

bool holds(uint8_t item);
// Whether it is in a pocket or on a floor.
bool is_about(uint8_t item);

// Puts it in the player's pocket, and redraws the room.
void gain(uint8_t item);
void use_up(uint8_t item);
void drop(uint8_t item);

const Sprite *icon_of(uint8_t item);
void draw_items(void);

#endif
