#include "actions.h"

#include "rooms.h"

static void stock_reply(uint8_t verb, uint8_t thing) {
    if (verb == LOOK) {
        describe(thing);
    } else if (verb == DROP) {
        say(SAY_CANNOT_DROP);
    } else if (thing >= FIRST_OF_PEOPLE && thing < FIRST_OF_WAYS) {
        blank_thing = verb;
        say(verb <= ITEM_COUNT ? SAY_NO_INTEREST : SAY_CANNOT_HANDLE);
    } else if (verb == TAKE) {
        say(SAY_CANNOT_TAKE);
    } else {
        say(verb == TALK ? SAY_CANNOT_TALK : SAY_CANNOT_USE);
    }
}

static bool handle_item(uint8_t verb, uint8_t item) {
    if (holds(item)) {
        if (verb == DROP) {
            drop(item);
        } else if (verb == TAKE) {
            say(SAY_HAVE_IT);
        }
        // Using an item on itself puts it away.
        return verb == DROP || verb == TAKE || verb == item;
    }
    if (verb != TAKE && verb != USE) {
        return false;
    }
    walk_beside(&target.cells);
    gain(item);
    describe(item);
    return true;
}

static void call_partner(void) {
    if (partner->room == player->room) {
        think();
    } else if (!partner->room || partner->room == missing_room || player->room == missing_room) {
        say(SAY_OUT_OF_REACH);
    } else {
        say(SAY_COMING);
        place(partner, player->room, player->x);
        draw_room();
    }
}

static void give(uint8_t item) {
    if (partner->room != player->room) {
        say(SAY_TOO_FAR);
        return;
    }
    item_holders[item] = resting;
    blank_thing = item;
    say(SAY_GIVEN);
}

static bool handle_partner(uint8_t verb) {
    if (verb == TALK) {
        call_partner();
    } else if (verb <= ITEM_COUNT) {
        give(verb);
    } else if (verb != PLAY_AS) {
        return false;
    } else if (partner->room) {
        play_as(resting);
    } else {
        say(SAY_OTTO_WAITS);
    }
    return true;
}

static bool handle_in_room(uint8_t verb, uint8_t thing) {
    if (verb == GO || verb == DIAL) {
        verb = USE;
    }
    if (verb == USE && thing >= FIRST_OF_WAYS && thing < FIRST_OF_GADGETS) {
        walk_to(target.cells.column * 8 + target.cells.width * 4 - FIGURE_WIDTH / 2);
    } else if (verb != LOOK) {
        walk_beside(&target.cells);
    }
    if (thing < FIRST_OF_WAYS) {
        return handle_suspect(verb, thing);
    }
    if (thing == LIFT && verb == USE) {
        board_lift();
        return true;
    }
    return instance_handle(shown_room, verb, thing);
}

void act(uint8_t verb, uint8_t thing) {
    bool done = false;
    if (thing <= ITEM_COUNT) {
        done = handle_item(verb, thing);
    } else if (thing == resting) {
        done = handle_partner(verb);
    } else if (thing != playing) {
        done = verb != DROP && handle_in_room(verb, thing);
    } else if (verb != LOOK) {
        say(verb == TALK ? SAY_MYSELF : SAY_CANNOT_USE);
        done = true;
    }
    if (!done) {
        stock_reply(verb, thing);
    }
}
