// A world can be won because of how it is made. Each region is a connected maze, each gate leads
// from an earlier region, and its tool lies in an earlier region too. No tool is ever used up.
#include "generate.h"

#include "random.h"
#include "scenes.h"

#include <string.h>

#define SMALLEST_REGION 5
#define UNCLAIMED 0xFF
#define COMPASS_POINTS 4

static uint8_t pack[LEVEL_SCENES];

// Fills `pack` with `count` numbers from `first` up, in a random order.
static void shuffle(uint8_t first, uint8_t count) {
    for (uint8_t dealt = 0; dealt < count; dealt++) {
        const uint8_t other = random_below(dealt + 1);
        pack[dealt] = pack[other];
        pack[other] = first + dealt;
    }
}

static uint8_t room_on(uint8_t level) {
    return level * LEVEL_ROOMS + random_below(LEVEL_ROOMS);
}

static uint8_t room_in(uint8_t region) {
    uint8_t room;
    do {
        room = room_on(region / 2);
    } while (rooms[room].region != region);
    return room;
}

// Prefers a room with nothing in it, so that exploring pays.
static uint8_t bare_room_in(uint8_t region) {
    uint8_t room, tries = 6;
    do {
        room = room_in(region);
    } while (room == pit_room || (count_at(room) && tries && tries--));
    return room;
}

static uint8_t neighbour(uint8_t room, uint8_t direction) {
    static const int8_t steps[COMPASS_POINTS] = {-SIDE, SIDE, 1, -1};
    const uint8_t wrapping_bits = direction < EAST ? LEVEL_ROOMS - SIDE : SIDE - 1;
    return (room & ~wrapping_bits) | ((room + steps[direction]) & wrapping_bits);
}

static void fill_with_rock(uint8_t level) {
    shuffle(level * LEVEL_SCENES, LEVEL_SCENES);
    for (uint8_t index = 0; index < LEVEL_ROOMS; index++) {
        const uint8_t number = level * LEVEL_ROOMS + index;
        Room *room = &rooms[number];
        Link *link = room->links;
        for (uint8_t direction = 0; direction < DIRECTIONS; direction++, link++) {
            link->to = direction < COMPASS_POINTS ? neighbour(number, direction) : NOWHERE;
            link->type = CLOSED(ROCK);
        }
        room->scene = pack[index];
        room->region = UNCLAIMED;
        room->seen = false;
    }
}

static uint8_t any_gate(void) {
    return FIRST_GATE + random_below(GATE_PAIRS);
}

// An exit that needs no tool.
static uint8_t easy_exit(void) {
    switch (random_below(14)) {
    case 0:
        return CLOSED(HATCH);
    case 1:
        return CLOSED(BOULDER);
    case 2:
    case 3:
        return OPENED(any_gate());
    default:
        return OPENED(ROCK);
    }
}

// Grows a level's two regions from a room each. False if one has crowded the other out.
static bool dig_regions(uint8_t level) {
    uint8_t unclaimed = LEVEL_ROOMS - 2, second_size = 1;
    const uint8_t seed = room_on(level);
    fill_with_rock(level);
    rooms[seed].region = 2 * level;
    rooms[neighbour(neighbour(seed, EAST), EAST)].region = 2 * level + 1;
    while (unclaimed) {
        const uint8_t from = room_on(level), direction = random_below(COMPASS_POINTS);
        const uint8_t region = rooms[from].region;
        Room *to = &rooms[neighbour(from, direction)];
        if (region != UNCLAIMED && to->region == UNCLAIMED) {
            to->region = region;
            set_link(from, direction, easy_exit());
            second_size += region & 1;
            unclaimed--;
        }
    }
    return second_size >= SMALLEST_REGION && second_size <= LEVEL_ROOMS - SMALLEST_REGION;
}

// Replaces a wall between a room of one region and a room of another, or of the same.
static void breach(uint8_t from_region, uint8_t to_region, uint8_t type) {
    // Two regions always share many walls, but a small one may have none within it.
    for (uint8_t tries = 20; tries; tries -= from_region == to_region) {
        const uint8_t room = room_in(from_region), direction = random_below(COMPASS_POINTS);
        const Link *link = &rooms[room].links[direction];
        if (link->type == CLOSED(ROCK) && rooms[link->to].region == to_region) {
            set_link(room, direction, type);
            return;
        }
    }
}

static void sink_shaft(uint8_t region) {
    const uint8_t below = room_in(region), above = below - LEVEL_ROOMS;
    rooms[below].links[UP].to = above;
    rooms[above].links[DOWN].to = below;
    set_link(below, UP, CLOSED(gates[region]));
}

static void dig_level(uint8_t level) {
    const uint8_t first = 2 * level, second = first + 1;
    while (!dig_regions(level)) {
    }
    for (uint8_t twice = 0; twice < 2; twice++) {
        breach(first, second, CLOSED(gates[second]));
        if (level) {
            sink_shaft(first);
        }
        breach(first + twice, first + twice, OPENED(ROCK));
        breach(first + twice, first + twice, random_below(2) ? easy_exit() : CLOSED(any_gate()));
    }
}

static void place_objects(void) {
    memset(places, NOWHERE, sizeof places);
    places[MANUAL] = CARRIED;
    places[TREE] = places[DARK_ROD] = bare_room_in(REGIONS - 1);
    places[SHIP] = bare_room_in(1 + random_below(REGIONS - 2));
    places[LAMP] = bare_room_in(0);
    for (uint8_t region = 1; region < REGIONS; region++) {
        const uint8_t tool = exit_pairs[gates[region]].tool;
        if (tool != LAMP) {
            places[tool] = bare_room_in(random_below(4) ? region - 1 : random_below(region));
        }
    }
    for (uint8_t thing = GOURD; thing <= FORKED_ROD; thing++) {
        if (places[thing] == NOWHERE) {
            places[thing] = bare_room_in(random_below(REGIONS - 1));
        }
    }
    vine_room = places[GOURD];

    shuffle(LASER, FORKED_ROD - LASER + 1);
    for (uint8_t hideout = 0; hideout < HIDEOUTS; hideout++) {
        const uint8_t thing = pack[hideout];
        hidden[hideout] = thing;
        places[FIRST_HIDEOUT + hideout] = places[thing];
        places[thing] = NOWHERE;
    }
}

static void place_creatures(void) {
    places[FILCHER] = bare_room_in(1);
    places[SHAMBLER] = bare_room_in(random_below(3));
    places[HOUND] = bare_room_in(2 + random_below(2));
    places[CENTIPEDE] = bare_room_in(4);
    memset(fed, false, sizeof fed);
}

void generate_world(void) {
    random_start(world_number);
    shuffle(FIRST_GATE, GATE_PAIRS);
    memcpy(gates, pack, sizeof gates);
    for (uint8_t level = 0; level < LEVELS; level++) {
        // All seeds lie on one cycle, so two numbers' draws can fall into step. This parts them.
        random_start(random_seed + world_number);
        dig_level(level);
    }
    pit_room = room_in(0);
    place_objects();
    place_creatures();
    rooms[pit_room].scene = PIT_SCENE;
    rooms[places[SHIP]].scene = SHIP_SCENE;

    enter_room(pit_room);
    minute = fuse = manual_page = 0;
    lamp_lit = false;
}
