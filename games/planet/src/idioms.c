#include "idioms.h"

#include "nouns.h"
#include "parser.h"
#include "prose.h"
#include "verbs.h"
#include "words.h"

static const uint8_t uses[FIRST_CREATURE] = {
    [DARK_ROD] = WAVE,  [GOURD] = THROW,  [LAMP] = LIGHT,      [LASER] = SHOOT,
    [STATUE] = WAVE,    [BOWL] = RUB,     [KEY] = OPEN,        [SALT] = THROW,
    [TIN] = OPEN,       [PALE_ROD] = RUB, [FORKED_ROD] = WAVE, [MEAT] = THROW,
    [MANUAL] = EXAMINE, [SHIP] = GO,      [LOCKER] = OPEN,     [CAIRN] = PUSH,
};

// Makes the noun the exit here that it opens, if there is one.
static bool aim_at_exit(void) {
    for (uint8_t direction = 0; direction < DIRECTIONS; direction++) {
        const uint8_t type = way(direction)->type;
        if (IS_CLOSED(type) && exit_pairs[PAIR_OF(type)].tool == (uint8_t)noun) {
            noun = FIRST_WAY + direction;
            return true;
        }
    }
    return false;
}

void translate_idiom(bool has_target) {
    const uint8_t reach = reach_of(noun);
    const bool is_used = verb == USE;
    if (reach == OPEN_WAY && (is_used || verb == PUSH)) {
        verb = GO;
    } else if (verb == SEARCH) {
        verb = noun == LOCKER || noun == CAIRN ? uses[noun] : EXAMINE;
    } else if (is_used) {
        verb = noun < FIRST_CREATURE ? uses[noun] : IS_WAY(noun) ? OPEN : EXAMINE;
    }
    if (reach != HELD) {
        if (is_used && (noun == KEY || noun == LASER)) {
            verb = WAVE; // which says that it is not held
        }
        return;
    }
    const bool is_flame = is_used && noun == LAMP && lamp_lit;
    if (is_flame || (verb == SHOOT && noun == LASER) || (is_used && noun == KEY)) {
        if (has_target || !aim_at_exit()) {
            noun = NOT_FOUND;
        }
    }
}

void refuse_verb(const char *word) {
    tell(word_is_in(word, "talk ask say eat drink") ? "Keep your mouth shut down here. Try EXAMINE."
         : word_is_in(word, "map save load score undo")
             ? "Not in a test. Pencil and paper are allowed."
             : "The simulator does not know that verb. HELP lists the sixteen that it does.");
}
