#include "ship.h"

#include "chamber.h"
#include "items.h"
#include "motion.h"
#include "room.h"

INSTANCE_STORAGE(ROOMS);

uint8_t room_number;
const Deck *deck;
uint8_t rooms_seen;

// clang-format off
static const Deck decks[DECKS] = {
    {NULL, &art_block, &art_pod,
     {&wall_pipes, &wall_grille, &wall_pipes, &wall_plate}, {YELLOW, YELLOW}},
    {"BRIDGE", &art_vent_block, &art_console,
     {&wall_console, &wall_port, &wall_console, &wall_plate}, {CYAN, GREEN}},
    {"GARDENS", &art_frame_block, &art_shrub,
     {&wall_plant, &wall_plant, &wall_port, &wall_grille}, {GREEN, CYAN}},
    {"WORKSHOPS", &art_block, &art_console,
     {&wall_girder, &wall_console, &wall_pipes, &wall_grille}, {MAGENTA, CYAN}},
    {"CONCOURSE", &art_block, &art_shrub,
     {&wall_plate, &wall_port, &wall_plant, &wall_port}, {GREEN, CYAN}},
    {"HOLD", &art_vent_block, &art_turbine,
     {&wall_girder, &wall_plate, &wall_girder, &wall_grille}, {GREEN, MAGENTA}},
    {"ENGINES", &art_frame_block, &art_turbine,
     {&wall_pipes, &wall_grille, &wall_pipes, &wall_console}, {CYAN, MAGENTA}},
};
// clang-format on

static const Plan *plan_after(const Plan *plan) {
    return (const Plan *)(plan->runs + plan->length);
}

static void set_up(Instance *room) {
    const Deck *own = instance_template(room)->scenery;
    uint8_t number = room->identity;
    room->state |= own->colours[(number ^ number / MAP_SIZE) & 1];
}

static void enter(Instance *room) {
    room_number = room->identity;
    deck = instance_template(room)->scenery;
    doors = room->state >> DOORS_SHIFT;
    chamber = chamber_find(room_number);
    if (!(room->state & SEEN)) {
        room->state |= SEEN;
        rooms_seen++;
    }
    const Plan *plan = (const Plan *)plans;
    while (plan->room != room_number) {
        plan = plan_after(plan);
    }
    room_build(plan);
    chamber_survey();
    items_load();
}

static void leave(Instance *room) {
    (void)room;
    items_save();
}

#define TEMPLATE(kind)                                                                             \
    { &decks[kind], 0, set_up, enter, leave, NULL }

const Template templates[DECKS] = {
    TEMPLATE(CHAMBER),   TEMPLATE(BRIDGE), TEMPLATE(GARDENS), TEMPLATE(WORKSHOPS),
    TEMPLATE(CONCOURSE), TEMPLATE(HOLD),   TEMPLATE(ENGINES),
};

void ship_build(void) {
    instances_clear();
    rooms_seen = 0;
    const Plan *plan = (const Plan *)plans;
    for (uint8_t left = ROOMS; left; left--, plan = plan_after(plan)) {
        Instance *room = instance_create(plan->deck, plan->room);
        room->state |= plan->doors << DOORS_SHIFT;
        instance_set_up(room);
    }
}

void ship_enter(uint8_t room) {
    instance_show(NULL);
    instance_show(instance_find(room));
}

uint8_t room_beyond(uint8_t room, uint8_t heading) {
    static const int8_t steps[] = {1, -1, -MAP_SIZE, MAP_SIZE};
    return room + steps[heading];
}

uint8_t room_colour(void) {
    return shown_room->state & INK_BITS;
}

void room_set_colour(uint8_t colour) {
    shown_room->state = (shown_room->state & ~INK_BITS) | colour;
}
