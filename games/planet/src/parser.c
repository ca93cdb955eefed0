#include "parser.h"

#include "idioms.h"
#include "nouns.h"
#include "prose.h"
#include "scenes.h"
#include "verbs.h"
#include "words.h"

int8_t verb, noun;
int8_t it, way_back;
bool wants_answer;

// The last command that was carried out.
static int8_t last_verb, last_noun;

static const char prepositions[] = "at to in into on with through under near beside from";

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
    const Verb *each = verbs;
    for (uint8_t index = 0; index < VERB_WORDS; index++, each++) {
        if (word_is_in(word, each->name) || word_is_in(word, each->synonyms)) {
            return index;
        }
    }
    return NOT_FOUND;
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

// The match may be NOT_FOUND, if the word stands for nothing yet.
static bool match_pronoun(const char *word) {
    if (word_is_in(word, "it them")) {
        matches[0] = it;
    } else if (word_is_in(word, "all everything")) {
        matches[0] = EVERYTHING;
    } else if (word_is_in(word, "back")) {
        matches[0] = way_back;
    } else if (word_is_in(word, "page pages book")) {
        matches[0] = MANUAL;
    } else {
        return false;
    }
    return true;
}

static void find_matches(const char *words) {
    const int8_t direction = find_direction(words);
    uint8_t best = 0;
    match_count = 0;
    if (direction != NOT_FOUND) {
        matches[match_count++] = FIRST_WAY + direction;
        return;
    }
    if (!*next_word(words) && match_pronoun(words)) {
        match_count = 1;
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
    } else if (verb == GO) {
        tell(which_ways);
    } else {
        tell_of("Nothing is called \"%\". A verb and one name are enough.", words);
    }
}

// As in LOOK AT THE DOOR and PICK UP LAMP.
static const char *skip_particles(const char *words) {
    while (*next_word(words) && (word_is_in(words, "a the") || word_is_in(words, prepositions) ||
                                 (verb != GO && word_is_in(words, "up down")))) {
        words = next_word(words);
    }
    return words;
}

// Ends the first name, as in THROW MEAT AT TREE and PICK IT UP, and returns what follows.
static const char *cut_after_name(const char *words) {
    const bool is_direction = word_is_in(words, "up down");
    while (*(words = next_word(words))) {
        if (is_direction || word_is_in(words, prepositions) || word_is_in(words, "up down")) {
            *(char *)words = '\0';
            return next_word(words + 1);
        }
    }
    return words;
}

static bool ask_what(void) {
    question = WHICH_THING;
    tell_of(verb == GO ? "% where?" : "% what?", verbs[verb].name);
    return false;
}

static bool find_noun(const char *words) {
    find_matches(words);
    if (!match_count) {
        refuse_noun(words);
    } else if (match_count == 1 || (verb == EXAMINE && IS_WAY(matches[0]))) {
        // Exits of one name all look the same.
        noun = matches[0];
        return noun != NOT_FOUND || ask_what();
    } else {
        ask_which();
    }
    return false;
}

static bool parse_noun(const char *words) {
    words = skip_particles(words);
    const char *target = cut_after_name(words);
    if (!find_noun(words)) {
        return false;
    }
    if (noun == EVERYTHING) {
        if (verb == GET || verb == TAKE || verb == DROP) {
            return true;
        }
        tell("One thing at a time, cadet.");
        return false;
    }
    translate_idiom(*target);
    return noun != NOT_FOUND || (*target ? find_noun(skip_particles(target)) : ask_what());
}

// Whether the line, which starts with no verb, replies to a question about the last one.
static bool is_answer(const char *line) {
    if (question == NO_QUESTION || (question == WHICH_THING && find_direction(line) != NOT_FOUND)) {
        return false;
    }
    find_matches(line);
    return match_count;
}

static bool parse_command(const char *line) {
    line = skip_spaces(line);
    const char *rest = next_word(line);
    const int8_t first = find_verb(line);
    if (first != NOT_FOUND || !*line) {
        verb = first;
    } else if (is_answer(line)) {
        rest = line;
    } else if (find_direction(line) != NOT_FOUND || words_are_in(line, "back")) {
        verb = GO;
        rest = line;
    } else {
        verb = NOT_FOUND;
        refuse_verb(line);
    }
    noun = NOT_FOUND;
    question = NO_QUESTION;

    if (verb == NOT_FOUND) {
        return false;
    }
    if (verb == AGAIN) {
        verb = last_verb;
        noun = last_noun;
        return true;
    }
    if (verb == LOOK || verb == EXAMINE || verb == SEARCH) {
        if (*rest ? words_are_in(rest, "at the around room") : verb != EXAMINE) {
            verb = LOOK;
        } else if (verb == LOOK) {
            verb = EXAMINE;
        }
    }
    if (!verbs[verb].suits) {
        return true;
    }
    return *rest ? parse_noun(rest) : ask_what();
}

bool parse(char *line) {
    const bool follows_nudge = verb == HELP && !wants_answer;
    const bool is_command = parse_command(line);
    wants_answer = follows_nudge && verb == HELP;
    if (is_command) {
        last_verb = verb;
        last_noun = noun;
        if (noun != NOT_FOUND && noun != EVERYTHING && verb != GO) {
            it = noun;
        }
    }
    return is_command;
}

void parser_start(void) {
    verb = last_verb = INVENTORY;
    noun = last_noun = way_back = NOT_FOUND;
    it = MANUAL;
    question = NO_QUESTION;
}
