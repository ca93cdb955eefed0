#include "items.h"

#include "art.h"
#include "audio.h"
#include "cast.h"
#include "panel.h"
#include "speech.h"
#include "view.h"

enum { FLOOR_Y = 112 };

static const Sprite *const icons[] = {&sprite_chalk,      &sprite_key,   &sprite_copy,
                                      &sprite_cord,       &sprite_soap,  &sprite_handle,
                                      &sprite_microphone, &sprite_sequin};

uint8_t item_holders[ITEM_COUNT + 1];
Instance *item_rooms[ITEM_COUNT + 1];

// Each item has its own place on every floor, so that none can hide another.
static uint8_t floor_x(uint8_t item) {
    return 48 + item * 16;
}

bool holds(uint8_t item) {
    return item_holders[item] == playing;
}

bool is_about(uint8_t item) {
    return item_holders[item] || item_rooms[item];
}

void use_up(uint8_t item) {
    item_holders[item] = NOTHING;
    item_rooms[item] = NULL;
    panel_is_stale = true;
}

void gain(uint8_t item) {
    use_up(item);
    item_holders[item] = playing;
    draw_room();
    sound_effect(&found_sound);
}

void drop(uint8_t item) {
    // Nobody can go back to the missing room.
    if (shown_room->kind >= LIFT_KIND || shown_room == missing_room) {
        say(SAY_NOT_HERE);
        return;
    }
    walk_to(floor_x(item) - FIGURE_WIDTH);
    use_up(item);
    item_rooms[item] = shown_room;
    draw_room();
}

const Sprite *icon_of(uint8_t item) {
    return icons[(uint8_t)(item - 1)];
}

void draw_items(void) {
    for (uint8_t item = 1; item <= ITEM_COUNT; item++) {
        if (item_rooms[item] == shown_room) {
            sprite_x = floor_x(item);
            sprite_y = FLOOR_Y;
            stage_spot(item);
            stage_sprite(icon_of(item));
        }
    }
}
