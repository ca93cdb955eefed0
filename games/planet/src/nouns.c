#include "nouns.h"

uint8_t reach_of(uint8_t noun) {
    if (noun >= FIRST_ABSENT_EXIT) {
        return ABSENT;
    }
    if (IS_WAY(noun)) {
        return IS_CLOSED(noun_exit(noun)) ? SHUT_WAY : OPEN_WAY;
    }
    if (is_carried(noun)) {
        return HELD;
    }
    // A predator makes itself known even in the dark.
    if (is_visible(noun) || (noun >= FIRST_CREATURE && noun <= LAST_PREDATOR && is_here(noun))) {
        return noun < FIRST_FIXTURE ? LYING : STANDING;
    }
    return ABSENT;
}

const char *noun_name(uint8_t noun) {
    return IS_WAY(noun) ? exit_name(noun_exit(noun)) : thing_name(noun);
}

uint8_t noun_exit(uint8_t noun) {
    return IS_WAY(noun) ? way(DIRECTION_OF(noun))->type : NOTHING;
}
