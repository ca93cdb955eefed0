#include "describe.h"

#include "console.h"
#include "parser.h"
#include "prose.h"
#include "scenes.h"

#include <string.h>

static bool in_full;

// What is to be said as a list.
static uint8_t listed[THINGS], list_length;

void describe_fully_next(void) {
    in_full = true;
}

static const char *condition_of(uint8_t thing) {
    if (thing == LAMP && lamp_lit) {
        return " (lit)";
    }
    if (thing == GOURD && fuse) {
        return " (fizzing)";
    }
    if (thing == DARK_ROD && !is_carried(thing) && is_hunting(TREE)) {
        return " (in the tree's grip)";
    }
    if (thing >= FIRST_CREATURE && thing <= LAST_PREDATOR && fed[PREDATOR(thing)]) {
        return " (asleep)";
    }
    return "";
}

static bool tell_things(const char *opening, bool (*is_wanted)(uint8_t thing)) {
    list_length = 0;
    for (uint8_t thing = 0; thing < THINGS; thing++) {
        if (is_wanted(thing)) {
            listed[list_length++] = thing;
        }
    }
    if (!list_length) {
        return false;
    }
    say(opening);
    for (uint8_t index = 0; index < list_length; index++) {
        say_separator(index, list_length, " and ");
        say_of("a %", thing_name(listed[index]));
        say(condition_of(listed[index]));
    }
    tell(".");
    return true;
}

void describe_load(void) {
    if (!tell_things("You are carrying ", is_carried)) {
        tell("You are carrying nothing.");
    }
}

static void tell_exit(uint8_t direction) {
    static const char padding[] = "       ";
    const Link *link = way(direction);
    const char *name = direction_names[direction];
    say_of("  %", name);
    say(padding + strlen(name));
    if (IS_CLOSED(link->type)) {
        tell_of("blocked by a %", exit_name(link->type));
    } else if (rooms[link->to].seen) {
        tell_of("to the %", room_name(link->to));
    } else {
        tell_of("through a %", exit_name(link->type));
    }
}

static void tell_in_full(void) {
    if (can_see()) {
        rooms[here].seen = true;
        say("The ");
        tell_heading(room_name(here));
        tell(room_description(here));
    } else {
        tell("It is too dark to see without a lighted lamp. You feel round the walls.");
    }
    for (uint8_t direction = 0; direction < DIRECTIONS; direction++) {
        if (way(direction)->type != CLOSED(ROCK)) {
            tell_exit(direction);
        }
    }
}

static void tell_in_brief(void) {
    list_length = 0;
    for (uint8_t direction = 0; direction < DIRECTIONS; direction++) {
        if (!IS_CLOSED(way(direction)->type)) {
            listed[list_length++] = direction;
        }
    }
    say_of("The %. ", can_see() ? room_name(here) : "dark");
    say(list_length ? "You can go " : "Every way is blocked");
    for (uint8_t index = 0; index < list_length; index++) {
        say_separator(index, list_length, " or ");
        say(direction_names[listed[index]]);
    }
    tell(".");
}

void describe_room(void) {
    if (console_has_replied()) {
        console_new_line();
    }
    if (in_full) {
        tell_in_full();
    } else {
        tell_in_brief();
    }
    tell_things(can_see() ? "You see " : "Your foot finds ", is_visible);
    if (in_full && list_length == 1) {
        it = listed[0];
    }
    in_full = false;
}
