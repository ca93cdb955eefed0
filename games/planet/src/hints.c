#include "hints.h"

#include "prose.h"
#include "scenes.h"

static const char *const pages[] = {
    "\"1. Every order takes a minute, and you have 240. Examine what blocks your way: each kind "
    "of obstacle has one answer.\" There are more pages.",
    "\"2. On a collapsed planet, four steps in a straight line go right round. There are three "
    "levels. Draw a map.\"",
    "\"3. Wildlife takes three minutes to make up its mind. Leave, or throw something. Naval meat "
    "will stun anything that eats it.\"",
    "\"4. Open lockers. Push cairns. Listen to the locals, and count your belongings "
    "afterwards.\"",
    "\"5. Do not stay in a room with a lighted fuse or a falling roof. This page was added by "
    "request of the cleaners.\"",
};

void read_manual(void) {
    tell(pages[manual_page]);
    if (++manual_page == COUNT_OF(pages)) {
        manual_page = 0;
    }
}

// These cannot wait for a second HELP.
static bool hint_at_danger(void) {
    if (roof_loose || (fuse && room_of(GOURD) == here)) {
        tell(fuse && is_carried(GOURD) ? "Drop the gourd and run!" : "Run!");
    } else if (is_hunting(HOUND) || is_hunting(CENTIPEDE)) {
        tell("Leave, or throw something.");
    } else {
        return false;
    }
    return true;
}

static void hint_at_thing(uint8_t thing) {
    say_of("You need the %. ", thing_name(thing));
    tell_of(places[thing] == NOWHERE ? "It is hidden in the %." : "Look in the %.",
            room_name(room_of(thing)));
}

// The closed type of an exit here that the player could open now, or 0.
static uint8_t exit_to_open(void) {
    for (uint8_t direction = 0; direction < DIRECTIONS; direction++) {
        const uint8_t type = way(direction)->type, tool = exit_pairs[PAIR_OF(type)].tool;
        if (IS_CLOSED(type) && type != CLOSED(ROCK) && (tool == NOTHING || is_carried(tool))) {
            return type;
        }
    }
    return 0;
}

static bool has_seen_region(uint8_t region) {
    for (const Room *room = rooms; room != rooms + ROOMS; room++) {
        if (room->region == region && room->seen) {
            return true;
        }
    }
    return false;
}

static void hint_at_tree(void) {
    if (places[TREE] == NOWHERE || fed[PREDATOR(TREE)]) {
        hint_at_thing(DARK_ROD);
    } else if (is_carried(TIN) || is_carried(MEAT)) {
        tell_of("A tree in the % has the rod, and would rather have meat.",
                room_name(places[TREE]));
    } else if (places[MEAT] != NOWHERE) {
        hint_at_thing(MEAT);
    } else if (room_of(TIN) != NOWHERE) {
        hint_at_thing(TIN);
    } else if (is_carried(GOURD)) {
        tell_of("Blow up the tree in the %.", room_name(places[TREE]));
    } else {
        hint_at_thing(GOURD);
    }
}

// The pair of the gate after the deepest region seen, unless its tool is behind another. ROCK if
// every gate has been passed.
static uint8_t gate_to_pass(void) {
    uint8_t region = REGIONS;
    while (region > 1 && !has_seen_region(region - 1)) {
        region--;
    }
    if (region == REGIONS) {
        return ROCK;
    }
    for (;;) {
        const uint8_t tool_region = rooms[room_of(exit_pairs[gates[region]].tool)].region;
        if (tool_region >= region || has_seen_region(tool_region)) {
            return gates[region];
        }
        region = tool_region;
    }
}

static void say_gate(uint8_t gate) {
    say_of("The way on is past a %. ", exit_name(CLOSED(gate)));
}

void give_nudge(void) {
    const uint8_t type = exit_to_open(), gate = gate_to_pass();
    say("Hint: ");
    if (hint_at_danger()) {
        return;
    }
    if (is_hunting(TREE)) {
        say("The tree is hungry. Do not linger. ");
    } else if (!can_see()) {
        say("You need some light. ");
    } else if (is_carried(DARK_ROD)) {
        say("Examine the dark rod. ");
    } else if (type) {
        say_of("Examine the %. ", exit_name(type));
    } else if (gate != ROCK) {
        say_gate(gate);
    } else {
        say("The rod is near, and something hungry found it first. ");
    }
    tell("HELP again for the answer.");
}

void give_answer(void) {
    const uint8_t type = exit_to_open(), gate = gate_to_pass(), tool = exit_pairs[gate].tool;
    say("Answer: ");
    if (hint_at_danger()) {
        return;
    }
    if (is_hunting(TREE)) {
        tell("Throw the tree some meat, or a gourd.");
    } else if (!can_see()) {
        if (is_carried(LAMP)) {
            tell("LIGHT LAMP.");
        } else {
            hint_at_thing(LAMP);
        }
    } else if (is_carried(DARK_ROD)) {
        tell("WAVE DARK ROD beside the ship, in the Launch Cavern.");
    } else if (type) {
        tell_of("%.", exit_pairs[PAIR_OF(type)].method);
    } else if (gate == ROCK) {
        hint_at_tree();
    } else {
        say_gate(gate);
        if (is_carried(tool)) {
            tell_of("Go there and %.", exit_pairs[gate].method);
        } else {
            hint_at_thing(tool);
        }
    }
}
