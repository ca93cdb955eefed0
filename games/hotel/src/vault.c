// The cellars: a maze of sixteen vaults from one template, four across and four deep.
#include "rooms.h"

// A vault's state has a bit for each way out, in the order of their things, and these.
enum { HAS_BARRELS = 0x10, CHALKED = 0x20 };
enum { LEFT, RIGHT, FAR, NEAR, WAYS, HERE = WAYS };
enum { ACROSS = 4 };

// The way from each vault towards the shaft, which also gives every passage. The door is first.
// clang-format off
static const uint8_t towards_the_shaft[VAULTS] = {
    FAR,   LEFT,  FAR,   LEFT,
    RIGHT, FAR,   LEFT,  LEFT,
    FAR,   RIGHT, FAR,   NEAR,
    RIGHT, NEAR,  RIGHT, HERE,
};
// clang-format on

static const int8_t steps[WAYS] = {-1, 1, ACROSS, -ACROSS};
static const Picture *const ways_out[WAYS] = {&art_left_arch, &art_right_arch, &art_far_arch,
                                              &art_near_steps};
static const uint8_t way_x[WAYS + 1] = {12, 228, 108, 24, 160};
// Where the music is seen to come from.
static const uint8_t notes_y[WAYS + 1] = {56, 56, 48, 112, 32};

static uint8_t opposite(uint8_t way) {
    return way ^ 1;
}

static uint8_t index_of(const Instance *vault) {
    return vault->identity - FIRST_VAULT_ID;
}

void set_up_vault(Instance *room) {
    const uint8_t here = index_of(room);
    uint8_t state = here == 0 ? 1 << NEAR : here % 3 == 2 ? HAS_BARRELS : 0;
    for (uint8_t way = 0; way < WAYS; way++) {
        const uint8_t next = here + steps[way];
        if (towards_the_shaft[here] == way ||
            (next < VAULTS && towards_the_shaft[next] == opposite(way))) {
            state |= 1 << way;
        }
    }
    room->state = state;
}

bool music_is_in_the_shaft(void) {
    const Instance *room = instances;
    for (uint8_t left = instance_count; left; left--, room++) {
        if (room->state & RADIO_ON && is_on_the_shaft(room)) {
            return true;
        }
    }
    return false;
}

void enter_vault(Instance *room) {
    enter_hotel_room(room);
    if (!music_is_in_the_shaft()) {
        return;
    }
    if (room->identity == SHAFT_VAULT_ID) {
        radio_start();
    }
    if (!music_heard) {
        music_heard = true;
        say(SAY_MUSIC_THAT_WAY);
    }
}

void dress_vault(Instance *room) {
    const uint8_t state = room->state;
    for (uint8_t way = 0; way < WAYS; way++) {
        if (state & 1 << way) {
            stage_prop(ways_out[way]);
        }
    }
    if (state & HAS_BARRELS) {
        stage_prop(&art_barrels);
    }
    if (state & CHALKED) {
        stage_prop(&art_chalk_mark);
    }
    if (hatch_open && room->identity == SHAFT_VAULT_ID) {
        stage_prop(&art_hatch_open);
    }
    if (music_is_in_the_shaft()) {
        const uint8_t way = towards_the_shaft[index_of(room)];
        sprite_x = way_x[way];
        sprite_y = notes_y[way];
        stage_sprite(&sprite_notes);
    }
}

bool handle_vault(Instance *room, uint8_t verb, uint8_t thing) {
    const uint8_t way = thing - LEFT_ARCH;
    if (verb == CHALK) {
        room->state |= CHALKED;
        draw_room();
        say(SAY_CHALKED);
    } else if (thing == HATCH) {
        return handle_hatch(room, verb);
    } else if (way >= WAYS || verb != USE) {
        return false;
    } else if (way == NEAR && index_of(room) == 0) {
        go_to(LOBBY_ID, CELLAR_DOOR_X);
    } else {
        go_to(room->identity + steps[way], way_x[opposite(way)]);
    }
    return true;
}
