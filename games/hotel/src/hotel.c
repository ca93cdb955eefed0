#include "random.h"
#include "rooms.h"

// Enough for eleven floors of ten, which is one floor more than the hotel has.
INSTANCE_STORAGE(143);

Plan hotel_plan = {3, 12, 10};
Instance *lobby, *missing_room, *den;

static const Scenery sceneries[] = {
    [LOBBY_KIND] = {&art_lobby, NAME_LOBBY, dress_lobby},
    [MEZZANINE_KIND] = {&art_mezzanine, NAME_MEZZANINE, dress_mezzanine},
    [PENTHOUSE_KIND] = {&art_penthouse, NAME_PENTHOUSE, dress_penthouse},
    [HALL_KIND] = {&art_hall, NAME_HALL, dress_hall},
    [GUEST_KIND] = {&art_guest_room, NAME_GUEST_ROOM, dress_guest_room},
    [VAULT_KIND] = {&art_vault, NAME_VAULT, dress_vault},
    [LIFT_KIND] = {&art_lift, NAME_LIFT, NULL},
    [STREET_KIND] = {&art_street, NAME_STREET, dress_street},
    [TELEPHONE_KIND] = {&art_telephone, NAME_TELEPHONE, dress_telephone},
};

#define TEMPLATE(kind, ...) [kind] = {.scenery = &sceneries[kind], __VA_ARGS__}

const Template templates[] = {
    TEMPLATE(LOBBY_KIND, .enter = enter_hotel_room, .handle = handle_lobby),
    TEMPLATE(MEZZANINE_KIND, .enter = enter_hotel_room, .handle = handle_mezzanine),
    TEMPLATE(PENTHOUSE_KIND, .enter = enter_hotel_room, .handle = handle_penthouse),
    TEMPLATE(HALL_KIND, .enter = enter_hotel_room, .handle = handle_hall),
    TEMPLATE(GUEST_KIND, .set_up = set_up_guest_room, .enter = enter_guest_room,
             .leave = leave_room, .handle = handle_guest_room),
    TEMPLATE(VAULT_KIND, .set_up = set_up_vault, .enter = enter_vault, .leave = leave_room,
             .handle = handle_vault),
    TEMPLATE(LIFT_KIND, .enter = enter_hotel_room, .handle = handle_lift),
    TEMPLATE(STREET_KIND, .enter = enter_street, .handle = handle_street),
    TEMPLATE(TELEPHONE_KIND, .enter = enter_telephone, .leave = leave_room,
             .handle = handle_telephone),
};

const Scenery *scenery_of(const Instance *room) {
    return instance_template(room)->scenery;
}

uint8_t door_of(const Instance *room) {
    return room->identity % ROOMS_PER_FLOOR;
}

bool is_on_the_shaft(const Instance *room) {
    return room->kind == GUEST_KIND && door_of(room) == MISSING_ROOM % ROOMS_PER_FLOOR;
}

// A door's far side follows from the room's number, so linking only records that there is a door.
static void build_floor(uint8_t floor) {
    instance_create(HALL_KIND, floor);
    uint16_t number = floor * ROOMS_PER_FLOOR;
    for (uint8_t left = hotel_plan.doors; left; left--) {
        Instance *room = instance_create(GUEST_KIND, ++number);
        if (!room) {
            return;
        }
        if (number != MISSING_ROOM) {
            room->state |= HAS_DOOR;
        }
        instance_set_up(room);
    }
}

static Instance *any_open_bedroom(void) {
    for (;;) {
        Instance *room = &instances[random_below(instance_count)];
        if (room->kind == GUEST_KIND && room->state & HAS_DOOR) {
            return room;
        }
    }
}

void build_hotel(void) {
    instances_clear();
    lobby = instance_create(LOBBY_KIND, LOBBY_ID);
    instance_create(MEZZANINE_KIND, MEZZANINE_ID);
    instance_create(PENTHOUSE_KIND, hotel_plan.last_floor + 1);
    instance_create(LIFT_KIND, LIFT_ID);
    instance_create(STREET_KIND, STREET_ID);
    instance_create(TELEPHONE_KIND, TELEPHONE_ID);
    for (uint8_t vault = 0; vault < VAULTS; vault++) {
        instance_set_up(instance_create(VAULT_KIND, FIRST_VAULT_ID + vault));
    }
    for (uint8_t floor = hotel_plan.first_floor; floor <= hotel_plan.last_floor; floor++) {
        build_floor(floor);
    }
    missing_room = instance_find(MISSING_ROOM);
    if (missing_room) {
        missing_room->state |= LIGHT_ON;
    }
    den = any_open_bedroom();
    den->state |= LIGHT_ON;
    any_open_bedroom()->state |= HAS_SPECK;
}
