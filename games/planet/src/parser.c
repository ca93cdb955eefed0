#include "parser.h"

#include "nouns.h"
#include "prose.h"
#include "scenes.h"
#include "verbs.h"
#include "words.h"

int8_t verb, noun;

// The nouns that fit the words best.
static uint8_t matches[NOUNS], match_count;

// What the last line was asked to add, if anything.
static enum { NO_QUESTION, WHICH_THING, WHICH_WAY } question;

static int8_t find_direction(const char *words) {
    for (uint8_t direction = 0; direction < DIRECTIONS; direction++) {
        const char *name = direction_names[direction];
        if ((is_initial(words, name) || word_is_in(words, name)) && !*next_word(words)) {
            return direction;
        }
    }
    return NOT_FOUND;
}

static int8_t find_verb(const char *word) {
    for (uint8_t index = 0; index < VERBS; index++) {
        if (word_is_in(word, verbs[index].name)) {
            return index;
        }
    }
    return is_initial(word, "I")   ? INVENTORY
           : is_initial(word, "L") ? LOOK
           : is_initial(word, "X") ? EXAMINE
                                   : NOT_FOUND;
}

static bool names_pair(const char *words, uint8_t pair) {
    return words_are_in(words, exit_name(OPENED(pair))) ||
           words_are_in(words, exit_name(CLOSED(pair)));
}

// Nobody calls a wall a tunnel, or cares which wall is which.
static bool names_way(const char *words, uint8_t type) {
    if (PAIR_OF(type) != ROCK) {
        return names_pair(words, PAIR_OF(type));
    }
    return !(IS_CLOSED(type) && match_count) && words_are_in(words, exit_name(type));
}

static bool names(const char *words, uint8_t candidate) {
    if (candidate >= FIRST_ABSENT_EXIT) {
        return !match_count && names_pair(words, candidate - FIRST_ABSENT_EXIT);
    }
    if (IS_WAY(candidate)) {
        return names_way(words, noun_exit(candidate));
    }
    return words_are_in(words, thing_name(candidate));
}

// What suits the verb comes first, and then whatever is at hand.
static uint8_t rank_of(uint8_t candidate) {
    const uint8_t reach = reach_of(candidate);
    return (reach & verbs[verb].suits) ? 2 : reach != ABSENT;
}

static void find_matches(const char *words) {
    const int8_t direction = find_direction(words);
    uint8_t best = 0;
    match_count = 0;
    if (direction != NOT_FOUND) {
        matches[match_count++] = FIRST_WAY + direction;
        return;
    }
    for (uint8_t candidate = 0; candidate < NOUNS; candidate++) {
        if (names(words, candidate)) {
            const uint8_t rank = rank_of(candidate);
            if (rank > best) {
                best = rank;
                match_count = 0;
            }
            // There is no point in asking which of two absent things is meant.
            if (rank == best && (rank || !match_count)) {
                matches[match_count++] = candidate;
            }
        }
    }
}

static void ask_which(void) {
    question = WHICH_THING;
    say("Which do you mean: ");
    for (uint8_t index = 0; index < match_count; index++) {
        const uint8_t match = matches[index];
        say_separator(index, match_count, " or ");
        if (IS_WAY(match)) {
            question = WHICH_WAY;
            say_of("the way %", direction_names[DIRECTION_OF(match)]);
        } else {
            say_of("the %", thing_name(match));
        }
    }
    tell("?");
}

static void refuse_noun(const char *words) {
    if (can_see() &&
        (words_are_in(words, room_description(here)) || words_are_in(words, room_name(here)))) {
        tell("That is only scenery. It will not get you off the planet.");
    } else {
        tell_of("Nothing is called \"%\". A verb and one name are enough.", words);
    }
}

static bool parse_noun(const char *words) {
    while (word_is_in(words, "a the at to") && *next_word(words)) {
        words = next_word(words);
    }
    find_matches(words);
    if (match_count == 1) {
        noun = matches[0];
        return true;
    }
    if (match_count) {
        ask_which();
    } else {
        refuse_noun(words);
    }
    return false;
}

// Whether the line, which starts with no verb, replies to a question about the last one.
static bool is_answer(const char *line) {
    if (question == NO_QUESTION || (question == WHICH_THING && find_direction(line) != NOT_FOUND)) {
        return false;
    }
    find_matches(line);
    return match_count;
}

bool parse(const char *line) {
    line = skip_spaces(line);
    const char *rest = next_word(line);
    const int8_t first = find_verb(line);
    if (first != NOT_FOUND || !*line) {
        verb = first;
    } else if (is_answer(line)) {
        rest = line;
    } else if (find_direction(line) != NOT_FOUND) {
        verb = GO;
        rest = line;
    } else {
        verb = NOT_FOUND;
        tell("The simulator does not know that verb. HELP lists the sixteen that it does.");
    }
    noun = NOT_FOUND;
    question = NO_QUESTION;

    if (verb == NOT_FOUND) {
        return false;
    }
    if (verb == LOOK && *rest) {
        verb = EXAMINE;
    }
    if (!verbs[verb].suits) {
        return true;
    }
    if (*rest) {
        return parse_noun(rest);
    }
    question = WHICH_THING;
    tell_of(verb == GO ? "% where?" : "% what?", verbs[verb].name);
    return false;
}
