#include "words.h"

#define CAPITAL(letter) ((char)((letter) & ~0x20))
#define IS_LETTER(character) ((character) >= 'A')
#define ENDS_WORD(character) ((character) <= ' ')

const char *skip_spaces(const char *typed) {
    while (*typed == ' ') {
        typed++;
    }
    return typed;
}

const char *next_word(const char *typed) {
    while (!ENDS_WORD(*typed)) {
        typed++;
    }
    return skip_spaces(typed);
}

static bool starts(const char *typed, const char *name) {
    for (; IS_LETTER(*name); typed++, name++) {
        if (CAPITAL(*name) != *typed) {
            return false;
        }
    }
    return ENDS_WORD(*typed);
}

static const char *after_word(const char *name) {
    while (IS_LETTER(*name)) {
        name++;
    }
    return *name ? name + 1 : name;
}

bool word_is_in(const char *typed, const char *name) {
    for (; *name; name = after_word(name)) {
        if (CAPITAL(*name) == *typed && IS_LETTER(*name) && starts(typed, name)) {
            return true;
        }
    }
    return false;
}

bool words_are_in(const char *typed, const char *name) {
    for (; *typed; typed = next_word(typed)) {
        if (!word_is_in(typed, name)) {
            return false;
        }
    }
    return true;
}

bool is_initial(const char *typed, const char *name) {
    return *typed == CAPITAL(*name) && ENDS_WORD(typed[1]);
}
